"""The first page of the puzzle's lesson and of the race's: a small game that plays itself."""

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND, minutes_and_seconds
from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.board import Board
from cabinet.games.logic.codes import PLACES, Code, Row, mark
from cabinet.games.logic.guesser_view import draw_plaque
from cabinet.games.logic.puzzle import PENALTY_SECONDS
from cabinet.ui.palette import CYAN, GREEN, LIGHT_RED, SILVER, WHITE, YELLOW, Colour
from cabinet.ui.players import PLAYER_COLOURS, player_badge
from cabinet.ui.screen import Screen

PAGE_TICKS = 420

PUZZLE_ANSWER = (3, 6, 1, 8, 3)
PUZZLE_CLUES = ((2, 2, 4, 4, 5), (1, 1, 3, 7, 7), (6, 3, 1, 3, 8), (3, 8, 1, 6, 3))
_RACE_GUESSES = {  # each player's last one is the code
    1: ((1, 1, 2, 3, 4), (5, 1, 6, 2, 8), (5, 6, 1, 4, 8)),
    2: ((2, 3, 3, 5, 6), (7, 2, 4, 3, 1), (3, 7, 2, 1, 5)),
}
_RACE_PEG_TICKS = {1: 11, 2: 16}
_PUZZLE_BOARD = Board(11, (14, 13), 5, len(PUZZLE_CLUES) + 1, left=5, right=4, lid=False)
_RACE_BOARD = Board(11, (12, 13), 5, 3, left=4, right=3)


def draw_puzzle_page(screen: Screen, page: Rect, tick: int) -> None:
    board, texts = _PUZZLE_BOARD, screen.texts
    screen.text(texts("logic.lesson.puzzle"), (page.centerx, page.top + 3), WHITE, "centre", width=page.width)
    at = Rect((page.left + 8, page.top + 20), board.size)
    typing_from, peg_ticks = 2 * TICKS_PER_SECOND, 24
    clues = [Row(guess, mark(PUZZLE_ANSWER, guess)) for guess in PUZZLE_CLUES]
    age = _draw_game(screen, board, at, clues, (PUZZLE_ANSWER,), max(0, tick - typing_from), peg_ticks, YELLOW)
    side = Rect(at.right + 6, at.top, page.right - at.right - 10, at.height)
    seconds = (tick - (age or 0)) // TICKS_PER_SECOND
    watch = Rect(0, 0, 56, 21).move_to(midtop=side.midtop)
    draw_plaque(screen, watch, minutes_and_seconds(seconds), CYAN if age is None else GREEN)
    words = texts("logic.lesson.penalty", n=PENALTY_SECONDS)
    screen.paragraph(words, Rect(side.left, watch.bottom + 4, side.width, side.height - 25), LIGHT_RED, middle=True)


def draw_race_page(screen: Screen, page: Rect, tick: int) -> None:
    board, texts = _RACE_BOARD, screen.texts
    screen.text(texts("logic.lesson.race"), (page.centerx, page.top + 3), WHITE, "centre", width=page.width)
    finish = len(_RACE_GUESSES[1]) * _row_ticks(_RACE_PEG_TICKS[1]) - reveal.COVER_TICKS // 2
    for player, guesses in _RACE_GUESSES.items():
        at = Rect((page.centerx + 1 if player == 2 else page.centerx - 1 - board.size[0], page.top + 16), board.size)
        played = tick if player == 1 else min(tick, finish)
        age = _draw_game(screen, board, at, [], guesses, played, _RACE_PEG_TICKS[player], PLAYER_COLOURS[player])
        board.draw_code(screen, at, guesses[-1], age or 0, cheer=True)
        screen.centre(player_badge(player, 2 if age else 1), board.beside_lid(at).center)
        if age and age > reveal.OPEN_TICKS:
            screen.centre(pieces.ornament("crown"), (board.beside_lid(at).centerx, at.top + 1))
    screen.text(texts("logic.lesson.shuffled"), (page.centerx, page.bottom - 11), SILVER, "centre", width=page.width)


def _row_ticks(peg_ticks: int) -> int:
    return (PLACES + 1) * peg_ticks + reveal.COVER_TICKS // 2


def _draw_game(
    screen: Screen,
    board: Board,
    at: Rect,
    given: list[Row],
    guesses: tuple[Code, ...],
    tick: int,
    peg_ticks: int,
    colour: Colour,
) -> int | None:
    """Draw the guesses going in peg by peg. Returns the ticks since the last one, the code, was handed in."""
    row_ticks, entry_ticks = _row_ticks(peg_ticks), (PLACES + 1) * peg_ticks
    done = min(len(guesses), (tick + row_ticks - entry_ticks) // row_ticks)
    rows = given + [Row(guess, mark(guesses[-1], guess)) for guess in guesses[:done]]
    age = tick - (done - 1) * row_ticks - entry_ticks if done else reveal.OPEN_TICKS
    board.draw(screen, at, rows, range(len(rows)), age)
    board.draw_outline(screen, at, min(len(rows), board.lines - 1), colour)
    if done == len(guesses):
        return age
    placed, peg_age = divmod(max(0, tick - done * row_ticks), peg_ticks)
    board.draw_pegs(screen, at, len(rows), guesses[done][:placed], placed - 1, peg_age)
    return None
