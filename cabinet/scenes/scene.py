"""What every screen has in common. A scene never names another's class: it returns the id of the next."""

from collections.abc import Sequence
from enum import StrEnum

from cabinet.games.contract import Inputs
from cabinet.replay.match import Match
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import footer_targets
from cabinet.ui.screen import Hint
from cabinet.ui.targets import Targets

MENUS_TUNE, BOARDS_TUNE = "menus", "boards"  # a game's tune has the game's id


class SceneId(StrEnum):
    ATTRACT = "attract"
    SELECT = "select"
    INTRO = "intro"
    PLAY = "play"
    THANKS = "thanks"
    NAME = "name"
    LEADERBOARD = "leaderboard"
    SERVICE = "service"
    SETUP = "setup"
    OUT_OF_ORDER = "out_of_order"


class Scene:
    """One screen. The attributes below are what the supervisor asks of a scene, so that it need not know which."""

    id: SceneId
    before_game = False  # nothing is paid for yet, so the cabinet may go out of order here
    mid_game = False  # a game is on the screen, so its pictures must not be changed
    shows_demos = False  # a game that fails here was played by its bot
    is_idle = False  # nobody is playing: the screen may go blank, and an apology may be shown
    is_menu = False  # the operator's: the service button does not open the menu, and the overlay is left out
    offers_rematch = False  # a press may spend credits, although a game is still on the screen
    takes_coins = True
    takes_two_sides = False  # it gets the two players' inputs apart; otherwise either side works it
    opens_with_iris = True
    tune: str | None = None  # the theme that suits it now
    urgent = False  # time is running out, so the theme tightens

    def __init__(self, context: SceneContext) -> None:
        self.context = context
        self.screen = context.screen
        self.age_ticks = 0
        self.idle_ticks = 0  # since the last press: a switch that is merely stuck keeps nothing alive
        self.lamps = 0
        self.loop: str | None = None  # the background sound
        self.match: Match | None = None  # the game being played, shown as a demo, or just ended
        self.busy = False  # waiting for the store, so not to be interrupted

    def tick(self, inputs: Inputs, active: bool) -> SceneId | None:
        """Step the scene by one tick. `active` is true for any press, touch or coin."""
        self.context.controls_used |= inputs.merged().pressed
        self.age_ticks += 1
        self.idle_ticks = 0 if active else self.idle_ticks + 1
        return self.step(inputs if self.takes_two_sides else inputs.merged())

    def step(self, inputs: Inputs) -> SceneId | None:
        """Act on one tick's inputs. Returns the scene to go to, if it is time to leave."""
        raise NotImplementedError

    def type_text(self, text: str) -> None:
        r"""Take what was typed since the last tick: printable characters, and \b, \t and \n for those keys."""

    def draw(self) -> None:
        raise NotImplementedError

    def hints(self) -> Sequence[Hint]:
        """Return the footer's hints. They name only controls that would do something now."""
        return ()

    def targets(self) -> Targets:
        """Return what can be touched now, in canvas pixels. It is worked out from the layout, without drawing."""
        return footer_targets(self.screen, self.hints())

    def done(self) -> SceneId:
        """Return where a player who is done goes: to choose a game while credits are left, or else to attract."""
        games = self.context.games()
        if self.context.free_play or not any(self.context.store.ledger.can_afford(game.id) for game in games):
            return SceneId.ATTRACT
        last = self.context.session.game
        self.context.choose(last if last in games else games[0])
        return SceneId.SELECT if len(games) > 1 else SceneId.INTRO

    @property
    def cursor(self) -> str | None:
        """The highlighted thing, for `cabinet simulate`."""
        return None

    @property
    def wants_text(self) -> bool:
        """Whether a USB keyboard's keys type, instead of working the controls."""
        return False

    @property
    def claim(self) -> str | None:
        """The path that a QR code on the screen leads to, for `cabinet simulate`."""
        return None

    @property
    def tests_coins(self) -> bool:
        """Whether a coin dropped now is the operator's, and buys nothing."""
        return False

    @property
    def upside_down(self) -> bool:
        """Whether it is the turn of the second player, who sits opposite at a cocktail table."""
        return False
