"""The last seven days as bars, of takings or of plays."""

from collections.abc import Sequence

from pygame import Rect

from cabinet.games.contract import minutes_and_seconds
from cabinet.scenes.sounds import Sound
from cabinet.service.page import BACK, Keys, Menu, Page
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DUSK, GREY, SILVER, SLATE, WHITE, YELLOW, darker, lighter
from cabinet.ui.screen import Hint

_GROWING_TICKS = 12


class WeekChart(Page):
    def __init__(self, menu: Menu) -> None:
        super().__init__(menu, "week")
        self._books = menu.store.books
        self._place = len(self._books.last_seven_days) - 1
        self._of_plays = not any(figures.cents for _, figures in self._books.last_seven_days)

    @property
    def cursor(self) -> str:
        return str(self._books.last_seven_days[self._place][0])

    @property
    def help(self) -> str:
        day, figures = self._books.last_seven_days[self._place]
        takings, mean = self.menu.money(figures.cents), minutes_and_seconds(figures.mean_seconds)
        return self.menu.text("help.week_day", day=day, takings=takings, plays=figures.plays, mean=mean)

    @property
    def hints(self) -> Sequence[Hint]:
        other = "totals.cents" if self._of_plays else "totals.plays"
        return (Icon.SIDEWAYS, "service.word.day"), (Icon.A, other), BACK

    def step(self, keys: Keys) -> None:
        if keys.back:
            self.back()
        elif keys.ok:
            self._of_plays, self.age_ticks = not self._of_plays, 0
            self.menu.sound(Sound.PICK)
        elif keys.across:
            self._place = (self._place + keys.across) % len(self._books.last_seven_days)
            self.menu.sound(Sound.MOVE)

    def draw(self, area: Rect) -> None:
        screen, days = self.screen, self._books.last_seven_days
        inside = screen.panel(area, self.colour).inflate(-6, -6)
        amounts = [figures.plays if self._of_plays else figures.cents for _, figures in days]
        word = str if self._of_plays else self.menu.money
        screen.text(screen.texts("totals.plays" if self._of_plays else "totals.cents"), inside.topleft, bold=True)
        screen.text(word(sum(amounts)), inside.topright, lighter(self.colour), "right", bold=True)
        plot = Rect(inside.left, inside.top + 28, inside.width, inside.height - 41)
        for quarter in range(5):
            y = plot.top + plot.height * quarter // 4
            screen.fill(SLATE if quarter == 4 else DUSK, Rect(plot.left, y, plot.width, 1))
        pitch, grown = plot.width // len(days), min(1, (self.age_ticks + 1) / _GROWING_TICKS)
        for place, ((day, _), amount) in enumerate(zip(days, amounts, strict=True)):
            height = max(1, round(plot.height * grown * amount / max(amounts))) if amount else 0
            bar = Rect(plot.left + place * pitch + 4, plot.bottom - height, pitch - 8, height)
            self._draw_bar(bar, self.menu.text(f"weekday.{day.isoweekday()}"), amount, place == self._place)

    def _draw_bar(self, bar: Rect, weekday: str, amount: int, here: bool) -> None:
        screen, colour = self.screen, YELLOW if here else self.colour
        screen.fill(darker(colour), bar)
        screen.fill(colour, Rect(bar.topleft, (bar.width - 2, bar.height)))
        screen.fill(lighter(colour), Rect(bar.topleft, (bar.width - 2, min(1, bar.height))))
        # Over a bar there is room for whole money only. The help gives the cents.
        figure = amount if self._of_plays else (amount + 50) // 100
        screen.text(str(figure), (bar.centerx, bar.top - 10), WHITE if amount else GREY, "centre")
        screen.text(weekday, (bar.centerx, bar.bottom + 5), YELLOW if here else SILVER, "centre", bold=here)
