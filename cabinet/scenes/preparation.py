"""A game's slow work before a match, such as making a puzzle, done as a job so that no frame waits for it."""

from typing import Any

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.games.game import Game, Mode
from cabinet.jobs import log_failure
from cabinet.replay.match import GameFault, Match
from cabinet.scenes.context import SceneContext

MAX_PREPARING_TICKS = 30 * TICKS_PER_SECOND


class Preparation:
    """Runs `Match.prepare` as a job."""

    def __init__(self, context: SceneContext, match: Match) -> None:
        self._match, self._screen = match, context.screen
        self._last_tick = context.screen.tick + MAX_PREPARING_TICKS
        self._ended = match.game.prepare is None
        self._fault: GameFault | None = None
        if not self._ended:
            context.jobs.submit(self._prepare, self._end, log_failure)

    def is_done(self) -> bool:
        """Return whether the match can begin. Raises GameFault if the work failed, or takes far too long."""
        if self._fault:
            raise self._fault
        if not self._ended and self._screen.tick > self._last_tick:
            raise self._match.fault("prepare", TimeoutError("it did not end in time"))
        return self._ended

    def _prepare(self) -> GameFault | None:
        try:
            self._match.prepare()
        except GameFault as fault:
            return fault
        return None

    def _end(self, fault: GameFault | None) -> None:
        self._ended, self._fault = True, fault


class Demo:
    """A mode as the game's bot plays it. Make it ahead of time, since it is prepared in the background."""

    def __init__(self, context: SceneContext, game: Game[Any], mode: Mode | None = None) -> None:
        self._context, self._game = context, game
        self.options = context.usual_options(game, mode)
        self._preparation = Preparation(context, Match(game, self.options, context.screen)) if self.is_allowed else None

    @property
    def is_allowed(self) -> bool:
        """Whether the game still gets demos, which it does not after one has gone wrong."""
        return self._game.id not in self._context.game_faults.no_demos

    def begin(self) -> Match | None:
        """Begin a new match for the bot. Returns None while it is being prepared, or if it is not allowed."""
        if not (self.is_allowed and self._preparation and self._preparation.is_done()):
            return None
        context = self._context
        return Match(self._game, self.options, context.screen).begin(context.seeds.for_demos(), by_bot=True)
