"""The catalogue of everything that a player or operator reads: one file a language in assets/texts/.

A text that a language lacks falls back to English, so a half-finished or spoilt translation still runs.
"""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from cabinet.asset_files import asset_path, asset_text
from cabinet.errors import BadInput

ENGLISH = "en"


@cache
def languages() -> tuple[str, ...]:
    """The codes of the languages on offer, English first."""
    found = {path.stem for path in asset_path("texts").glob("*.toml")}
    return (ENGLISH, *sorted(found - {ENGLISH}))


@cache
def catalogue(language: str) -> Mapping[str, str]:
    """One language's own texts by dotted key, from every file of its name under assets/texts/."""
    folder = asset_path("texts")
    texts: dict[str, str] = {}
    for path in sorted(folder.rglob(f"{language}.toml")):
        name = f"texts/{path.relative_to(folder).as_posix()}"
        try:
            texts.update(_flatten(tomllib.loads(asset_text(name))))
        except tomllib.TOMLDecodeError as fault:
            raise BadInput(f"{name}: {fault}") from None
    return texts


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
