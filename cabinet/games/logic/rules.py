"""Classic Logic's rules: a code is set, guessed at row by row, and marked. A duel is two rounds with roles swapped."""

from enum import Enum, auto
from typing import Any, NamedTuple

from cabinet.games.contract import PAID, RULES_VERSION, START, A, B, Cues, Inputs, Options, Score
from cabinet.games.dice import Dice
from cabinet.games.logic import reveal, time_limit
from cabinet.games.logic.codes import HOLE, PLACES
from cabinet.games.logic.feedback import LONG_AGO, Feedback, Notice
from cabinet.games.logic.gestures import SetterGestures
from cabinet.games.logic.guesser import Guesser
from cabinet.games.logic.options import CABINET, DUEL, PLAYER, variant_of
from cabinet.games.logic.round import Ending, Round
from cabinet.games.logic.sounds import Sound
from cabinet.games.logic.tray import DELETE, GO_ON, OK, peg_of
from cabinet.games.repeat import StickRepeat

DRAW = 0  # in place of a winner's number


class Edition(NamedTuple):
    """What differs between the versions of the rules."""

    aids: bool  # the last row can be brought back, and colours crossed out
    duel_ends_when_decided: bool


EDITIONS = {1: Edition(aids=False, duel_ends_when_decided=False), 2: Edition(aids=True, duel_ends_when_decided=True)}
LATEST_VERSION = max(EDITIONS)


class Phase(Enum):
    SETTING = auto()
    HAND_OVER = auto()
    GUESSING = auto()
    SWAP = auto()  # between a duel's rounds
    OVER = auto()


