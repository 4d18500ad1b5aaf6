"""A leaderboard as a table: ten places, the first three honoured, the new entry marked."""

from collections.abc import Collection

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.scenes.stage import Board, Stage
from cabinet.store.memory import Span
from cabinet.ui.palette import DUSK, GREY, INK, LIGHT_ORANGE, NIGHT, SILVER, SLATE, WHITE, YELLOW, darker, lighter
from cabinet.ui.sprites import sprite

PLACES = 10
_PODIUM = (YELLOW, WHITE, LIGHT_ORANGE)
_HEAD_HEIGHT = 30
_TICKS_A_ROW = 3  # rows arrive one after another


def draw_board(stage: Stage, area: Rect, board: Board, tick: int, new: Collection[int] = ()) -> None:
    """`new` holds the ids of the entries to mark."""
    screen, game = stage.screen, board.game
    pitch = min(19, (area.height - _HEAD_HEIGHT - 8) // PLACES)
    frame = Rect(0, 0, min(area.width, 264), _HEAD_HEIGHT + PLACES * pitch + 8)
    frame.center = area.center
    inside = screen.panel(frame, game.colour)
    event = stage.store.events.running
    label = "final" if event and event.frozen and board.span is Span.ALL_TIME else board.span
    span = screen.text(screen.texts(f"board.{label}"), (inside.left + 3, inside.top + 4), WHITE, bold=True)
    title, room = game.board_title(screen.texts, board.name), inside.width - 6
    screen.text(title, (span.left, span.top + 13), lighter(game.colour), width=room)
    screen.put(sprite("owl", "crown"), (inside.right - 14, span.top))
    screen.fill(darker(game.colour), Rect(inside.left, inside.top + _HEAD_HEIGHT - 3, inside.width, 1))
    entries = stage.store.scores.top(game.id, board.name, board.span)
    for place in range(min(PLACES, tick // _TICKS_A_ROW + 4)):
        row = Rect(inside.left, inside.top + _HEAD_HEIGHT + place * pitch, inside.width, pitch)
        entry = entries[place] if place < len(entries) else None
        marked = entry is not None and entry.id in new
        colour = INK if marked else SLATE if entry is None else _PODIUM[place] if place < len(_PODIUM) else SILVER
        screen.fill(YELLOW if marked else NIGHT if place % 2 else DUSK, row)
        y = row.centery - 3
        if marked and screen.blink(40):
            screen.text("▶", (row.left + 2, y), colour)
        screen.text(str(place + 1), (row.left + 22, y), colour, "right", bold=True)
        if entry is None:
            words = screen.texts("board.empty") if place == 0 else "· · ·"
            screen.text(words, (row.left + 30, y), GREY if place == 0 else SLATE, width=row.width - 32)
            continue
        right = row.right - 4
        if game.faster_wins_ties:
            screen.text(_time(entry.ticks), (right, y), INK if marked else GREY, "right")
            right -= 40
        points = screen.text(str(entry.points), (right, y), colour, "right", bold=True)
        screen.text(entry.name, (row.left + 30, y), colour, bold=True, width=points.left - row.left - 34)


def _time(ticks: int) -> str:
    tenths = ticks * 10 // TICKS_PER_SECOND
    return f"{tenths / 10:.1f}s" if tenths < 600 else f"{tenths // 600}:{tenths // 10 % 60:02}"
