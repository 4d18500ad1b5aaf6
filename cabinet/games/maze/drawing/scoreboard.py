"""Everything round the maze: which panels a mode shows, and where.

The sky and the panels' frames change only with the level or the turn, so they are painted once and copied each frame.
"""

from collections.abc import Callable
from copy import copy
from functools import partial

from pygame import Rect, Surface

from cabinet.games.maze.drawing import panels
from cabinet.games.maze.drawing.layout import GAP_PX, Layout
from cabinet.games.maze.drawing.panels import Live
from cabinet.games.maze.drawing.walls import THEMES
from cabinet.games.maze.modes.sprint import SprintLevel
from cabinet.games.maze.rules import MazeRules
from cabinet.ui.hints import Icon
from cabinet.ui.palette import GREY, INK
from cabinet.ui.screen import HINT_BAR_HEIGHT, Screen

_HINTS = ((Icon.STICK, "maze.hint.move"),)
_HINTS_PX = 36  # room for a demo's prompt of three lines
_MIN_PICTURE_PX = 44

Panel = tuple[int, Callable[[Screen, Rect], Live]]  # its height in a column, and what paints it


class Scoreboard:
    def __init__(self, rules: MazeRules) -> None:
        self._rules = rules
        self._painted_for: object = None
        self._still = Surface((0, 0))
        self._margins: list[tuple[Surface, Rect, Rect]] = []
        self._live: list[Live] = []

    def draw(self, screen: Screen, layout: Layout) -> None:
        """Draw all of the canvas but the maze's area."""
        rules = self._rules
        shows_pad = screen.touch and screen.prompt is None and not rules.mode.at_once
        situation = (layout, shows_pad, screen.texts, screen.look, rules.level, rules.player, rules.finished)
        if situation != self._painted_for:
            self._painted_for = situation
            self._paint(screen, layout, shows_pad)
        screen.canvas.blits(self._margins, False)
        for draw in self._live:
            draw(screen)

    def _paint(self, screen: Screen, layout: Layout, shows_pad: bool) -> None:
        if self._still.size != screen.size:
            self._still = Surface(screen.size, 0, 32)
        still, maze, (width, height) = copy(screen), layout.maze, screen.size
        still.canvas, still.tick = self._still, 0
        still.backdrop()
        if maze.top > 2 and maze.left > 2 and layout.columns:
            still.panel(maze.inflate(6, 6), THEMES[self._rules.level.plan.theme].side)
        self._live = []
        if layout.header and layout.footer:
            self._paint_strips(still, layout.header, layout.footer, layout.pad_area, shows_pad)
        else:
            self._paint_columns(still, layout, shows_pad)
        if shows_pad:
            self._live.append(panels.arrow_pad(still, layout.pad, self._rules))
        else:
            self._live.append(partial(_draw_hints, area=layout.columns[-1] if layout.columns else None))
        margins = (
            Rect(0, 0, width, maze.top),
            Rect(0, maze.bottom, width, height - maze.bottom),
            Rect(0, maze.top, maze.left, maze.height),
            Rect(maze.right, maze.top, width - maze.right, maze.height),
        )
        self._margins = [(self._still, margin, margin) for margin in margins if margin]

    def _panels(self) -> tuple[list[Panel], list[Panel]]:
        """Return the players' panels, and the others with the most important first."""
        rules = self._rules
        best, clock = (28, partial(panels.best_panel, rules=rules)), (36, partial(panels.clock_panel, rules=rules))
        score_px = 36 if isinstance(rules.level, SprintLevel) else 53
        scores: list[Panel] = [
            (score_px, partial(panels.score_panel, rules=rules, player=player)) for player in rules.players
        ]
        if isinstance(rules.level, SprintLevel):
            return scores, [clock, (38, partial(panels.chain_panel, level=rules.level)), best]
        return scores, [best if rules.ticks_left is None else clock, (36, partial(panels.level_panel, rules=rules))]

    def _paint_columns(self, still: Screen, layout: Layout, shows_pad: bool) -> None:
        rules, (scores, others) = self._rules, self._panels()
        left, right = layout.columns[0].copy(), layout.columns[-1].copy()
        right.height -= layout.pad_area.height + GAP_PX if shows_pad else _HINTS_PX
        if len(layout.columns) == 1:
            if (rest := self._stack(still, right, scores + others)).height >= _MIN_PICTURE_PX:
                self._live.append(panels.portrait_panel(still, rest, rules, rules.player))
            return
        left.height -= _HINTS_PX
        rivals = len(scores) > 1
        rests = (
            self._stack(still, left, [scores[0], *(others[:1] + others[2:] if rivals else others[::-1][:1])]),
            self._stack(still, right, [scores[1], others[1]] if rivals else others[:-1]),
        )
        for place, rest in enumerate(rests):
            if rest.height >= _MIN_PICTURE_PX and place < len(rules.players):
                self._live.append(panels.portrait_panel(still, rest, rules, rules.players[place]))
            elif rest.height >= _MIN_PICTURE_PX:
                panels.chasers_panel(still, rest)

    def _stack(self, still: Screen, column: Rect, stacked: list[Panel]) -> Rect:
        """Paint panels down a column while they fit, and return the room that is left."""
        top = column.top
        for height, paint in stacked:
            if top + height <= column.bottom:
                self._live.append(paint(still, Rect(column.left, top, column.width, height)))
                top += height + GAP_PX
        return Rect(column.left, top, column.width, column.bottom - top)

    def _paint_strips(self, still: Screen, header: Rect, footer: Rect, pad: Rect, shows_pad: bool) -> None:
        rules, (scores, others) = self._rules, self._panels()
        widths = (78, 68, 78)
        for place, (_, paint) in enumerate((scores[0], others[0], [*scores[1:], others[1]][0])):
            cell = Rect(header.left + sum(widths[:place]), header.top, widths[place], header.height)
            self._live.append(paint(still, cell))
        still.fill(INK, footer)
        crowded = shows_pad and pad.colliderect(footer)
        left = Rect(footer.topleft, (pad.left - footer.left if crowded else widths[0], footer.height))
        right = left.move_to(right=footer.right)
        if isinstance(rules.level, SprintLevel):
            self._live += [] if crowded else [partial(_draw_best_line, area=footer)]
        else:
            for player, area in zip(rules.players, (left, right), strict=False):
                self._live.append(panels.lives_row(area.move(0, (footer.height - 16) // 2), rules, player))
        if len(rules.players) > 1 and not crowded:
            panels.draw_fruit_row(still, rules.level.number, 4, footer.center)
        elif header.height < 28 and len(rules.players) == 1 and rules.ticks_left is None:
            panels.draw_fruit_row(still, rules.level.number, right.width // 13, right.center)
        if not shows_pad and pad.height >= _MIN_PICTURE_PX + HINT_BAR_HEIGHT + 2 * GAP_PX:
            panels.chasers_panel(still, Rect(footer.left, footer.bottom + GAP_PX, footer.width, _MIN_PICTURE_PX))


def _draw_hints(screen: Screen, area: Rect | None) -> None:
    screen.hints(_HINTS, area)


def _draw_best_line(screen: Screen, area: Rect) -> None:
    if screen.best:
        screen.text(f"{screen.texts('maze.best')} {screen.best}", (area.centerx, area.centery - 3), GREY, "centre")
