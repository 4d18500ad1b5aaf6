"""How to play, by example: a guess drops in under an open code, and a line ties each mark to its peg.

The puzzle and the race each show a page of their own first.
"""

import pygame
from pygame import Rect

from cabinet.games.contract import Options
from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.board import Board
from cabinet.games.logic.codes import PLACES, mark
from cabinet.games.logic.mode_lessons import PAGE_TICKS, draw_puzzle_page, draw_race_page
from cabinet.games.logic.options import PUZZLE, RACE, mode_of
from cabinet.ui.palette import INK, LIGHT_BROWN, SILVER, WHITE, YELLOW
from cabinet.ui.screen import Screen

_CODE = (1, 6, 3, 4, 7)
_GUESSES = ((1, 2, 4, 5, 8), (1, 3, 6, 4, 2), _CODE)
_PEG_TICKS = 12
_MARKING_TICKS = (PLACES + 1) * _PEG_TICKS
_SLOWER = 4  # than marks land in play
_GUESS_TICKS = 330
_BOARD = Board(15, (20, 24), 7, 1, left=7, right=7)
_WIDTH, _HEIGHT = 200, 102
_MODE_PAGES = {PUZZLE: draw_puzzle_page, RACE: draw_race_page}


def draw_lesson(screen: Screen, area: Rect, options: Options, tick: int) -> None:
    draw_page = _MODE_PAGES.get(mode_of(options))
    page_ticks = PAGE_TICKS if draw_page else 0
    turn, tick = divmod(tick, page_ticks + _GUESS_TICKS)
    if draw_page and tick < page_ticks:
        draw_page(screen, Rect(0, 0, _WIDTH, _HEIGHT).move_to(center=area.center), tick)
    else:
        _draw_marking(screen, area, turn, tick - page_ticks, "marks" if draw_page else "aim")


def _draw_marking(screen: Screen, area: Rect, turn: int, tick: int, caption: str) -> None:
    guess = _GUESSES[turn % len(_GUESSES)]
    top, texts = area.centery - _HEIGHT // 2, screen.texts
    screen.text(texts(f"logic.lesson.{caption}"), (area.centerx, top + 3), WHITE, "centre", width=area.width)
    at = Rect((0, 0), _BOARD.size).move_to(midtop=(area.centerx, top + 15))
    _BOARD.draw(screen, at)
    plaque = screen.panel(_BOARD.beside_lid(at))
    screen.text(texts("logic.lesson.code"), (plaque.centerx, plaque.centery - 3), SILVER, "centre")
    age = (tick - _MARKING_TICKS) // _SLOWER + reveal.FIRST_MARK_TICKS - reveal.MARK_TICKS // 2
    links = [link for index, link in enumerate(_links(guess)) if age >= reveal.landing_tick(index)]
    for place, home in links:
        ends = _BOARD.peg_centre(at, 0, place), _BOARD.code_centre(at, home)
        pygame.draw.line(screen.canvas, WHITE if place == home else INK, *ends, 5)
        pygame.draw.line(screen.canvas, INK if place == home else WHITE, *ends, 3)
    _BOARD.draw_code(screen, at, _CODE, reveal.OPEN_TICKS + tick, cheer=guess == _CODE and len(links) == PLACES)
    placed = min(PLACES, tick // _PEG_TICKS)
    _BOARD.draw_outline(screen, at, 0)
    _BOARD.draw_pegs(screen, at, 0, guess[:placed], placed - 1, tick - placed * _PEG_TICKS)
    _BOARD.draw_marks(screen, at, 0, mark(_CODE, guess), age)
    latest = None if not links else "black" if links[-1][0] == links[-1][1] else "white"
    for line, name in enumerate(("black", "white")):
        y = at.bottom + 5 + 13 * line
        colour = YELLOW if name == latest else SILVER
        words = screen.text(
            texts(f"logic.lesson.{name}"), (area.centerx + 8, y), colour, "centre", width=area.width - 16
        )
        screen.fill(LIGHT_BROWN, Rect(words.left - 15, y - 2, 11, 11))
        screen.centre(pieces.ornament(f"{name}_7"), (words.left - 10, y + 3))


def _links(guess: tuple[int, ...]) -> list[tuple[int, int]]:
    """Return each scoring peg's place in the guess and in the code, blacks first. The examples have no repeats."""
    links = [(place, _CODE.index(peg)) for place, peg in enumerate(guess) if peg in _CODE]
    return sorted(links, key=lambda link: link[0] != link[1])
