"""The end of a game: its own outro under the cabinet's thank-you."""

from pygame import Rect

from cabinet.games.contract import START, TICKS_PER_SECOND, A, Inputs
from cabinet.replay.match import Match
from cabinet.scenes.context import SceneContext
from cabinet.scenes.mash_filter import MashFilter
from cabinet.scenes.page_frame import draw_page
from cabinet.scenes.scene import LEFT_ALONE_TICKS, Scene, SceneId
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import LIGHT_PURPLE, YELLOW

DEAF_TICKS = 2 * TICKS_PER_SECOND


class Thanks(Scene):
    id = SceneId.THANKS
    mid_game = True
    match: Match

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._session = context.session
        self.match = self._session.match
        self._session.mash_filter = MashFilter(DEAF_TICKS)
        self._done = False
        self._still_ticks = 0  # since the stick last moved: someone is reading for as long as it does

    def step(self, inputs: Inputs) -> SceneId | None:
        inputs = self._session.mash_filter.filter(inputs)
        self.loop = self.context.play_cues(self.match.step(inputs))
        self.lamps = A | START if self.age_ticks >= DEAF_TICKS else 0
        self._still_ticks = 0 if inputs.pressed else self._still_ticks + 1
        self._done |= bool(inputs.pressed & (A | START)) or self._still_ticks >= max(DEAF_TICKS, self.match.outro_ticks)
        placings = self._session.placings
        if placings is None:  # the disk is slow; the score will still land if we leave
            return SceneId.ATTRACT if self._done and self.idle_ticks >= LEFT_ALONE_TICKS else None
        if not self._done:
            return None
        self.context.game_faults.note_whole_game(self.match.game.id)
        return SceneId.NAME if any(placing.ranks for placing in placings) else SceneId.LEADERBOARD

    def draw(self) -> None:
        screen = self.screen
        hints = [(Icon.START, "hint.go")] if self.age_ticks >= DEAF_TICKS else []
        body = draw_page(self.context, screen.texts("thanks.heading"), YELLOW, hints)
        if words := self.context.store.settings.text("event.thanks"):
            height = min(2, len(font.wrap(words, body.width))) * font.LINE_HEIGHT - 4
            screen.paragraph(words, Rect(body.left, body.top - 1, body.width, height), LIGHT_PURPLE)
            body = Rect(body.left, body.top + height - 1, body.width, body.height - height + 1)
        screen.best = self.context.best_points(self.match)
        self.match.draw_outro(body)
