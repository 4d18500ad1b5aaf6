"""A leaderboard as a table: ten places with one line a name, the first three honoured, the player's own marked."""

from collections.abc import Collection
from typing import Any, NamedTuple

from pygame import Rect

from cabinet.games.game import Game
from cabinet.scenes.context import SceneContext
from cabinet.scenes.score_words import score_unit, time_words
from cabinet.store.db.snapshot import BOARD_LENGTH, Entry, Span
from cabinet.ui import font
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import (
    DUSK,
    GREY,
    INK,
    LIGHT_ORANGE,
    LIGHT_YELLOW,
    SILVER,
    SLATE,
    WHITE,
    YELLOW,
    Colour,
    darker,
    lighter,
)
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sprite

_PODIUM = (YELLOW, WHITE, LIGHT_ORANGE)
_MAX_WIDTH, _MAX_PITCH = 264, 19
_HEAD_HEIGHT = 29
_TIME_WIDTH = 36


class BoardChoice(NamedTuple):
    """Which leaderboard to show."""

    game: Game[Any]
    name: str
    span: Span


class TableRow(NamedTuple):
    """The texts of one row."""

    place: str
    name: str
    points: str
    ticks: int | None


def turned(board: BoardChoice, by: int) -> BoardChoice:
    """Return the same board over the next span, or the one before. They go round."""
    spans = list(Span)
    return board._replace(span=spans[(spans.index(board.span) + by) % len(spans)])


def draw_board(
    context: SceneContext, area: Rect, board: BoardChoice, new: Collection[int] = (), own: TableRow | None = None
) -> None:
    """Draw a board in the middle of an area.

    `new` holds the ids of the entries to mark. `own` goes under the ten, for a score that has no line among them.
    """
    screen, rows = context.screen, BOARD_LENGTH + bool(own)
    pitch = min(_MAX_PITCH, (area.height - _HEAD_HEIGHT - 8) // rows)
    frame = Rect(0, 0, min(area.width, _MAX_WIDTH), _HEAD_HEIGHT + rows * pitch + 8).move_to(center=area.center)
    inside = screen.panel(frame, board.game.colour)
    _draw_head(context, inside, board)
    body = Rect(inside.left, inside.top + _HEAD_HEIGHT, inside.width, BOARD_LENGTH * pitch)
    entries = context.store.scores.lines(board.game.id, board.name, board.span)
    if entries:
        _draw_lines(screen, body, board.game, entries, new)
    else:
        _draw_empty(screen, body)
    if own:
        _draw_row(screen, Rect(body.left, body.bottom + 1, body.width, pitch - 1), board.game, own, INK, LIGHT_YELLOW)


def _draw_head(context: SceneContext, inside: Rect, board: BoardChoice) -> None:
    """Draw the span, the board's title and its unit. A long title moves the unit up a line."""
    screen, game, event = context.screen, board.game, context.store.events.running
    label: str = board.span
    if event and board.span is Span.ALL_TIME:
        label = "final" if event.frozen else "standings"
    span = screen.text(screen.texts(f"board.{label}"), (inside.left + 3, inside.top + 3), WHITE, bold=True)
    screen.put(sprite("owl", "crown"), (inside.right - 14, span.top))
    words, room = game.board_title(screen.texts, board.name), inside.width - 6
    while " " in words and font.measure(words) > room:
        words = words.rpartition(" ")[0].rstrip(",") + "…"
    title = screen.text(words, (span.left, span.top + 12), lighter(game.colour), width=room)
    unit = score_unit(screen.texts, game, board.name)
    for beside, right in ((title, inside.right - 4), (span, inside.right - 18)):
        if beside.right + 6 + font.measure(unit) <= right:
            screen.text(unit, (right, beside.top), GREY, "right")
            break
    screen.fill(darker(game.colour), Rect(inside.left, inside.top + _HEAD_HEIGHT - 3, inside.width, 1))


def _draw_empty(screen: Screen, body: Rect) -> None:
    scale = 2 if body.height >= 120 else 1
    feet = body.centery + 20 * scale - 10 if screen.mascot else body.centery
    if screen.mascot:
        draw_owl(screen, (body.centerx, feet), scale)
    else:
        screen.centre(sprite("owl", "crown", 3), (body.centerx, feet - 12))
    screen.text(screen.texts("board.empty"), (body.centerx, feet + 12), WHITE, "centre")


def _draw_lines(screen: Screen, body: Rect, game: Game[Any], entries: tuple[Entry, ...], new: Collection[int]) -> None:
    pitch = body.height // BOARD_LENGTH
    for place in range(BOARD_LENGTH):
        area = Rect(body.left, body.top + place * pitch, body.width, pitch)
        stripe = None if place % 2 else DUSK
        if place >= len(entries):
            _draw_row(screen, area, game, TableRow(str(place + 1), "", "", None), SLATE, stripe)
            continue
        entry = entries[place]
        row = TableRow(str(place + 1), entry.name, str(entry.points), entry.ticks)
        if entry.id in new:
            _draw_row(screen, area, game, row, INK, YELLOW)
            if screen.blink(40) and place < BOARD_LENGTH - 1:
                screen.text("▶", (area.left + 2, area.centery - 3), INK)
        else:
            _draw_row(screen, area, game, row, _PODIUM[place] if place < len(_PODIUM) else SILVER, stripe)


def _draw_row(
    screen: Screen, area: Rect, game: Game[Any], row: TableRow, colour: Colour, ground: Colour | None
) -> None:
    """Draw a place, a name, the time where it breaks ties, and the points."""
    y = area.centery - 3
    if ground:
        screen.fill(ground, area)
    place = screen.text(row.place, (area.left + max(22, font.measure(row.place, True)), y), colour, "right", bold=True)
    if not row.name:
        return
    left = place.right + 6
    right = screen.text(row.points, (area.right - 4, y), colour, "right", bold=True).left - 4
    time_right = min(right, area.right - 4 - _TIME_WIDTH)
    time = time_words(screen.texts, row.ticks) if game.faster_wins_ties and row.ticks is not None else ""
    if time and left + font.measure(row.name) + 4 + font.measure(time) <= time_right:
        right = screen.text(time, (time_right, y), INK if colour == INK else GREY, "right").left - 4
    screen.text(row.name, (left, y), colour, bold=font.measure(row.name, True) <= right - left, width=right - left)
