"""The menu's pages for data packs: add one from a USB stick, put what it brings to use, remove it."""

from functools import partial
from pathlib import Path

from cabinet.errors import BadInput
from cabinet.options import Option, Value
from cabinet.packs.in_use import offered_choices, packs_in_use
from cabinet.packs.pack import Pack
from cabinet.packs.shelf import add_pack, remove_pack
from cabinet.packs.source import packs_on_drive
from cabinet.photos.source import printable
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Menu, Page
from cabinet.service.widgets.dialogs import ask, tell_failure
from cabinet.service.widgets.listing import Listing, LongRows, Row, row
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, search_drive, tell_done
from cabinet.service.widgets.waiting import wait
from cabinet.service.wording import brief, own_title, quoted
from cabinet.store.db.writer import Done, Failed
from cabinet.texts import Refusal
from cabinet.ui.palette import LIGHT_RED, PURPLE


def packs_page(menu: Menu) -> Page:
    def pack_row(pack: Pack) -> Row:
        line = Row(f"pack.{pack.name}", pack.name, menu.text("help.pack"), icon="decks", free=True)
        if pack.fault:
            line = line._replace(value=menu.text("word.pack_left_out"), colour=LIGHT_RED, icon="alert")
        return line._replace(act=lambda: menu.open(_pack_page(menu, pack)))

    def rows() -> list[Row]:
        return [row(menu, "add_pack", partial(_choose_pack, menu), icon="stick"), *map(pack_row, packs_in_use())]

    return Listing(menu, "packs", rows, PURPLE)


def _choose_pack(menu: Menu) -> None:
    search_drive(menu, "add_pack", packs_on_drive, lambda paths: menu.open(_drive_page(menu, paths)), "no_packs")


def _drive_page(menu: Menu, paths: list[Path]) -> Page:
    def add(within: Path, top: Path, done: Done[Pack], failed: Failed) -> None:
        menu.jobs.submit(partial(_add, menu, top / within), done, failed)

    def added(pack: Pack, safe: bool) -> None:
        menu.close(page)
        menu.sound(Sound.SIGNED)
        tell_done(menu, "add_pack", safe, name=pack.name)

    def start_adding(within: Path) -> None:
        UsbDriveJob(menu, "add_pack", partial(add, within), added).start()

    def path_row(_: int, within: Path) -> Row:
        name = printable(within.as_posix())
        label = name if within.parts else menu.text("word.whole_stick")
        act = partial(start_adding, within)
        return Row(name, label, menu.text("help.pack_on_stick"), act=act, verb="import", icon="folder", free=True)

    page = Listing(menu, "add_pack", lambda: LongRows(paths, path_row))
    return page


def _add(menu: Menu, source: Path) -> Pack:
    try:
        return add_pack(menu.store.folder, source, menu.catalogue)
    except BadInput as fault:
        raise Refusal("service.say.pack_refused", cause=quoted(fault)) from None


def _pack_page(menu: Menu, pack: Pack) -> Page:
    settings = menu.store.settings

    def use_row(option: Option, choice: Value) -> Row:
        texts = menu.screen.texts
        label = f"{option.label(texts)}: {option.word(texts, choice)}"
        in_use = menu.text("word.in_use") if settings.own[option.key] == choice else ""
        act = partial(wait, menu, "packs", partial(settings.set, option.key, choice), lambda _: None)
        return Row(f"{option.key}.{choice}", label, menu.text("help.use_pack"), in_use, act, "use", free=True)

    def removed(_: str) -> None:
        menu.close(page)
        menu.say(menu.text("done.remove_pack"))

    def rows() -> list[Row]:
        remove = partial(menu.jobs.submit, partial(remove_pack, menu.store.folder, pack.name))
        confirm = partial(
            ask, menu, "remove_pack", partial(wait, menu, "remove_pack", remove, removed), name=brief(pack.name)
        )
        why = row(menu, "pack_fault", partial(tell_failure, menu, "pack_fault", quoted(pack.fault)))
        options = (option for group in settings.groups for option in group.options)
        uses = [why] if pack.fault else [use_row(*offer) for offer in offered_choices(pack, options)]
        return [*uses, row(menu, "remove_pack", confirm, colour=LIGHT_RED)]

    page = Listing(menu, own_title(pack.name), rows)
    return page
