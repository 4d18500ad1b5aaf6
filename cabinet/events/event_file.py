"""Reads `event.toml`. Each value is put through the store's own checks as it is read, so a fault names its line."""

from collections.abc import Iterator
from typing import Any

from cabinet.store.db.state import Event
from cabinet.store.store import Store
from cabinet.texts import Refusal, Texts, languages
from cabinet.toml_file import TomlTable
from cabinet.ui.look import read_colours

TEXT_KEYS = ("name", "title", "subtitle", "thanks", "consent")
PICTURE_KEYS = ("logo", "background")
KEYS = (*TEXT_KEYS, *PICTURE_KEYS, "language", "games", "deck", "free_play", "fields", "wait_seconds", "colours")
_FIELD_OF_KEY = {"colors": "colours"}


def read_event_file(table: TomlTable, event: Event, store: Store) -> Event:
    """Return the event with all that the file sets, but for its pictures. Raises BadInput with a fault's line."""
    table.only(*KEYS, *_FIELD_OF_KEY)
    for key, value in _values(table, store):
        try:
            event = store.events.checked(event._replace(**{_FIELD_OF_KEY.get(key, key): value}), event)
        except Refusal as refusal:
            raise table.fault(key, f"{key}: {refusal}") from None
    return event


def _values(table: TomlTable, store: Store) -> Iterator[tuple[str, Any]]:
    """Yield each key that is set, with its value as `Event` holds it. The consent comes before the fields."""
    for key in TEXT_KEYS:
        if table.get(key, "").strip():
            yield key, table.get(key, "")
    if "fields" in table:
        yield "fields", _texts(table, "fields")
    if "games" in table:
        yield "games", tuple(_game(table, word, store) for word in _texts(table, "games"))
    if word := table.text("language").strip():
        yield "language", _language(table, word)
    if word := table.text("deck"):
        yield "deck", _deck(table, word, store)
    for key, default in (("free_play", True), ("wait_seconds", 0)):
        if key in table:
            yield key, table.get(key, default)
    key = "colors" if "colors" in table else "colours"
    if any(colours := read_colours(table.table(key))):
        yield key, tuple(f"#{bytes(colour).hex()}" if colour else "" for colour in colours)


def _texts(table: TomlTable, key: str) -> tuple[str, ...]:
    items: list[object] = table.get(key, [])
    if not all(isinstance(item, str) for item in items):
        raise table.fault(key, f"each of the {key} must be a text in quotes")
    return tuple(map(str, items))


def _game(table: TomlTable, word: str, store: Store) -> str:
    if (game := word.strip().lower()) not in store.games:
        raise table.fault("games", f'there is no game "{word[:40]}"; use {", ".join(store.games)}')
    return game


def _language(table: TomlTable, word: str) -> str:
    """Find a language by its code, by a regional code such as en-GB, or by its own name."""
    code = word.lower().replace("_", "-")
    for language in languages():
        if code in (language.lower(), Texts(language)("language.name").lower()):
            return language
    if (language := code.partition("-")[0]) in languages():
        return language
    raise table.fault("language", f'there is no language "{word[:40]}"; use {", ".join(languages())}')


def _deck(table: TomlTable, word: str, store: Store) -> str:
    sizes = store.settings.option(store.settings.photo_options().size).choices
    if (size := "".join(word.lower().replace("×", "x").split())) not in sizes:
        raise table.fault("deck", f"deck must be one of {', '.join(map(str, sizes))}")
    return size
