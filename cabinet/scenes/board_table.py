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
_MAX_WIDTH, _MAX_PITCH, _COMFORTABLE_PITCH = 264, 19, 11
_HEAD_LINE_HEIGHT = 12
_TIME_WIDTH = 36
_LOGO_WIDTH = 44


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
    screen, width, rows = context.screen, min(area.width, _MAX_WIDTH), BOARD_LENGTH + bool(own)
    logo = (screen.look.logo or screen.photos.logo) if context.store.events.running else None
    head = _head_lines(context, board, width - 14 - (_LOGO_WIDTH if logo else 16), area.height - 8, rows)
    head_height = (len(head) + 1) * _HEAD_LINE_HEIGHT + 5
    pitch = min(_MAX_PITCH, (area.height - head_height - 8) // rows)
    frame = Rect(0, 0, width, head_height + rows * pitch + 8).move_to(center=area.center)
    inside = screen.panel(frame, board.game.colour)
    for number, (words, colour) in enumerate(head):
        screen.text(words, (inside.left + 3, inside.top + 3 + number * _HEAD_LINE_HEIGHT), colour, bold=True)
    if logo:
        room = Rect(inside.right - _LOGO_WIDTH, inside.top, _LOGO_WIDTH, len(head) * _HEAD_LINE_HEIGHT)
        screen.picture(logo, logo.get_rect().fit(room).move_to(right=room.right))
    else:
        screen.put(sprite("owl", "crown"), (inside.right - 14, inside.top + 3))
    body = Rect(inside.left, inside.top + head_height, inside.width, BOARD_LENGTH * pitch)
    taken = font.measure(head[-1][0], True) + 9
    free = inside.width - taken - (_LOGO_WIDTH + 2 if logo else 18)
    _draw_captions(screen, body, board, Rect(inside.left + taken, body.top - 14 - _HEAD_LINE_HEIGHT, free, 0))
    entries = context.store.scores.lines(board.game.id, board.name, board.span)
    if entries:
        _draw_lines(screen, body, board.game, entries, new)
    else:
        _draw_empty(screen, body)
    if own:
        _draw_row(screen, Rect(body.left, body.bottom + 1, body.width, pitch - 1), board.game, own, INK, LIGHT_YELLOW)


def fitted_lines(words: str, width: int, max_lines: int) -> list[str]:
    """Wrap a bold text at its spaces. If it needs more lines than it may have, it is shortened at a word."""
    lines = list(font.wrap(words, width, True))
    if len(lines) > max_lines:
        last = lines[max_lines - 1]
        while " " in last and font.measure(f"{last}…", True) > width:
            last = last.rpartition(" ")[0]
        lines[max_lines - 1 :] = [font.shorten(f"{last}…", width, True)]
    return lines


def _head_lines(
    context: SceneContext, board: BoardChoice, width: int, height: int, rows: int
) -> list[tuple[str, Colour]]:
    """Return the lines above the board's title: an event's name, on two lines if there is room, and the span."""
    event, texts = context.store.events.running, context.screen.texts
    label = "final" if event and event.frozen and board.span is Span.ALL_TIME else board.span
    if event is None:
        return [(texts(f"board.{label}"), WHITE)]
    span = [] if label is Span.ALL_TIME else [(texts(f"board.{label}"), WHITE)]
    spare_lines = (height - rows * _COMFORTABLE_PITCH - 5) // _HEAD_LINE_HEIGHT - 1 - len(span)
    name = fitted_lines(event.title or event.name, width, 2 if spare_lines > 1 else 1)
    lines = [*((line, YELLOW) for line in name), *span]
    return lines if len(lines) > 1 or spare_lines < 2 else [*lines, (texts("board.standings"), WHITE)]


def _draw_captions(screen: Screen, body: Rect, board: BoardChoice, above: Rect) -> None:
    """Draw the board's title and its unit over the rows. A long title moves the unit to the free room `above`."""
    game, top, room = board.game, body.top - 14, body.width - 6
    title, unit = game.board_title(screen.texts, board.name), score_unit(screen.texts, game, board.name)
    if font.measure(title) + 6 + font.measure(unit) <= room:
        screen.text(unit, (body.right - 4, top), GREY, "right")
    elif font.measure(unit) <= above.width:
        screen.text(unit, above.topright, GREY, "right")
    while " " in title and font.measure(title) > room:
        title = title.rpartition(" ")[0].rstrip(",") + "…"
    screen.text(title, (body.left + 3, top), lighter(game.colour), width=room)
    screen.fill(darker(game.colour), Rect(body.left, body.top - 3, body.width, 1))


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
