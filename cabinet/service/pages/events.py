"""Events: the list, the short way from a stick of photos to a running event, and each event's own page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cabinet.options import Option, Value
from cabinet.service.page import Menu, Page
from cabinet.service.pages.importing import import_from_stick
from cabinet.service.pages.prize_giving import PrizeGiving
from cabinet.service.pages.settings import option_row
from cabinet.service.pages.transfers import export
from cabinet.service.widgets.dialogs import Notice, ask, tell
from cabinet.service.widgets.keyboard import Keyboard
from cabinet.service.widgets.listing import Listing, Row, row
from cabinet.service.widgets.waiting import ask_and_do, wait
from cabinet.service.wording import brief, own_title, unused_name
from cabinet.settings import EVENT_NAME, EVENT_SUBTITLE, EVENT_THANKS, EVENT_TITLE
from cabinet.store.db.state import Event
from cabinet.store.db.writer import Done, Failed
from cabinet.texts import Refusal
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_RED, PINK

_WORDS = {"name": EVENT_NAME, "title": EVENT_TITLE, "subtitle": EVENT_SUBTITLE, "thanks": EVENT_THANKS}


def events_page(menu: Menu) -> Page:
    events = menu.store.events

    def event_row(event: Event) -> Row:
        running = event == events.running
        state = menu.text("word.frozen" if event.frozen else "word.running") if running else ""
        line = Row(f"event.{event.id}", event.name, menu.text("help.event", n=event.plays), state, free=True)
        return line._replace(act=partial(_open, menu, event), icon="events", colour=LIGHT_GREEN if running else None)

    def quick_event() -> None:
        import_from_stick(menu, partial(_event_of_deck, menu), _bar_size(menu))

    def rows() -> list[Row]:
        listed = [event_row(event) for event in reversed(events.all) if event != events.running]
        return [
            *([event_row(events.running)] if events.running else []),
            *([row(menu, "quick_event", quick_event, icon="stick")] if menu.catalogue.photo_game else []),
            row(menu, "new_event", partial(_name_new_event, menu), icon="plus"),
            *listed,
        ]

    return Listing(menu, "events", rows, PINK)


def _open(menu: Menu, event: Event) -> None:
    menu.open(_EventPage(menu, event))


def _bar_size(menu: Menu) -> str:
    """What an event with no size of its own plays, whichever event is running now."""
    return str(menu.store.settings.own[menu.store.settings.photo_options().size])


def _free_name(menu: Menu, name: str) -> str:
    words = " ".join(name.replace("_", " ").split()) or menu.text("word.event")
    return unused_name(words, [event.name for event in menu.store.events.all], EVENT_NAME.most)


def _name_new_event(menu: Menu) -> None:
    def create(name: str) -> None:
        wait(menu, "new_event", partial(menu.store.events.create, name or _free_name(menu, "")), partial(_open, menu))

    menu.open(Keyboard(menu, "new_event", "", EVENT_NAME.most, create))


def _event_of_deck(menu: Menu, deck: str, outcome: Page) -> list[Row]:
    """Named after its deck, free of charge, and with the one game that shows the photos."""
    events = menu.store.events
    games = tuple(game.id for game in menu.catalogue.values() if game is menu.catalogue.photo_game)

    def create(done: Done[Event], failed: Failed) -> None:
        def created(event: Event) -> None:
            events.edit(event._replace(games=games, pictures=deck), done, failed)

        events.create(_free_name(menu, deck), created, failed)

    def made(start: bool, event: Event) -> None:
        menu.close(outcome)
        _open(menu, event)
        if start:
            _start(menu, event)

    def go(name: str, start: bool, **looks: Any) -> Row:
        return row(menu, name, partial(wait, menu, name, create, partial(made, start)), **looks)

    return [go("start_event", True, verb="start", colour=LIGHT_GREEN), go("edit_first", False)]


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
    """The stick may be quicker than the disk, so it works on its own copy while any edit is being stored."""

    def __init__(self, menu: Menu, event: Event) -> None:
        super().__init__(menu, own_title(event.name), lambda: [*self._deeds(), *self._profile(), *self._endings()])
        self._events = menu.store.events
        self._event = event
        self._unstored = 0

    def refresh(self) -> None:
        if not self._unstored:
            self._event = next((event for event in self._events.all if event.id == self._event.id), self._event)
            self.title = own_title(self._event.name)
        super().refresh()

    def _deeds(self) -> list[Row]:
        menu, event, running = self.menu, self._event, self._events.running
        if not (running and running.id == event.id):
            return [row(menu, "start_event", partial(_start, menu, event), verb="start", colour=LIGHT_GREEN)]
        frozen = menu.screen.texts("word.yes" if event.frozen else "word.no")
        return [
            row(menu, "prizes", partial(PrizeGiving.show, menu)),
            row(menu, "freeze", value=frozen, nudge=lambda _: self._freeze()),
            row(menu, "end_event", partial(ask_and_do, menu, "end_event", self._events.end, name=event.name)),
        ]

    def _profile(self) -> list[Row]:
        return [
            *(self._field(field, option) for field, option in _WORDS.items()),
            *map(self._game_row, self.menu.catalogue),
            *(self._photo_rows() if self.menu.catalogue.photo_game else ()),
            self._field("free_play", self.menu.store.settings.option("free_play")),
        ]

    def _photo_rows(self) -> list[Row]:
        menu, event, settings = self.menu, self._event, self.menu.store.settings
        keys = settings.photo_options()
        sizes = settings.option(keys.size)
        size = self._field("deck", sizes._replace(choices=("", *sizes.choices)))
        return [
            self._field("pictures", settings.option(keys.pictures))._replace(nudge=None, act=self._choose_deck),
            row(menu, "import", partial(import_from_stick, menu, self._use_deck, event.deck or _bar_size(menu))),
            size if event.deck else size._replace(value=menu.text("word.as_the_bar")),
        ]

    def _endings(self) -> list[Row]:
        menu = self.menu
        wipe = partial(wait, menu, "wipe_event", partial(self._events.wipe, self._event), self._wiped, working=True)
        return [
            row(menu, "export", partial(export, menu)),
            row(menu, "wipe_event", partial(ask, menu, "wipe_event", wipe, name=self._event.name), colour=LIGHT_RED),
        ]

    def _field(self, field: str, option: Option) -> Row:
        return option_row(self.menu, option, getattr(self._event, field), lambda value: self._edit(**{field: value}))

    def _game_row(self, game: str) -> Row:
        games = self._event.games

        def switch(on: Value) -> None:
            self._edit(games=(*games, game) if on else tuple(other for other in games if other != game))

        line = option_row(self.menu, self.menu.store.settings.option(f"{game}.enabled"), game in games, switch)
        return line._replace(help=self.menu.text("help.event_game"))

    def _choose_deck(self) -> None:
        """From a list: a wipe deletes every deck that the event has had, so none may be chosen in passing."""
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
