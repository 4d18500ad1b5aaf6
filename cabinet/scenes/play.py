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
        self.match = session.match = Match(session.game, session.options, self.screen).begin(
            context.seeds.for_players()
        )
        self._best = context.best_points(self.match)
        session.placings = None

    @property
    def cursor(self) -> str | None:
        cursor: str | None = self.match.status()["cursor"]
        return cursor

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
        if self.match.result is None:
            return None
        self._store_scores()
        return SceneId.THANKS

    def _ticks_to_give_up(self) -> int | None:
        """None until it is time to warn."""
        limit = self.match.game.idle_ticks
        return limit - self.idle_ticks if limit and limit - self.idle_ticks <= WARNING_TICKS else None

    def _store_scores(self) -> None:
        session = self._session

        def stored(placings: tuple[Placing, ...]) -> None:
            session.placings = placings
            for entry in (placing.entry for placing in placings if placing.ranks):
                if entry and self.context.store.scores.is_saved(entry):
                    self.context.shown_log.about_to_show(f"score game={session.game.id} points={entry.points}")

        play, session.play = session.play, None
        if play and self.match.result is not None:
            used = [control for control, bit in BIT.items() if self.context.controls_used & bit]
            self.context.controls_used = 0
            replay = self.match.replay().to_bytes()
            self.context.store.ledger.finish_play(
                play, self.match.result, replay, stored, controls=used, ticks=self.age_ticks
            )

    def draw(self) -> None:
        self.screen.best = self._best
        self.match.draw()
        if left_ticks := self._ticks_to_give_up():
            texts = self.screen.texts
            draw_countdown(self.screen, texts("play.still_there"), texts("play.touch"), countdown_seconds(left_ticks))
