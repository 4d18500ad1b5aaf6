"""The pages of attract mode, round and round: a title, then each game's poster, demo, boards and champion."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from cabinet.errors import BadInput
from cabinet.games.contract import TICKS_PER_SECOND, Inputs
from cabinet.games.game import Game
from cabinet.replay.file import read_replay
from cabinet.replay.match import Match
from cabinet.scenes.board_table import BoardChoice, draw_board
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import draw_page
from cabinet.scenes.sounds import Sound
from cabinet.scenes.title import draw_title
from cabinet.store.db.snapshot import Champion, Span
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import WHITE, YELLOW
from cabinet.ui.sprites import sprite

TITLE_TICKS = 8 * TICKS_PER_SECOND
DEMO_TICKS = 20 * TICKS_PER_SECOND
BOARD_TICKS = 5 * TICKS_PER_SECOND
FANFARE_TICKS = 3 * TICKS_PER_SECOND
CHAMPION_TICKS = 40 * TICKS_PER_SECOND
LINGER_TICKS = 45  # on a demo that has ended early
_PROMPT_TICKS = 150


class Page(NamedTuple):
    ticks: int
    draw: Callable[[int], None]  # given the ticks since it opened
    game: Game[Any] | None = None
    match: Match | None = None
    inputs: Iterator[Inputs] | None = None  # a replay's inputs; without them a bot plays


def attract_pages(context: SceneContext) -> Iterator[Page]:
    while True:
        context.sound(Sound.TITLE)
        yield Page(TITLE_TICKS, partial(draw_title, context))
        for game in context.games():
            for page in _pages_of(context, game):
                if game in context.games():
                    yield page._replace(game=game)


def _pages_of(context: SceneContext, game: Game[Any]) -> Iterator[Page]:
    options = context.usual_options(game)
    usual_board = Match(game, options, context.screen).board()
    if game.poster and game.id not in context.game_faults.no_demos:
        yield Page(game.poster.ticks, partial(_draw_poster, context, Match(game, options, context.screen)))
    if demo := context.demo(game):
        title = context.screen.texts("attract.demo", game=context.screen.texts(f"{game.id}.title"))
        yield Page(DEMO_TICKS, partial(_draw_match, context, demo, title), match=demo)
    for board in _boards_worth_showing(context, game, usual_board):
        yield Page(BOARD_TICKS, partial(_draw_board, context, board))
    champion = context.store.scores.champion(game.id, usual_board)
    if champion and game.shows_champion and game.id not in context.game_faults.no_demos:
        with suppress(BadInput):  # damaged or outdated: it is just not offered
            replay = read_replay(champion.replay, {game.id: game})
            yield Page(FANFARE_TICKS, partial(_draw_fanfare, context, game, champion))
            match = Match(replay.game, replay.options, context.screen).begin(replay.seed)
            title = context.screen.texts("attract.champion_plays", name=champion.name)
            ticks = min(CHAMPION_TICKS, replay.ticks + LINGER_TICKS)
            yield Page(ticks, partial(_draw_match, context, match, title), match=match, inputs=replay.inputs())


def _boards_worth_showing(context: SceneContext, game: Game[Any], usual: str) -> Iterator[BoardChoice]:
    """All time, then each shorter span that says something new, then the boards that a player can opt into."""
    scores = context.store.scores
    yield BoardChoice(game, usual, Span.ALL_TIME)
    for longer, span in ((Span.ALL_TIME, Span.WEEK), (Span.WEEK, Span.TODAY)):
        if scores.top(game.id, usual, span) not in ((), scores.top(game.id, usual, longer)):
            yield BoardChoice(game, usual, span)
    if any(option.player and option.operator for option in game.options):
        yield from (BoardChoice(game, name, Span.ALL_TIME) for _, name in scores.boards(game.id) if name != usual)


def _draw_match(context: SceneContext, match: Match, title: str, tick: int) -> None:
    context.screen.best = context.best_points(match)
    context.screen.prompt = context.screen.texts(context.invitation()[1]) if tick // _PROMPT_TICKS % 2 else title
    match.draw()


def _draw_poster(context: SceneContext, match: Match, tick: int) -> None:
    match.draw_poster(_draw_page(context, match.game), tick)


def _draw_board(context: SceneContext, board: BoardChoice, tick: int) -> None:
    draw_board(context, _draw_page(context, board.game), board)


def _draw_fanfare(context: SceneContext, game: Game[Any], champion: Champion, tick: int) -> None:
    screen = context.screen
    x, y = _draw_page(context, game).center
    draw_owl(screen, (x, y + 10), 2)
    screen.centre(sprite("owl", "crown", 3), (x, y - 74 + screen.tick // 20 % 2))
    screen.heading(screen.texts("attract.champion"), (x, y + 22), WHITE, scale=1)
    screen.heading(champion.name, (x, y + 42), YELLOW, scale=3)
    screen.heading(str(champion.points), (x, y + 74), game.colour)


def _draw_page(context: SceneContext, game: Game[Any]) -> Rect:
    hints = [(context.invitation()[0], "hint.play")]
    return draw_page(context, context.screen.texts(f"{game.id}.title"), game.colour, hints)
