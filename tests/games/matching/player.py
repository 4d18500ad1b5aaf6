"""Someone standing at a game of Matching, who may peek under the cards."""

from cabinet.games.contract import DOWN, RIGHT, A, Inputs
from cabinet.games.matching.rules import Matching


class Player:
    def __init__(self, deck="4x4", seed=1):
        self.rules = Matching(seed, {"matching.deck": deck})
        self.heard = []

    def step(self, held=0, pressed=0):
        cues = self.rules.step(Inputs(held, pressed))
        self.heard += cues.sounds
        return cues

    def press(self, control):
        return self.step(control, control)

    def wait(self, ticks, held=0):
        for _ in range(ticks):
            self.step(held)

    def wait_until(self, tick):
        self.wait(tick - self.rules.tick)

    def go_to(self, place):
        columns = self.rules.size.columns
        while self.rules.place % columns != place % columns:
            self.press(RIGHT)
        while self.rules.place != place:
            self.press(DOWN)

    def turn(self, place):
        self.go_to(place)
        self.press(A)

    def places_of(self, pair):
        return [place for place, card in enumerate(self.rules.cards) if card == pair]

    def find(self, pairs):
        for pair in pairs:
            for place in self.places_of(pair):
                self.turn(place)

    def mismatch(self):
        self.turn(self.places_of(0)[0])
        self.turn(self.places_of(1)[0])

    def clear_on(self, tick):
        *others, last = range(self.rules.size.pairs)
        self.find(others)
        first, second = self.places_of(last)
        self.turn(first)
        self.go_to(second)
        self.wait_until(tick - 1)
        self.press(A)

    def cards_up(self):
        return sum(card is not None for card in self.rules.state()["cards"])
