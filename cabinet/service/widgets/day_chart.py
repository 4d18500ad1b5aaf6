"""A statement's takings as a bar for each day."""

from collections.abc import Callable, Sequence

from pygame import Rect

from cabinet.scenes.sounds import Sound
from cabinet.service.page import BACK, Keys, Menu, Page
from cabinet.store.statement import DayLine
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DUSK, SILVER, SLATE, WHITE, YELLOW, lighter
from cabinet.ui.screen import Hint

MAX_BARS = 62  # a longer period scrolls
_MAX_PITCH = 32
_GROWING_TICKS = 12
_SATURDAY = 6


class DayChart(Page):
    def __init__(self, menu: Menu, days: Sequence[DayLine], money: Callable[[int], str]) -> None:
        super().__init__(menu, "day_chart")
        self._days, self._money = days, money
        self._place = max(range(len(days)), key=lambda place: days[place].cents)
        self._highest = days[self._place].cents

    @property
    def cursor(self) -> str:
        return str(self._days[self._place].day)

    @property
    def help(self) -> str:
        return self.menu.text("help.chart_day", plays=self._days[self._place].plays)

    @property
    def hints(self) -> Sequence[Hint]:
        return (Icon.SIDEWAYS, "service.word.day"), BACK

    def step(self, keys: Keys) -> None:
        if keys.back:
            self.back()
        elif keys.across:
            self._place = (self._place + keys.across) % len(self._days)
            self.menu.sound(Sound.MOVE)

    def draw(self, area: Rect) -> None:
        screen, (day, cents, _) = self.screen, self._days[self._place]
        inside = screen.panel(area, self.colour).inflate(-6, -6)
        screen.text(f"{self.menu.text(f'weekday.{day.isoweekday()}')} {day}", inside.topleft, WHITE, bold=True)
        screen.text(self._money(cents), inside.topright, YELLOW, "right", bold=True)
        plot = Rect(inside.left, inside.top + 16, inside.width, inside.height - 32)
        for quarter in range(5):
            y = plot.top + plot.height * quarter // 4
            screen.fill(SLATE if quarter == 4 else DUSK, Rect(plot.left, y, plot.width, 1))
        first = max(0, min(self._place - MAX_BARS // 2, len(self._days) - MAX_BARS))
        shown = self._days[first : first + MAX_BARS]
        self._draw_bars(plot, shown, self._place - first)
        screen.text(str(shown[0].day), (plot.left, plot.bottom + 8), SILVER)
        screen.text(str(shown[-1].day), (plot.right, plot.bottom + 8), SILVER, "right")

    def _draw_bars(self, plot: Rect, days: Sequence[DayLine], chosen: int) -> None:
        pitch, grown = min(_MAX_PITCH, plot.width // len(days)), min(1, (self.age_ticks + 1) / _GROWING_TICKS)
        left, width = plot.centerx - pitch * len(days) // 2, pitch - max(1, pitch // 4)
        for place, (day, cents, _) in enumerate(days):
            height = max(1, round(plot.height * grown * cents / self._highest)) if cents else 0
            bar = Rect(left + place * pitch, plot.bottom - height, width, height)
            colour = lighter(self.colour) if day.isoweekday() >= _SATURDAY else self.colour
            self.screen.fill(YELLOW if place == chosen else colour, bar)
            if place == chosen:
                self.screen.fill(YELLOW, Rect(bar.left, plot.bottom + 2, width, 3))
