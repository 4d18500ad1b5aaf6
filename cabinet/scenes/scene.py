"""What every screen has in common. A scene never names another's class: it returns where to go."""

from enum import StrEnum

from cabinet.games.contract import TICKS_PER_SECOND, Inputs
from cabinet.replay.match import Match
from cabinet.scenes.context import SceneContext

LEFT_ALONE_TICKS = 30 * TICKS_PER_SECOND


class SceneId(StrEnum):
    ATTRACT = "attract"
    SELECT = "select"
    INTRO = "intro"
    PLAY = "play"
    THANKS = "thanks"
    NAME = "name"
    LEADERBOARD = "leaderboard"
    SERVICE = "service"
    OUT_OF_ORDER = "out_of_order"


class Scene:
    def __init__(self, context: SceneContext) -> None:
        self.context = context
        self.screen = context.screen
        self.age_ticks = 0
        self.idle_ticks = 0  # since the last press: a switch that is merely stuck keeps nothing alive
        self.lamps = 0
        self.loop: str | None = None  # the background sound
        self.match: Match | None = None  # the game being played, shown as a demo, or just ended
        self.busy = False  # waiting for the store, so not to be interrupted

    def tick(self, inputs: Inputs, touched: bool) -> SceneId | None:
        """`touched` is any press, or a coin."""
        self.context.controls_used |= inputs.pressed
        self.age_ticks += 1
        self.idle_ticks = 0 if touched else self.idle_ticks + 1
        return self.step(inputs)

    def step(self, inputs: Inputs) -> SceneId | None:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    @property
    def cursor(self) -> str | None:
        return None

    @property
    def tests_coins(self) -> bool:
        """Whether a coin dropped now is the operator's, and buys nothing."""
        return False
