"""Attract mode: while nobody is there, the cabinet turns its pages and plays their demos."""

from functools import partial

from cabinet.games.contract import START, Cues, Inputs
from cabinet.replay.match import Match
from cabinet.scenes.attract_pages import LINGER_TICKS, Page, attract_pages
from cabinet.scenes.context import SceneContext
from cabinet.scenes.scene import Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.ui.iris import draw_through_iris
from cabinet.ui.targets import START_TARGET, Targets


class Attract(Scene):
    id = SceneId.ATTRACT
    before_game = shows_demos = is_idle = True
    opens_with_iris = False  # each of its pages does
    _page: Page
    _page_tick: int

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        context.end_session()
        self._pages = attract_pages(context)
        self._turn_page()

    def step(self, inputs: Inputs) -> SceneId | None:
        if self.idle_ticks == 0:
            return self._wake()
        self.lamps = START if self.screen.blink() else 0
        self._page_tick += 1
        if self._page_tick >= self._page.ticks:
            self._turn_page()
        elif self.match and self.match.result is None:
            self.loop = self.context.play_cues(self._play(self.match))
        elif self.match:
            cues = self.match.step_finale()
            self.loop = self.context.play_cues(cues or Cues())
            if cues is None:
                self.end_page_within(LINGER_TICKS)
        return None

    def targets(self) -> Targets:
        return {START_TARGET: self.screen.rect}

    def end_page_within(self, ticks: int) -> None:
        self._page = self._page._replace(ticks=min(self._page.ticks, self._page_tick + ticks))

    def draw(self) -> None:
        draw_through_iris(self.screen, self._page_tick, partial(self._page.draw, self._page_tick))

    def _wake(self) -> SceneId:
        """Open the select screen on the game that was being shown."""
        games = self.context.games()
        self.context.choose(self._page.game if self._page.game and self._page.game in games else games[0])
        self.context.muted = False
        self.context.sound(Sound.PICK)
        return SceneId.SELECT if len(games) > 1 else SceneId.INTRO

    def _play(self, match: Match) -> Cues:
        return match.play(next(self._page.inputs, Inputs())) if self._page.inputs else match.step(Inputs())

    def _turn_page(self) -> None:
        self.context.muted = not self.context.store.settings["attract_sound"]
        self._page, self._page_tick = next(self._pages), 0
        self.match, self.tune, self.loop = self._page.match, self._page.tune, None
