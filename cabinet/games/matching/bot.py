"""Matching's bot: a player with a human's memory and hands.

It learns a card only by seeing it face up, whoever turned it. After each mismatch a card may slip its mind, the more
likely the more it is trying to keep, so sometimes it turns a card that it has seen before.
"""

from typing import NamedTuple

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP, A, Inputs
from cabinet.games.dice import Dice
from cabinet.games.matching.rules import Matching

FIRST_LOOK_TICKS = 40
MAX_DAWDLE_TICKS = 7  # added by chance to every pause
LAPSE_TICKS = 60


class Skill(NamedTuple):
    """How well a bot plays. The defaults are the attract demo's."""

    step_ticks: int = 11  # from one push of the stick to the next
    look_ticks: int = 20  # at a card that has just turned
    forget_percent_per_card: int = 14
    max_cards_remembered: int = 12
    lapse_percent: int = 0  # of the cards it turns, after which its mind wanders for a second


DEMO_SKILL = Skill()


class MatchingBot:
    """Plays every side of a game."""

    def __init__(self, rules: Matching, seed: int, skill: Skill = DEMO_SKILL) -> None:
        dice = Dice(seed)
        self._players = [BotPlayer(rules, player + 1, Dice(dice.roll()), skill) for player in range(rules.players)]

    def move(self) -> Inputs:
        moves = [player.move() for player in self._players]
        return moves[0] if len(moves) == 1 else Inputs.of_two(*moves)


class BotPlayer:
    """Plays one side."""

    def __init__(self, rules: Matching, player: int, dice: Dice, skill: Skill) -> None:
        self._rules, self._player, self._dice, self._skill = rules, player, dice, skill
        self._hand_index = min(player, len(rules.hands)) - 1
        self._begin_table()

    def _begin_table(self) -> None:
        self._table, self._hand = self._rules.table, self._rules.hands[self._hand_index]
        self._memory: dict[int, int] = {}  # place -> pair, oldest first
        self._goal: int | None = None
        self._wait_ticks = FIRST_LOOK_TICKS + self._dice.below(MAX_DAWDLE_TICKS + 1)

    def move(self) -> Inputs:
        if self._table is not self._rules.table:
            self._begin_table()
        self._watch()
        hand = self._hand
        if hand.player != self._player:
            self._goal, self._wait_ticks = None, FIRST_LOOK_TICKS
        self._wait_ticks -= 1
        if self._wait_ticks > 0:
            return Inputs()
        if self._goal is None or not self._is_free(self._goal):
            self._goal = self._choose()
        if self._goal is None:
            return Inputs()
        if hand.place != self._goal:
            return self._press(self._way_to(self._goal), self._skill.step_ticks)
        if hand.mismatched:
            return Inputs()
        self._goal = None
        return self._press(A, self._skill.look_ticks + LAPSE_TICKS * self._dice.chance(self._skill.lapse_percent))

    def _press(self, control: int, rest_ticks: int) -> Inputs:
        self._wait_ticks = rest_ticks + self._dice.below(MAX_DAWDLE_TICKS + 1)
        return Inputs(control, control)

    def _watch(self) -> None:
        """Learn the cards that have just turned up, and drop those that have just been paired."""
        rules, table, memory = self._rules, self._table, self._memory
        for find in rules.finds[-2:]:
            if find.tick == rules.tick:
                for place in find.places:
                    memory.pop(place, None)
        turned = [place for hand in rules.hands for place in hand.turned if table.flipped_at[place] == rules.tick]
        if not turned:
            return
        if any(hand.missed_at == rules.tick for hand in rules.hands):
            self._forget()
        for place in sorted(turned, key=self._steps_to):
            if (pair := table.seen(place)) is not None:
                memory.pop(place, None)
                memory[place] = pair
        while len(memory) > self._skill.max_cards_remembered:
            del memory[next(iter(memory))]

    def _forget(self) -> None:
        hidden = [place for place in self._memory if not self._table.up[place]]
        if self._dice.chance(self._skill.forget_percent_per_card * len(hidden)):
            del self._memory[self._dice.pick(hidden[: (len(hidden) + 1) // 2])]

    def _is_free(self, place: int) -> bool:
        """Return whether the card is face down, or will be when this player may next turn one."""
        return not self._table.up[place] or (self._hand.mismatched and place in self._hand.turned)

    def _choose(self) -> int | None:
        """Return the twin of the card in hand, or one of a known pair, or else a card not yet seen."""
        free = [place for place in range(len(self._table.up)) if self._is_free(place)]
        memory = {place: pair for place, pair in self._memory.items() if place in free}
        if len(self._hand.turned) == 1:
            known = [place for place, pair in memory.items() if pair == self._table.seen(self._hand.turned[0])]
        else:
            pairs = list(memory.values())
            known = [place for place, pair in memory.items() if pairs.count(pair) == 2]
        if known:
            return min(known, key=self._steps_to)
        unknown = [place for place in free if place not in memory] or free
        self._dice.shuffle(unknown)  # or the top left would be preferred, which favours the player who starts there
        return self._dice.pick(sorted(unknown, key=self._steps_to)[:3]) if unknown else None

    def _offsets_to(self, place: int) -> tuple[int, int]:
        """Return the steps across and down to a place, the short way round."""
        columns, rows = self._table.size
        here = self._hand.place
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
