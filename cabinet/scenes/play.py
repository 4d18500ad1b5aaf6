"""A game that has been paid for, from its first tick until its score is on the way to the store."""

from cabinet.games.contract import TICKS_PER_SECOND, Inputs, countdown_seconds
from cabinet.replay.match import Match
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import draw_countdown
from cabinet.scenes.scene import Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.store.scores import Placing
from cabinet.ui.targets import Targets
from hardware.ports import BIT

WARNING_TICKS = 15 * TICKS_PER_SECOND


class Play(Scene):
    id = SceneId.PLAY
    mid_game = takes_two_sides = True
    match: Match

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._session = session = context.session
        self.match = session.match = Match(session.game, session.options, self.screen)
        session.placings, session.best = None, context.best_points(self.match)
        self.match.begin(context.seeds.for_players())
        self.tune = session.game.id
        self._turn = self.match.turn()

    @property
    def cursor(self) -> str | None:
        cursor: str | None = self.match.status()["cursor"]
        return cursor

    @property
    def upside_down(self) -> bool:
        return self._turn == 2

    def targets(self) -> Targets:
        return self.match.targets()

    def step(self, inputs: Inputs) -> SceneId | None:
        left_ticks = self._ticks_to_give_up()
        if left_ticks is None or left_ticks > 0:
            cues = self.match.step(inputs)
            self.loop, self.lamps = self.context.play_cues(cues), cues.lamps
        else:
            self.match.give_up()
        if left_ticks and left_ticks % TICKS_PER_SECOND == 0:
            self.context.sound(Sound.WARN)
        if inputs.target or self.match.result is not None:  # a touch can move the game to another board
            self._session.best = self.context.best_points(self.match)
        if self.match.result is None:
            self._turn, self.urgent = self.match.turn(), self.match.urgent()
            return None
        self._store_scores()
        return SceneId.THANKS

    def _ticks_to_give_up(self) -> int | None:
        """Return the ticks until an abandoned game is given up, or None while it is too early to warn."""
        limit = self.match.game.idle_ticks
        return limit - self.idle_ticks if limit and limit - self.idle_ticks <= WARNING_TICKS else None

    def _store_scores(self) -> None:
        session, match, context = self._session, self.match, self.context

        def stored(placings: tuple[Placing, ...]) -> None:
            session.placings = placings
            for entry in (placing.entry for placing in placings if placing.ranks):
                if entry and context.store.scores.is_saved(entry):
                    context.shown_log.about_to_show(f"score game={session.game.id} points={entry.points}")

        board = match.board()
        play, session.play = session.play, None
        if play and match.result is not None:
            used = [control for control, bit in BIT.items() if context.controls_used & bit]
            context.controls_used = 0
            context.store.ledger.finish_play(
                play,
                match.result,
                match.replay().to_bytes(),
                stored,
                controls=used,
                ticks=self.age_ticks,
                board=board,
                daily=match.mode.daily,
            )

    def draw(self) -> None:
        screen = self.screen
        screen.best = self._session.best
        self.match.draw()
        if left_ticks := self._ticks_to_give_up():
            answer = screen.texts("play.tap" if screen.touch else "play.touch")
            draw_countdown(screen, screen.texts("play.still_there"), answer, countdown_seconds(left_ticks))
