"""One player's controls while guessing: building a row, changing it, crossing colours out and handing it in.

The aids (the last row back, and crossing out) are on presses that the plain way of entering has no use for: B on an
empty row, and START on an unfinished one. So a row can always be entered with the pointer and A alone.
"""

from cabinet.games.contract import DOWN, LEFT, RIGHT, START, UP, A, B, Inputs
from cabinet.games.logic import reveal
from cabinet.games.logic.codes import PLACES, Code
from cabinet.games.logic.feedback import LONG_AGO, Feedback, Notice
from cabinet.games.logic.round import Ending, Round
from cabinet.games.logic.sounds import PEG_SOUNDS, Sound
from cabinet.games.logic.tray import AGAIN, CROSS, DELETE, END, FIRST, NO, OK, PLACE_NAMES, YES, Tray, item_of, peg_of

BOARD_LINES = 10  # on the screen at once, the row being built included
RECALL_PAUSE_TICKS = 30  # one B too many while clearing a row must not bring the last row back
_SWIPE_ROWS = {"swipe_down": 3, "swipe_up": -3}


class Guesser:
    def __init__(self, round_: Round, feedback: Feedback, *, aids: bool = True, lines: int = BOARD_LINES) -> None:
        self.round = round_
        self.feedback = feedback
        self.aids = aids
        self.tray = Tray(round_.variant.holes)
        self.pegs: list[int | None] = []  # None is a gap, where a finger took a peg out
        self.pointer = FIRST
        self.editing: int | None = None  # the place that the stick is changing, in a row that was brought back
        self.crossed: frozenset[int] = frozenset()  # the player's own notes: these colours can still be picked
        self.crossing = False  # a touch on a colour crosses it out instead of placing it
        self.answer: str | None = None  # while End asks
        self.looking_back = 0  # rows by which the board is scrolled towards the first
        self.last_place = 0  # where the latest peg went
        self.placed_at = self.marked_at = self._deleted_at = LONG_AGO
        self.used_at = feedback.tick
        self._lines = lines

    @property
    def cursor(self) -> str:
        return self.answer or (self.pointer if self.editing is None else PLACE_NAMES[self.editing])

    @property
    def guess(self) -> Code | None:
        """The row being built, once all its places are filled."""
        pegs = tuple(peg for peg in self.pegs if peg is not None)
        return pegs if len(pegs) == PLACES else None

    @property
    def repeated_row(self) -> int | None:
        """The number of the latest marked row that is the same as the one standing ready."""
        guess, rows = self.guess, self.round.rows
        return next((n for n in range(len(rows), 0, -1) if rows[n - 1].guess == guess), None) if guess else None

    @property
    def has_aids(self) -> bool:
        """Whether there is a row to bring back, and a reason to cross a colour out."""
        return self.aids and bool(self.round.rows)

    @property
    def hidden_rows(self) -> int:
        """How many marked rows do not fit on the board."""
        return max(0, len(self.round.rows) + (self.round.ending is None) - self._lines)

    @property
    def marked_age(self) -> int:
        """The ticks since the last row was handed in."""
        return self.feedback.tick - self.marked_at

    @property
    def lamps(self) -> int:
        if self.answer:
            return A | B
        return A | (B if self.pegs or self.has_aids else 0) | (START if self.guess else 0)

    def step(self, inputs: Inputs, direction: int) -> None:
        """Play one tick. `direction` is the stick's push, with a held stick's repeats."""
        self.round.ticks += 1
        pressed = inputs.pressed
        if pressed or inputs.target:
            self.used_at = self.feedback.tick
        if pressed:
            self.crossing = False
        if inputs.target and not pressed:
            self._touch(inputs.target)
        elif self.answer:
            self._answer(direction, pressed)
        elif self.editing is not None:
            self._edit(self.editing, direction, pressed)
        else:
            self._point(direction, pressed)

    def play_marks(self) -> None:
        """Sound the last row's marks as they land."""
        if self.round.rows:
            self.feedback.play(*reveal.mark_sounds(self.round.rows[-1].marks, self.marked_age))

    def stop(self, ending: Ending) -> None:
        """End the round, unless it has ended already."""
        self.round.ending = self.round.ending or ending
        self.answer, self.editing, self.looking_back = None, None, 0

    def _point(self, direction: int, pressed: int) -> None:
        if direction:
            self._move(direction)
        if pressed & B:
            paused = self.feedback.tick - self._deleted_at >= RECALL_PAUSE_TICKS
            if self.has_aids and paused and not self.pegs:
                self._recall()
                self.editing = 0
            else:
                self._delete()
        elif pressed & A:
            self._pick(self.pointer)
        elif pressed & START:
            peg = peg_of(self.pointer)
            if self.has_aids and peg is not None and not self.guess:
                self._cross_out(peg)
            else:
                self._hand_in()

    def _move(self, direction: int) -> None:
        before, self.pointer = self.pointer, self.tray.beside(self.pointer, direction)
        if self.pointer == before:  # pushed against the tray's top or bottom
            self._scroll(1 if direction & UP else -1)
        else:
            self.feedback.play(Sound.MOVE)

    def _scroll(self, rows: int) -> None:
        before, self.looking_back = self.looking_back, max(0, min(self.hidden_rows, self.looking_back + rows))
        if self.looking_back != before:
            self.feedback.play(Sound.MOVE)

    def _edit(self, place: int, direction: int, pressed: int) -> None:
        """Work the row like a combination lock: sideways for the place, up and down for its colour."""
        if pressed & B:
            self._empty_row()
            self._deleted_at = self.feedback.tick
            self.feedback.accept(Sound.DELETE)
        elif pressed & START:
            self._hand_in()
        elif pressed & A and place == PLACES - 1:
            self.editing, self.pointer = None, OK
            self.feedback.play(Sound.MOVE)
        elif pressed & A or direction & (LEFT | RIGHT):
            self.editing = (place + (-1 if direction & LEFT else 1)) % PLACES
            self.feedback.play(Sound.MOVE)
        elif direction & (UP | DOWN):
            self._put(place, self.next_colour(self.pegs[place], direction))

    def next_colour(self, peg: int | None, direction: int) -> int:
        """Return the colour after this one for UP, or before it for DOWN, passing over those crossed out."""
        order = self.round.variant.pegs[:: 1 if direction & UP else -1]
        start = order.index(peg) + 1
        others = (order[start:] + order[:start])[:-1]
        return next((other for other in others if other not in self.crossed), others[0])

    def _touch(self, target: str) -> None:
        if self.answer:
            if target in (YES, NO):
                self.answer = target
                self._answer(0, A)
        elif target in _SWIPE_ROWS:
            self._scroll(_SWIPE_ROWS[target])
        elif target in (*self.tray.items, *PLACE_NAMES, AGAIN, CROSS):
            crossing, self.crossing, self.editing = self.crossing, False, None
            peg = peg_of(target)
            if crossing and peg is not None:
                self.crossing = True
                self._cross_out(peg)
            elif target in PLACE_NAMES:
                self._take_out(PLACE_NAMES.index(target))
            elif target in self.tray.items:
                self.pointer = target
                self._pick(target)
            elif self.has_aids and target == AGAIN:
                self._recall()
            elif self.has_aids:
                self.crossing = not crossing
                self.feedback.accept(Sound.MOVE)

    def _pick(self, item: str) -> None:
        peg = peg_of(item)
        if peg is not None:
            self._place(peg)
        elif item == DELETE:
            self._delete()
        elif item == OK:
            self._hand_in()
        elif item == END:
            self.answer = NO
            self.feedback.accept(Sound.ASK)

    def _place(self, peg: int) -> None:
        if self.guess:
            self.feedback.refuse(Notice.FULL)
            return
        if None not in self.pegs:
            self.pegs.append(None)
        self._put(self.pegs.index(None), peg)
        if self.guess:
            self.pointer = OK

    def _put(self, place: int, peg: int) -> None:
        self.pegs[place], self.last_place, self.placed_at = peg, place, self.feedback.tick
        self.feedback.accept(PEG_SOUNDS[peg])
        if self.aids and self.repeated_row:
            self.feedback.play(Sound.REPEATED)

    def _delete(self) -> None:
        self._deleted_at = self.feedback.tick
        if self.pegs:
            self._take_out(len(self.pegs) - 1)
        else:
            self.feedback.refuse(Notice.EMPTY)

    def _take_out(self, place: int) -> None:
        peg = self.pegs[place] if place < len(self.pegs) else None
        if peg is None:
            return
        self.pegs[place], self.placed_at = None, LONG_AGO
        while self.pegs and self.pegs[-1] is None:
            self.pegs.pop()
        self.feedback.accept(Sound.DELETE)
        if self.pointer == OK:  # no use there any more
            self.pointer = item_of(peg)

    def _empty_row(self) -> None:
        self.pegs, self.editing, self.placed_at = [], None, LONG_AGO

    def _recall(self) -> None:
        self.pegs, self.placed_at, self.looking_back = list(self.round.rows[-1].guess), LONG_AGO, 0
        self.feedback.accept(Sound.RECALL)

    def _cross_out(self, peg: int) -> None:
        self.crossed ^= {peg}
        self.feedback.accept(Sound.CROSS if peg in self.crossed else PEG_SOUNDS[peg])

    def _hand_in(self) -> None:
        guess = self.guess
        if guess is None:
            self.feedback.refuse(Notice.UNFINISHED)
            return
        self.round.add_guess(guess)
        self._empty_row()
        self.pointer, self.looking_back, self.marked_at = FIRST, 0, self.feedback.tick
        self.feedback.accept(Sound.SUBMIT)

    def _answer(self, direction: int, pressed: int) -> None:
        if pressed & A and self.answer == YES:
            self.stop(Ending.GIVEN_UP)
        elif pressed & (A | B):
            self.answer = None
            self.feedback.play(Sound.DELETE)
        elif direction & pressed:  # a held stick must not flicker between the two
            self.answer = YES if self.answer == NO else NO
            self.feedback.play(Sound.MOVE)
