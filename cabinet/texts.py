"""Everything that a player or operator reads, by dotted key.

A language is every file named `<code>.toml` under a `texts` asset folder. A text that it lacks falls back to English,
so a half-finished or spoilt translation still runs.
"""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from cabinet.asset_files import asset_folders, on_folders_changed, read_text
from cabinet.errors import BadInput

ENGLISH = "en"


@cache
def languages() -> tuple[str, ...]:
    """Return the codes of the languages on offer, English first."""
    found = {path.stem for folder in asset_folders("texts") for path in folder.glob("*.toml")}
    return (ENGLISH, *sorted(found - {ENGLISH}))


def catalogue(language: str) -> Mapping[str, str]:
    """Return one language's own texts, without those of a file that cannot be read."""
    return _load(language)[0]


def text_faults(language: str) -> Mapping[Path, str]:
    """Return the files of a language that cannot be read, each with the reason."""
    return _load(language)[1]


@cache
def _load(language: str) -> tuple[dict[str, str], dict[Path, str]]:
    texts, faults = {}, {}
    for folder in asset_folders("texts"):
        for path in sorted(folder.rglob(f"{language}.toml")):
            try:
                texts.update(read_texts(path, path.relative_to(folder.parent).as_posix()))
            except BadInput as fault:
                faults[path] = str(fault)
    return texts, faults


on_folders_changed(languages.cache_clear)
on_folders_changed(_load.cache_clear)


def read_texts(path: Path, name: str) -> dict[str, str]:
    """Read one file of texts. Raises BadInput, with `name` for the file."""
    try:
        return dict(_flatten(tomllib.loads(read_text(path, name))))
    except (tomllib.TOMLDecodeError, RecursionError) as fault:
        raise BadInput(f"{name}: {fault}") from None


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", str(value)


class Texts:
    """One language's texts. Call it with a key, and a value for each `{field}` in the text."""

    def __init__(self, language: str = ENGLISH) -> None:
        self.language = language
        self.fault = next(iter(text_faults(language).values()), None)  # why one of its files could not be read
        self._english = catalogue(ENGLISH)
        self._texts = {**self._english, **catalogue(language)}

    def __call__(self, key: str, /, **fields: object) -> str:
        text = self._texts.get(key)
        if text is None:  # its file is spoilt or has been edited, which must not stop the cabinet
            return key.rpartition(".")[2].replace("_", " ")
        if not fields:
            return text
        for wording in (text, self._english.get(key, text)):
            with suppress(LookupError, ValueError, AttributeError, TypeError):  # a slip in the braces
                return wording.format(**fields)
        return text

    def __contains__(self, key: str) -> bool:
        return key in self._texts

    def characters(self) -> str:
        """Return each character that any text uses, once."""
        return "".join(set("".join(self._texts.values())))


class Refusal(BadInput):
    """Bad input that the service menu may have to explain too, so it is worded by the catalogue."""

    def __init__(self, key: str, /, **fields: object) -> None:
        self.key = key
        self.fields = fields
        super().__init__(self.worded(Texts()))

    def worded(self, texts: Texts) -> str:
        return texts(self.key, **self.fields)
