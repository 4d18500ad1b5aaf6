"""Events: the list, the short way from a stick of photos to a running event, and each event's own page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cabinet.naming import unused_name
from cabinet.options import Option, Value
from cabinet.scenes.long_titles import shorten_at_word
from cabinet.service.page import Menu, Page
from cabinet.service.pages.event_drive import event_from_drive, export_event
from cabinet.service.pages.event_guests import guests_page
from cabinet.service.pages.importing import import_from_drive
from cabinet.service.pages.prize_giving import open_prize_giving
from cabinet.service.pages.settings import option_row
from cabinet.service.widgets.dialogs import Notice, ask, tell
from cabinet.service.widgets.keyboard import KeyboardPage
from cabinet.service.widgets.listing import Listing, Row, link, row
from cabinet.service.widgets.waiting import ask_and_do, wait
from cabinet.service.wording import brief, own_title
from cabinet.settings import EVENT_NAME, EVENT_SUBTITLE, EVENT_THANKS, EVENT_TITLE
from cabinet.store.db.state import Event
from cabinet.store.db.writer import Done, Failed
from cabinet.texts import Refusal
from cabinet.ui import font
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_RED, PINK

_ROW_MARGINS = 72  # a row's icon, arrow and edges
_WORDS = {"name": EVENT_NAME, "title": EVENT_TITLE, "subtitle": EVENT_SUBTITLE, "thanks": EVENT_THANKS}


def events_page(menu: Menu) -> Page:
    events = menu.store.events

    def event_row(event: Event) -> Row:
        running = event == events.running
        state = menu.text("word.frozen" if event.frozen else "word.running") if running else ""
        name = shorten_at_word(event.name, menu.screen.rect.width - _ROW_MARGINS - font.measure(state))
        line = Row(f"event.{event.id}", name, menu.text("help.event", n=event.plays), state, free=True)
        return line._replace(act=partial(_open, menu, event), icon="events", colour=LIGHT_GREEN if running else None)

    def rows() -> list[Row]:
        listed = [event_row(event) for event in reversed(events.all) if event != events.running]
        return [
            *([event_row(events.running)] if events.running else []),
            row(menu, "quick_event", partial(event_from_drive, menu, partial(_first_steps, menu)), icon="stick"),
            row(menu, "new_event", partial(_name_new_event, menu), icon="plus"),
            *listed,
        ]

    return Listing(menu, "events", rows, PINK)


def _open(menu: Menu, event: Event) -> None:
    menu.open(_EventPage(menu, event))


def _bar_size(menu: Menu) -> str:
    """Return the size of table that an event plays if it has none of its own."""
    return str(menu.store.settings.own[menu.store.settings.photo_options().size])


def _name_new_event(menu: Menu) -> None:
    events = menu.store.events

    def create(name: str) -> None:
        name = name or unused_name(menu.text("word.event"), [other.name for other in events.all], EVENT_NAME.most)
        wait(menu, "new_event", partial(events.create, name), partial(_open, menu))

    menu.open(KeyboardPage(menu, "new_event", "", EVENT_NAME.most, create))


def _first_steps(menu: Menu, event: Event, outcome: Page) -> list[Row]:
    """Return the rows that start or edit an event which has just been made from a folder."""

    def go(start: bool) -> None:
        menu.close(outcome)
        _open(menu, event)
        if start:
            _start(menu, event)

    return [
        row(menu, "start_event", partial(go, True), verb="start", colour=LIGHT_GREEN),
        row(menu, "edit_first", partial(go, False)),
    ]


def _start(menu: Menu, event: Event) -> None:
    def started(_: None) -> None:
        words = menu.text("done.start_event", name=event.name)
        menu.open(Notice(menu, own_title(event.name), words, then=menu.leave, verb="leave"))

    start = partial(wait, menu, "start_event", partial(menu.store.events.start, event), started)
    if other := menu.store.events.running:
        ask(menu, "start_event", start, name=other.name)
    else:
        start()


class _EventPage(Listing):
    """One event's page. It works on its own copy while an edit is being stored, since the disk may be slow."""

    def __init__(self, menu: Menu, event: Event) -> None:
        super().__init__(menu, own_title(event.name), self._all_rows)
        self._events = menu.store.events
        self._event = event
        self._unstored = 0

    def refresh(self) -> None:
        self.title = own_title(self._current().name)
        super().refresh()

    def _current(self) -> Event:
        if not self._unstored:
            self._event = next((event for event in self._events.all if event.id == self._event.id), self._event)
        return self._event

    def _all_rows(self) -> list[Row]:
        return [*self._running_rows(), *self._setting_rows(), *self._closing_rows()]

    def _running_rows(self) -> list[Row]:
        menu, event, running = self.menu, self._event, self._events.running
        if not (running and running.id == event.id):
            return [row(menu, "start_event", partial(_start, menu, event), verb="start", colour=LIGHT_GREEN)]
        frozen = menu.screen.texts("word.yes" if event.frozen else "word.no")
        return [
            row(menu, "prizes", partial(open_prize_giving, menu, event)),
            row(menu, "freeze", value=frozen, nudge=lambda _: self._freeze()),
            row(menu, "end_event", partial(ask_and_do, menu, "end_event", self._events.end, name=event.name)),
        ]

    def _setting_rows(self) -> list[Row]:
        return [
            *(self._field(field, option) for field, option in _WORDS.items()),
            *map(self._game_row, self.menu.catalogue),
            *(self._photo_rows() if self.menu.catalogue.photo_game else ()),
            self._field("free_play", self.menu.store.settings.option("free_play")),
            self._optional_field("language", self.menu.store.settings.option("language"))._replace(
                help=self.menu.text("help.event_language")
            ),
            link(self.menu, "guests", partial(guests_page, current=self._current, edit=self._edit)),
        ]

    def _photo_rows(self) -> list[Row]:
        menu, event, settings = self.menu, self._event, self.menu.store.settings
        keys = settings.photo_options()
        return [
            self._field("pictures", settings.option(keys.pictures))._replace(nudge=None, act=self._choose_deck),
            row(menu, "import", partial(import_from_drive, menu, self._use_deck, event.deck or _bar_size(menu))),
            self._optional_field("deck", settings.option(keys.size)),
        ]

    def _closing_rows(self) -> list[Row]:
        menu = self.menu
        winners = self._event.raffle_winners
        reset_raffle = partial(ask_and_do, menu, "reset_raffle", partial(self._events.reset_raffle, self._event))
        wipe = partial(wait, menu, "wipe_event", partial(self._events.wipe, self._event), self._wiped, working=True)
        return [
            row(menu, "export_event", partial(export_event, menu, self._event)),
            *([row(menu, "reset_raffle", reset_raffle, len(winners))] if winners else []),
            row(menu, "wipe_event", partial(ask, menu, "wipe_event", wipe, name=self._event.name), colour=LIGHT_RED),
        ]

    def _field(self, field: str, option: Option) -> Row:
        return option_row(self.menu, option, getattr(self._event, field), lambda value: self._edit(**{field: value}))

    def _optional_field(self, field: str, option: Option) -> Row:
        """Make a row whose first choice is to follow the bar."""
        line = self._field(field, option._replace(choices=("", *option.choices)))
        return line if getattr(self._event, field) else line._replace(value=self.menu.text("word.as_the_bar"))

    def _game_row(self, game: str) -> Row:
        games = self._event.games

        def switch(on: Value) -> None:
            self._edit(games=(*games, game) if on else tuple(other for other in games if other != game))

        line = option_row(self.menu, self.menu.store.settings.option(f"{game}.enabled"), game in games, switch)
        return line._replace(help=self.menu.text("help.event_game"))

    def _choose_deck(self) -> None:
        """Offer the decks as a list. A wipe deletes every deck that the event has had, so none is set in passing."""
        menu, option = self.menu, self.menu.store.settings.option(self.menu.store.settings.photo_options().pictures)

        def deck_row(deck: Value) -> Row:
            in_use = menu.text("word.in_use") if deck == self._event.pictures else ""
            (line,) = self._use_deck(str(deck), page)
            label = option.word(menu.screen.texts, deck)
            return line._replace(id=f"deck.{deck}", label=label, value=in_use, icon="decks", free=True)

        page = Listing(menu, "decks", lambda: [deck_row(deck) for deck in option.choices])
        menu.open(page)

    def _use_deck(self, deck: str, page: Page) -> list[Row]:
        def use() -> None:
            self.menu.close(page)
            self._edit(pictures=deck)

        return [row(self.menu, "use_in_event", use, verb="use")]

    def _edit(self, **fields: Any) -> None:
        if "name" in fields and self._event.title == self._event.name:  # a title nobody has changed follows the name
            fields["title"] = fields["name"]
        self._event = self._event._replace(**fields)
        self._store_with(partial(self._events.edit, self._event))

    def _freeze(self) -> None:
        self._event = self._event._replace(frozen=not self._event.frozen)
        self._store_with(partial(self._events.freeze, self._event, self._event.frozen))

    def _store_with(self, method: Callable[[Done[Event], Failed], None]) -> None:
        def answered(answer: Event | Refusal) -> None:
            self._unstored -= 1
            if isinstance(answer, Refusal):
                self.menu.refuse(answer)

        self._unstored += 1
        method(answered, answered)

    def _wiped(self, kept: tuple[str, ...]) -> None:
        self.menu.close(self)
        tell(self.menu, "wipe_event", "wiped_but" if kept else "wiped", decks=brief(", ".join(kept)))
