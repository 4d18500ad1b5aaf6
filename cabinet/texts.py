"""The catalogue of everything that a player or operator reads: one file a language in assets/texts/.

A text that a language lacks falls back to English, so a half-finished or spoilt translation still runs.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from cabinet.asset_files import asset_path, asset_text
from cabinet.errors import BadInput

ENGLISH = "en"
# A table's heading, a text with nothing escaped in it but line breaks, a comment, or any other line.
_LINE = r'(?m)^(?:\[([\w.-]+)\]|([\w.-]+) = "([^"\\\n]*(?:\\n[^"\\\n]*)*)"|#.*|(.+))$'


@cache
def languages() -> tuple[str, ...]:
    """The codes of the languages on offer, English first."""
    found = {path.stem for path in asset_path("texts").glob("*.toml")}
    return (ENGLISH, *sorted(found - {ENGLISH}))


@cache
def catalogue(language: str) -> Mapping[str, str]:
    """One language's own texts by dotted key."""
    try:
        return read_texts(asset_text("texts", f"{language}.toml"))
    except tomllib.TOMLDecodeError as fault:
        raise BadInput(f"texts/{language}.toml: {fault}") from None


def read_texts(toml: str) -> dict[str, str]:
    """By dotted key. Plain lines bypass tomllib, which would take a fifth of the time that a start may have."""
    with suppress(ValueError):  # a text of several lines, or a fault: like a repeated key, it is left to tomllib
        pairs = list(_line_by_line(toml))
        if len(texts := dict(pairs)) == len(pairs):
            return texts
    return dict(_flatten(tomllib.loads(toml)))


def _line_by_line(toml: str) -> Iterator[tuple[str, str]]:
    prefix = ""
    for table, key, text, other in re.findall(_LINE, toml):
        if key:
            yield prefix + key, text.replace(r"\n", "\n")
        elif table:
            prefix = f"{table}."
        elif other.lstrip().startswith("["):
            raise ValueError("a heading that is not plain")
        elif other:
            yield from _flatten(tomllib.loads(other), prefix)


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", str(value)


class Texts:
    """Call it with a key, and a value for each `{field}` in the text."""

    def __init__(self, language: str = ENGLISH) -> None:
        self.language = language
        self.fault: str | None = None  # why the language's file could not be read
        self._texts = dict(catalogue(ENGLISH))
        try:
            self._texts |= catalogue(language)
        except BadInput as fault:
            self.fault = str(fault)

    def __call__(self, key: str, /, **fields: object) -> str:
        text = self._texts[key]
        try:
            return text.format(**fields) if fields else text
        except (LookupError, ValueError, AttributeError, TypeError):  # a translation's slip must not stop the cabinet
            return catalogue(ENGLISH)[key].format(**fields)

    def __contains__(self, key: str) -> bool:
        return key in self._texts

    def characters(self) -> str:
        """Each that any text uses, once."""
        return "".join(set("".join(self._texts.values())))


class Refusal(BadInput):
    """Bad input that the service menu may have to explain too, so it is worded by the catalogue."""

    def __init__(self, key: str, /, **fields: object) -> None:
        self.key = key
        self.fields = fields
        super().__init__(self.worded(Texts()))

    def worded(self, texts: Texts) -> str:
        return texts(self.key, **self.fields)
