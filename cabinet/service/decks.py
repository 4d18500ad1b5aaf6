"""The shelf of picture decks: import one, look at it, put it to use, remove it."""

from functools import partial

from cabinet.service.dialogs import ask
from cabinet.service.importing import import_from_stick
from cabinet.service.listing import Listing, Row, row
from cabinet.service.page import Desk, Page
from cabinet.service.preview import show_preview
from cabinet.service.waiting import wait
from cabinet.service.wording import brief, own_title
from cabinet.settings import BUILTIN_PICTURES, PICTURES
from cabinet.store.writer import Done, Failed
from cabinet.ui.palette import LIGHT_RED, PINK


def decks_page(desk: Desk) -> Page:
    settings = desk.store.settings

    def deck_row(name: str) -> Row:
        label = settings.option(PICTURES).word(desk.screen.texts, name)
        in_use = desk.text("word.in_use") if settings[PICTURES] == name else ""
        line = Row(f"deck.{name}", label, desk.text("help.deck"), in_use, icon="decks", free=True)
        return line._replace(act=lambda: desk.open(_deck_page(desk, name, label)))

    def rows() -> list[Row]:
        bring = partial(import_from_stick, desk, lambda name, _: _uses(desk, name), settings.text("matching.deck"))
        decks = map(str, settings.option(PICTURES).choices)
        return [row(desk, "import", bring, icon="stick"), *map(deck_row, decks)]

    return Listing(desk, "decks", rows, PINK)


def _uses(desk: Desk, name: str) -> list[Row]:
    """Return the rows that put a deck to use. An event has its own, so that its photos do not stay in the bar."""
    store, event = desk.store, desk.store.events.running

    def use(what: str, in_use: bool, slow: partial[None]) -> Row:
        act = partial(wait, desk, what, slow, lambda _: desk.say(desk.text(f"done.{what}")))
        return row(desk, what, act, desk.text("word.in_use") if in_use else "", verb="use")

    in_bar = use("use_in_bar", store.settings.own[PICTURES] == name, partial(store.settings.set, PICTURES, name))
    if event is None:
        return [in_bar]
    edit = partial(store.events.edit, event._replace(pictures=name))
    return [use("use_in_event", event.pictures == name, edit), in_bar]


def _deck_page(desk: Desk, name: str, label: str) -> Page:
    store = desk.store

    def remove(done: Done[None], failed: Failed) -> None:
        delete = partial(store.remove_deck, name, done, failed)
        if store.settings.own[PICTURES] == name:  # or a later deck of this name would take its place unasked
            store.settings.set(PICTURES, BUILTIN_PICTURES, lambda _: delete(), failed)
        else:
            delete()

    def removed(_: None) -> None:
        desk.close(page)
        desk.say(desk.text("done.remove_deck"))

    def rows() -> list[Row]:
        if name == BUILTIN_PICTURES:
            return _uses(desk, name)
        confirm = partial(
            ask, desk, "remove_deck", partial(wait, desk, "remove_deck", remove, removed), name=brief(name)
        )
        preview = row(desk, "preview", partial(show_preview, desk, name))
        return [preview, *_uses(desk, name), row(desk, "remove_deck", confirm, colour=LIGHT_RED)]

    page = Listing(desk, own_title(label), rows)
    return page
