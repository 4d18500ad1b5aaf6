"""Logic's rules: a code is set, guessed at row by row, and marked. A duel is two such rounds with roles swapped."""

from enum import Enum, StrEnum, auto
from typing import Any

from cabinet.games.contract import PAID, START, TICKS_PER_SECOND, UP, A, B, Cues, Inputs, Options, Score
from cabinet.games.dice import Dice
from cabinet.games.logic import reveal
from cabinet.games.logic.codes import HOLE, PLACES, Code, Row, Variant, mark
from cabinet.games.logic.gestures import Gestures
from cabinet.games.logic.options import CABINET, DUEL
from cabinet.games.logic.sounds import PEG_SOUNDS, Sound
from cabinet.games.logic.tray import DELETE, END, FIRST, NO, OK, YES, Tray, item_of, peg_of
from cabinet.games.repeat import StickRepeat

BOARD_ROWS = 10  # on the screen at once, the row being built included
PAID_TICKS = 20 * 60 * TICKS_PER_SECOND
WARNING_TICKS = 2 * 60 * TICKS_PER_SECOND
HURRY_TICKS_LEFT = (WARNING_TICKS, *(seconds * TICKS_PER_SECOND for seconds in (60, 30, 10, 3, 2, 1)))
NOTICE_TICKS = 150
LONG_AGO = -1_000_000


class Phase(Enum):
    SETTING = auto()
    HAND_OVER = auto()
    GUESSING = auto()
    SWAP = auto()  # between a duel's rounds
    OVER = auto()


class Notice(StrEnum):
    """Why a press was refused. The catalogue words each under `logic.notice`."""

    UNFINISHED = "unfinished"
    FULL = "full"
    EMPTY = "empty"
    NO_HOLES = "no_holes"
    NO_REPEATS = "no_repeats"


class Ending(StrEnum):
    """The catalogue words each under `logic.ending`."""

    SOLVED = "solved"
    OUT_OF_ROWS = "out_of_rows"
    OUT_OF_TIME = "out_of_time"
    GIVEN_UP = "given_up"


class Round:
    """One code and the guesses at it."""

    def __init__(self, guesser: int) -> None:
        self.guesser = guesser  # player 1 or 2
        self.secret: Code = ()  # shorter than a code until it has been set
        self.rows: list[Row] = []
        self.ticks = 0
        self.ending: Ending | None = None

    @property
    def solved(self) -> bool:
        return self.ending is Ending.SOLVED


def variant_of(options: Options) -> Variant:
    return Variant(bool(options["logic.holes"]), bool(options["logic.repeats"]))


