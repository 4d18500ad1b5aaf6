"""The list page, which most of the menu is made of. Its rows are made on every tick, so they show what is stored."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pygame import Rect

from cabinet.games.contract import A
from cabinet.scenes.long_titles import shorten_at_word
from cabinet.scenes.sounds import Sound
from cabinet.service.page import BACK, Keys, Menu, Page, Title
from cabinet.service.widgets.surface_cache import cached_while_open
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DUSK, GREY, INK, SILVER, WHITE, YELLOW, Colour, darker, lighter
from cabinet.ui.screen import Hint, Screen, solid
from cabinet.ui.sprites import sprite
from cabinet.ui.targets import Targets, min_target_side

T = TypeVar("T")

_MIN_PITCH, _MAX_PITCH = 14, 18
_ARROW_WIDTH = 8
_GAP = 5
_HEAD_HEIGHT = 14

_slab = cached_while_open(size=32)(solid)


class Row(NamedTuple):
    id: str  # what `cabinet simulate` reports as the cursor
    label: str
    help: str
    value: str = ""
    act: Callable[[], object] | None = None
    verb: str = "open"  # what `a` does, under `service.hint`
    nudge: Callable[[int], object] | None = None
    repeats: bool = False  # a held stick goes on nudging
    colour: Colour | None = None
    icon: str = ""  # of the `service` sheet
    free: bool = False  # it holds somebody's own text, which may have to be cut short
    cells: tuple[str, ...] = ()  # under the page's columns


class Column(NamedTuple):
    key: str  # of its heading
    width: int


class Rows(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, place: int, /) -> Row: ...


class LongRows(Generic[T]):
    """A row for each of many things, made only when it is in view."""

    def __init__(self, things: Sequence[T], make: Callable[[int, T], Row]) -> None:
        self._things = things
        self._make = make

    def __len__(self) -> int:
        return len(self._things)

    def __getitem__(self, place: int) -> Row:
        return self._make(place, self._things[place])


def row(menu: Menu, name: str, act: Callable[[], object] | None = None, value: object = "", **more: Any) -> Row:
    """Make a row that is worded under `service.label.<name>` and `service.help.<name>`."""
    return Row(name, menu.text(f"label.{name}"), menu.text(f"help.{name}"), str(value), act, **more)


def link(menu: Menu, name: str, page: Callable[[Menu], Page], value: object = "", **more: Any) -> Row:
    return row(menu, name, lambda: menu.open(page(menu)), value, **more)


def _fill(screen: Screen, colour: Colour, area: Rect) -> None:
    screen.put(_slab(area.size, screen.themed(colour)), area.topleft)


class Listing(Page):
    def __init__(
        self,
        menu: Menu,
        title: Title,
        rows: Callable[[], Rows],
        colour: Colour | None = None,
        *,
        columns: Sequence[Column] = (),
        empty: str = "nothing",
    ) -> None:
        """Make a list of what `rows` returns. With no row, it says the text `service.say.<empty>`."""
        super().__init__(menu, title, colour)
        self.place = 0
        self._make_rows = rows
        self._rows: Rows = ()
        self._columns = columns
        self._empty = empty
        self._top = self._shown = 0

    @property
    def chosen(self) -> Row | None:
        return self._rows[self.place] if len(self._rows) else None

    @property
    def cursor(self) -> str | None:
        return chosen.id if (chosen := self.chosen) else None

    @property
    def help(self) -> str:
        return chosen.help if (chosen := self.chosen) else super().help

    @property
    def hints(self) -> Sequence[Hint]:
        chosen = self.chosen
        hints = [(Icon.UP_DOWN, "hint.choose")] if len(self._rows) > 1 else []
        if chosen and chosen.nudge:
            hints.append((Icon.SIDEWAYS, "service.hint.change"))
        if chosen and chosen.act:
            hints.append((Icon.A, f"service.hint.{chosen.verb}"))
        return [*hints, BACK]

    @property
    def touch_hints(self) -> Sequence[Hint]:
        scrolls = self._shown < len(self._rows)
        return [hint for hint in self.hints if scrolls or hint[0] is not Icon.UP_DOWN]

    def refresh(self) -> None:
        self._rows = self._make_rows()
        self.place = max(0, min(self.place, len(self._rows) - 1))

    def step(self, keys: Keys) -> None:
        if keys.target and (keys.down or not keys.pressed):
            keys = Keys(A if self._touch(keys.target) else 0)
        chosen = self.chosen if keys.pressed or keys.pushed else None
        if keys.back:
            self.back()
        elif chosen is None:
            return
        elif keys.down:
            self._move(keys)
        elif keys.ok and chosen.act:
            if chosen.verb != "play":  # that row has a sound of its own
                self.menu.sound(Sound.PICK)
            chosen.act()
        elif chosen.nudge and (keys.ok or keys.across) and (chosen.repeats or not keys.repeated):
            self.menu.sound(Sound.MOVE)
            chosen.nudge(keys.across or 1)

    def _move(self, keys: Keys) -> None:
        """Move the cursor. A held stick stops at the ends; a fresh push goes round."""
        place = self.place + keys.down
        if 0 <= place < len(self._rows) or not keys.repeated:
            self.place = place % len(self._rows)
            self.menu.sound(Sound.MOVE)

    def _touch(self, target: str) -> bool:
        """Turn a page, or choose a row. Returns whether the row's action should follow at once."""
        if target in ("up", "down"):
            by = self._shown if target == "down" else -self._shown
            self._top += by
            self.place = max(0, min(self.place + by, len(self._rows) - 1))
            self.menu.sound(Sound.MOVE)
            return False
        in_view = range(self._top, min(len(self._rows), self._top + self._shown))
        place = next((place for place in in_view if self._rows[place].id == target), None)
        if place is None:
            return False
        # A row that only opens a page does so at once. Any other first shows its help, and acts on a second touch.
        line, again, self.place = self._rows[place], place == self.place, place
        if again or (line.act and line.verb == "open" and not line.nudge):
            return True
        self.menu.sound(Sound.MOVE)
        return False

    def _row_bars(self, area: Rect) -> dict[int, Rect]:
        """Scroll the cursor into view, and return where each row in view lies, by its place."""
        count, by_touch = len(self._rows), self.menu.by_touch
        room, head = area.inflate(-8, -8), _HEAD_HEIGHT if self._columns else 0
        room.update(room.left, room.top + head, room.width, room.height - head)
        min_pitch = min_target_side(self.screen.size) if by_touch else _MIN_PITCH
        self._shown = shown = min(count, room.height // min_pitch)
        if not shown:
            return {}
        pitch = min(max(_MAX_PITCH, min_pitch + 3 * by_touch), room.height // shown)
        # With a stick, one row beyond the cursor stays in view, to show that the list goes on.
        beyond = 0 if by_touch else 1
        self._top = max(0, min(max(self._top, self.place + 1 + beyond - shown), self.place - beyond, count - shown))
        width = room.width - 4 * (shown < count)
        return {self._top + line: Rect(room.left, room.top + line * pitch, width, pitch) for line in range(shown)}

    def targets(self, area: Rect) -> Targets:
        return {self._rows[place].id: bar for place, bar in self._row_bars(area).items()}

    def draw(self, area: Rect) -> None:
        screen, count = self.screen, len(self._rows)
        inside = screen.panel(area, self.colour)
        if not count:
            screen.paragraph(self.menu.text(f"say.{self._empty}"), inside.inflate(-16, 0), GREY, middle=True)
            return
        bars = self._row_bars(area)
        room = bars[self._top].unionall(list(bars.values()))
        if len(bars) < count:
            self._draw_scroll_bar(Rect(room.right + 2, room.top, 2, room.height), len(bars), count)
        if self._columns:
            headings = [screen.texts(column.key) for column in self._columns]
            self._draw_cells(headings, room.right - 3, inside.top + 3, lighter(self.colour))
        for place, bar in bars.items():
            self._draw_row(place, bar)

    def _draw_scroll_bar(self, track: Rect, shown: int, count: int) -> None:
        length = max(6, track.height * shown // count)
        top = track.top + (track.height - length) * self._top // (count - shown)
        _fill(self.screen, darker(self.colour), track)
        _fill(self.screen, lighter(self.colour), Rect(track.left, top, track.width, length))

    def _draw_cells(self, cells: Sequence[str], right: int, y: int, colour: Colour) -> int:
        """Draw cells from the right, where a wide figure pushes its neighbours along. Returns their left."""
        for cell, column in zip(reversed(cells), reversed(self._columns), strict=False):
            right -= max(column.width, self.screen.text(cell, (right, y), colour, "right").width + _GAP)
        return right

    def _draw_row(self, place: int, bar: Rect) -> None:
        screen, line, here = self.screen, self._rows[place], place == self.place
        if here or place % 2 == 0:
            _fill(screen, YELLOW if here else DUSK, bar)
        left, right, y = bar.left + 3, bar.right - 3, bar.centery - 3
        if line.icon:
            _fill(screen, INK, Rect(bar.left, bar.top, 17, bar.height))
            screen.centre(sprite("service", line.icon), (bar.left + 8, bar.centery))
            left += 18
        value_colour = INK if here else line.colour or lighter(self.colour)
        right = self._draw_cells(line.cells, right, y, value_colour)
        if line.nudge or (line.act and line.verb in ("open", "edit")):
            if here or (line.verb == "open" and not line.nudge):
                screen.text("▶", (right, y), INK if here else GREY, "right")
            right -= _ARROW_WIDTH
        if line.value:
            right = self._draw_value(line, Rect(left, y, right - left, 0), value_colour, here) - _GAP
        label = shorten_at_word(line.label, right - left) if line.free else line.label
        colour = INK if here else line.colour or (WHITE if line.act or line.nudge else SILVER)
        screen.text(label, (left, y), colour, width=right - left)

    def _draw_value(self, line: Row, room: Rect, colour: Colour, here: bool) -> int:
        """Draw a row's value, and return its left edge."""
        arrow = _ARROW_WIDTH if line.nudge else 0
        spare = max(room.width - font.measure(line.label), room.width * 2 // 5) - _GAP - arrow
        value = shorten_at_word(line.value, spare) if line.free else line.value
        left = self.screen.text(value, room.topright, colour, "right").left - arrow
        if line.nudge and here:
            self.screen.text("◀", (left, room.top), INK)
        return left
