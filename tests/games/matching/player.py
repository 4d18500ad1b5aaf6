"""Someone standing at a game of Matching, who may peek under the cards."""

from cabinet.games.contract import DOWN, RIGHT, A, Inputs, on_side
from cabinet.games.matching.table import MISMATCH_TICKS
from tests.installed import GAMES

GAME = GAMES["matching"]


class Player:
    def __init__(self, deck="4x4", seed=1, mode="classic", *, side=1, rules=None, **facts):
        self.rules = rules or GAME.rules(seed, {"matching.deck": deck, "matching.mode": mode, **facts})
        self.side = side
        self.heard = []

    def step(self, held=0, pressed=0, target=None):
        cues = self.rules.step(Inputs(on_side(held, self.side), on_side(pressed, self.side), target))
        self.heard += cues.sounds
        return cues

    def press(self, control):
        return self.step(control, control)

    def tap(self, place):
        return self.step(target=str(place))

    def wait(self, ticks, held=0):
        for _ in range(ticks):
            self.step(held)

    def wait_until(self, tick):
        self.wait(tick - self.rules.tick)

    @property
    def place(self):
        return self.rules.hands[0 if self.side == 1 else -1].place

    def go_to(self, place):
        columns = self.rules.table.size.columns
        while self.place % columns != place % columns:
            self.press(RIGHT)
        while self.place != place:
            self.press(DOWN)

    def turn(self, place):
        self.go_to(place)
        self.press(A)

    def places_of(self, pair):
        return [place for place, card in enumerate(self.rules.table.cards) if card == pair]

    def find(self, pairs):
        for pair in pairs:
            for place in self.places_of(pair):
                self.turn(place)

    def clear(self):
        self.find([pair for pair in range(self.rules.table.size.pairs) if pair not in self.rules.table.found])

    def mismatch(self, one=0, other=1):
        """Returns the tick on which it closes."""
        self.turn(self.places_of(one)[0])
        self.turn(self.places_of(other)[0])
        return self.rules.tick + MISMATCH_TICKS

    def clear_on(self, tick):
        *others, last = range(self.rules.table.size.pairs)
        self.find(others)
        first, second = self.places_of(last)
        self.turn(first)
        self.go_to(second)
        self.wait_until(tick - 1)
        self.press(A)

    def places_up(self):
        return [place for place, card in enumerate(self.rules.state()["cards"]) if card is not None]

    def cards_up(self):
        return len(self.places_up())
