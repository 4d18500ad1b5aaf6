"""Copying the settings alone, to a stick and from one."""

from functools import partial
from itertools import islice
from pathlib import Path

from cabinet.errors import BadInput
from cabinet.files import next_numbered
from cabinet.options import Value
from cabinet.photos.source import printable
from cabinet.service.page import Menu
from cabinet.service.pages.restore import MAX_ENTRIES
from cabinet.service.pages.settings import worded
from cabinet.service.widgets.listing import Listing, LongRows, Row, row
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, reading_job, tell_done
from cabinet.service.widgets.waiting import wait
from cabinet.service.wording import brief, quoted
from cabinet.store.db.faults import refusal_for
from cabinet.store.settings_file import read_settings, write_settings
from cabinet.texts import Refusal
from cabinet.ui.palette import LIGHT_GREEN


def save_settings(menu: Menu) -> None:
    store = menu.store

    def write(top: Path) -> Path:
        try:
            file = next_numbered(top, f"settings-{store.identity.slug}-", ".toml", digits=2)
            write_settings(store.settings, store.identity, file)
        except OSError as fault:
            raise refusal_for(fault, top) from None
        return file

    def saved(file: Path, safe: bool) -> None:
        tell_done(menu, "save_settings", safe, file=file.name)

    UsbDriveJob(menu, "save_settings", reading_job(menu, write), saved, writes=True).start()


def choose_settings(menu: Menu) -> None:
    def file_row(_: int, name: str) -> Row:
        shown = printable(name)
        return Row(shown, shown, menu.text("help.load_settings"), act=partial(_read, menu, name), free=True)

    def listed(names: list[str], _: bool) -> None:
        menu.open(Listing(menu, "load_settings", lambda: LongRows(names, file_row), empty="no_settings"))

    UsbDriveJob(menu, "load_settings", reading_job(menu, _files_in), listed).start()


def _files_in(top: Path) -> list[str]:
    """List the TOML files, also those to which Notepad has added `.txt`."""
    names = (path.name for path in islice(top.iterdir(), MAX_ENTRIES) if not path.name.startswith("."))
    return sorted(name for name in names if name.lower().endswith((".toml", ".toml.txt")))


def _read(menu: Menu, name: str) -> None:
    def read(top: Path) -> dict[str, Value]:
        try:
            return read_settings(menu.store.settings, top / name)
        except BadInput as fault:
            raise Refusal("service.say.settings_fault", cause=quoted(printable(str(fault)))) from None

    UsbDriveJob(menu, "load_settings", reading_job(menu, read), lambda values, _: _show_changes(menu, values)).start()


def _show_changes(menu: Menu, values: dict[str, Value]) -> None:
    """List the settings that would change, above the row that stores them."""
    settings, texts = menu.store.settings, menu.screen.texts
    groups = {option.key: group for group in settings.groups for option in group.options}

    def change_row(key: str, value: Value) -> Row:
        option = settings.option(key)
        old = brief(worded(menu, option, settings.own[key]))
        words = menu.text("help.setting_change", group=texts(groups[key].title_key), old=old)
        return Row(key, option.label(texts), words, worded(menu, option, value), free=True)

    def stored(_: None) -> None:
        menu.close(page)
        menu.say(menu.text("done.load_settings"))

    changes = [change_row(key, value) for key, value in values.items() if value != settings.own[key]]
    store = partial(wait, menu, "load_settings", partial(settings.set_many, values), stored)
    rows = [*changes, row(menu, "use_settings", store, verb="use", colour=LIGHT_GREEN)] if changes else []
    page = Listing(menu, "load_settings", lambda: rows, empty="same_settings")
    menu.open(page)
