"""A Matching player with a human's memory and hands.

It learns a card only by seeing it face up. After each mismatch a card may slip its mind, the more likely the more
it is trying to keep, so now and then it turns a card that it has seen before.
"""

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP, A, Inputs
from cabinet.games.dice import Dice
from cabinet.games.matching.rules import Matching

FORGET_PERCENT_PER_CARD = 14
FIRST_LOOK_TICKS = 40
STEP_TICKS = 11  # from one push of the stick to the next
LOOK_TICKS = 20  # at a card that has just turned
DAWDLE_TICKS = 7  # the most that is added to either


class MatchingBot:
    def __init__(self, rules: Matching, seed: int) -> None:
        self._rules = rules
        self._dice = Dice(seed)
        self._memory: dict[int, int] = {}  # place -> pair, oldest first
        self._goal: int | None = None
        self._wait_ticks = FIRST_LOOK_TICKS

    def move(self) -> Inputs:
        self._wait_ticks -= 1
        if self._wait_ticks > 0 or self._rules.result:
            return Inputs()
        if self._goal is None:
            self._look()
            self._goal = self._choose()
        if self._rules.place != self._goal:
            return self._press(self._way_to(self._goal), STEP_TICKS)
        if self._rules.mismatched:
            return Inputs()
        self._goal = None
        return self._press(A, LOOK_TICKS)

    def _press(self, control: int, rest_ticks: int) -> Inputs:
        self._wait_ticks = rest_ticks + self._dice.below(DAWDLE_TICKS + 1)
        return Inputs(control, control)

    def _look(self) -> None:
        rules = self._rules
        self._memory = {place: pair for place, pair in self._memory.items() if not rules.is_up(place)}
        if rules.mismatched and self._dice.chance(FORGET_PERCENT_PER_CARD * len(self._memory)):
            older_half = list(self._memory)[: (len(self._memory) + 1) // 2]
            del self._memory[self._dice.pick(older_half)]
        for place in rules.turned:
            if (pair := rules.seen(place)) is not None:
                self._memory[place] = pair

    def _choose(self) -> int:
        rules, memory = self._rules, self._memory
        if len(rules.turned) == 1:
            first = rules.turned[0]
            known = [place for place, pair in memory.items() if pair == memory[first] and place != first]
        else:
            pairs = list(memory.values())
            known = [place for place, pair in memory.items() if pairs.count(pair) == 2]
        if known:
            return min(known, key=self._steps_to)
        unknown = [place for place in range(len(rules.cards)) if place not in memory and not rules.is_up(place)]
        nearest = sorted(unknown, key=self._steps_to)[:3]
        return self._dice.pick(nearest)

    def _offsets_to(self, place: int) -> tuple[int, int]:
        """Across and down, the short way round."""
        columns, rows = self._rules.size
        here = self._rules.place
        return _shortest(place - here, columns), _shortest(place // columns - here // columns, rows)

    def _steps_to(self, place: int) -> int:
        across, down = self._offsets_to(place)
        return abs(across) + abs(down)

    def _way_to(self, place: int) -> int:
        across, down = self._offsets_to(place)
        if across:
            return RIGHT if across > 0 else LEFT
        return DOWN if down > 0 else UP


def _shortest(offset: int, length: int) -> int:
    offset %= length
    return offset - length if offset > length // 2 else offset
