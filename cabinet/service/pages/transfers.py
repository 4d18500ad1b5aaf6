"""The menu's USB stick page: export the spreadsheets, make a backup or restore one."""

import os
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cabinet.files import DATABASE, next_numbered
from cabinet.photos.source import printable
from cabinet.service.page import Menu, Page
from cabinet.service.pages.support import save_support_file
from cabinet.service.widgets.dialogs import Notice, ask, tell_failure
from cabinet.service.widgets.listing import Listing, LongRows, Row, row
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, looking, parting
from cabinet.service.wording import moment
from cabinet.store.days import local_time
from cabinet.store.db.writer import Done, Failed
from cabinet.ui import font
from cabinet.ui.palette import CYAN

BACKUP_SUFFIXES = (".zip", ".backup", ".bak")
_MAX_ENTRIES = 10_000


class _Backup(NamedTuple):
    saved_at: float
    name: str


def transfers_page(menu: Menu) -> Page:
    actions = {"export": export, "backup": _back_up, "restore": _choose_backup}
    actions |= {"support": save_support_file, "eject": _eject}
    return Listing(
        menu, "stick", lambda: [row(menu, name, partial(action, menu)) for name, action in actions.items()], CYAN
    )


def _report(menu: Menu, name: str, safe: bool, **fields: object) -> None:
    words = f"{menu.text(f'done.{name}', **fields)}\n\n{parting(menu, safe)}"
    menu.open(Notice(menu, name, words, good=safe))


def export(menu: Menu) -> None:
    def exported(files: list[Path], safe: bool) -> None:
        _report(menu, "export", safe, folder=files[0].parent.name)

    UsbDriveJob(menu, "export", menu.store.export, exported, writes=True).start()


def _back_up(menu: Menu) -> None:
    prefix = f"cabinet-backup-{local_time(int(menu.diagnostics.wall_clock())).date()}-"

    def job(top: Path, done: Done[Path], failed: Failed) -> None:
        def write(file: Path) -> None:
            menu.store.back_up(file, lambda _: done(file), failed)

        looking(menu, lambda top: next_numbered(top, prefix, BACKUP_SUFFIXES[0], digits=2))(top, write, failed)

    def saved(file: Path, safe: bool) -> None:
        _report(menu, "backup", safe, file=file.name)

    UsbDriveJob(menu, "backup", job, saved, writes=True).start()


def _backups_in(top: Path) -> list[_Backup]:
    """List the backups by name alone, latest first. A damaged one is listed too, and refused with a reason."""
    return sorted(
        (
            _Backup(path.stat().st_mtime, path.name)
            for path in islice(top.iterdir(), _MAX_ENTRIES)
            if not path.name.startswith(".") and _may_be_backup(path)
        ),
        reverse=True,
    )


def _may_be_backup(path: Path) -> bool:
    if path.is_dir():  # unpacked on a laptop
        return os.access(path / DATABASE, os.R_OK)
    return (path.suffix.lower() in BACKUP_SUFFIXES or "backup" in path.name.lower()) and path.is_file()


def _choose_backup(menu: Menu) -> None:
    def listed(backups: list[_Backup], safe: bool) -> None:
        if backups:
            menu.open(_backups_page(menu, backups))
        else:
            tell_failure(menu, "restore", f"{menu.text('say.no_backups')}\n\n{parting(menu, safe)}", errand.start)

    errand = UsbDriveJob(menu, "restore", looking(menu, _backups_in), listed)
    errand.start()


def _backups_page(menu: Menu, backups: list[_Backup]) -> Page:
    def restored(_: None, safe: bool) -> None:
        menu.close(page)
        _report(menu, "restore", safe)

    def restore(name: str) -> Callable[[], None]:
        def job(top: Path, done: Done[None], failed: Failed) -> None:
            menu.store.restore(top / name, done, failed)

        return lambda: ask(
            menu, "restore", UsbDriveJob(menu, "restore", job, restored).start, file=font.shorten(printable(name), 360)
        )

    def backup_row(_: int, backup: _Backup) -> Row:
        name, words = printable(backup.name), menu.text("help.backup_file", when=moment(backup.saved_at))
        return Row(name, name, words, act=restore(backup.name), free=True)

    page = Listing(menu, "restore", lambda: LongRows(backups, backup_row))
    return page


def _eject(menu: Menu) -> None:
    def released(_: None, safe: bool) -> None:
        menu.open(Notice(menu, "eject", parting(menu, safe), good=safe))

    UsbDriveJob(menu, "eject", looking(menu, lambda top: None), released).start()
