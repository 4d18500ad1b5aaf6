"""The operator's overlay: what a frame costs, and how many were dropped."""

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.ui import font
from cabinet.ui.palette import GREEN, INK, ORANGE
from cabinet.ui.screen import Screen


class FrameMeter:
    """Shows the figures of the last whole second's frames, which change slowly enough to be read."""

    def __init__(self) -> None:
        self._costs_ns: list[int] = []
        self._mean_ms = self._worst_ms = 0.0
        self._dropped = 0

    def note(self, cost_ns: int, dropped: int) -> None:
        self._dropped += dropped
        self._costs_ns.append(cost_ns)
        if len(self._costs_ns) >= TICKS_PER_SECOND:
            self._mean_ms, self._worst_ms = sum(self._costs_ns) / len(self._costs_ns) / 1e6, max(self._costs_ns) / 1e6
            self._costs_ns.clear()

    def draw(self, screen: Screen) -> None:
        words = screen.texts(
            "overlay.line", mean=f"{self._mean_ms:.1f}", worst=f"{self._worst_ms:.1f}", n=self._dropped
        )
        screen.fill(INK, Rect(0, 0, font.measure(words) + 4, font.LINE_HEIGHT))
        screen.text(words, (2, 2), GREEN if self._worst_ms < 1000 / TICKS_PER_SECOND else ORANGE)
