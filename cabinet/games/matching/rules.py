"""The rules of Matching: find the pairs against the clock. seeds/matching.md has them in words.

Time is a count of ticks, and a timer is the tick at which something happened. The view animates from those ticks,
so no animation can hold up a press.
"""

from typing import Any

from cabinet.games.contract import DOWN, LEFT, RIGHT, TICKS_PER_SECOND, UP, A, Cues, Inputs, Options, Score
from cabinet.games.dice import Dice
from cabinet.games.matching.sizes import Size
from cabinet.games.matching.sounds import Sound
from cabinet.games.repeat import StickRepeat

GAME_SECONDS = 45
GAME_TICKS = GAME_SECONDS * TICKS_PER_SECOND
HURRY_SECONDS = 10
LAST_SECONDS = 3
MISMATCH_TICKS = TICKS_PER_SECOND
PAIR_POINTS = 100
POINTS_PER_SECOND_LEFT = 10
LONG_AGO = -GAME_TICKS


class Matching:
    def __init__(self, seed: int, options: Options) -> None:
        self.size = Size.of(str(options["matching.deck"]))
        dice = Dice(seed)
        self.looks_seed = dice.roll()  # the view picks the pictures with it
        self.cards = list(range(self.size.pairs)) * 2  # each card's pair, row by row
        dice.shuffle(self.cards)
        self.tick = 0
        self.place = 0  # of the cursor
        self.turned: list[int] = []  # the places of the one or two cards that are up and not a pair
        self.found_at: dict[int, int] = {}  # pair -> tick, in the order of finding
        self.flipped_at = [LONG_AGO] * len(self.cards)
        self._given_up = False
        self._stick = StickRepeat()

    def step(self, inputs: Inputs) -> Cues:
        self.tick += 1
        sounds: list[Sound] = []
        if self.mismatched and self.tick - self.flipped_at[self.turned[1]] >= MISMATCH_TICKS:
            self._turn_back()
        if self._move(self._stick.step(inputs)):
            sounds.append(Sound.MOVE)
        if inputs.pressed & A and self.can_turn:
            sounds += self._turn()
        if not self.cleared:
            sounds += self._clock_sounds()
        return Cues(tuple(sounds), lamps=A if self.can_turn and not self.result else 0)

    def give_up(self) -> None:
        self._given_up = True

    def _move(self, directions: int) -> bool:
        columns, rows = self.size
        row, column = divmod(self.place, columns)
        column += bool(directions & RIGHT) - bool(directions & LEFT)
        row += bool(directions & DOWN) - bool(directions & UP)
        before, self.place = self.place, row % rows * columns + column % columns
        return self.place != before

    def _turn(self) -> list[Sound]:
        self.turned.append(self.place)
        self.flipped_at[self.place] = self.tick
        if len(self.turned) == 1:
            return [Sound.TURN]
        pair = self.cards[self.place]
        if self.cards[self.turned[0]] != pair:
            return [Sound.TURN, Sound.MISMATCH]
        self.found_at[pair] = self.tick
        self.turned.clear()
        return [Sound.PAIR, Sound.CLEARED] if self.cleared else [Sound.TURN, Sound.PAIR]

    def _turn_back(self) -> None:
        for place in self.turned:
            self.flipped_at[place] = self.tick
        self.turned.clear()

    def _clock_sounds(self) -> list[Sound]:
        seconds, part = divmod(self.ticks_left, TICKS_PER_SECOND)
        if part or seconds > HURRY_SECONDS:
            return []
        if seconds == HURRY_SECONDS:
            return [Sound.HURRY]
        if seconds == 0:
            return [Sound.TIME_UP]
        return [Sound.LAST_TICK if seconds <= LAST_SECONDS else Sound.TICK]

    def is_up(self, place: int) -> bool:
        return self.cards[place] in self.found_at or place in self.turned

    def seen(self, place: int) -> int | None:
        """The card's pair, if a player can see it."""
        return self.cards[place] if self.is_up(place) else None

    @property
    def mismatched(self) -> bool:
        return len(self.turned) == 2

    @property
    def can_turn(self) -> bool:
        return not self.mismatched and not self.is_up(self.place)

    @property
    def cleared(self) -> bool:
        return len(self.found_at) == self.size.pairs

    @property
    def ticks_left(self) -> int:
        return GAME_TICKS - self.tick

    @property
    def hurrying(self) -> bool:
        return self.ticks_left <= HURRY_SECONDS * TICKS_PER_SECOND

    @property
    def bonus_seconds(self) -> int:
        return self.ticks_left // TICKS_PER_SECOND if self.cleared else 0

    @property
    def score(self) -> int:
        return len(self.found_at) * PAIR_POINTS + self.bonus_seconds * POINTS_PER_SECOND_LEFT

    @property
    def result(self) -> tuple[Score, ...] | None:
        if self.cleared:
            return (Score(self.score, self.tick),)
        if self.ticks_left <= 0 or self._given_up:  # walking away early is no way to win a tie
            return (Score(self.score, GAME_TICKS),)
        return None

    @property
    def cursor(self) -> str:
        return str(self.place)

    def state(self) -> dict[str, Any]:
        return {
            "columns": self.size.columns,
            "rows": self.size.rows,
            "cards": [self.seen(place) for place in range(len(self.cards))],
            "ticks_left": self.ticks_left,
        }
