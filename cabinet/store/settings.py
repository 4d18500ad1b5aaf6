"""The settings' values. The operator's values override the defaults, and a running event's override both."""

import json
from collections.abc import Mapping
from difflib import get_close_matches

from cabinet.errors import BadInput
from cabinet.games.catalogue import Catalogue
from cabinet.games.contract import Options
from cabinet.games.game import PhotoOptions
from cabinet.options import Option, Value, spell
from cabinet.photos.shelf import deck_names
from cabinet.settings import (
    BUILTIN_PICTURES,
    EVENT_SUBTITLE,
    EVENT_THANKS,
    EVENT_TITLE,
    TIME_ZONE,
    format_money,
    groups,
)
from cabinet.store.days import business_day, follow_zone, local_time
from cabinet.store.db.database import Database
from cabinet.store.db.state import Event, State
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.texts import Refusal, Texts
from cabinet.ui.drawable import check_drawable

# They describe the machine.
OWN_TO_CABINET = (  # neither reset nor copied
    "cabinet.name",
    "rotation",
    "overscan",
    "screen.shape",
    "sound.output",
    "panel.sticks",
    "panel.cocktail",
    "touch.axes",
)
_KEPT_BY_RESET = (*OWN_TO_CABINET, TIME_ZONE.key)
_NO_EVENT: Mapping[str, Value] = {option.key: option.default for option in (EVENT_TITLE, EVENT_SUBTITLE, EVENT_THANKS)}


