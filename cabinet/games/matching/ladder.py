"""The ladder: tables of growing size on one clock. A cleared table adds time, and pairs in a row multiply."""

from typing import Any, NamedTuple

from cabinet.games.contract import TICKS_PER_SECOND, Inputs, Options, Score
from cabinet.games.matching.rules import PAIR_POINTS, Matching
from cabinet.games.matching.sizes import Size
from cabinet.games.matching.sounds import CHAIN_SOUNDS, Sound
from cabinet.games.matching.table import Hand, Table


class Rung(NamedTuple):
    size: Size
    extra_seconds: int  # for clearing it


# The last rung repeats. It adds no time, so every game ends.
RUNGS = (
    Rung(Size(3, 2), 6),
    Rung(Size(4, 2), 10),
    Rung(Size(4, 3), 12),
    Rung(Size(4, 4), 15),
    Rung(Size(5, 4), 18),
    Rung(Size(6, 4), 20),
    Rung(Size(6, 5), 25),
    Rung(Size(6, 6), 0),
)
START_SECONDS = 40
MAX_MULTIPLIER = 5
BETWEEN_TABLES_TICKS = 70  # the cleared table is shown, and the clock stands still


class Ladder(Matching):
    mode = "ladder"

    def __init__(self, seed: int, options: Options) -> None:
        super().__init__(seed, options, RUNGS[0].size, START_SECONDS * TICKS_PER_SECOND)
        self.tables = [self.table]
        self.chain = 0  # pairs in a row, which carry over to the next table

    @property
    def rung(self) -> Rung:
        return RUNGS[min(len(self.tables), len(RUNGS)) - 1]

    @property
    def multiplier(self) -> int:
        """What the next pair's points are multiplied by."""
        return min(self.chain + 1, MAX_MULTIPLIER)

    def _play(self, inputs: Inputs) -> list[Sound]:
        if not self.table.cleared:
            return super()._play(inputs)
        self._ends_at += 1
        if self.tick - self.finds[-1].tick < BETWEEN_TABLES_TICKS:
            return []
        self.table = Table(RUNGS[min(len(self.tables), len(RUNGS) - 1)].size, self._dice, self.tick)
        self.tables.append(self.table)
        self.hands = [Hand(1, 0, self.hands[0].keep_ticks)]
        return [Sound.DEAL]

    def _miss(self, hand: Hand) -> list[Sound]:
        self.chain = 0
        return super()._miss(hand)

    def _take_pair(self, hand: Hand) -> list[Sound]:
        chime = CHAIN_SOUNDS[self.multiplier - 1]
        self._record_pair(hand, PAIR_POINTS * self.multiplier)
        self.chain += 1
        if not self.table.cleared:
            return [Sound.TURN, chime]
        self._ends_at += self.rung.extra_seconds * TICKS_PER_SECOND
        self.clock_ticks = max(self.clock_ticks, self.ticks_left)
        return [chime, Sound.NEXT_TABLE]

    @property
    def over(self) -> bool:
        return self.ticks_left <= 0 or self._given_up

    def _scores(self) -> tuple[Score, ...]:
        # Of two equal scores, the one that was reached sooner ranks first.
        return (Score(self.score, self.finds[-1].tick if self.finds else self.tick),)

    def state(self) -> dict[str, Any]:
        return super().state() | {"table": len(self.tables), "multiplier": self.multiplier}