class Logic:
    def __init__(self, seed: int, options: Options) -> None:
        self.setter = str(options["logic.setter"])
        self.variant = variant_of(options)
        self.row_limit = int(options["logic.rows"])  # 0 is none
        self.tray = Tray(self.variant.holes)
        self.tick = 0
        self.rounds: list[Round] = []
        self.pegs: list[int] = []
        self.pointer = FIRST
        self.answer: str | None = None  # while End asks
        self.looking_back = 0  # rows by which the board is scrolled towards the first
        self.phase = Phase.SETTING
        self.phase_at = 0
        self.placed_at = self.marked_at = self.noticed_at = LONG_AGO
        self._notice = Notice.EMPTY
        self._paid = bool(options.get(PAID))
        self._stick = StickRepeat()
        self._gestures = Gestures()
        self._sounds: list[str] = []
        self.rounds.append(Round(guesser=1 if self.setter == CABINET else 2))
        if self.setter == CABINET:
            self.round.secret = self.variant.deal(Dice(seed))
            self._begin_guessing()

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
        return (self.answer or self.pointer) if self.phase is Phase.GUESSING else None

    @property
    def notice(self) -> Notice | None:
        return self._notice if self.tick - self.noticed_at < NOTICE_TICKS else None

    @property
    def ticks_left(self) -> int | None:
        """Once a paid game's time is short enough to warn of."""
        left = PAID_TICKS - self.tick
        return left if self._paid and left <= WARNING_TICKS else None

    @property
    def on_last_row(self) -> bool:
        return self.score + 1 == self.row_limit

    @property
    def hidden_rows(self) -> int:
        """How many marked rows do not fit on the board."""
        return max(0, self.score + (self.round.ending is None) - BOARD_ROWS)

    @property
    def winner(self) -> int | None:
        """Of a duel that was played out: the player who needed fewer guesses, or 0 for a draw."""
        played_out = (Ending.SOLVED, Ending.OUT_OF_ROWS)
        if len(self.rounds) < 2 or not self.round.rows or self.round.ending is None:
            return None
        first, second = ((0, len(each.rows)) if each.solved else (1, 0) for each in self.rounds)
        # A round that was cut short decides nothing while its guesser could still have drawn level.
        if self.round.ending not in played_out and (not self.rounds[0].solved or self.score < first[1]):
            return None
        return 0 if first == second else self.rounds[first > second].guesser

    def state(self) -> dict[str, Any]:
        rows = [{"guess": list(guess), "black": black, "white": white} for guess, (black, white) in self.round.rows]
        shown = self.phase is Phase.OVER and self.round.secret
        return {"rows": rows, "pegs": list(self.pegs), "secret": list(self.round.secret) if shown else None}

    def give_up(self) -> None:
        self._end_game(Ending.GIVEN_UP)

    def step(self, inputs: Inputs) -> Cues:
        self.tick += 1
        direction = self._stick.step(inputs)
        if self.phase is Phase.SETTING:
            self._set(inputs)
        elif self.phase is Phase.GUESSING:
            self.round.ticks += 1
            self._guess(direction, inputs.pressed)
        else:
            self._wait(inputs.pressed)
        self._keep_time()
        sounds, self._sounds = tuple(self._sounds), []
        return Cues(sounds, None, self._lamps())

    def _enter(self, phase: Phase) -> None:
        self.phase, self.phase_at = phase, self.tick
        self.noticed_at = LONG_AGO

    def _refuse(self, notice: Notice) -> None:
        self._notice, self.noticed_at = notice, self.tick
        self._sounds.append(Sound.REFUSE)

    def _changed(self, sound: Sound) -> None:
        self.noticed_at = LONG_AGO
        self._sounds.append(sound)

    def _set(self, inputs: Inputs) -> None:
        if (peg := self._gestures.read(inputs)) is not None:
            self._hide(peg)
        if inputs.pressed & START:
            self._confirm_code()
        elif inputs.pressed & B and self.round.secret:
            self.round.secret, self.placed_at = self.round.secret[:-1], LONG_AGO
            self._changed(Sound.DELETE)

    def _hide(self, peg: int) -> None:
        if peg == HOLE and not self.variant.holes:
            self._refuse(Notice.NO_HOLES)
        elif len(self.round.secret) == PLACES:
            self._refuse(Notice.FULL)
        else:
            self.round.secret, self.placed_at = (*self.round.secret, peg), self.tick
            self._changed(Sound.HIDE)

    def _confirm_code(self) -> None:
        if len(self.round.secret) < PLACES:
            self._refuse(Notice.UNFINISHED)
        elif not self.variant.allows(self.round.secret):
            self._refuse(Notice.NO_REPEATS)
        else:
            self._sounds.append(Sound.SUBMIT)
            self._enter(Phase.HAND_OVER)

    def _wait(self, pressed: int) -> None:
        if not pressed & self._lamps():
            return
        if self.phase is Phase.HAND_OVER:
            self._begin_guessing()
        elif self.phase is Phase.SWAP:
            self.rounds.append(Round(guesser=1))
            self._gestures = Gestures()
            self._sounds.append(Sound.SUBMIT)
            self._enter(Phase.SETTING)

    def _begin_guessing(self) -> None:
        self._sounds.append(Sound.BEGIN)
        self._enter(Phase.GUESSING)

    def _guess(self, direction: int, pressed: int) -> None:
        if self.answer:
            self._answer(direction, pressed)
            return
        if direction:
            self._move(direction)
        if pressed & B:
            self._delete()
        elif pressed & A:
            self._pick()
        elif pressed & START:
            self._hand_in()

    def _move(self, direction: int) -> None:
        before = self.pointer, self.looking_back
        self.pointer = self.tray.beside(self.pointer, direction)
        if self.pointer == before[0]:  # pushed against the tray's top or bottom
            self.looking_back = max(0, min(self.hidden_rows, self.looking_back + (1 if direction & UP else -1)))
        if (self.pointer, self.looking_back) != before:
            self._sounds.append(Sound.MOVE)

    def _pick(self) -> None:
        peg = peg_of(self.pointer)
        if peg is not None:
            self._place(peg)
        elif self.pointer == DELETE:
            self._delete()
        elif self.pointer == OK:
            self._hand_in()
        elif self.pointer == END:
            self.answer = NO
            self._changed(Sound.ASK)

    def _place(self, peg: int) -> None:
        if len(self.pegs) == PLACES:
            self._refuse(Notice.FULL)
            return
        self.pegs.append(peg)
        self.placed_at = self.tick
        self._changed(PEG_SOUNDS[peg])
        if len(self.pegs) == PLACES:
            self.pointer = OK

    def _delete(self) -> None:
        if not self.pegs:
            self._refuse(Notice.EMPTY)
            return
        peg, self.placed_at = self.pegs.pop(), LONG_AGO
        self._changed(Sound.DELETE)
        if self.pointer == OK:  # no use there any more
            self.pointer = item_of(peg)

    def _hand_in(self) -> None:
        if len(self.pegs) < PLACES:
            self._refuse(Notice.UNFINISHED)
            return
        guess = tuple(self.pegs)
        self.round.rows.append(Row(guess, mark(self.round.secret, guess)))
        self.pegs, self.pointer, self.looking_back, self.marked_at = [], FIRST, 0, self.tick
        self._changed(Sound.SUBMIT)
        if guess == self.round.secret:
            self._end_round(Ending.SOLVED)
        elif self.score == self.row_limit:
            self._end_round(Ending.OUT_OF_ROWS)

    def _answer(self, direction: int, pressed: int) -> None:
        if pressed & A and self.answer == YES:
            self._end_game(Ending.GIVEN_UP)
        elif pressed & (A | B):
            self.answer = None
            self._sounds.append(Sound.DELETE)
        elif direction & pressed:  # a held stick must not flicker between the two
            self.answer = YES if self.answer == NO else NO
            self._sounds.append(Sound.MOVE)

    def _end_round(self, ending: Ending) -> None:
        self.round.ending = ending
        self._enter(Phase.SWAP if self.setter == DUEL and len(self.rounds) == 1 else Phase.OVER)

    def _end_game(self, ending: Ending) -> None:
        if self.phase is Phase.SETTING:
            self.round.secret = ()  # it never became a code
        self.round.ending = self.round.ending or ending
        self.answer, self.looking_back = None, 0
        self._enter(Phase.OVER)

    def _keep_time(self) -> None:
        if self.phase is Phase.OVER:
            return
        age = self.tick - self.marked_at
        if self.round.rows:
            self._sounds += reveal.mark_sounds(self.round.rows[-1].marks, age)
        if self.phase is Phase.SWAP:
            self._sounds += reveal.cover_sounds(self.round.solved, age)
        if self.ticks_left in HURRY_TICKS_LEFT or (self.on_last_row and age == reveal.COVER_TICKS):
            self._sounds.append(Sound.HURRY)
        if self.ticks_left == 0:
            self._end_game(Ending.OUT_OF_TIME)

    def _lamps(self) -> int:
        if self.phase is Phase.SETTING:
            entered = len(self.round.secret)
            return (START if entered == PLACES else A) | (B if entered else 0)
        if self.phase is Phase.GUESSING:
            return A | B if self.answer else A | (B if self.pegs else 0) | (START if len(self.pegs) == PLACES else 0)
        if self.phase is Phase.SWAP and self.tick - self.phase_at < reveal.OPEN_TICKS:
            return 0  # one press too many must not skip the sight of the code
        return 0 if self.phase is Phase.OVER else A | START
