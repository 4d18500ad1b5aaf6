"""A game kept as its seed, its options and its inputs. A crash report is a replay that ends in an exception.

The file is three lines of text: `cabinet-replay 1 <CRC-32 of the rest>`, a JSON object, and the inputs as
`<code in hex>*<ticks>` runs.
"""

import json
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import repeat
from typing import Any, NamedTuple

from cabinet.errors import BadInput
from cabinet.games.contract import PAID, Inputs, Options
from cabinet.games.game import Game
from cabinet.games.registry import GAMES
from cabinet.options import spell

FORMAT_VERSION = 1
MOST_BYTES = 1_000_000
MOST_TICKS = 60 * 60 * 60 * 12
GIVE_UP = 1 << 14  # the code for a player who walked away; below it, seven bits pressed and seven held

_FIRST_LINE = rb"cabinet-replay (\d{1,4}) ([0-9a-f]{8})"
_RUN = rb"([0-9a-f]{1,4})\*(\d{1,7})"


def encode(inputs: Inputs) -> int:
    return inputs.pressed << 7 | inputs.held


def decode(code: int) -> Inputs:
    return Inputs(code & 0x7F, code >> 7 & 0x7F)


class Tape:
    """Inputs as they are played. Each run is written out as it ends, so a long game costs nothing extra to save."""

    def __init__(self) -> None:
        self.ticks = 0
        self._written = bytearray()
        self._code = self._run_ticks = 0

    def add(self, code: int) -> None:
        if code != self._code:
            self._written += self._open_run()
            self._code, self._run_ticks = code, 0
        self._run_ticks += 1
        self.ticks += 1

    def runs(self) -> bytes:
        return (bytes(self._written) + self._open_run()).strip()

    def _open_run(self) -> bytes:
        return b"%x*%d " % (self._code, self._run_ticks) if self._run_ticks else b""


class Crash(NamedTuple):
    error: str
    traceback: str
    part: str  # what the game was asked to do: one of the methods of `Match`
    bot: bool
    width: int
    height: int
    language: str
    area: list[int]  # that it was to draw in
    part_tick: int


class Replay(NamedTuple):
    game: Game[Any]
    seed: int
    options: Options
    ticks: int
    runs: bytes
    crash: Crash | None = None

    def codes(self) -> Iterator[int]:
        """One a tick. The runs are read as they are needed, so even the longest replay starts at once."""
        left = self.ticks
        for run in re.finditer(_RUN, self.runs):
            ticks = min(left, int(run[2]))
            left -= ticks
            yield from repeat(int(run[1], 16), ticks)

    def to_bytes(self) -> bytes:
        """A crash report that would be too long to open leaves out the inputs, and so keeps its traceback readable."""
        data = self._encoded()
        if self.crash and (len(data) > MOST_BYTES or self.ticks > MOST_TICKS):
            return self._replace(ticks=0, runs=b"")._encoded()
        return data

    def _encoded(self) -> bytes:
        facts = {"game": self.game.id, "rules_version": self.game.rules_version, "seed": self.seed, "ticks": self.ticks}
        crash = self.crash._asdict() if self.crash else None
        body = json.dumps({**facts, "options": dict(self.options), "crash": crash}).encode() + b"\n" + self.runs
        return b"cabinet-replay %d %08x\n%s\n" % (FORMAT_VERSION, zlib.crc32(body.strip()), body)


def read_replay(data: bytes) -> Replay:
    """Raises BadInput for one that is damaged, outdated or not a replay at all."""
    if len(data) > MOST_BYTES:
        raise BadInput(f"a replay has at most {MOST_BYTES:,} bytes")
    first, _, body = data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").strip().partition(b"\n")
    stamp = re.fullmatch(_FIRST_LINE, first.strip())
    if not stamp:
        raise BadInput("it is not a replay or a crash report")
    if int(stamp[1]) > FORMAT_VERSION:
        raise BadInput("the replay was made by a newer version of the cabinet")
    if int(stamp[2], 16) != zlib.crc32(body):
        raise BadInput("the replay is damaged: its checksum is wrong")
    head, _, runs = body.partition(b"\n")
    try:
        return _replay(json.loads(head), runs)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadInput("the replay is damaged: its second line cannot be read") from None


def _replay(facts: dict[str, Any], runs: bytes) -> Replay:
    game = GAMES.get(facts["game"])
    if game is None:
        raise BadInput(f"the replay is of a game that this cabinet does not have: {facts['game']!r:.40}")
    if facts["rules_version"] != game.rules_version:
        raise BadInput(f"the replay is outdated: {game.id} is now at rules version {game.rules_version}")
    seed, ticks, stored = facts["seed"], facts["ticks"], facts["options"]
    if not (isinstance(seed, int) and isinstance(ticks, int) and 0 <= ticks <= MOST_TICKS):
        raise ValueError
    options = {option.key: option.parse(spell(stored.get(option.key, option.default))) for option in game.options}
    crash = _crash(facts["crash"]) if facts["crash"] else None
    return Replay(game, seed, {**options, PAID: stored.get(PAID) is True}, ticks, runs, crash)


def _crash(facts: dict[str, Any]) -> Crash:
    crash = Crash(**facts)
    worded = all(isinstance(words, str) for words in (crash.error, crash.part, crash.language))
    lengths = all(isinstance(n, int) and abs(n) <= 4096 for n in (crash.width, crash.height, *crash.area))
    if not (worded and lengths and len(crash.area) == 4 and min(crash.width, crash.height, crash.part_tick + 1) > 0):
        raise ValueError
    return crash
