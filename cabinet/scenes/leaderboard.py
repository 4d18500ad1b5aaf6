"""The board that was just played for, with the new entries marked, and the way to one more go."""

from pygame import Rect

from cabinet.games.contract import LEFT, RIGHT, START, TICKS_PER_SECOND, A, B, Inputs
from cabinet.scenes.board_table import BoardChoice, draw_board, turned
from cabinet.scenes.context import SceneContext
from cabinet.scenes.name_entry import DOUBLE_PRESS_TICKS
from cabinet.scenes.page_frame import draw_page
from cabinet.scenes.scene import Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.store.db.snapshot import Span
from cabinet.ui.hints import Icon
from cabinet.ui.palette import LIGHT_RED

SHOWN_TICKS = 10 * TICKS_PER_SECOND


class Leaderboard(Scene):
    id = SceneId.LEADERBOARD

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self.lamps = A | B | START
        self._session = session = context.session
        ranked = [placing for placing in session.placings or () if placing.ranks]
        self._new = [placing.entry for placing in ranked if placing.entry]
        # The shortest span that anyone needs, so that both players of a game see themselves.
        span = min((placing.span for placing in ranked), key=list(Span).index, default=Span.ALL_TIME)
        self._board = BoardChoice(session.game, session.match.board(), span)
        if ranked:
            context.sound(Sound.SIGNED)

    @property
    def cursor(self) -> str:
        return self._board.span

    def step(self, inputs: Inputs) -> SceneId | None:
        pressed = self._session.mash_filter.filter(inputs).pressed if self.age_ticks > DOUBLE_PRESS_TICKS else 0
        if pressed & (A | START):
            self.context.sound(Sound.PICK)
            return SceneId.INTRO
        if pressed & B or self.idle_ticks >= SHOWN_TICKS:
            return SceneId.ATTRACT
        if pressed & (LEFT | RIGHT):
            self._board = turned(self._board, 1 if pressed & RIGHT else -1)
            self.context.sound(Sound.MOVE)
        return None

    def draw(self) -> None:
        screen, game = self.screen, self._board.game
        hints = [(Icon.SIDEWAYS, "hint.span"), (Icon.START, "hint.again"), (Icon.B, "hint.done")]
        body = draw_page(self.context, screen.texts(f"{game.id}.title"), game.colour, hints)
        if not all(map(self.context.store.scores.is_saved, self._new)):
            screen.text(screen.texts("board.unsaved"), (body.centerx, body.bottom - 8), LIGHT_RED, "centre")
            body = Rect(body.topleft, (body.width, body.height - 11))
        draw_board(self.context, body, self._board, [entry.id for entry in self._new])