class Logic:
    def __init__(self, seed: int, options: Options) -> None:
        self.setter = str(options["logic.setter"])
        self.variant = variant_of(options)
        self.tick = 0
        self.feedback = Feedback()
        self.rounds: list[Round] = []
        self.phase = Phase.SETTING
        self.hidden_at = LONG_AGO  # when the setter's latest peg went under its cap
        self._edition = EDITIONS[int(options.get(RULES_VERSION, LATEST_VERSION))]
        self._paid = bool(options.get(PAID))
        self._stick = StickRepeat()
        self._add_round(1 if self.setter == CABINET else 2, int(options["logic.rows"]))
        if self.setter == CABINET:
            self.round.secret = self.variant.deal(Dice(seed))
            self._enter(Phase.GUESSING, Sound.BEGIN)

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def result(self) -> tuple[Score, ...] | None:
        if self.phase is not Phase.OVER:
            return None
        return (Score(self.score, self.round.ticks, ranks=self.round.solved and self.setter == CABINET),)

    @property
    def score(self) -> int:
        return len(self.round.rows)

    @property
    def cursor(self) -> str | None:
        return self.guesser.cursor if self.phase is Phase.GUESSING else None

    @property
    def ticks_left(self) -> int | None:
        return time_limit.ticks_left(self._paid, self.tick)

    @property
    def turn(self) -> int:
        """The player who has the controls."""
        return 3 - self.round.player if self.phase is Phase.SETTING else self.round.player

    @property
    def urgent(self) -> bool:
        return self.ticks_left is not None or (self.phase is Phase.GUESSING and self.round.on_last_row)

    @property
    def winner(self) -> int | None:
        """The player who won a game for two, or DRAW. It is None for one that was left undecided."""
        last = self.round
        if not last.rows or last.ending is None:
            return None
        if self.setter == PLAYER:
            return last.player if last.solved else 3 - last.player
        if len(self.rounds) < 2:
            return None
        first, second = ((0, len(each.rows)) if each.solved else (1, 0) for each in self.rounds)
        # A round that was cut short decides nothing while its guesser could still have drawn level.
        cut_short = last.ending not in (Ending.SOLVED, Ending.OUT_OF_ROWS)
        if cut_short and (not self.rounds[0].solved or self.score < first[1]):
            return None
        return DRAW if first == second else self.rounds[first > second].player

    def state(self) -> dict[str, Any]:
        secret = list(self.round.secret) if self.phase is Phase.OVER and self.round.secret else None
        return {"rows": self.round.rows_as_json(), "pegs": list(self.guesser.pegs), "secret": secret}

    def give_up(self) -> None:
        self._end_game(Ending.GIVEN_UP)

    def step(self, inputs: Inputs) -> Cues:
        self.tick = self.feedback.tick = self.tick + 1
        direction = self._stick.step(inputs)
        if self.phase is Phase.SETTING:
            self._set_code(inputs)
        elif self.phase is Phase.GUESSING:
            self._guess(inputs, direction)
        elif (inputs.pressed | (START if inputs.target == GO_ON else 0)) & self._lamps():
            self._go_on()
        self._keep_time()
        return Cues(self.feedback.take_sounds(), None, self._lamps())

    def _add_round(self, player: int, row_limit: int) -> None:
        self.rounds.append(Round(player, self.variant, row_limit=row_limit))
        self.guesser = Guesser(self.round, self.feedback, aids=self._edition.aids)
        self._gestures = SetterGestures()

    def _enter(self, phase: Phase, *sounds: Sound) -> None:
        self.phase, self.guesser.used_at = phase, self.tick
        self.feedback.accept(*sounds)

    def _set_code(self, inputs: Inputs) -> None:
        touched = peg_of(inputs.target) if inputs.target and inputs.target in self.guesser.tray.items else None
        for peg in (self._gestures.read(inputs), touched):
            if peg is not None:
                self._hide(peg)
        if inputs.pressed & START or inputs.target == OK:
            self._confirm_code()
        elif (inputs.pressed & B or inputs.target == DELETE) and self.round.secret:
            self.round.secret, self.hidden_at = self.round.secret[:-1], LONG_AGO
            self.feedback.accept(Sound.DELETE)

    def _hide(self, peg: int) -> None:
        if peg == HOLE and not self.variant.holes:
            self.feedback.refuse(Notice.NO_HOLES)
        elif len(self.round.secret) == PLACES:
            self.feedback.refuse(Notice.FULL)
        else:
            self.round.secret, self.hidden_at = (*self.round.secret, peg), self.tick
            self.feedback.accept(Sound.HIDE)

    def _confirm_code(self) -> None:
        if len(self.round.secret) < PLACES:
            self.feedback.refuse(Notice.UNFINISHED)
        elif not self.variant.allows(self.round.secret):
            self.feedback.refuse(Notice.NO_REPEATS)
        else:
            self._enter(Phase.HAND_OVER, Sound.SUBMIT)

    def _go_on(self) -> None:
        if self.phase is Phase.HAND_OVER:
            self._enter(Phase.GUESSING, Sound.BEGIN)
            return
        first = self.round
        # Once the second guesser has used as many rows as the first needed, the duel is decided.
        decides = self._edition.duel_ends_when_decided and first.solved
        self._add_round(1, len(first.rows) if decides else first.row_limit)
        self._enter(Phase.SETTING, Sound.SUBMIT)

    def _guess(self, inputs: Inputs, direction: int) -> None:
        self.guesser.step(inputs, direction)
        if self.round.ending:
            swaps = self.setter == DUEL and len(self.rounds) == 1 and self.round.ending is not Ending.GIVEN_UP
            self._enter(Phase.SWAP if swaps else Phase.OVER)

    def _end_game(self, ending: Ending) -> None:
        if self.phase is Phase.SETTING:
            self.round.secret = ()  # it never became a code
        self.guesser.stop(ending)
        self._enter(Phase.OVER)

    def _keep_time(self) -> None:
        if self.phase is Phase.OVER:
            return
        age = self.guesser.marked_age
        self.guesser.play_marks()
        if self.phase is Phase.SWAP:
            self.feedback.play(*reveal.cover_sounds(self.round.solved, age))
        if self.ticks_left in time_limit.HURRY_TICKS_LEFT or (self.round.on_last_row and age == reveal.COVER_TICKS):
            self.feedback.play(Sound.HURRY)
        if self.ticks_left == 0:
            self._end_game(Ending.OUT_OF_TIME)

    def _lamps(self) -> int:
        if self.phase is Phase.SETTING:
            entered = len(self.round.secret)
            return (START if entered == PLACES else A) | (B if entered else 0)
        if self.phase is Phase.GUESSING:
            return self.guesser.lamps
        if self.phase is Phase.SWAP and self.guesser.marked_age < reveal.OPEN_TICKS:
            return 0  # one press too many must not skip the sight of the code
        return 0 if self.phase is Phase.OVER else A | START
