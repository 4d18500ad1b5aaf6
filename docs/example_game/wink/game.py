"""Wink: press A the moment the owl wakes. It is the smallest whole game."""

from typing import Any

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND, A, Cues, Inputs, Options, Score
from cabinet.games.dice import Dice
from cabinet.games.game import Game
from cabinet.ui.hints import Icon
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import PURPLE
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sprite

FULL_POINTS = 100


class WinkRules:
    cursor = None

    def __init__(self, seed: int, options: Options) -> None:
        self._wake_tick = TICKS_PER_SECOND + Dice(seed).below(3 * TICKS_PER_SECOND)
        self._tick = 0
        self.score = 0
        self.result: tuple[Score, ...] | None = None

    def awake(self) -> bool:
        return self._tick >= self._wake_tick

    def step(self, inputs: Inputs) -> Cues:
        self._tick += 1
        worth = FULL_POINTS - (self._tick - self._wake_tick) if self.awake() else 0
        if inputs.pressed & A or (self.awake() and worth == 0):
            self.score = worth
            self.give_up()
            return Cues(sounds=("pick" if worth else "deny",))
        return Cues(sounds=("wink_wake",) if self._tick == self._wake_tick else (), lamps=A)

    def give_up(self) -> None:
        self.result = (Score(self.score, self._tick),)

    def state(self) -> dict[str, Any]:
        return {"awake": self.awake()}


class WinkBot:
    def __init__(self, rules: WinkRules, seed: int) -> None:
        self._awake = rules.awake
        self._delay_ticks = 12 + Dice(seed).below(12)

    def move(self) -> Inputs:
        self._delay_ticks -= self._awake()
        return Inputs(A, A) if self._delay_ticks == 0 else Inputs()


class WinkView:
    def __init__(self, rules: WinkRules) -> None:
        self._rules = rules

    def draw(self, screen: Screen) -> None:
        screen.backdrop()
        draw_owl(screen, screen.rect.move(0, 40).center, 2, asleep=not self._rules.awake())
        if self._rules.awake():
            screen.centre(sprite("wink", "bell", 3), screen.rect.move(0, -70).center)
        screen.hints([(Icon.TAP if screen.touch else Icon.A, "wink.hint")])

    def draw_preview(self, screen: Screen, area: Rect) -> None:
        draw_owl(screen, area.move(0, 20).center, asleep=not self._rules.awake())

    def outro(self) -> "WinkOutro":
        return WinkOutro(self._rules.score)


class WinkOutro:
    ticks = 4 * TICKS_PER_SECOND

    def __init__(self, points: int) -> None:
        self._points = points

    def step(self, inputs: Inputs) -> Cues:
        return Cues()

    def draw(self, screen: Screen, area: Rect) -> None:
        screen.heading(str(self._points), area.center, scale=4)


def draw_lesson(screen: Screen, area: Rect, options: Options, tick: int) -> None:
    draw_owl(screen, area.move(0, 40).center, 2, asleep=tick % 120 < 80)


GAME = Game(
    id="wink",
    rules_version=1,
    colour=PURPLE,
    options=(),
    rules=WinkRules,
    view=WinkView,
    bot=WinkBot,
    board=lambda options: "wink",
    board_title=lambda texts, board: texts("wink.board"),
    draw_lesson=draw_lesson,
)
