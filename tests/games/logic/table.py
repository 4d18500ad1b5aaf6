"""Someone standing at a game of Logic."""

from cabinet.games.contract import PAID, START, A, Inputs
from cabinet.games.logic.gestures import DIRECTIONS
from cabinet.games.logic.rules import Logic
from cabinet.games.logic.tray import item_of


def digits(text):
    return tuple(map(int, text))


class Table:
    def __init__(self, secret=None, *, seed=1, paid=False, setter="cabinet", holes=False, repeats=True, rows=0):
        options = {"logic.setter": setter, "logic.holes": holes, "logic.repeats": repeats, "logic.rows": rows}
        self.rules = Logic(seed, {**options, PAID: paid})
        self.cues = []
        self.watch = lambda: None
        if secret:
            self.rules.round.secret = digits(secret)

    @property
    def sounds(self):
        return [sound for cues in self.cues for sound in cues.sounds]

    def step(self, held=0, pressed=0):
        if self.rules.result is None:
            self.cues.append(self.rules.step(Inputs(held, pressed)))
            self.watch()

    def wait(self, ticks, held=0):
        for _ in range(ticks):
            self.step(held)

    def press(self, *controls):
        for control in controls:
            self.step(control, control)
            self.step()

    def pick(self, *items):
        for item in items:
            self.press(*self.rules.tray.way(self.rules.cursor, item), A)

    def guess(self, *guesses):
        for guess in guesses:
            self.pick(*map(item_of, digits(guess)), "ok")

    def enter(self, code):
        """Each peg's gesture switches close together and open together, whichever they are."""
        for peg in digits(code):
            gesture = (DIRECTIONS[(peg - 1) % 4] if peg else 0) | (A if peg == 0 or peg > 4 else 0)
            self.step(gesture, gesture)
            self.step(gesture)
            self.step()

    def set_code(self, code):
        self.enter(code)
        self.press(START, START)

    def swap(self):
        self.wait(120)
        self.press(START)
