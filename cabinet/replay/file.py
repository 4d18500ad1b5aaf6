"""A game kept as its seed, its options and its inputs. A crash report is a replay that ends in an exception.

The file is three lines of text: `cabinet-replay <format> <CRC-32 of the rest>`, a JSON object, and the inputs as
`recording` writes them. Format 1 has neither a second player nor touches.
"""

import json
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from cabinet.errors import BadInput
from cabinet.games.contract import FACTS, RULES_VERSION, Inputs, Options
from cabinet.games.game import Game
from cabinet.options import spell
from cabinet.replay.recording import read_runs

FORMAT_VERSION = 2
MAX_BYTES = 1_000_000
MAX_TICKS = 60 * 60 * 60 * 12

_FIRST_LINE = rb"cabinet-replay (\d{1,4}) ([0-9a-f]{8})"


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
    fingerprint: str = ""  # of the game's data files

    def inputs(self) -> Iterator[Inputs]:
        return islice(read_runs(self.runs), self.ticks)

    def to_bytes(self) -> bytes:
        """Return the file. A crash report that would be too long to open keeps its traceback and loses its inputs."""
        data = self._encoded()
        if self.crash and (len(data) > MAX_BYTES or self.ticks > MAX_TICKS):
            return self._replace(ticks=0, runs=b"")._encoded()
        return data

    def _encoded(self) -> bytes:
        options = dict(self.options)
        version = options.pop(RULES_VERSION, self.game.rules_version)
        facts = {"game": self.game.id, "rules_version": version, "seed": self.seed, "ticks": self.ticks}
        facts |= {"fingerprint": self.fingerprint} if self.fingerprint else {}
        crash = self.crash._asdict() if self.crash else None
        body = json.dumps({**facts, "options": options, "crash": crash}).encode() + b"\n" + self.runs
        return b"cabinet-replay %d %08x\n%s\n" % (FORMAT_VERSION, zlib.crc32(body.strip()), body)


def read_replay(data: bytes, games: Mapping[str, Game[Any]]) -> Replay:
    """Read a replay file. Raises BadInput for one that is damaged, outdated or not a replay at all."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"a replay has at most {MAX_BYTES:,} bytes")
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
        return _replay(json.loads(head), runs, games)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadInput("the replay is damaged: its second line cannot be read") from None


def _replay(facts: dict[str, Any], runs: bytes, games: Mapping[str, Game[Any]]) -> Replay:
    game = games.get(facts["game"])
    if game is None:
        raise BadInput(f"the replay is of a game that this cabinet does not have: {facts['game']!r:.40}")
    version = facts["rules_version"]
    if version not in range(game.oldest_rules_version or game.rules_version, game.rules_version + 1):
        raise BadInput(f"the replay is outdated: {game.id} is now at rules version {game.rules_version}")
    seed, ticks, stored = facts["seed"], facts["ticks"], facts["options"]
    if not (isinstance(seed, int) and isinstance(ticks, int) and 0 <= ticks <= MAX_TICKS):
        raise ValueError
    options = {option.key: option.parse(spell(stored.get(option.key, option.default))) for option in game.options}
    options |= {key: stored[key] if type(stored.get(key)) is type(usual) else usual for key, usual in FACTS.items()}
    if version != game.rules_version:
        options[RULES_VERSION] = int(version)
    if (fingerprint := facts.get("fingerprint", "")) != _fingerprint(game, options):
        raise BadInput("the replay was made with data files that have changed or gone")
    crash = _crash(facts["crash"]) if facts["crash"] else None
    return Replay(game, seed, options, ticks, runs, crash, fingerprint)


def _fingerprint(game: Game[Any], options: Options) -> str:
    try:
        return str(game.fingerprint(options))
    except Exception as error:  # a game's own code may raise anything
        raise BadInput(f"{game.id} cannot check its data files: {error!r:.100}") from None


def _crash(facts: dict[str, Any]) -> Crash:
    crash = Crash(**facts)
    worded = all(isinstance(words, str) for words in (crash.error, crash.part, crash.language))
    lengths = all(isinstance(n, int) and abs(n) <= 4096 for n in (crash.width, crash.height, *crash.area))
    if not (worded and lengths and len(crash.area) == 4 and min(crash.width, crash.height, crash.part_tick + 1) > 0):
        raise ValueError
    return crash
