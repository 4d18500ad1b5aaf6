"""Reads the tables of a wiring file. Letter case is ignored, and each error names the key."""

import json
import re
import tomllib
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path

from hardware.errors import HardwareError

MAX_FILE_BYTES = 64 * 1024
MAX_LINE_CHARS = 1000  # also bounds a dotted key, whose cost in tomllib grows with its square
MAX_QUOTED_CHARS = 40

_BARE_WORD = re.compile(r"""^(\s*[\w.-]+\s*=\s*)([A-Za-z/][^"'#\[\]{}=\\]*?)(\s*(?:#.*)?)$""")


def quoted(value: object) -> str:
    """Quote a value from the file, short enough for a one-line message."""
    text = "a table" if isinstance(value, dict) else repr(value)
    return text if len(text) <= MAX_QUOTED_CHARS else text[:MAX_QUOTED_CHARS] + "..."


def suggestion(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word, list(known), n=1)
    return f" (did you mean {close[0]}?)" if close else ""


def plain_words(word: str) -> str:
    return " ".join(word.lower().replace("_", " ").replace("-", " ").split())


def plain_key(written: str) -> str:
    return written.strip().lower().replace("-", "_")


class Table:
    def __init__(self, entries: dict[str, object], name: str = "") -> None:
        self._name = name
        self._entries: dict[str, object] = {}
        for written, value in entries.items():
            key = plain_key(written)
            if key in self._entries:
                raise self.refusal(key, "is given twice; keep one")
            self._entries[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __getitem__(self, key: str) -> object:
        return self._entries[key]

    def _full(self, key: str) -> str:
        shown = key if key.isprintable() and 0 < len(key) <= MAX_QUOTED_CHARS else quoted(key)
        return f"{self._name}.{shown}" if self._name else shown

    def refusal(self, key: str, complaint: str) -> HardwareError:
        return HardwareError(f"{self._full(key)} {complaint}")

    def wrong(self, key: str, allowed: str, hint: str = "") -> HardwareError:
        return self.refusal(key, f"must be {allowed}, not {quoted(self[key])}{hint}")

    def only(self, *known: str) -> "Table":
        for key in self:
            if key not in known:
                raise self.refusal(key, f"is not a key{suggestion(key, known)}; allowed: {', '.join(known)}")
        return self

    def table(self, key: str) -> "Table":
        entries = self._entries.get(key, {})
        if not isinstance(entries, dict):
            raise self.wrong(key, f"a table, written [{self._full(key)}]")
        return Table(entries, self._full(key))

    def with_value(self, key: str, value: object) -> "Table":
        """Return a table of the same name that holds only this, so that a list's item is read like a lone value."""
        return Table({key: value}, self._name)

    def number(self, key: str, default: int, lowest: int, highest: int) -> int:
        value = whole_number(self._entries.get(key, default))
        if value is None or not lowest <= value <= highest:
            raise self.wrong(key, f"a whole number from {lowest} to {highest}")
        return value

    def choice(self, key: str, default: str, allowed: Collection[str]) -> str:
        value = self._entries.get(key, default)
        for word in allowed:
            if isinstance(value, str) and plain_words(value) == plain_words(word):
                return word
        raise self.wrong(key, f"one of {', '.join(allowed)}", suggestion(str(value).lower(), allowed))

    def device(self, key: str, default: str, example: str) -> str:
        if key not in self:
            return default
        value = self[key]
        if not (isinstance(value, str) and value.startswith("/") and value.isprintable()):
            raise self.wrong(key, f'a device\'s full path, such as "{example}"')
        return value

    def is_none(self, key: str) -> bool:
        value = self[key]
        return value is False or (isinstance(value, str) and plain_words(value) in ("none", "false", ""))

    def items_of(self, key: str) -> list[object]:
        """Return a value as a list. It may be written as one item, a list, or "none"."""
        value = self[key]
        return [] if self.is_none(key) else value if isinstance(value, list) else [value]


def whole_number(value: object) -> int | None:
    """Parse a decimal or 0x hexadecimal number, quoted or not. Returns None for anything else."""
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}|0x[0-9a-f]{1,8}", word := value.strip().lower()):
        return int(word, 16 if word.startswith("0x") else 10)
    return value if type(value) is int else None


def read_table(path: Path) -> Table:
    return parse_table(read_as_toml(path))


def read_as_toml(path: Path) -> str:
    """Return a file's text with plain line ends, and with quotes round any bare word."""
    lines = _read_text(path).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_CHARS:
            raise HardwareError(f"line {number} is longer than {MAX_LINE_CHARS} characters")
    # `profile = picade` is not TOML, but nobody could doubt what it means.
    return "\n".join(_BARE_WORD.sub(r'\1"\2"\3', line.strip()) for line in lines)


def parse_table(text: str) -> Table:
    lines = text.split("\n")
    try:
        return Table(tomllib.loads(text))
    except RecursionError:
        raise HardwareError("is not valid TOML: its brackets nest too deeply") from None
    except ValueError as error:
        place = re.search(r"at line (\d+),", str(error))
        culprit = f": {quoted(lines[int(place[1]) - 1].strip())}" if place else ""
        raise HardwareError(f"is not valid TOML: {error}{culprit}") from None


def _read_text(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise HardwareError("is not a plain file")
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise HardwareError(f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise HardwareError(f"is larger than {MAX_FILE_BYTES // 1024} KiB, so it is no wiring file")
    # Whatever is not ASCII is nearly always in a comment, so an old code page does no harm.
    text = data.decode(json.detect_encoding(data), "replace")
    return text.translate({0x201C: '"', 0x201D: '"', 0x201E: '"', 0xA0: " "})  # as pasted from a web page
