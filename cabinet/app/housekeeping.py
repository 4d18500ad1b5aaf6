"""Work that nobody asked for, done where no frame feels it: loading ahead of need, and handing back memory."""

from functools import partial

from cabinet.app.memory import give_back_memory
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.later import import_the_rest
from cabinet.replay.match import Match
from cabinet.scenes.context import SceneContext
from cabinet.ui import font
from cabinet.ui.iris import OPENING_TICKS

GIVE_BACK_TICKS = 10 * 60 * TICKS_PER_SECOND


class Housekeeping:
    def __init__(self, context: SceneContext) -> None:
        self._stage = context
        self._cold: list[Match] = []
        self._tidy_tick: int | None = None

    def menu_closed(self) -> None:
        """Its pages refer to each other, and may hold a preview's photos."""
        self._tidy_tick = self._stage.screen.tick + OPENING_TICKS

    def step(self, mid_game: bool) -> None:
        store, tick = self._stage.store, self._stage.screen.tick
        if tick == OPENING_TICKS:  # the title is fully open
            store.run(self._load_the_rest, self._begin_warming_up)
        if tick == self._tidy_tick or tick % GIVE_BACK_TICKS == GIVE_BACK_TICKS - 1:
            store.run(partial(give_back_memory, collect=not mid_game))

    def warm_up(self) -> None:
        """One small step of preparing a game's pictures, for a tick that has little else to do."""
        if self._cold:
            self._cold.pop(0).warm_up()

    def _load_the_rest(self) -> None:
        import_the_rest()
        font.prepare(self._stage.screen.texts)

    def _begin_warming_up(self, _: None) -> None:
        context = self._stage
        self._cold = [Match(game, context.usual_options(game), context.screen) for game in context.games()]
