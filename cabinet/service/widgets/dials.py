"""Numbers set on dials, as on a combination lock: a price digit by digit, or the date and time."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from functools import partial

from pygame import Rect

from cabinet.options import Option
from cabinet.scenes.sounds import Sound
from cabinet.service.page import BACK, Keys, Menu, Page, Title
from cabinet.service.widgets.waiting import host_job, wait
from cabinet.store.days import EARLIEST_YEAR, local_time, unix_seconds
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DUSK, INK, WHITE, YELLOW, lighter
from cabinet.ui.screen import Hint
from hardware.ports import Host

YEARS = range(EARLIEST_YEAR, 2100)
_CLOCK_FIELDS = ("year", "month", "day", "hour", "minute")
_DIGIT_WIDTH, _MARK_WIDTH, _DIAL_HEIGHT = 14, 6, 26


class _Dials(Page):
    def __init__(self, menu: Menu, title: Title, values: list[int], marks: Sequence[str]) -> None:
        """Make a dial for each value. `marks` has what stands after each dial, if anything."""
        super().__init__(menu, title)
        self.values = values
        self.place = 0
        self._marks = marks

    def span(self, place: int) -> range:
        raise NotImplementedError

    def reading(self) -> str:
        """Word the value that the dials are set to."""
        raise NotImplementedError

    def save(self) -> None:
        raise NotImplementedError

    @property
    def hints(self) -> Sequence[Hint]:
        turn = (Icon.UP_DOWN, "service.hint.change")
        return (Icon.SIDEWAYS, "hint.choose"), turn, (Icon.A, "service.hint.save"), BACK

    def step(self, keys: Keys) -> None:
        if keys.back:
            self.back()
        elif keys.ok:
            self.save()
        elif keys.across:
            self.place = (self.place + keys.across) % len(self.values)
            self.menu.sound(Sound.MOVE)
        elif keys.down:
            span = self.span(self.place)
            self.values[self.place] = span[(span.index(self.values[self.place]) - keys.down) % len(span)]
            for place, value in enumerate(self.values):  # a shorter month may have taken the day away
                self.values[place] = min(value, self.span(place)[-1])
            self.menu.sound(Sound.MOVE)

    def draw(self, area: Rect) -> None:
        screen = self.screen
        inside = screen.panel(area, self.colour)
        faces = [f"{value:0{len(str(self.span(place)[-1]))}}" for place, value in enumerate(self.values)]
        widths = [len(face) * _DIGIT_WIDTH + (2 if len(face) > 1 else 6) for face in faces]
        gaps = [_MARK_WIDTH if mark else 2 for mark in self._marks]
        left = inside.centerx - (sum(widths) + sum(gaps[:-1])) // 2
        for place, face in enumerate(faces):
            dial, here = Rect(left, inside.centery - 28, widths[place], _DIAL_HEIGHT), place == self.place
            screen.fill(YELLOW if here else DUSK, dial)
            screen.text(face, (dial.centerx, dial.top + 6), INK if here else WHITE, "centre", bold=True, scale=2)
            screen.text(self._marks[place], (dial.right + _MARK_WIDTH // 2, dial.top + 11), WHITE, "centre", bold=True)
            if here:
                screen.text("▲", (dial.centerx, dial.top - 11), YELLOW, "centre")
                screen.text("▼", (dial.centerx, dial.bottom + 4), YELLOW, "centre")
            left = dial.right + gaps[place]
        at = (inside.centerx, inside.centery + 26)
        screen.heading(self.reading(), at, lighter(self.colour), width=inside.width, scale=1)


class NumberDials(_Dials):
    def __init__(
        self, menu: Menu, option: Option, value: int, word: Callable[[int], str], done: Callable[[int], object]
    ) -> None:
        digits = len(str(option.most))
        marks = [""] * digits
        if option.key.endswith(".cents"):
            marks[-3] = menu.screen.texts("money.point")
        super().__init__(menu, lambda: option.label(menu.screen.texts), [*map(int, f"{value:0{digits}}")], marks)
        self.place = digits - 1
        self._option, self._word, self._done = option, word, done

    @property
    def cursor(self) -> str:
        return f"digit.{len(self.values) - 1 - self.place}"

    @property
    def help(self) -> str:
        return self.menu.text("help.number", least=self._word(self._option.least), most=self._word(self._option.most))

    @property
    def _number(self) -> int:
        return int("".join(map(str, self.values)))

    def span(self, place: int) -> range:
        return range(10 if place else int(str(self._option.most)[0]) + 1)

    def reading(self) -> str:
        return self._word(self._number)

    def save(self) -> None:
        if not self._option.least <= self._number <= self._option.most:
            self.menu.deny(self.help)
            return
        self.menu.sound(Sound.PICK)
        self.menu.close(self)
        self._done(self._number)


class ClockDials(_Dials):
    def __init__(self, menu: Menu, host: Host) -> None:
        self._host = host
        now = local_time(int(menu.diagnostics.wall_clock()))
        now = now if now.year in YEARS else datetime(YEARS[0], 1, 1, 12)
        super().__init__(menu, "clock", [getattr(now, field) for field in _CLOCK_FIELDS], ("-", "-", " ", ":", ""))

    @property
    def cursor(self) -> str:
        return _CLOCK_FIELDS[self.place]

    def span(self, place: int) -> range:
        year, month = self.values[:2]
        days = (date(year + month // 12, month % 12 + 1, 1) - timedelta(1)).day
        return (YEARS, range(1, 13), range(1, days + 1), range(24), range(60))[place]

    def reading(self) -> str:
        return self.menu.text(f"word.{self.cursor}")

    def save(self) -> None:
        menu, (year, month, day, hour, minute) = self.menu, self.values
        seconds = unix_seconds(datetime(year, month, day, hour, minute))

        def was_set(_: None) -> None:
            menu.close(self)
            menu.say(menu.text("done.clock"))

        menu.sound(Sound.PICK)
        wait(menu, "clock", host_job(menu, partial(self._host.set_clock, seconds)), was_set)
