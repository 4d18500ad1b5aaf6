"""One game being played, by a person, a bot or a replay. This is the boundary that a game's exceptions stop at.

Every call that plays or draws a game goes through here. One that raises comes out as a `GameFault` holding a crash
report. `board`, `board_title` and `players` depend on options alone and are called bare: the contract test tries them
with every combination.
"""

import traceback
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from pygame import Rect

from cabinet.games.contract import STICK, Bot, Cues, Inputs, Options, Rules, Score
from cabinet.games.game import Game, Outro, View
from cabinet.replay import GIVE_UP, Crash, Replay, Tape, decode, encode
from cabinet.ui.screen import Screen

P = ParamSpec("P")
T = TypeVar("T")


class GameFault(Exception):
    def __init__(self, report: Replay, crash: Crash) -> None:
        super().__init__(f"{report.game.id} failed in {crash.part} at tick {report.ticks}: {crash.error}")
        self.report = report._replace(crash=crash)


def _guarded(method: Callable[Concatenate["Match", P], T]) -> Callable[Concatenate["Match", P], T]:
    @wraps(method)
    def guarded(match: "Match", /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return method(match, *args, **kwargs)
        except GameFault:
            raise
        except Exception as error:
            raise match.fault(method.__name__, error) from error

    return guarded


class Match:
    """Until `begin` it can only teach the game and show its poster."""

    _rules: Rules
    _view: View

    def __init__(self, game: Game[Any], options: Options, screen: Screen) -> None:
        self.game = game
        self.options = options
        self.result: tuple[Score, ...] | None = None
        self.outro_ticks = 0  # how long the ending lasts, once there is one
        self._screen = screen
        self._seed = self._page_tick = 0
        self._area = Rect()
        self._tape = Tape()
        self._bot: Bot | None = None
        self._by_bot = False
        self._outro: Outro | None = None
        self._warming: Iterator[None] | None = None

    @_guarded
    def begin(self, seed: int, *, by_bot: bool = False) -> "Match":
        self._seed, self._by_bot = seed, by_bot
        self._rules = self.game.rules(seed, self.options)
        self._view = self.game.view(self._rules)
        self._bot = self.new_bot(seed + 1) if by_bot else None
        return self

    def new_bot(self, seed: int) -> Bot:
        """One that watches this match. Its moves count only if someone passes them in."""
        return self.game.bot(self._rules, seed)

    def step(self, inputs: Inputs) -> Cues:
        """A bot's match plays its own inputs instead. After the result, the outro is what moves."""
        return self.play(encode(inputs))

    def give_up(self) -> None:
        self.play(GIVE_UP)

    @_guarded
    def play(self, code: int) -> Cues:
        """One tick, from its code on a tape."""
        self._tape.add(code)
        inputs = decode(code)
        if self.result is not None:
            return self._ending().step(Inputs(inputs.held & STICK, inputs.pressed & STICK))
        cues = Cues()
        if code & GIVE_UP:
            self._rules.give_up()
        else:
            cues = self._rules.step(self._bot.move() if self._bot else inputs)
        self.result = self._rules.result
        return cues

    def _ending(self) -> Outro:
        # Not made until it is needed, so that the score is on its way to the store whatever the outro does.
        if self._outro is None:
            self._outro = self._view.outro()
        self.outro_ticks = self._outro.ticks
        return self._outro

    @_guarded
    def draw(self) -> None:
        self._view.draw(self._screen)

    @_guarded
    def draw_outro(self, area: Rect) -> None:
        self._area = area
        self._ending().draw(self._screen, area)

    @_guarded
    def draw_preview(self, area: Rect) -> None:
        self._area = area
        with self._screen.clipped(area):
            self._view.draw_preview(self._screen, area)

    @_guarded
    def draw_lesson(self, area: Rect, tick: int) -> None:
        self._area, self._page_tick = area, tick
        self.game.draw_lesson(self._screen, area, self.options, tick)

    @_guarded
    def draw_poster(self, area: Rect, tick: int) -> None:
        self._area, self._page_tick = area, tick
        if self.game.poster:
            self.game.poster.draw(self._screen, area, self.options, tick)

    @_guarded
    def warm_up(self) -> bool:
        """One step of filling the game's caches. False when there are no more."""
        self._warming = self._warming or self.game.warm_up(self._screen)
        return next(self._warming, True) is None

    @_guarded
    def status(self) -> dict[str, Any]:
        rules = self._rules
        return {"cursor": rules.cursor, "game": self.game.id, "score": rules.score, "state": rules.state()}

    def repeat(self, part: str, area: Rect, tick: int) -> None:
        """Do again what a crash report says was being done. `begin` and `play` come with the tape."""
        if part == "warm_up":
            while self.warm_up():
                pass
        elif part in ("draw_lesson", "draw_poster"):
            getattr(self, part)(area, tick)
        elif part in ("draw_preview", "draw_outro"):
            getattr(self, part)(area)
        elif part in ("draw", "status"):
            getattr(self, part)()

    def replay(self) -> Replay:
        return Replay(self.game, self._seed, self.options, self._tape.ticks, self._tape.runs())

    def fault(self, part: str, error: Exception) -> GameFault:
        summary = f"{type(error).__name__}: {error}".splitlines()[0][:200]
        trace = "".join(traceback.format_exception(error))[-8000:]
        size, language = self._screen.size, self._screen.texts.language
        return GameFault(
            self.replay(), Crash(summary, trace, part, self._by_bot, *size, language, list(self._area), self._page_tick)
        )
