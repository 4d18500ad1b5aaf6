"""A leaderboard as a table: ten places, the first three honoured, the new entry marked."""

from collections.abc import Collection
from typing import Any, NamedTuple

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND, minutes_and_seconds
from cabinet.games.game import Game
from cabinet.scenes.context import SceneContext
from cabinet.store.db.snapshot import BOARD_LENGTH, Entry, Span
from cabinet.ui import font
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import DUSK, GREY, INK, LIGHT_ORANGE, SILVER, SLATE, WHITE, YELLOW, Colour, darker, lighter
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sprite

_PODIUM = (YELLOW, WHITE, LIGHT_ORANGE)
_HEAD_HEIGHT = 30
_TIME_WIDTH = 38


class BoardChoice(NamedTuple):
    """Which leaderboard to show."""

    game: Game[Any]
    name: str
    span: Span


def turned(board: BoardChoice, by: int) -> BoardChoice:
    """The same board over the next span, or the one before. They go round."""
    spans = list(Span)
    return board._replace(span=spans[(spans.index(board.span) + by) % len(spans)])


def draw_board(context: SceneContext, area: Rect, board: BoardChoice, new: Collection[int] = ()) -> None:
    """`new` holds the ids of the entries to mark."""
    screen = context.screen
    pitch = min(19, (area.height - _HEAD_HEIGHT - 8) // BOARD_LENGTH)
    frame = Rect(0, 0, min(area.width, 264), _HEAD_HEIGHT + BOARD_LENGTH * pitch + 8)
    frame.center = area.center
    inside = screen.panel(frame, board.game.colour)
    points_right = inside.right - 4 - _TIME_WIDTH * board.game.faster_wins_ties
    _draw_head(context, inside, board, points_right)
    entries = context.store.scores.top(board.game.id, board.name, board.span)
    if not entries:
        draw_owl(screen, (inside.centerx, inside.centery + 44), 2)
        screen.text(screen.texts("board.empty"), (inside.centerx, inside.centery + 62), WHITE, "centre")
        return
    point = screen.texts("money.point")
    for place in range(BOARD_LENGTH):
        row = Rect(inside.left, inside.top + _HEAD_HEIGHT + place * pitch, inside.width, pitch)
        entry = entries[place] if place < len(entries) else None
        marked = entry is not None and entry.id in new
        colour = INK if marked else SLATE if entry is None else _PODIUM[place] if place < len(_PODIUM) else SILVER
        if marked or place % 2 == 0:
            screen.fill(YELLOW if marked else DUSK, row)
        if marked and screen.blink(40):
            screen.text("▶", (row.left + 2, row.centery - 3), colour)
        screen.text(str(place + 1), (row.left + 22, row.centery - 3), colour, "right", bold=True)
        if entry:
            _draw_entry(screen, row, entry, colour, points_right)
        if entry and board.game.faster_wins_ties:
            screen.text(_time(entry.ticks, point), (row.right - 4, row.centery - 3), INK if marked else GREY, "right")


def _draw_head(context: SceneContext, inside: Rect, board: BoardChoice, points_right: int) -> None:
    screen, game, event = context.screen, board.game, context.store.events.running
    label = "final" if event and event.frozen and board.span is Span.ALL_TIME else board.span
    span = screen.text(screen.texts(f"board.{label}"), (inside.left + 3, inside.top + 4), WHITE, bold=True)
    screen.put(sprite("owl", "crown"), (inside.right - 14, span.top))
    words = game.board_title(screen.texts, board.name)
    title = screen.text(words, (span.left, span.top + 13), lighter(game.colour), width=inside.width - 6)
    unit = screen.texts(f"{game.id}.unit" if f"{game.id}.unit" in screen.texts else "board.points")
    if title.right + 8 + font.measure(unit) <= points_right:
        screen.text(unit, (points_right, title.top), GREY, "right")
    screen.fill(darker(game.colour), Rect(inside.left, inside.top + _HEAD_HEIGHT - 3, inside.width, 1))


def _draw_entry(screen: Screen, row: Rect, entry: Entry, colour: Colour, points_right: int) -> None:
    points = screen.text(str(entry.points), (points_right, row.centery - 3), colour, "right", bold=True)
    screen.text(entry.name, (row.left + 30, points.top), colour, bold=True, width=points.left - row.left - 33)


def _time(ticks: int, point: str) -> str:
    tenths = ticks * 10 // TICKS_PER_SECOND
    return f"{tenths // 10}{point}{tenths % 10}s" if tenths < 600 else minutes_and_seconds(tenths // 10)
