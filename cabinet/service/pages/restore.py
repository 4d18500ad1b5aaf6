"""Restoring a backup from a stick. Before it asks, the menu says whose backup it is and what would change."""

import os
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cabinet.files import DATABASE
from cabinet.photos.source import printable
from cabinet.service.page import Menu, Page
from cabinet.service.widgets.dialogs import Question
from cabinet.service.widgets.listing import Listing, LongRows, Row
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, search_drive, tell_done
from cabinet.service.wording import brief, moment
from cabinet.store.backup.archive_reader import cabinet_name_in
from cabinet.store.backup.merge import RestorePlan
from cabinet.store.backup.plan_wording import money_changes, whose_backup
from cabinet.store.db.writer import Done, Failed
from cabinet.store.identity import identity_of

BACKUP_SUFFIXES = (".zip", ".backup", ".bak")
MAX_ENTRIES = 10_000  # of the stick's top folder
_MAX_OPENED = 50  # of the latest backups, to read whose they are


class _Backup(NamedTuple):
    saved_at: float
    name: str
    cabinet: str = ""


def choose_backup(menu: Menu) -> None:
    search_drive(menu, "restore", _backups_in, lambda found: menu.open(_BackupsPage(menu, found)), "no_backups")


def _backups_in(top: Path) -> list[_Backup]:
    """List the backups, latest first. A damaged one is listed too, and refused with a reason."""
    paths = (path for path in islice(top.iterdir(), MAX_ENTRIES) if not path.name.startswith("."))
    found = sorted((_Backup(path.stat().st_mtime, path.name) for path in paths if _may_be_backup(path)), reverse=True)
    named = [backup._replace(cabinet=cabinet_name_in(top / backup.name)) for backup in found[:_MAX_OPENED]]
    return named + found[_MAX_OPENED:]


def _may_be_backup(path: Path) -> bool:
    if path.is_dir():  # unpacked on a laptop
        return os.access(path / DATABASE, os.R_OK)
    return (path.suffix.lower() in BACKUP_SUFFIXES or "backup" in path.name.lower()) and path.is_file()


def _shown(name: str) -> str:
    return brief(printable(name))


class _BackupsPage(Listing):
    def __init__(self, menu: Menu, backups: list[_Backup]) -> None:
        super().__init__(menu, "restore", lambda: LongRows(backups, self._backup_row))

    def _backup_row(self, _: int, backup: _Backup) -> Row:
        name, saved = printable(backup.name), self.menu.text("help.backup_file", when=moment(backup.saved_at))
        words = f"{_shown(backup.cabinet)} · {saved}" if backup.cabinet else saved
        return Row(name, name, words, act=partial(self._inspect, backup.name), free=True)

    def _inspect(self, file: str) -> None:
        menu = self.menu

        def job(top: Path, done: Done[RestorePlan], failed: Failed) -> None:
            menu.store.plan_restore(top / file, done, failed)

        def planned(plan: RestorePlan, _: bool) -> None:
            if plan.is_own_backup:
                self._confirm(file, plan)
            else:
                menu.open(self._whose_page(file, plan))

        UsbDriveJob(menu, "restore", job, planned).start()

    def _whose_page(self, file: str, plan: RestorePlan) -> Page:
        """Ask whether this card replaces the one that made the backup, with the likelier answer first."""
        menu, name = self.menu, _shown(identity_of(plan.backup).name) or self.screen.texts("restore.unnamed")

        def choice(same: bool) -> Row:
            key = "same_cabinet" if same else "other_cabinet"
            confirm = partial(self._confirm, file, plan._replace(same_cabinet=same))
            return Row(key, menu.text(f"label.{key}"), menu.text(f"help.{key}", name=name), act=confirm)

        rows = [choice(plan.is_same_cabinet), choice(not plan.is_same_cabinet)]
        return Listing(menu, "whose_backup", lambda: rows)

    def _confirm(self, file: str, plan: RestorePlan) -> None:
        menu, texts = self.menu, self.screen.texts

        def job(top: Path, done: Done[None], failed: Failed) -> None:
            menu.store.restore(top / file, done, failed, same_cabinet=plan.is_same_cabinet)

        def restored(_: None, safe: bool) -> None:
            menu.close(self)
            tell_done(menu, "restore", safe)

        lines = (whose_backup(plan, texts, _shown), *money_changes(plan, texts), texts("restore.question"))
        menu.open(Question(menu, "restore", "\n".join(lines), UsbDriveJob(menu, "restore", job, restored).start))
