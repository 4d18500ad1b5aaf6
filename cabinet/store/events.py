"""Event profiles. A running event overrides the bar's settings and boards without changing them."""

from collections.abc import Callable

from cabinet.games.catalogue import Catalogue
from cabinet.options import Option, is_one_line
from cabinet.settings import BUILTIN_PICTURES, EVENT_NAME, EVENT_SUBTITLE, EVENT_THANKS, EVENT_TITLE
from cabinet.store.db import rows
from cabinet.store.db.database import IfUnwritable
from cabinet.store.db.state import BAR, Event, State
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.store.guests import checked_guest_settings
from cabinet.store.settings import Settings
from cabinet.store.upkeep import Upkeep
from cabinet.texts import Refusal

MAX_EVENTS = 20


class Events:
    """Creates, edits, runs and wipes events. Every refusal goes to `failed`."""

    def __init__(self, writer: Writer, settings: Settings, games: Catalogue, upkeep: Upkeep) -> None:
        self._writer = writer
        self._settings = settings
        self._games = games
        self._upkeep = upkeep

    @property
    def all(self) -> tuple[Event, ...]:
        """Every event, oldest first."""
        return self._writer.snapshot.state.events

    @property
    def running(self) -> Event | None:
        return self._writer.snapshot.state.event

    def create(self, name: str, done: Done[Event] = ignore, failed: Failed = ignore) -> None:
        """Create an event with free play, the games that the bar has on, and its name as its title."""
        own = self._settings.own  # not those in force, which may be a running event's
        games = tuple(game for game in self._games if own[f"{game}.enabled"]) or tuple(self._games)

        def work(transaction: Transaction) -> Event:
            state = transaction.state
            if len(state.events) >= MAX_EVENTS:
                raise Refusal("store.too_many_events", most=MAX_EVENTS)
            event = self._checked(state, Event(state.next_event, name, title=name.strip(), games=games))
            transaction.set(events=(*state.events, event), next_event=event.id + 1)
            return event

        self._writer.write(work, done, failed)

    def edit(self, event: Event, done: Done[Event] = ignore, failed: Failed = ignore) -> None:
        """Store `event._replace(title=...)`: its name, title, subtitle, thanks, games, deck, pictures and free play."""

        def edited(state: State, old: Event) -> Event:
            same = event.pictures == old.pictures
            pictures = event.pictures if same else self._settings.existing_pictures(event.pictures)
            used = tuple(sorted({*old.pictures_used, pictures} - {BUILTIN_PICTURES}))
            new = event._replace(pictures=pictures, pictures_used=used, frozen=old.frozen, plays=old.plays)
            return self._checked(state, new)

        self._update(event, edited, done, failed)

    def freeze(self, event: Event, frozen: bool = True, done: Done[Event] = ignore, failed: Failed = ignore) -> None:
        """Freeze or thaw an event's boards. Its games can still be played, but their scores are not listed."""
        self._update(event, lambda _, old: old._replace(frozen=frozen), done, failed)

    def start(self, event: Event, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Start an event in place of any other. An event that has run before gets its boards back."""
        self._writer.write(
            lambda transaction: transaction.set(running_event=_find(transaction.state, event).id), done, failed
        )

    def end(self, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """End the running event."""
        self._writer.write(lambda transaction: transaction.set(running_event=BAR), done, failed)

    def wipe(self, event: Event, done: Done[tuple[str, ...]] = ignore, failed: Failed = ignore) -> None:
        """End an event and remove its profile, plays, names, replays and photos, from the automatic backups too.

        Answers with those of its picture decks that stay, because the bar or another event is set to them. A wipe that
        is cut short is finished after the next start.
        """

        def scrub(kept: tuple[str, ...]) -> None:
            self._upkeep.finish_wipe(lambda _: done(kept), failed)

        self._writer.write(lambda transaction: _remove(transaction, event), scrub, failed, IfUnwritable.REFUSE)

    def _update(self, event: Event, edit: Callable[[State, Event], Event], done: Done[Event], failed: Failed) -> None:
        def work(transaction: Transaction) -> Event:
            new = edit(transaction.state, _find(transaction.state, event))
            transaction.set(events=tuple(new if old.id == new.id else old for old in transaction.state.events))
            return new

        self._writer.write(work, done, failed)

    def _checked(self, state: State, event: Event) -> Event:
        name = _line(EVENT_NAME, event.name)
        if not name or any(other.name.casefold() == name.casefold() for other in state.events if other.id != event.id):
            raise Refusal("store.event_name")
        games = tuple(game for game in self._games if game in event.games)
        if not games:
            raise Refusal("store.event_games")
        if event.deck and event.deck not in self._settings.option(self._settings.photo_options().size).choices:
            raise Refusal("store.event_deck")
        return checked_guest_settings(event)._replace(
            name=name,
            title=_line(EVENT_TITLE, event.title),
            subtitle=_line(EVENT_SUBTITLE, event.subtitle),
            thanks=_line(EVENT_THANKS, event.thanks),
            games=games,
            free_play=bool(event.free_play),
        )


def _line(option: Option, text: str) -> str:
    line = " ".join(text.split())
    if len(line) > option.most or not is_one_line(line):
        raise Refusal("store.event_text", most=option.most)
    return line


def _find(state: State, event: Event) -> Event:
    for stored in state.events:
        if stored.id == event.id:
            return stored
    raise Refusal("store.no_such_event")


def _remove(transaction: Transaction, event: Event) -> tuple[str, ...]:
    state = transaction.state
    used = set(_find(state, event).pictures_used)
    others = tuple(other for other in state.events if other.id != event.id)
    needed = {*state.settings.values(), *(other.pictures for other in others)}
    for table in ("scores", "replays"):
        transaction.db.execute(
            f"DELETE FROM {table} WHERE board IN (SELECT id FROM boards WHERE event = ?)", (event.id,)
        )
    for table in rows.tables(transaction.db):  # by its columns, so that a later version's tables are wiped too
        if "event" in rows.columns(transaction.db, table):
            transaction.db.execute(f"DELETE FROM {rows.quoted(table)} WHERE event = ?", (event.id,))
    transaction.set(
        events=others,
        running_event=BAR if state.running_event == event.id else state.running_event,
        wiping=True,
        pictures_to_wipe=tuple(sorted({*state.pictures_to_wipe, *(name for name in used if name not in needed)})),
    )
    transaction.audit("event_wiped")
    transaction.replays_touched = True
    return tuple(sorted(name for name in used if name in needed))
