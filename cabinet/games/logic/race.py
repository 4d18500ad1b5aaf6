"""The race: two players at once, each with the same code in a different disguise. The first to crack it wins."""

from typing import Any

from cabinet.games.contract import PAID, Cues, Inputs, Options, Score, on_side
from cabinet.games.dice import Dice
from cabinet.games.logic import time_limit
from cabinet.games.logic.codes import PLACES, Disguise
from cabinet.games.logic.feedback import Feedback
from cabinet.games.logic.guesser import Guesser
from cabinet.games.logic.options import variant_of
from cabinet.games.logic.round import Ending, Round
from cabinet.games.logic.rules import DRAW
from cabinet.games.logic.sounds import Sound
from cabinet.games.repeat import StickRepeat

MIN_BOARD_LINES = 6  # what the smallest screen shows of each board


class Race:
    def __init__(self, seed: int, options: Options) -> None:
        self.variant = variant_of(options)
        self.tick = 0
        self.winner: int | None = None  # a player or DRAW, once the race is over
        dice = Dice(seed)
        code = self.variant.deal(dice)
        self.rounds = [Round(player, self.variant, Disguise.pick(self.variant, dice).apply(code)) for player in (1, 2)]
        self.guessers = [Guesser(each, Feedback(), lines=MIN_BOARD_LINES) for each in self.rounds]
        self.guessers[0].feedback.play(Sound.BEGIN)
        self._sticks = (StickRepeat(), StickRepeat())
        self._paid = bool(options.get(PAID))

    @property
    def result(self) -> tuple[Score, ...] | None:
        if self.winner is None:
            return None
        return tuple(Score(len(each.rows), each.ticks, ranks=False) for each in self.rounds)

    @property
    def score(self) -> int:
        return len(self.rounds[0].rows)

    @property
    def cursor(self) -> str | None:
        return self.guessers[0].cursor if self.winner is None else None

    @property
    def ticks_left(self) -> int | None:
        return time_limit.ticks_left(self._paid, self.tick)

    @property
    def urgent(self) -> bool:
        """Whether time is short, or a player is one peg from the code."""
        return self.ticks_left is not None or any(best_blacks(each) == PLACES - 1 for each in self.guessers)

    def state(self) -> dict[str, Any]:
        boards = [{"rows": each.round.rows_as_json(), "pegs": list(each.pegs)} for each in self.guessers]
        return {**boards[0], "secret": None if self.winner is None else list(self.rounds[0].secret), "boards": boards}

    def give_up(self) -> None:
        self._finish(DRAW, Ending.GIVEN_UP)

    def step(self, inputs: Inputs) -> Cues:
        self.tick += 1
        for guesser, stick in zip(self.guessers, self._sticks, strict=True):
            side = Inputs(*inputs.side(guesser.round.player))  # without touches, which would help player 1 alone
            guesser.feedback.tick = self.tick
            guesser.step(side, stick.step(side))
            guesser.play_marks()
        sounds = [sound for each in self.guessers for sound in each.feedback.take_sounds()]
        if any(each.ending for each in self.rounds):
            self._finish(self._better_player(), Ending.GIVEN_UP)
        elif self.ticks_left == 0:
            self._finish(DRAW, Ending.OUT_OF_TIME)
        elif self.ticks_left in time_limit.HURRY_TICKS_LEFT:
            sounds.append(Sound.HURRY)
        lamps = sum(on_side(each.lamps, each.round.player) for each in self.guessers) if self.winner is None else 0
        return Cues(tuple(dict.fromkeys(sounds)), None, lamps)

    def _better_player(self) -> int:
        """Cracking the code beats playing on, which beats giving up. On the same tick, fewer rows win."""
        first, second = ((0, len(each.rows)) if each.solved else (2 if each.ending else 1, 0) for each in self.rounds)
        return DRAW if first == second else 1 if first < second else 2

    def _finish(self, winner: int, ending: Ending) -> None:
        self.winner = winner
        for guesser in self.guessers:
            guesser.stop(ending)


def best_blacks(guesser: Guesser) -> int:
    """Return the most black marks that any of a player's rows has earned."""
    return max((row.marks.black for row in guesser.round.rows), default=0)
