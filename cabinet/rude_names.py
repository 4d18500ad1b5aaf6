"""The filter for rude names. The list, and how its lines are matched, is in assets/rude_names.txt."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from typing import NamedTuple

from cabinet.asset_files import asset_text, decode_text, find_asset, on_folders_changed
from cabinet.errors import BadInput

_FILE = "rude_names.txt"
_LOOK_ALIKES = str.maketrans("013457@$", "OIEASTAS")


class _List(NamedTuple):
    words: frozenset[str]
    whole_names: frozenset[str]
    stems: tuple[str, ...]
    innocent: tuple[str, ...]


def is_rude(name: str) -> bool:
    rude = _rude_list()
    words = _words(name)
    # Run together, to see through `F U C K`; but only whole words count then, or `MARK URVAN` would trip.
    whole = _spellings("".join(words))
    if whole & rude.whole_names or whole.union(*map(_spellings, words)) & rude.words:
        return True
    if all(len(word) <= 2 for word in words):
        words = ["".join(words)]
    for innocent in rude.innocent:
        words = [word.replace(innocent, " ") for word in words]
    return any(stem in word for word in words for stem in rude.stems)


def rude_names_fault() -> str | None:
    """Load the list, and return what is wrong with its file. The words that can be read are used in any case."""
    _rude_list()
    try:
        asset_text(_FILE)
    except BadInput as fault:
        return str(fault)
    return None


def _spellings(word: str) -> set[str]:
    return {word, _unstretched(word, 1), _unstretched(word, 2)}


def _unstretched(word: str, left: int) -> str:
    """Cut each run of three or more of one letter down to `left` letters."""
    runs = ("".join(run) for _, run in groupby(word))
    return "".join(run if len(run) < 3 else run[:left] for run in runs)


def _words(text: str) -> list[str]:
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.findall("[A-Z]+", plain.upper().translate(_LOOK_ALIKES))


@cache
def _rude_list() -> _List:
    path = find_asset(_FILE)
    lines = decode_text(path.read_bytes()).splitlines() if path.is_file() else []
    marked = [word for line in lines for word in line.partition("#")[0].split() if "\ufffd" not in word]
    plain = {word: "".join(_words(word)) for word in marked}
    return _List(
        words=frozenset(letters for word, letters in plain.items() if letters and word[0] not in "+="),
        whole_names=frozenset(letters for word, letters in plain.items() if letters and word[0] == "="),
        stems=tuple(letters for word, letters in plain.items() if letters and word[0] == "*"),
        innocent=tuple(letters for word, letters in plain.items() if letters and word[0] == "+"),
    )


on_folders_changed(_rude_list.cache_clear)
