"""Event profiles. A running event overrides the bar's settings and boards without changing them."""

import unicodedata
from collections.abc import Callable, Collection, Mapping
from functools import partial
from random import Random

from cabinet.games.catalogue import Catalogue
from cabinet.options import Option, is_one_line
from cabinet.photos.shelf import remove_deck
from cabinet.settings import BUILTIN_PICTURES, EVENT_NAME, EVENT_SUBTITLE, EVENT_THANKS, EVENT_TITLE
from cabinet.store.db import rows
from cabinet.store.db.database import Database, IfUnwritable
from cabinet.store.db.state import BAR, Event, State
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.store.event_looks import remove_unused_looks, write_look
from cabinet.store.event_results import Results, read_results
from cabinet.store.guests import checked_guest_settings
from cabinet.store.settings import Settings
from cabinet.store.upkeep import Upkeep
from cabinet.texts import Refusal, languages
from cabinet.ui.drawable import check_drawable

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

    @property
    def usual_games(self) -> tuple[str, ...]:
        """The games that the bar has on, whichever event is running."""
        return tuple(game for game in self._games if self._settings.own[f"{game}.enabled"]) or tuple(self._games)

    def language_of(self, event: Event) -> str:
        return event.language if event.language in languages() else str(self._settings.own["language"])

    def checked(self, event: Event, before: Event) -> Event:
        """Return an event tidied as it would be stored, or raise the Refusal that storing it would meet."""
        state = self._writer.snapshot.state
        if event.id == BAR:
            _check_room(state)
        return self._checked(state, event, before)

    def create(self, name: str, done: Done[Event] = ignore, failed: Failed = ignore) -> None:
        """Create an event with free play, the games that the bar has on, and its name as its title."""
        event = Event(name=name, title=name, games=self.usual_games)
        self._writer.write(partial(self._insert, event=event, start=False), done, failed)

    def add(
        self, event: Event, look_pictures: Mapping[str, bytes], start: bool, done: Done[Event], failed: Failed
    ) -> None:
        """Store an event that was read from a folder, with its logo and background. If it is refused, its deck goes."""
        writer = self._writer

        def remove_files() -> None:
            remove_deck(writer.folder, event.pictures)
            remove_unused_looks(writer.folder, writer.snapshot.state)

        def refused(refusal: Refusal) -> None:
            writer.run_in_background(remove_files, lambda _: failed(refusal), lambda _: failed(refusal))

        def stored(new: Event) -> None:  # the settings learn of its deck from a fresh snapshot
            writer.submit(Database.refresh, lambda _: done(new), lambda _: done(new))

        def written(folder: str) -> None:
            insert = partial(self._insert, event=event._replace(look_folder=folder), start=start)
            writer.write(insert, stored, refused, IfUnwritable.REFUSE)

        writer.run_in_background(partial(write_look, writer.folder, look_pictures), written, refused)

    def edit(self, event: Event, done: Done[Event] = ignore, failed: Failed = ignore) -> None:
        """Store a changed event, such as `event._replace(title=...)`. Its plays, freeze and raffle stay as stored."""

        def edited(state: State, old: Event) -> Event:
            same = event.pictures == old.pictures
            pictures = event.pictures if same else self._settings.existing_pictures(event.pictures)
            used = tuple(sorted({*old.pictures_used, pictures} - {BUILTIN_PICTURES}))
            new = event._replace(pictures=pictures, pictures_used=used, frozen=old.frozen, plays=old.plays)
            return self._checked(state, new._replace(raffle_winners=old.raffle_winners), old)

        self._update(event, edited, done, failed)

    def results(self, event: Event, done: Done[Results], failed: Failed = ignore) -> None:
        self._writer.read(lambda db: read_results(db, event), done, failed)

    def draw_raffle(
        self, event: Event, names: Collection[str], seed: int, done: Done[Event], failed: Failed = ignore
    ) -> None:
        """Add one of the names to the event's `raffle_winners`. All who have not won have the same chance."""

        def drawn(_: State, old: Event) -> Event:
            left = sorted({*names} - {*old.raffle_winners})
            if not left:
                raise Refusal("events.raffle_over")
            return old._replace(raffle_winners=(*old.raffle_winners, Random(seed).choice(left)))

        self._update(event, drawn, done, failed)

    def reset_raffle(self, event: Event, done: Done[Event] = ignore, failed: Failed = ignore) -> None:
        self._update(event, lambda _, old: old._replace(raffle_winners=()), done, failed)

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

    def _insert(self, transaction: Transaction, event: Event, start: bool) -> Event:
        state = transaction.state
        _check_room(state)
        used = tuple({event.pictures} - {BUILTIN_PICTURES})
        event = self._checked(state, event._replace(id=state.next_event, pictures_used=used), Event())
        running = event.id if start else state.running_event
        transaction.set(events=(*state.events, event), next_event=event.id + 1, running_event=running)
        return event

    def _checked(self, state: State, event: Event, before: Event) -> Event:
        """Return the event tidied, or refuse it.

        Only new words are checked against the font, so that a stored title never blocks another edit.
        """
        name = _line(EVENT_NAME, event.name)
        if not name or any(other.name.casefold() == name.casefold() for other in state.events if other.id != event.id):
            raise Refusal("store.event_name")
        games = tuple(game for game in self._games if game in event.games)
        if not games:
            raise Refusal("store.event_games")
        if event.deck and event.deck not in self._settings.option(self._settings.photo_options().size).choices:
            raise Refusal("store.event_deck")
        event = checked_guest_settings(event)._replace(
            name=name,
            title=_line(EVENT_TITLE, event.title),
            subtitle=_line(EVENT_SUBTITLE, event.subtitle),
            thanks=_line(EVENT_THANKS, event.thanks),
            games=games,
            free_play=bool(event.free_play),
        )
        for words in _shown_words(event):
            if words not in _shown_words(before):
                check_drawable(words)
        return event


def _shown_words(event: Event) -> tuple[str, ...]:
    return event.name, event.title, event.subtitle, event.thanks, event.consent, *event.fields


def _check_room(state: State) -> None:
    if len(state.events) >= MAX_EVENTS:
        raise Refusal("store.too_many_events", most=MAX_EVENTS)


def _line(option: Option, text: str) -> str:
    line = " ".join(unicodedata.normalize("NFC", text).split())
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
