"""The menu's USB stick page: exports, backups, the support file, copies of the settings and updates."""

from functools import partial
from pathlib import Path

from cabinet.files import next_numbered
from cabinet.service.page import Menu, Page
from cabinet.service.pages.restore import BACKUP_SUFFIXES, choose_backup
from cabinet.service.pages.settings_copy import choose_settings, save_settings
from cabinet.service.pages.support import save_support_file
from cabinet.service.pages.update import update
from cabinet.service.widgets.dialogs import Notice
from cabinet.service.widgets.listing import Listing, row
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, reading_job, removal_advice, tell_done
from cabinet.store.days import local_time
from cabinet.store.db.writer import Done, Failed
from cabinet.ui.palette import CYAN
from hardware.ports import Host


def transfers_page(menu: Menu, host: Host) -> Page:
    actions = {"export": export, "backup": back_up, "restore": choose_backup}
    actions |= {"support": save_support_file, "eject": _eject}
    actions |= {"save_settings": save_settings, "load_settings": choose_settings, "update": partial(update, host=host)}
    return Listing(
        menu, "stick", lambda: [row(menu, name, partial(action, menu)) for name, action in actions.items()], CYAN
    )


def export(menu: Menu) -> None:
    def exported(files: list[Path], safe: bool) -> None:
        tell_done(menu, "export", safe, folder=files[0].parent.name)

    UsbDriveJob(menu, "export", menu.store.export, exported, writes=True).start()


def back_up(menu: Menu) -> None:
    prefix = f"cabinet-backup-{local_time(int(menu.diagnostics.wall_clock())).date()}-"

    def job(top: Path, done: Done[Path], failed: Failed) -> None:
        def write(file: Path) -> None:
            menu.store.back_up(file, lambda _: done(file), failed)

        reading_job(menu, lambda top: next_numbered(top, prefix, BACKUP_SUFFIXES[0], digits=2))(top, write, failed)

    def saved(file: Path, safe: bool) -> None:
        tell_done(menu, "backup", safe, file=file.name)

    UsbDriveJob(menu, "backup", job, saved, writes=True).start()


def _eject(menu: Menu) -> None:
    def released(_: None, safe: bool) -> None:
        menu.open(Notice(menu, "eject", removal_advice(menu, safe), good=safe))

    UsbDriveJob(menu, "eject", reading_job(menu, lambda top: None), released).start()
