"""Someone standing at a game of Logic."""

import pygame

from cabinet.games.contract import FACTS, PAID, START, A, Inputs, on_side
from cabinet.games.logic.gestures import DIRECTIONS
from cabinet.games.logic.race import Race
from cabinet.games.logic.tray import item_of
from cabinet.texts import Texts
from cabinet.ui.screen import Screen
from tests.installed import GAMES

GAME = GAMES["logic"]  # from the catalogue, which also finds its assets

SIZES = [(320, 240), (400, 240), (341, 256), (320, 256), (426, 240), (480, 270), (512, 300), (480, 320), (360, 360)]
SIZES += [(224, 288), (240, 320), (256, 341), (240, 400), (240, 426), (270, 480), (300, 512)]
MISSES = ["11234", "55667", "12121", "88776"] * 4


def digits(text):
    return tuple(map(int, text))


def screen_of(size=(320, 240)):
    return Screen(pygame.Surface(size, 0, 32), Texts())


class Table:
    """Takes Logic's options without their prefix. In a race, `player` says whose controls are worked."""

    def __init__(self, secret=None, *, seed=1, paid=False, facts=(), rules=None, **options):
        options = {f"logic.{key}": value for key, value in options.items()}
        self.rules = rules or GAME.rules(seed, {**GAME.defaults(), **FACTS, **options, PAID: paid, **dict(facts)})
        self.player = 1
        self.cues = []
        self.watch = lambda: None
        if secret:
            self.guesser.round.secret = digits(secret)

    @property
    def guesser(self):
        return self.rules.guessers[self.player - 1] if isinstance(self.rules, Race) else self.rules.guesser

    @property
    def secret(self):
        return "".join(map(str, self.guesser.round.secret))

    @property
    def pegs(self):
        return self.guesser.pegs

    @property
    def notice(self):
        return self.guesser.feedback.notice

    @property
    def sounds(self):
        return [sound for cues in self.cues for sound in cues.sounds]

    def as_player(self, player):
        self.player = player
        return self

    def step(self, held=0, pressed=0, target=None):
        if self.rules.result is None:
            self.cues.append(self.rules.step(Inputs(on_side(held, self.player), on_side(pressed, self.player), target)))
            self.watch()

    def wait(self, ticks, held=0):
        for _ in range(ticks):
            self.step(held)

    def press(self, *controls):
        for control in controls:
            self.step(control, control)
            self.step()

    def touch(self, *targets):
        for target in targets:
            self.step(target=target)

    def point_at(self, item):
        self.press(*self.guesser.tray.way(self.guesser.cursor, item))

    def pick(self, *items):
        for item in items:
            self.point_at(item)
            self.press(A)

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
