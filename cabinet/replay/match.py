"""One game being played, by a person, a bot or a replay. This is the guard that a game's exceptions stop at.

Every call into a game goes through here. One that raises, or that answers with something the cabinet cannot use,
comes out as a `GameFault` holding a crash report.
"""

import json
import traceback
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from pygame import Rect

from cabinet.games.contract import STICK, SWIPES, TICKS_PER_SECOND, TOUCH, A, Bot, Cues, Inputs, Options, Rules, Score
from cabinet.games.game import Finale, Game, Outro, Verdict, View
from cabinet.replay.file import Crash, Replay
from cabinet.replay.recording import GIVE_UP, InputRecorder
from cabinet.ui.screen import Screen
from cabinet.ui.targets import Targets

P = ParamSpec("P")
T = TypeVar("T")

MAX_SCORE = 10**12
FINALE_CUT_OFF_TICKS = 10 * TICKS_PER_SECOND  # nobody can skip a finale, so it must end
_SWIPE_HOLD_TICKS = 8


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
        except (Exception, SystemExit) as error:
            raise match.fault(method.__name__, error) from error

    return guarded


class Match:
    """A game with its options. Until `begin` it can only name its board, teach the game and show its poster."""

    _rules: Rules
    _view: View

    def __init__(self, game: Game[Any], options: Options, screen: Screen) -> None:
        self.game = game
        self.options = options
        self.mode = game.mode(options)
        self.result: tuple[Score, ...] | None = None
        self.outro_ticks = 0  # how long the outro lasts, once there is one
        self._screen = screen
        self._seed = self._page_tick = self._finale_tick = 0
        self._area = Rect()
        self._recorder = InputRecorder()
        self._bot: Bot | None = None
        self._by_bot = False
        self._fingerprint = ""
        self._touched: bool | None = None  # None until the game has begun
        self._swipe = self._swipe_ticks = 0
        self._finale: Finale | None = None
        self._outro: Outro | None = None

    @_guarded
    def board(self) -> str:
        """Return the name of the board played for. Once the game has begun, it goes by whether a touch was used."""
        board = self.game.board(self.options if self._touched is None else {**self.options, TOUCH: self._touched})
        if not isinstance(board, str):
            raise TypeError(f"a board's name must be text, not {board!r}")
        return board

    @_guarded
    def players(self) -> int:
        """Return how many players pay."""
        players = self.game.players(self.options)
        if not (isinstance(players, int) and players >= 1):
            raise TypeError(f"players must be a whole number from 1, not {players!r}")
        return players

    @_guarded
    def prepare(self) -> None:
        """Do the game's slow work for these options. Call it off the frame thread, before `begin`."""
        if self.game.prepare:
            self.game.prepare(self.options)

    @_guarded
    def begin(self, seed: int, *, by_bot: bool = False) -> "Match":
        self._seed, self._by_bot, self._touched = seed, by_bot, False
        self._fingerprint = str(self.game.fingerprint(self.options))
        self._rules = self.game.rules(seed, self.options)
        self._view = self.game.view(self._rules)
        self._bot = self.new_bot(seed + 1) if by_bot else None
        return self

    def new_bot(self, seed: int) -> Bot:
        """Make a bot that watches this match. Its moves count only if someone passes them in."""
        return self.game.bot(self._rules, seed)

    def step(self, inputs: Inputs) -> Cues:
        """Play one tick of the players' inputs, in the form that this game takes them."""
        inputs = inputs if self.mode.at_once else inputs.merged()
        return self.play(inputs if self.game.targets else self._touch_as_controls(inputs))

    def give_up(self) -> None:
        self.play(GIVE_UP)

    @_guarded
    def play(self, inputs: Inputs) -> Cues:
        """Play one tick as it is recorded. A bot's match plays the bot's moves. After the result, the outro moves."""
        self._recorder.add(inputs)
        if self.result is not None:
            either, swipe = inputs.merged(), inputs.target if inputs.target in SWIPES else None
            return _checked_cues(self._the_outro().step(Inputs(either.held & STICK, either.pressed & STICK, swipe)))
        cues = Cues()
        if inputs == GIVE_UP:
            self._rules.give_up()
        else:
            self._touched = self._touched or inputs.target is not None
            cues = _checked_cues(self._rules.step(self._bot.move() if self._bot else inputs))
        if (result := self._rules.result) is not None:
            self.result = _checked_scores(result)
        return cues

    def _touch_as_controls(self, inputs: Inputs) -> Inputs:
        """Turn a tap into a press of A and a swipe into a short push of the stick, for a game that has no targets."""
        pressed = inputs.pressed | (A if inputs.target == "a" else 0)
        if inputs.target in SWIPES:
            self._swipe, self._swipe_ticks = SWIPES[inputs.target], _SWIPE_HOLD_TICKS
            pressed |= self._swipe
        self._swipe_ticks -= 1
        return Inputs(inputs.held | (self._swipe if self._swipe_ticks >= 0 else 0), pressed, inputs.target)

    @_guarded
    def targets(self) -> Targets:
        if self.game.targets is None:
            return {"a": self._screen.rect}
        return {str(name): Rect(area) for name, area in self.game.targets(self._rules, self._screen).items()}

    @_guarded
    def turn(self) -> int:
        """Return the player, 1 or 2, who should see the picture the right way up."""
        return 2 if self.game.turn(self._rules) == 2 else 1

    @_guarded
    def urgent(self) -> bool:
        """Return whether time is running out."""
        return bool(self.game.urgent(self._rules))

    @_guarded
    def verdict(self) -> Verdict | None:
        """Return how a finished game for two came out, or None if one played alone."""
        if self.game.verdict:
            return _checked_verdict(self.game.verdict(self._rules))
        if not self.result or len(self.result) != 2:
            return None
        first, second = (self.game.rank_key(score.points, 0) for score in self.result)
        return Verdict(None if first == second else 1 if first < second else 2)

    @_guarded
    def step_finale(self) -> Cues | None:
        """Play one tick of the ending on the play field. Returns None when it is over, or if the game has none."""
        finale = self._the_finale()
        if finale is None or self._finale_tick >= min(finale.ticks, FINALE_CUT_OFF_TICKS):
            return None
        self._finale_tick += 1
        return _checked_cues(finale.step())

    @_guarded
    def draw(self) -> None:
        """Draw the play field, with the finale once there is a result."""
        self._page_tick = self._finale_tick
        finale = self._the_finale() if self.result is not None else None
        (finale or self._view).draw(self._screen)

    # The two endings are made when first needed, so that the score is on its way to the store whatever they do.
    def _the_finale(self) -> Finale | None:
        if self._finale is None and self.game.finale:
            self._finale = self.game.finale(self._rules)
        return self._finale

    def _the_outro(self) -> Outro:
        if self._outro is None:
            self._outro = self._view.outro()
        self.outro_ticks = int(self._outro.ticks)
        return self._outro

    @_guarded
    def draw_outro(self, area: Rect) -> None:
        self._area = area
        self._the_outro().draw(self._screen, area)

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
    def warm_up(self) -> None:
        """Fill the game's caches."""
        for _ in self.game.warm_up(self._screen):
            pass

    @_guarded
    def status(self) -> dict[str, Any]:
        rules = self._rules
        status = {"cursor": rules.cursor, "game": self.game.id, "score": rules.score, "state": rules.state()}
        json.dumps(status)  # raises here, inside the guard, if it is not JSON data
        return status

    def repeat(self, part: str, area: Rect, tick: int) -> None:
        """Do again what a crash report says was being done. `begin` and `play` come with the recording."""
        if part in ("draw_lesson", "draw_poster"):
            getattr(self, part)(area, tick)
        elif part in ("draw_preview", "draw_outro"):
            getattr(self, part)(area)
        elif part == "step_finale":
            while self.step_finale():
                pass
        elif part == "draw":
            while self._finale_tick < tick and self.result is not None and self.step_finale():
                pass
            self.draw()
        elif part in ("warm_up", "prepare", "status", "board", "players", "targets", "turn", "urgent", "verdict"):
            getattr(self, part)()

    def replay(self) -> Replay:
        ticks, runs = self._recorder.ticks, self._recorder.runs()
        return Replay(self.game, self._seed, self.options, ticks, runs, fingerprint=self._fingerprint)

    def fault(self, part: str, error: BaseException) -> GameFault:
        summary = f"{type(error).__name__}: {error}".splitlines()[0][:200]
        trace = "".join(traceback.format_exception(error))[-8000:]
        size, language = self._screen.size, self._screen.texts.language
        return GameFault(
            self.replay(), Crash(summary, trace, part, self._by_bot, *size, language, list(self._area), self._page_tick)
        )


def _checked_cues(cues: Cues) -> Cues:
    named = isinstance(cues.loop, str | None) and all(isinstance(name, str) for name in cues.sounds)
    if not (named and isinstance(cues.lamps, int)):
        raise TypeError(f"cues must hold names of sounds and a mask of lamps, not {cues!r}")
    return cues


def _checked_verdict(verdict: Verdict | None) -> Verdict | None:
    if verdict is not None and not (isinstance(verdict, Verdict) and verdict.winner in (1, 2, None)):
        raise TypeError(f"a verdict must be None or a Verdict whose winner is 1, 2 or None, not {verdict!r}")
    return verdict


def _checked_scores(result: tuple[Score, ...]) -> tuple[Score, ...]:
    for score in result:
        if not all(isinstance(number, int) and abs(number) < MAX_SCORE for number in (score.points, score.ticks)):
            raise TypeError(f"a score's points and ticks must be whole numbers below {MAX_SCORE:,}, not {score!r}")
    return tuple(Score(int(score.points), int(score.ticks), bool(score.ranks)) for score in result)
