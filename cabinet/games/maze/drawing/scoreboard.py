"""Everything round the maze: which panels a mode shows, and where.

Little of it changes from one frame to the next, so it is painted on a picture that is kept and copied to the screen.
"""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from cabinet.games.maze.drawing import panels
from cabinet.games.maze.drawing.gauge import Gauge
from cabinet.games.maze.drawing.layout import GAP_PX, Layout
from cabinet.games.maze.modes.sprint import SprintLevel
from cabinet.games.maze.rules import MazeRules
from cabinet.ui.hints import Icon
from cabinet.ui.palette import GREY, INK
from cabinet.ui.screen import HINT_BAR_HEIGHT, Screen

_HINTS = ((Icon.STICK, "maze.hint.move"),)
_HINTS_PX = 36  # room for a demo's prompt of three lines
_MIN_PICTURE_PX = 44

Panel = tuple[int, Callable[[Screen, Rect], list[Gauge]]]  # its height in a column, and what paints it


class Scoreboard:
    def __init__(self, rules: MazeRules) -> None:
        self._rules = rules
        self._painted_for: object = None
        self._picture = Surface((0, 0))
        self._margins: list[tuple[Surface, Rect, Rect]] = []
        self._labels: list[str] = []
        self._gauges: list[Gauge] = []

    def draw(self, screen: Screen, layout: Layout) -> None:
        """Draw all of the canvas but the maze's area."""
        rules, in_demo = self._rules, screen.prompt is not None
        shows_pad = screen.touch and not in_demo and not rules.mode.at_once
        situation = (layout, shows_pad, in_demo, screen.texts, screen.look, screen.best)
        if situation != self._painted_for:
            self._painted_for = situation
            self._paint(screen, layout, shows_pad)
        screen.drawn_texts += self._labels
        for gauge in self._gauges:
            screen.drawn_texts += gauge.update()
        screen.canvas.blits(self._margins, False)
        if in_demo:  # its prompt blinks
            _draw_hints(screen, layout)

    def _paint(self, screen: Screen, layout: Layout, shows_pad: bool) -> None:
        if self._picture.size != screen.size:
            self._picture = Surface(screen.size, 0, 32)
        kept, maze, (width, height) = Screen(self._picture, screen.texts), layout.maze, screen.size
        kept.wear(screen.look)
        kept.best, kept.misfits, self._labels = screen.best, screen.misfits, kept.drawn_texts
        kept.backdrop()
        if maze.top > 2 and maze.left > 2 and layout.columns:
            kept.panel(maze.inflate(6, 6))
        self._gauges = []
        if layout.header and layout.footer:
            self._paint_strips(kept, layout.header, layout.footer, layout.pad_area, shows_pad)
        else:
            self._paint_columns(kept, layout, shows_pad)
        if shows_pad:
            self._gauges += panels.arrow_pad(kept, layout.pad, self._rules)
        elif screen.prompt is None:
            self._gauges.append(self._hints(kept, layout))
        margins = (
            Rect(0, 0, width, maze.top),
            Rect(0, maze.bottom, width, height - maze.bottom),
            Rect(0, maze.top, maze.left, maze.height),
            Rect(maze.right, maze.top, width - maze.right, maze.height),
        )
        self._margins = [(self._picture, margin, margin) for margin in margins if margin]

    def _hints(self, kept: Screen, layout: Layout) -> Gauge:
        """Show the hints until the game is over."""
        room, height = (layout.columns[-1], _HINTS_PX) if layout.columns else (kept.rect, HINT_BAR_HEIGHT)

        def draw(finished: bool) -> None:
            if not finished:
                _draw_hints(kept, layout)

        return Gauge(kept, room.move_to(height=height).move_to(bottom=room.bottom), lambda: self._rules.finished, draw)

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

    def _paint_columns(self, kept: Screen, layout: Layout, shows_pad: bool) -> None:
        rules, (scores, others) = self._rules, self._panels()
        left, right = layout.columns[0].copy(), layout.columns[-1].copy()
        right.height -= layout.pad_area.height + GAP_PX if shows_pad else _HINTS_PX
        if len(layout.columns) == 1:
            if (rest := self._stack(kept, right, scores + others)).height >= _MIN_PICTURE_PX:
                self._gauges.append(panels.portrait_panel(kept, rest, rules, rules.players[0]))
            return
        left.height -= _HINTS_PX
        rivals = len(scores) > 1
        rests = (
            self._stack(kept, left, [scores[0], *(others[:1] + others[2:] if rivals else others[::-1][:1])]),
            self._stack(kept, right, [scores[1], others[1]] if rivals else others[:-1]),
        )
        for place, rest in enumerate(rests):
            if rest.height >= _MIN_PICTURE_PX and place < len(rules.players):
                self._gauges.append(panels.portrait_panel(kept, rest, rules, rules.players[place]))
            elif rest.height >= _MIN_PICTURE_PX:
                panels.chasers_panel(kept, rest)

    def _stack(self, kept: Screen, column: Rect, stacked: list[Panel]) -> Rect:
        """Paint panels down a column while they fit, and return the room that is left."""
        top = column.top
        for height, paint in stacked:
            if top + height <= column.bottom:
                self._gauges += paint(kept, Rect(column.left, top, column.width, height))
                top += height + GAP_PX
        return Rect(column.left, top, column.width, column.bottom - top)

    def _paint_strips(self, kept: Screen, header: Rect, footer: Rect, pad: Rect, shows_pad: bool) -> None:
        rules, (scores, others) = self._rules, self._panels()
        widths = (78, 68, 78)
        for place, (_, paint) in enumerate((scores[0], others[0], [*scores[1:], others[1]][0])):
            cell = Rect(header.left + sum(widths[:place]), header.top, widths[place], header.height)
            self._gauges += paint(kept, cell)
        kept.fill(INK, footer)
        crowded = shows_pad and pad.colliderect(footer)
        left = Rect(footer.topleft, (pad.left - footer.left if crowded else widths[0], footer.height))
        right = left.move_to(right=footer.right)
        if isinstance(rules.level, SprintLevel):
            if kept.best and not crowded:
                kept.text(f"{kept.texts('maze.best')} {kept.best}", (footer.centerx, footer.top + 4), GREY, "centre")
        else:
            for player, area in zip(rules.players, (left, right), strict=False):
                self._gauges.append(panels.lives_row(kept, area.move(0, (footer.height - 16) // 2), rules, player))
        if len(rules.players) > 1 and not crowded:
            self._gauges.append(panels.fruit_row(kept, footer.inflate(-2 * widths[0], 0), rules))
        elif header.height < 28 and len(rules.players) == 1 and rules.ticks_left is None:
            self._gauges.append(panels.fruit_row(kept, right, rules))
        if not shows_pad and pad.height >= _MIN_PICTURE_PX + HINT_BAR_HEIGHT + 2 * GAP_PX:
            panels.chasers_panel(kept, Rect(footer.left, footer.bottom + GAP_PX, footer.width, _MIN_PICTURE_PX))


def _draw_hints(screen: Screen, layout: Layout) -> None:
    screen.hints(_HINTS, layout.columns[-1] if layout.columns else None)
