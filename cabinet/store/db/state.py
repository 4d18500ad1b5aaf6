"""The store's running state: everything but the history of plays. Every transaction reads and rewrites it whole.

It is kept as two lines of JSON, the till (all the money) and the setup (the rest). Each has a checksum, which catches a
changed digit and lets recovery trust a line that it finds among the bytes of a damaged file.
"""

import json
import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from cabinet.options import Value
from cabinet.settings import BUILTIN_PICTURES, DAY_ENDS_HOUR
from cabinet.store.db import rows
from cabinet.store.db.faults import Damaged

BAR = 0  # in place of an event's id


class Totals(NamedTuple):
    """Counters that only rise. A gift is a bonus or service credit."""

    cents: int = 0  # takings
    coins: int = 0
    test_cents: int = 0
    test_coins: int = 0
    plays: int = 0  # games started outside events, free ones too
    paid_plays: int = 0
    refunds: int = 0
    refunds_withheld: int = 0
    spent_cents: int = 0
    refunded_cents: int = 0
    cleared_cents: int = 0
    bonus_credits: int = 0
    service_credits: int = 0
    gifts_spent: int = 0
    gifts_refunded: int = 0
    gifts_cleared: int = 0


class Purse(NamedTuple):
    """What players hold. Money stays in cents until it is spent, so a change of price cannot touch it."""

    cents: int = 0
    gifts: int = 0
    toward_bonus_cents: int = 0
    refunds_in_a_row: int = 0


class OpenPlay(NamedTuple):
    id: int = 0
    event: int = BAR
    game: str = ""
    board: str = ""
    players: int = 1
    at: int = 0
    day: int = 0
    cents: int = 0
    gifts: int = 0

    @property
    def paid(self) -> bool:
        return self.cents + self.gifts > 0


class Event(NamedTuple):
    id: int = 0
    name: str = ""
    title: str = ""
    subtitle: str = ""
    thanks: str = ""
    games: tuple[str, ...] = ()
    deck: str = ""  # the size of the photo game's table; empty for the bar's
    pictures: str = BUILTIN_PICTURES
    free_play: bool = True
    frozen: bool = False
    plays: int = 0
    pictures_used: tuple[str, ...] = ()  # every picture deck it has had: wiping it removes them
    consent: str = ""  # the organiser's question to each guest; without one, only a name is asked for
    fields: tuple[str, ...] = ()  # the labels of what a guest who consents may add, such as "E-mail"
    wait_seconds: int = 0  # how long a screen waits for a guest; 0 for as long as in the bar
    language: str = ""  # empty for the bar's
    colours: tuple[str, ...] = ()  # `ui.look.Colours` as "#rrggbb", each empty if it is left out
    look_folder: str = ""  # where its logo and background are, under events/ in the data folder
    raffle_winners: tuple[str, ...] = ()  # in the order that they were drawn


class State(NamedTuple):
    changes: int = 0  # rises with every change, across restores too
    changed_at: int = 0
    # The till
    purse: Purse = Purse()
    lifetime: Totals = Totals()
    period: Totals = Totals()
    period_number: int = 1
    period_opened_at: int = 0
    open_plays: tuple[OpenPlay, ...] = ()
    next_play: int = 1
    restored_cents: int = 0  # of the lifetime takings, what came with a backup; the rest went into this cash box
    set_aside_cents: int = 0  # went into this cash box, under books that a backup's have since replaced
    last_write: int = 0  # so that a write that seemed to fail, but landed, is not made twice
    # The setup
    settings: Mapping[str, Value] = {}
    remap: Mapping[str, str] = {}
    cabinet_id: str = ""
    pin_hash: str = ""
    staff_pin_hash: str = ""
    wrong_pins: int = 0
    events: tuple[Event, ...] = ()
    running_event: int = BAR
    next_event: int = 1
    games_finished: int = 0
    controls_used: Mapping[str, int] = {}  # control -> `games_finished` when it was last used
    notices: Mapping[str, str] = {}  # alert -> its fields as JSON, until dismissed
    wiping: bool = False  # an event's rows are gone, but its traces may not be
    pictures_to_wipe: tuple[str, ...] = ()
    restoring: str = ""  # the folder that the last restore's files wait in, if it is still there
    setup_step: str = ""  # where the first-boot set-up stands
    backed_up_day: int = 0  # of the last backup that left the card
    backed_up_cents: int = 0  # the lifetime takings in it

    def with_alert(self, key: str, **fields: int | str) -> "State":
        """Return the state with an alert that stays until it is dismissed. It replaces one of the same key."""
        return self._replace(notices={**self.notices, key: json.dumps(fields) if fields else ""})

    def alert_fields(self, key: str) -> dict[str, Any]:
        """Return the fields of a stored alert, or nothing if it is not stored."""
        detail = self.notices.get(key, "")
        if detail.startswith("{"):
            with suppress(ValueError):
                return dict(json.loads(detail))
        return {"when": detail} if detail else {}  # version 1 stored only a time

    @property
    def event(self) -> Event | None:
        return next((event for event in self.events if event.id == self.running_event), None)

    @property
    def cents_taken_here(self) -> int:
        """All the money that has gone into this cabinet's cash box. A restore never changes it."""
        return self.set_aside_cents + self.lifetime.cents - self.restored_cents

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been paid, played or set."""
        settings = {key: value for key, value in self.settings.items() if key != "cabinet.name"}
        blank = self._replace(changes=0, changed_at=0, last_write=0, notices={}, cabinet_id="", settings=settings)
        return blank == State()

    @property
    def day_ends_hour(self) -> int:
        hour = self.settings.get(DAY_ENDS_HOUR.key, DAY_ENDS_HOUR.default)
        return hour % 24 if isinstance(hour, int) else 0


TILL = State._fields[State._fields.index("purse") : State._fields.index("settings")]
SETUP = State._fields[State._fields.index("settings") :]
_PARTS = {"till": TILL, "setup": SETUP}
_RECORDS: dict[str, Any] = {"open_plays": OpenPlay, "events": Event}
_VALUE_TYPES = {"settings": (bool, int, str), "remap": (str,), "controls_used": (int,), "notices": (str,)}
_LINE = rb"owl:(till|setup|rows):([0-9a-f]{8}):(?=([^\n]*)\n)"
MAX_NUMBER = 2**56

R = TypeVar("R", Totals, Purse, OpenPlay, Event, State)


def read_state(db: sqlite3.Connection) -> State:
    """Read the state. Raises Damaged if either line is missing or fails its checksum."""
    parts = _read_parts(db)
    for part in _PARTS:
        if part not in parts:
            raise Damaged(f"the {part} is unreadable")
    return from_json(State, parts["till"] | parts["setup"])


def write_state(db: sqlite3.Connection, state: State) -> None:
    """Write the state, keeping any stored fields that only a later version knows."""
    stored = _read_parts(db)
    for part, names in _PARTS.items():
        old = stored.get(part, {})
        fields = {name: _plain(getattr(state, name), old.get(name)) for name in ("changes", "changed_at", *names)}
        _write_part(db, part, old | fields)


def rename_setting(db: sqlite3.Connection, old_key: str, new_key: str) -> None:
    """Give a setting's stored value to its new key, for a migration. The old key stays for the previous version."""
    setup = _read_parts(db).get("setup", {})
    settings = setup.get("settings", {})
    if old_key in settings:
        settings.setdefault(new_key, settings[old_key])
        _write_part(db, "setup", setup)


