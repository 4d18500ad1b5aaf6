"""Puts one match on a simulated cabinet's screen, so that a tour can show any moment of a game."""

from pygame import Rect

from cabinet.games.contract import FACTS, STICKS, Inputs
from cabinet.replay.match import Match
from tests.installed import GAMES


class GameStage:
    """`GameStage(visitor, "logic", {"logic.mode": "race"}, by_bot=True).play(600)` shows the play field."""

    def __init__(self, visitor, game, options=(), *, seed=1, by_bot=False, touch=False, best=None):
        self._scene, self.screen, self._best = visitor.supervisor.scene, visitor.supervisor.screen, best
        self._touch = touch
        options = {**GAMES[game].defaults(), **FACTS, STICKS: 1 if touch else 2, **dict(options)}
        self.match = Match(GAMES[game], options, self.screen).begin(seed, by_bot=by_bot)
        self.rules = self.match._rules
        self._scene.step = lambda inputs: None
        self.show(self.match.draw)

    def play(self, ticks=1, inputs=None):
        """Plays on, with the same inputs on every tick. Once there is a result, the finale and the outro move."""
        for _ in range(ticks):
            if self.match.result is None or self.match.step_finale() is None:
                self.match.step(inputs or Inputs())
        return self

    def show(self, draw):
        def framed():
            self.screen.best, self.screen.touch = self._best, self._touch
            self.screen.backdrop()
            draw()

        self._scene.draw = framed
        return self

    def _area(self, width, height):
        return Rect(0, 0, width, height).move_to(center=self.screen.rect.center)

    def show_lesson(self, tick):
        return self.show(lambda: self.match.draw_lesson(self._area(200, 104), tick))

    def show_poster(self, tick):
        return self.show(lambda: self.match.draw_poster(self._area(self.screen.rect.width - 12, 190), tick))

    def show_outro(self):
        return self.show(lambda: self.match.draw_outro(self._area(self.screen.rect.width - 12, 190)))

    def show_preview(self, width=92, height=120):
        return self.show(lambda: self.match.draw_preview(self._area(width, height)))
