"""The pages of attract mode, round and round: the cabinet's own, then each game's poster, demo, boards and champion.

A round shows one mode of each game and a few of its boards, and the next round goes on to the others.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from pygame import Rect

from cabinet.errors import BadInput
from cabinet.games.contract import TICKS_PER_SECOND, Inputs
from cabinet.games.game import Game
from cabinet.replay.file import read_replay
from cabinet.replay.match import Match
from cabinet.scenes.board_table import BoardChoice, draw_board
from cabinet.scenes.context import SceneContext
from cabinet.scenes.honours import honour_pages
from cabinet.scenes.hotspot_page import hotspot_pages
from cabinet.scenes.page_frame import draw_branded_page
from cabinet.scenes.preparation import Demo, Preparation
from cabinet.scenes.qr_page import ADDRESS_TICKS, address_pages
from cabinet.scenes.scene import BOARDS_TUNE, MENUS_TUNE
from cabinet.scenes.sounds import Sound
from cabinet.scenes.title import attract_hints, draw_title
from cabinet.store.db.snapshot import Champion, Span
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import WHITE, YELLOW
from cabinet.ui.sprites import sprite

TITLE_TICKS = 8 * TICKS_PER_SECOND
DEMO_TICKS = 20 * TICKS_PER_SECOND
BOARD_TICKS = 5 * TICKS_PER_SECOND
FANFARE_TICKS = 3 * TICKS_PER_SECOND
CHAMPION_TICKS = 40 * TICKS_PER_SECOND
LINGER_TICKS = 45  # on a demo that has ended early, after its finale
MAX_FINALE_TICKS = 3 * TICKS_PER_SECOND
MAX_OTHER_BOARDS = 2  # a game and round
_PROMPT_TICKS = 150


class Page(NamedTuple):
    ticks: int
    draw: Callable[[int], None]  # given the ticks since it opened
    game: Game[Any] | None = None
    match: Match | None = None
    inputs: Iterator[Inputs] | None = None  # a replay's inputs; without them a bot plays
    tune: str | None = BOARDS_TUNE


def _title_pages(context: SceneContext) -> Iterator[Page]:
    context.sound(Sound.TITLE)
    yield Page(TITLE_TICKS, partial(draw_title, context), tune=MENUS_TUNE)


def _address_pages(context: SceneContext) -> Iterator[Page]:
    return (Page(ADDRESS_TICKS, draw) for draw in (*hotspot_pages(context), *address_pages(context)))


def _honour_pages(context: SceneContext) -> Iterator[Page]:
    return (Page(BOARD_TICKS, draw) for draw in honour_pages(context))


# What opens each round. Each gives its pages, or none when it has nothing to show.
OPENING_PAGES: tuple[Callable[[SceneContext], Iterator[Page]], ...] = (_title_pages, _address_pages, _honour_pages)


def attract_pages(context: SceneContext) -> Iterator[Page]:
    for number in count():
        demos = {game.id: _next_demo(context, game) for game in context.games()}  # prepared behind the title
        for pages in OPENING_PAGES:
            yield from pages(context)
        for game in context.games():
            demo = demos.get(game.id) or _next_demo(context, game)
            for page in _pages_of(context, game, demo, long_round=number % 2 == 0):
                if game in context.games():
                    yield page._replace(game=game)


def _next_demo(context: SceneContext, game: Game[Any]) -> Demo:
    """Return the demo of the mode whose turn it is, starting with the one that the intro offers first."""
    modes = context.modes(game)
    first = modes.index(game.mode(context.usual_options(game)))
    return Demo(context, game, modes[(first + context.attract_turns[game.id]) % len(modes)])


def _pages_of(context: SceneContext, game: Game[Any], demo: Demo, long_round: bool) -> Iterator[Page]:
    """Yield a game's pages. Only every other round has its poster and its champion."""
    usual = Match(game, context.usual_options(game), context.screen)
    turn = context.attract_turns[game.id]
    context.attract_turns[game.id] += 1
    if game.poster and long_round and demo.is_allowed:
        yield Page(game.poster.ticks, partial(_draw_poster, context, usual), tune=game.id)
    if match := demo.begin():
        draw = partial(_draw_match, context, match, _demo_title(context, match))
        yield Page(DEMO_TICKS, draw, match=match, tune=game.id)
    for board in _boards_to_show(context, game, Match(game, demo.options, context.screen).board(), turn):
        yield Page(BOARD_TICKS, partial(_draw_board, context, board))
    if game.shows_champion and long_round and demo.is_allowed:
        yield from _champion_pages(context, game, usual.board())


def _demo_title(context: SceneContext, match: Match) -> str:
    texts, game = context.screen.texts, match.game
    if match.mode == game.modes[0] or not game.mode_option:
        return texts("attract.demo", game=texts(f"{game.id}.title"))
    mode = game.mode_option.word(texts, match.mode.id)
    key = "attract.demo_for_two" if match.mode.at_once else "attract.demo_of_mode"
    return texts(key, game=texts(f"{game.id}.title"), mode=mode)


def _champion_pages(context: SceneContext, game: Game[Any], board: str) -> Iterator[Page]:
    champion = context.store.scores.champion(game.id, board)
    if champion is None:
        return
    with suppress(BadInput):  # damaged or outdated: it is just not offered
        replay = read_replay(champion.replay, {game.id: game})
        match = Match(replay.game, replay.options, context.screen)
        preparation = Preparation(context, match)
        yield Page(FANFARE_TICKS, partial(_draw_fanfare, context, game, champion))
        if preparation.is_done():
            title = context.screen.texts("attract.champion_plays", name=champion.name)
            draw = partial(_draw_match, context, match.begin(replay.seed), title)
            ticks = min(CHAMPION_TICKS, replay.ticks + MAX_FINALE_TICKS)
            yield Page(ticks, draw, match=match, inputs=replay.inputs(), tune=game.id)


def _boards_to_show(context: SceneContext, game: Game[Any], shown_mode: str, turn: int) -> list[BoardChoice]:
    """Return boards that have entries: that of the mode just shown over each span that differs, then others in turn."""
    scores = context.store.scores
    boards = [
        BoardChoice(game, name, Span.TODAY if scores.is_daily(game.id, name) else Span.ALL_TIME)
        for _, name in scores.boards(game.id)
    ]
    boards = [board for board in boards if scores.lines(game.id, board.name, board.span)]
    own = [board for board in boards if board.name == shown_mode]
    others = [board for board in boards if board.name != shown_mode]
    if own and own[0].span is Span.ALL_TIME:
        for longer, span in ((Span.ALL_TIME, Span.WEEK), (Span.WEEK, Span.TODAY)):
            if scores.lines(game.id, shown_mode, span) not in ((), scores.lines(game.id, shown_mode, longer)):
                own.append(BoardChoice(game, shown_mode, span))
    first = turn * MAX_OTHER_BOARDS
    return own + [others[(first + place) % len(others)] for place in range(min(MAX_OTHER_BOARDS, len(others)))]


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
    return draw_branded_page(context, context.screen.texts(f"{game.id}.title"), game.colour, attract_hints(context))
