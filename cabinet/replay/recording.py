"""A game's inputs as text: runs of `<code in hex>*<ticks>`, with `@<target>` after one that is a touch.

From the lowest bit, a code holds player 1's seven controls held and seven pressed, one bit for a player who walked
away, and player 2's seven held and seven pressed.
"""

import re
from collections.abc import Iterator
from itertools import repeat
from urllib.parse import quote, unquote

from cabinet.games.contract import Inputs

GIVE_UP = Inputs(target="(gives up)")  # stands in a recording for a player who walked away
_GIVE_UP_CODE = 1 << 14
_SECOND_SIDE_SHIFT = 15
_RUN = re.compile(rb"([0-9a-f]{1,8})\*(\d{1,7})(?:@([!-~]+))?")


class InputRecorder:
    """Records inputs as they are played. Each run is written as it ends, so a long game costs no more to save."""

    def __init__(self) -> None:
        self.ticks = 0
        self._written = bytearray()
        self._inputs = Inputs()
        self._run_ticks = 0

    def add(self, inputs: Inputs) -> None:
        if inputs != self._inputs:
            self._written += self._open_run()
            self._inputs, self._run_ticks = inputs, 0
        self._run_ticks += 1
        self.ticks += 1

    def runs(self) -> bytes:
        return (bytes(self._written) + self._open_run()).strip()

    def _open_run(self) -> bytes:
        inputs = self._inputs
        if not self._run_ticks:
            return b""
        if inputs == GIVE_UP:
            return b"%x*%d " % (_GIVE_UP_CODE, self._run_ticks)
        code = _encode(inputs.side(1)) | _encode(inputs.side(2)) << _SECOND_SIDE_SHIFT
        target = b"@" + quote(inputs.target).encode() if inputs.target else b""
        return b"%x*%d%s " % (code, self._run_ticks, target)


def read_runs(runs: bytes) -> Iterator[Inputs]:
    """Yield one `Inputs` a tick. Runs are read as they are needed, so even the longest replay starts at once."""
    for run in _RUN.finditer(runs):
        code, target = int(run[1], 16), unquote(run[3]) if run[3] else None
        inputs = Inputs.of_two(_decode(code, target), _decode(code >> _SECOND_SIDE_SHIFT))
        yield from repeat(GIVE_UP if code & _GIVE_UP_CODE else inputs, int(run[2]))


def _encode(side: Inputs) -> int:
    return side.pressed << 7 | side.held


def _decode(code: int, target: str | None = None) -> Inputs:
    return Inputs(code & 0x7F, code >> 7 & 0x7F, target)
