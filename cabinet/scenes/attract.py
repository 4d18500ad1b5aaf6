"""What the cabinet does when nobody is there: a title, then each game's demo, poster, boards and champion."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from cabinet.errors import BadInput
from cabinet.games.contract import START, TICKS_PER_SECOND, Cues, Inputs
from cabinet.games.game import Game
from cabinet.match import Match
from cabinet.replay import read_replay
from cabinet.scenes.board_table import draw_board
from cabinet.scenes.chrome import draw_page
from cabinet.scenes.scene import Go, Scene
from cabinet.scenes.stage import Board, Stage
from cabinet.scenes.title import draw_title
from cabinet.sounds import Sound
from cabinet.store.memory import Champion, Span
from cabinet.ui.iris import draw_iris
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import WHITE, YELLOW
from cabinet.ui.sprites import sprite

TITLE_TICKS = 8 * TICKS_PER_SECOND
DEMO_TICKS = 20 * TICKS_PER_SECOND
BOARD_TICKS = 5 * TICKS_PER_SECOND
FANFARE_TICKS = 3 * TICKS_PER_SECOND
CHAMPION_TICKS = 40 * TICKS_PER_SECOND
_LINGER_TICKS = 45  # on a demo that has ended early
_PROMPT_TICKS = 150


class Page(NamedTuple):
    ticks: int
    draw: Callable[[], None]
    game: Game[Any] | None = None
    match: Match | None = None
    codes: Iterator[int] | None = None  # a replay's inputs; without them a bot plays


class Attract(Scene):
    _page: Page
    _page_tick: int

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        stage.choose(stage.visit.game)  # the last player has gone, and their game may hold a whole deck of photos
        self._pages = self._programme()
        self._coming: Page | None = None
        self._turn_page()

    def step(self, inputs: Inputs) -> Go | None:
        if self.idle_ticks == 0:
            return self._wake()
        self.lamps = START if self.screen.blink() else 0
        self._page_tick += 1
        if self._page_tick >= self._page.ticks:
            self._turn_page()
        elif self._page_tick == self._page.ticks - 1:
            self._coming = self._coming or next(self._pages)  # so that one tick does not both make and draw a demo
        elif self.match and self.match.result is None:
            self.loop = self.stage.perform(self._play(self.match))
        elif self.match:
            self.loop = None
            self.end_page_within(_LINGER_TICKS)
        return None

    def end_page_within(self, ticks: int) -> None:
        self._page = self._page._replace(ticks=min(self._page.ticks, self._page_tick + ticks))

    def draw(self) -> None:
        self._page.draw()
        if self._page_tick < self.age_ticks:
            draw_iris(self.screen, self._page_tick)

    def _wake(self) -> Go:
        """The cursor starts on the game that caught the eye."""
        games = self.stage.games()
        self.stage.choose(self._page.game if self._page.game and self._page.game in games else games[0])
        self.stage.muted = False
        self.stage.sound(Sound.PICK)
        return Go.SELECT if len(games) > 1 else Go.INTRO

    def _play(self, match: Match) -> Cues:
        return match.play(next(self._page.codes, 0)) if self._page.codes else match.step(Inputs())

    def _turn_page(self) -> None:
        self.stage.muted = not self.stage.store.settings["attract_sound"]
        self._page, self._coming, self._page_tick = self._coming or next(self._pages), None, 0
        self.match, self.loop = self._page.match, None

    def _programme(self) -> Iterator[Page]:
        while True:
            self.stage.sound(Sound.TITLE)
            yield Page(TITLE_TICKS, lambda: draw_title(self.stage, self._page_tick))
            for game in self.stage.games():
                for page in self._pages_of(game):
                    if game in self.stage.games():
                        yield page._replace(game=game)

    def _pages_of(self, game: Game[Any]) -> Iterator[Page]:
        stage = self.stage
        options = stage.usual_options(game)
        if game.poster and game.id not in stage.breakdowns.no_demos:
            yield Page(game.poster.ticks, partial(self._draw_poster, Match(game, options, self.screen)))
        if demo := stage.demo(game):
            title = self.screen.texts("attract.demo", game=self.screen.texts(f"{game.id}.title"))
            yield Page(DEMO_TICKS, partial(self._draw_match, demo, title), match=demo)
        for board in self._boards_worth_showing(game, game.board(options)):
            yield Page(BOARD_TICKS, partial(self._draw_board, board))
        champion = stage.store.scores.champion(game.id, game.board(options))
        if champion and game.shows_champion and game.id not in stage.breakdowns.no_demos:
            with suppress(BadInput):  # damaged or outdated: it is just not offered
                replay = read_replay(champion.replay)
                yield Page(FANFARE_TICKS, partial(self._draw_fanfare, game, champion))
                match = Match(replay.game, replay.options, self.screen).begin(replay.seed)
                title = self.screen.texts("attract.champion_plays", name=champion.name)
                ticks = min(CHAMPION_TICKS, replay.ticks + _LINGER_TICKS)
                yield Page(ticks, partial(self._draw_match, match, title), match=match, codes=replay.codes())

    def _boards_worth_showing(self, game: Game[Any], usual: str) -> Iterator[Board]:
        """All time, then each shorter span that says something new, then the boards that a player can opt into."""
        scores = self.stage.store.scores
        yield Board(game, usual, Span.ALL_TIME)
        for longer, span in ((Span.ALL_TIME, Span.WEEK), (Span.WEEK, Span.TODAY)):
            if scores.top(game.id, usual, span) not in ((), scores.top(game.id, usual, longer)):
                yield Board(game, usual, span)
        if any(option.player and option.operator for option in game.options):
            yield from (Board(game, name, Span.ALL_TIME) for _, name in scores.boards(game.id) if name != usual)

    def _draw_match(self, match: Match, title: str) -> None:
        self.screen.best = self.stage.best_points(match)
        self.screen.prompt = (
            self.screen.texts(self.stage.invitation()[1]) if self._page_tick // _PROMPT_TICKS % 2 else title
        )
        match.draw()

    def _draw_poster(self, match: Match) -> None:
        match.draw_poster(self._draw_page(match.game), self._page_tick)

    def _draw_board(self, board: Board) -> None:
        draw_board(self.stage, self._draw_page(board.game), board, self._page_tick)

    def _draw_fanfare(self, game: Game[Any], champion: Champion) -> None:
        screen = self.screen
        x, y = self._draw_page(game).center
        draw_owl(screen, (x, y + 10), 2)
        screen.centre(sprite("owl", "crown", 3), (x, y - 74 + screen.tick // 20 % 2))
        screen.heading(screen.texts("attract.champion"), (x, y + 22), WHITE, scale=1)
        screen.heading(champion.name, (x, y + 42), YELLOW, scale=3)
        screen.heading(str(champion.points), (x, y + 74), game.colour)

    def _draw_page(self, game: Game[Any]) -> Rect:
        hints = [(self.stage.invitation()[0], "hint.play")]
        return draw_page(self.stage, self.screen.texts(f"{game.id}.title"), game.colour, hints)