class Settings:
    """`settings[key]` is the value in force. `revision` changes whenever any of them, or the remap, does.

    Besides the keys of `cabinet.settings` there are `event.title`, `event.subtitle` and `event.thanks`.
    """

    def __init__(self, writer: Writer, games: Catalogue) -> None:
        self.groups = groups(games)
        self.revision = 0
        self.games_on: tuple[str, ...] = ()  # in the catalogue's order
        self.remap: Mapping[str, str] = {}  # control -> input name
        self._writer = writer
        self._games = games
        self.pictures_key = games.photo_options.pictures if games.photo_options else None
        self._options = {option.key: option for group in self.groups for option in group.options}
        self._own: dict[str, Value] = {}
        self._values: dict[str, Value] = {}
        self._overlay: Mapping[str, Value] = {}
        self._sources: object = None
        writer.watchers.append(self._refresh)
        self._refresh()

    def __getitem__(self, key: str) -> Value:
        return self._values[key]

    def number(self, key: str) -> int:
        return int(self._values[key])

    def text(self, key: str) -> str:
        return str(self._values[key])

    @property
    def own(self) -> Mapping[str, Value]:
        """The bar's own values, whatever event is running. These are what `set` changes."""
        return self._own

    def is_overlaid(self, key: str) -> bool:
        """Return whether an event's value overrides the bar's."""
        return key in self._overlay

    def option(self, key: str) -> Option:
        """Return a setting's description. The one that names the pictures lists the installed decks as its choices."""
        if key not in self._options:
            alike = get_close_matches(key[:40], self._options, 1)
            advice = f"did you mean {alike[0]}?" if alike else "`cabinet settings` lists them"
            raise BadInput(f"there is no setting {json.dumps(key[:40], ensure_ascii=False)}: {advice}")
        return self._described(key, self._writer.snapshot.picture_decks)

    def game_options(self, game: str) -> Options:
        """Return a game's options as the intro first offers them: the stored ones, and defaults for the rest."""
        return {option.key: self._values.get(option.key, option.default) for option in self._games[game].options}

    @property
    def pictures(self) -> str:
        """The name of the picture deck in force."""
        return self.text(self.pictures_key) if self.pictures_key else BUILTIN_PICTURES

    def photo_options(self) -> PhotoOptions:
        """Return the options of the game that shows photos. Raises a Refusal if this cabinet has none."""
        if self._games.photo_options is None:
            raise Refusal("photos.no_game")
        return self._games.photo_options

    def reread_choices(self) -> None:
        """Take account of the languages and other choices that have come or gone with a data pack."""
        self.groups = groups(self._games)
        self._options = {option.key: option for group in self.groups for option in group.options}
        self._sources = None
        self._refresh()

    def money(self, cents: int, texts: Texts) -> str:
        return format_money(cents, self.text("currency"), texts)

    @property
    def is_quiet_hour(self) -> bool:
        start, end = self.number("quiet.from"), self.number("quiet.until")
        return start != end and (local_time(self._writer.now()).hour - start) % 24 < (end - start) % 24

    @property
    def volume_now(self) -> int:
        volume = self.number("volume")
        return min(volume, self.number("quiet.volume")) if self.is_quiet_hour else volume

    def set(self, key: str, value: Value, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Store a value. Raises BadInput at once for an unknown key or an invalid value; text is parsed.

        `failed` is called if the last game would be switched off, or if a deck is missing. The value shows only once it
        is stored, so a menu that changes it quickly keeps its own copy meanwhile.
        """
        self.set_many({key: value}, done, failed)

    def set_many(self, values: Mapping[str, Value], done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Store several values as `set` does, all of them or none."""
        parsed = {
            key: value if key == self.pictures_key else self.option(key).parse(spell(value))
            for key, value in values.items()
        }

        def work(transaction: Transaction) -> None:
            check_drawable(str(parsed.get("cabinet.name", "")))
            stored = {**transaction.state.settings, **parsed}
            if self.pictures_key and self.pictures_key in parsed:
                stored[self.pictures_key] = self.existing_pictures(str(parsed[self.pictures_key]))
            switch = next((key for key in parsed if key.endswith(".enabled")), None)
            if switch and not any(stored.get(f"{game}.enabled", True) for game in self._games):
                raise Refusal("store.last_game", setting=switch)
            transaction.set(settings=stored)

        self._writer.write(work, done, failed)

    def reset(self, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Restore the defaults, except those that describe the machine. The PIN, the remap and all money stay."""

        def work(transaction: Transaction) -> None:
            transaction.set(
                settings={key: value for key, value in transaction.state.settings.items() if key in _KEPT_BY_RESET}
            )
            transaction.audit("settings_reset")

        self._writer.write(work, done, failed)

    def set_remap(self, inputs: Mapping[str, str], done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Replace the remap. An empty one goes back to the wiring file."""
        remap = dict(inputs)
        self._writer.write(lambda transaction: transaction.set(remap=remap), done, failed)

    def existing_pictures(self, name: str) -> str:
        """Return a deck's name as it is stored, or refuse it. It reads the disk, so only the writer may call it."""
        names = (BUILTIN_PICTURES, *deck_names(self._writer.folder))
        alike = [known for known in names if known.casefold() == name.strip().casefold()]
        if not alike:
            raise Refusal("store.no_such_deck", name=json.dumps(name[:40], ensure_ascii=False), names=", ".join(names))
        return name if name in alike else alike[0]

    def stored_number(self, state: State, key: str) -> int:
        """Return a setting's value from a transaction's own state, which may be ahead of the snapshot."""
        option = self._options[key]
        return int(_valid(option, state.settings.get(key), option.default))

    def _described(self, key: str, decks: tuple[str, ...]) -> Option:
        option = self._options[key]
        return option._replace(choices=(BUILTIN_PICTURES, *decks)) if key == self.pictures_key else option

    def _refresh(self) -> None:
        state, decks = self._writer.snapshot.state, self._writer.snapshot.picture_decks
        event = state.event
        sources = (state.settings, state.remap, decks, event and event._replace(plays=0))
        if sources == self._sources:
            return
        self._sources = sources
        options = [self._described(key, decks) for key in self._options]
        self._own = {option.key: _valid(option, state.settings.get(option.key), option.default) for option in options}
        self._follow_zone()
        self._overlay = self._overlay_of(event, decks) if event else {}
        values = {**self._own, **_NO_EVENT, **self._overlay}
        if not any(values[f"{game}.enabled"] for game in self._games):  # those that were on have been uninstalled
            values |= {f"{game}.enabled": True for game in self._games}
        if (values, state.remap) != (self._values, self.remap):
            self._values, self.remap = values, state.remap
            self.games_on = tuple(game for game in self._games if values[f"{game}.enabled"])
            self.revision += 1

    def _follow_zone(self) -> None:
        """Put the stored zone in force, and have the day's figures read again if that changes which day it is."""
        writer, zone = self._writer, self._own[TIME_ZONE.key]
        follow_zone(writer.snapshot.state.settings)
        if zone != self._values.get(TIME_ZONE.key, "") and (
            business_day(writer.now(), writer.snapshot.state.day_ends_hour) != writer.snapshot.today
        ):
            writer.submit(Database.refresh)

    def _overlay_of(self, event: Event, decks: tuple[str, ...]) -> dict[str, Value]:
        overlay: dict[str, Value] = {f"{game}.enabled": game in event.games for game in self._games}
        overlay |= {
            "free_play": event.free_play,
            EVENT_TITLE.key: event.title,
            EVENT_SUBTITLE.key: event.subtitle,
            EVENT_THANKS.key: event.thanks,
        }
        if event.language in self._options["language"].choices:
            overlay["language"] = event.language
        if keys := self._games.photo_options:
            overlay[keys.subtitle] = event.subtitle
            overlay[keys.pictures] = event.pictures if event.pictures in decks else BUILTIN_PICTURES
            if event.deck in self._options[keys.size].choices:
                overlay[keys.size] = event.deck
        return overlay


def _valid(option: Option, stored: Value | None, otherwise: Value) -> Value:
    """Return the stored value, or `otherwise` if it has stopped being allowed, as when its deck is removed."""
    if stored is None or stored in option.choices:
        return otherwise if stored is None else stored
    try:
        return option.parse(spell(stored))
    except BadInput:
        return otherwise
