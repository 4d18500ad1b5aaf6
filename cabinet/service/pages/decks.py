"""The shelf of picture decks: import one, look at it, put it to use, remove it."""

from functools import partial

from cabinet.service.page import Menu, Page
from cabinet.service.pages.importing import import_from_drive
from cabinet.service.pages.preview import show_preview
from cabinet.service.widgets.dialogs import ask
from cabinet.service.widgets.listing import Listing, Row, row
from cabinet.service.widgets.waiting import wait
from cabinet.service.wording import brief, own_title
from cabinet.settings import BUILTIN_PICTURES
from cabinet.store.db.writer import Done, Failed
from cabinet.ui.palette import LIGHT_RED, PINK


def decks_page(menu: Menu) -> Page:
    settings, keys = menu.store.settings, menu.store.settings.photo_options()

    def deck_row(name: str) -> Row:
        label = settings.option(keys.pictures).word(menu.screen.texts, name)
        in_use = menu.text("word.in_use") if settings.pictures == name else ""
        line = Row(f"deck.{name}", label, menu.text("help.deck"), in_use, icon="decks", free=True)
        return line._replace(act=lambda: menu.open(_deck_page(menu, name, label)))

    def rows() -> list[Row]:
        bring = partial(import_from_drive, menu, lambda name, _: _uses(menu, name), settings.text(keys.size))
        decks = map(str, settings.option(keys.pictures).choices)
        return [row(menu, "import", bring, icon="stick"), *map(deck_row, decks)]

    return Listing(menu, "decks", rows, PINK)


def _uses(menu: Menu, name: str) -> list[Row]:
    """Return the rows that put a deck to use. An event has its own, so that its photos do not stay in the bar."""
    store, event, key = menu.store, menu.store.events.running, menu.store.settings.photo_options().pictures

    def use(what: str, in_use: bool, slow: partial[None]) -> Row:
        act = partial(wait, menu, what, slow, lambda _: menu.say(menu.text(f"done.{what}")))
        return row(menu, what, act, menu.text("word.in_use") if in_use else "", verb="use")

    in_bar = use("use_in_bar", store.settings.own[key] == name, partial(store.settings.set, key, name))
    if event is None:
        return [in_bar]
    edit = partial(store.events.edit, event._replace(pictures=name))
    return [use("use_in_event", event.pictures == name, edit), in_bar]


def _deck_page(menu: Menu, name: str, label: str) -> Page:
    store, key = menu.store, menu.store.settings.photo_options().pictures

    def remove(done: Done[None], failed: Failed) -> None:
        delete = partial(store.remove_deck, name, done, failed)
        if store.settings.own[key] == name:  # or a later deck of this name would take its place unasked
            store.settings.set(key, BUILTIN_PICTURES, lambda _: delete(), failed)
        else:
            delete()

    def removed(_: None) -> None:
        menu.close(page)
        menu.say(menu.text("done.remove_deck"))

    def rows() -> list[Row]:
        if name == BUILTIN_PICTURES:
            return _uses(menu, name)
        confirm = partial(
            ask, menu, "remove_deck", partial(wait, menu, "remove_deck", remove, removed), name=brief(name)
        )
        preview = row(menu, "preview", partial(show_preview, menu, name))
        return [preview, *_uses(menu, name), row(menu, "remove_deck", confirm, colour=LIGHT_RED)]

    page = Listing(menu, own_title(label), rows)
    return page