def stored_lines(db: sqlite3.Connection) -> bytes:
    """Return the till's and the setup's lines as they are stored."""
    query = "SELECT CAST(line AS BLOB) FROM state WHERE part IN ('till', 'setup')"
    return b"".join(line or b"" for (line,) in db.execute(query))


def salvage_state(db: sqlite3.Connection, remains: Iterable[bytes]) -> None:
    """Store any later till or setup that is still whole somewhere in these bytes."""
    parts = latest_parts([stored_lines(db), *remains])
    newest = max(parts.values(), key=lambda fields: fields["changes"])
    for part, fields in parts.items():
        _write_part(db, part, fields | {"changes": newest["changes"], "changed_at": newest.get("changed_at", 0)})


def latest_parts(contents: Iterable[bytes]) -> dict[str, dict[str, Any]]:
    """Return the fields of the latest valid till and setup in these bytes. Of two alike, the first wins."""
    lines = [line for content in contents for line in decode_lines(content) if type(line[1].get("changes")) is int]
    latest: dict[str, dict[str, Any]] = {}
    for part, fields in sorted(lines, key=lambda line: -line[1]["changes"]):
        if part in _PARTS and part not in latest:
            with suppress(Damaged):
                from_json(State, fields)
                latest[part] = fields
    return latest


def encode_line(kind: str, fields: Mapping[str, Any]) -> str:
    """Return a line of JSON with a mark and a checksum, by which it can be found among other bytes."""
    text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    return f"owl:{kind}:{zlib.crc32(text.encode()):08x}:{text}\n"


def decode_lines(content: bytes) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the kind and fields of each line in these bytes that passes its checksum."""
    for match in re.finditer(_LINE, content):
        if (fields := _fields_of(match)) is not None:
            yield match[1].decode(), fields


def _read_parts(db: sqlite3.Connection) -> dict[str, dict[str, Any]]:
    return dict(decode_lines(stored_lines(db)))


def _write_part(db: sqlite3.Connection, part: str, fields: Mapping[str, Any]) -> None:
    rows.upsert(db, "state", {"part": part, "line": encode_line(part, fields)})


def with_fields(state: State, source: State, names: Iterable[str]) -> State:
    """Return `state` with the named fields taken from `source`."""
    return state._replace(**{name: getattr(source, name) for name in names})


def from_json(kind: type[R], fields: object) -> R:
    """Build and check a record. A missing field takes its default, so a new field needs no migration."""
    if not isinstance(fields, dict):
        raise Damaged(f"a {kind.__name__} is malformed")
    defaults = kind._field_defaults
    return kind(**{name: _checked(name, value, defaults[name]) for name, value in fields.items() if name in defaults})


def _fields_of(match: re.Match[bytes]) -> dict[str, Any] | None:
    if zlib.crc32(match[3]) != int(match[2], 16):
        return None
    try:
        fields = json.loads(match[3])
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def _plain(value: Any, stored: Any) -> Any:
    """Turn a value into JSON's types. A record keeps the unknown fields of its stored form, found by id in a list."""
    if hasattr(value, "_asdict"):
        return (stored if isinstance(stored, dict) else {}) | value._asdict()
    if isinstance(value, tuple):
        by_id = {item.get("id"): item for item in stored or () if isinstance(item, dict)}
        return [_plain(item, by_id.get(getattr(item, "id", None))) for item in value]
    return value


def _checked(name: str, value: Any, default: Any) -> Any:
    if hasattr(default, "_asdict"):
        return from_json(type(default), value)
    if isinstance(default, tuple) and isinstance(value, list):
        record = _RECORDS.get(name)
        return tuple(from_json(record, item) if record else _checked(name, item, "") for item in value)
    if (
        type(value) is not type(default)
        or (isinstance(value, int) and not 0 <= value < MAX_NUMBER)
        or (isinstance(value, dict) and not all(isinstance(item, _VALUE_TYPES[name]) for item in value.values()))
    ):
        raise Damaged(f"{name} is malformed")
    return value
