"""Draws one player's board as it stands in play: the marked rows, the row being built, and the covered code."""

from typing import NamedTuple

import pygame
from pygame import Rect

from cabinet.games.contract import countdown_seconds, minutes_and_seconds
from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.board import Board
from cabinet.games.logic.guesser import Guesser
from cabinet.ui.palette import INK, LIGHT_RED, RED, SLATE, WHITE, YELLOW, Colour
from cabinet.ui.screen import Screen


class Window(NamedTuple):
    """The marked rows that a board has room for."""

    first: int
    length: int  # which is also the line of the row being built


def window(board: Board, guesser: Guesser) -> Window:
    rows = len(guesser.round.rows)
    length = min(rows, board.lines - (guesser.round.ending is None))
    return Window(max(0, rows - length - guesser.looking_back), length)


def draw_board(
    screen: Screen, board: Board, at: Rect, guesser: Guesser, colour: Colour = YELLOW, ending_age: int | None = None
) -> None:
    """Draw the board. With `ending_age`, a tick of the timetable in `reveal`, the cover comes off."""
    played, (first, length) = guesser.round, window(board, guesser)
    age = max(guesser.marked_age, ending_age or 0)
    board.draw(screen, at, played.rows, range(first, first + length), age, guesser.crossed)
    if played.ending is None:
        _draw_row_being_built(screen, board, at, guesser, colour)
    elif played.solved and age >= reveal.COVER_TICKS - reveal.MARK_TICKS:
        board.draw_outline(screen, at, length - 1, colour)
    if board.lid:
        board.draw_code(screen, at, () if ending_age is None else played.secret, ending_age or 0, cheer=played.solved)
    if board.numbered:
        for more, line, turn in ((first, 0, 0), (guesser.looking_back, length, 2)):
            if more:
                y = at.top + board.groove(line).top - 1
                screen.centre(pieces.ornament("more", turn=turn), (at.left + board.left // 2, y))


def _draw_row_being_built(screen: Screen, board: Board, at: Rect, guesser: Guesser, colour: Colour) -> None:
    (first, line), repeated = window(board, guesser), guesser.repeated_row
    if repeated and first < repeated <= first + line:
        board.draw_outline(screen, at, repeated - first - 1, LIGHT_RED)
    board.draw_number(screen, at, line, len(guesser.round.rows) + 1)
    board.draw_outline(screen, at, line, RED if repeated else colour)
    board.draw_pegs(screen, at, line, guesser.pegs, guesser.last_place, guesser.feedback.tick - guesser.placed_at)
    if guesser.editing is not None:
        x, y = board.peg_centre(at, line, guesser.editing)
        reach = board.peg // 2 + 6 + screen.tick // 20 % 2
        frame = Rect(0, 0, board.peg + 4, board.peg + 4).move_to(center=(x, y))
        pygame.draw.rect(screen.canvas, INK, frame.inflate(2, 2), 4, 5)
        pygame.draw.rect(screen.canvas, WHITE, frame, 2, 4)
        screen.centre(pieces.ornament("more"), (x, y - reach))
        screen.centre(pieces.ornament("more", turn=2), (x, y + reach))


def clock(ticks: int) -> str:
    return minutes_and_seconds(countdown_seconds(ticks))


def draw_plaque(screen: Screen, box: Rect, words: str, edge: Colour = SLATE) -> None:
    screen.panel(box, edge)
    screen.text(words, (box.centerx, box.centery - 3), WHITE, "centre", width=box.width - 4)


def draw_status(screen: Screen, box: Rect, guesser: Guesser, ticks_left: int | None) -> None:
    """Draw the plaque beside the cover: the clock when time is short, else the row and its limit."""
    played = guesser.round
    row = max(1, len(played.rows) + (played.ending is None))
    if ticks_left is not None:
        draw_plaque(screen, box, clock(ticks_left), RED)
    elif played.row_limit:
        draw_plaque(screen, box, f"{row}/{played.row_limit}", RED if row == played.row_limit else SLATE)
    else:
        draw_plaque(screen, box, screen.texts("logic.row", n=row) if row < 10 else str(row))
