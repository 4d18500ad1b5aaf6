"""Typing with a stick: a grid of keys under the text so far. One layout is for words, and one for a PIN."""

from collections.abc import Callable, Sequence
from itertools import groupby

from pygame import Rect, Surface

from cabinet.games.contract import START, A
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Keys, Menu, Page, Title
from cabinet.service.widgets.surface_cache import cached_while_open
from cabinet.store.pin import MAX_DIGITS
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DUSK, GREEN, GREY, INK, LIGHT_RED, SLATE, WHITE, YELLOW
from cabinet.ui.pixels import blank
from cabinet.ui.screen import Hint

CASE, SPACE, DELETE, CLEAR, CANCEL, OK = COMMANDS = ("case", "space", "delete", "clear", "cancel", "ok")
_FACES = {CASE: "Aa", SPACE: "____", DELETE: "←", CLEAR: "←←", CANCEL: "×", OK: "✓"}
_LARGE_FACES = (DELETE, CLEAR, CANCEL, OK)
_PUNCTUATION = ".,!?'\"-:&+@#()/♥★%;*=€£$_<>·×°"
_MIN_PUNCTUATION = 18
_MAX_KEY_SIDE = 24


class _Grid(Page):
    """A wide key is the same key in neighbouring places."""

    columns: int
    large_keys = False

    def __init__(self, menu: Menu, title: Title, most: int, done: Callable[[str], object]) -> None:
        super().__init__(menu, title)
        self.typed = ""
        self.place = 0
        self.keys: list[str] = []
        self._most = most
        self._done = done

    @property
    def cursor(self) -> str:
        return self.keys[self.place]

    @property
    def hints(self) -> Sequence[Hint]:
        back = "hint.delete" if self.typed else "hint.back"
        return (Icon.STICK, "hint.choose"), (Icon.A, "service.hint.type"), (Icon.B, back), (Icon.START, "hint.done")

    def step(self, keys: Keys) -> None:
        if keys.pressed & START:
            self.press(OK)
        elif keys.back:
            self.press(DELETE if self.typed else CANCEL)
        elif keys.pressed & A:
            self.press(self.cursor)
        elif keys.across or keys.down:
            before = self.cursor
            while self.cursor == before:
                self.place = (self.place + (keys.across or keys.down * self.columns)) % len(self.keys)
            self.menu.sound(Sound.MOVE)

    def press(self, key: str) -> None:
        if key == OK:
            self.menu.sound(Sound.PICK)
            self._done(self.typed)
        elif key == CANCEL:
            self.back()
        elif key in (DELETE, CLEAR):
            self.typed = self.typed[:-1] if key == DELETE else ""
            self.menu.sound(Sound.BACK)
        elif len(self.typed) < self._most:
            self.typed += " " if key == SPACE else key
            self.menu.sound(Sound.PICK)
        else:
            self.menu.deny(self.menu.text("say.text_full", most=self._most))

    def draw_keys(self, area: Rect, most_width: int = _MAX_KEY_SIDE) -> None:
        rows = len(self.keys) // self.columns
        size = min(most_width, area.width // self.columns), min(_MAX_KEY_SIDE, area.height // rows)
        left, top = area.centerx - size[0] * self.columns // 2 + 1, area.centery - size[1] * rows // 2 + 1
        for row in range(rows):
            keys = tuple(self.keys[row * self.columns :][: self.columns])
            lit = self.cursor if self.cursor in keys else None
            self.screen.put(_key_row(keys, lit, size, self.large_keys), (left, top + row * size[1]))


@cached_while_open(size=24)
def _key_row(keys: tuple[str, ...], lit: str | None, size: tuple[int, int], large: bool) -> Surface:
    image, left = blank((size[0] * len(keys), size[1])), 0
    for key, same in groupby(keys):
        cap = Rect(left, 0, len(list(same)) * size[0] - 1, size[1] - 1)
        image.fill(YELLOW if key == lit else SLATE if key in COMMANDS else DUSK, cap)
        colour = INK if key == lit else {OK: GREEN, CANCEL: LIGHT_RED}.get(key, WHITE)
        face = font.lettering(_FACES.get(key, key), colour, scale=2 if large or key in _LARGE_FACES else 1)
        image.blit(face, face.get_rect(center=(cap.centerx + 1, cap.centery)))
        left = cap.right + 1
    return image


class Keyboard(_Grid):
    """Closes itself, and then hands over the text."""

    columns = 12

    def __init__(self, menu: Menu, title: Title, text: str, most: int, done: Callable[[str], object]) -> None:
        def finish(typed: str) -> None:
            menu.close(self)
            done(typed.strip())

        super().__init__(menu, title, most, finish)
        self.typed = text
        self._lay_out(capitals=not text)

    @property
    def help(self) -> str:
        if self.cursor in COMMANDS:
            return self.menu.text(f"help.key_{self.cursor}")
        return self.menu.text("help.keyboard", n=self._most - len(self.typed))

    def _lay_out(self, capitals: bool) -> None:
        self._capitals = capitals
        letters = self.screen.texts("language.letters")
        keys = [*(letters if capitals else letters.lower()), *"0123456789"]
        signs = _MIN_PUNCTUATION + -(len(keys) + _MIN_PUNCTUATION) % self.columns
        self.keys = [*keys, *_PUNCTUATION[:signs], *(key for key in COMMANDS for _ in range(2))]

    def press(self, key: str) -> None:
        if key == CASE:
            self._lay_out(not self._capitals)
            self.menu.sound(Sound.PICK)
            return
        was_empty = not self.typed
        super().press(key)
        if was_empty == bool(self.typed):  # as on a phone, a text starts with one capital
            self._lay_out(capitals=not self.typed)

    def draw(self, area: Rect) -> None:
        screen = self.screen
        inside = screen.panel(area, self.colour)
        slate = Rect(inside.topleft, (inside.width, 40))
        screen.fill(INK, slate)
        lines = font.wrap(self.typed, slate.width - 16)[-3:]
        for number, line in enumerate(lines):
            y = slate.centery - len(lines) * font.LINE_HEIGHT // 2 + 2 + number * font.LINE_HEIGHT
            end = screen.text(line, (slate.left + 4, y), WHITE).right
        if screen.blink(40):
            screen.fill(YELLOW, Rect(end + 1 + 3 * self.typed.endswith(" "), y - 1, 2, 9))
        self.draw_keys(Rect(inside.left, slate.bottom + 2, inside.width, inside.bottom - slate.bottom - 2))


class Keypad(_Grid):
    """Shows no digit, since players stand close by. Whoever takes the digits closes it."""

    columns = 3
    large_keys = True

    def __init__(self, menu: Menu, title: Title, done: Callable[[str], object]) -> None:
        super().__init__(menu, title, MAX_DIGITS, done)
        self.keys = [*"123456789", DELETE, "0", OK]

    def draw(self, area: Rect) -> None:
        screen = self.screen
        inside = screen.panel(area, self.colour)
        slate = Rect(0, inside.top + 10, 16 * MAX_DIGITS + 14, 28)
        slate.centerx = inside.centerx
        screen.panel(slate, SLATE, INK)
        for slot in range(MAX_DIGITS):
            filled = slot < len(self.typed)
            dot = font.lettering("●" if filled else "·", YELLOW if filled else GREY, scale=2)
            screen.centre(dot, (slate.left + 16 + slot * 16, slate.centery))
        self.draw_keys(Rect(inside.left, slate.bottom, inside.width, inside.bottom - slate.bottom), most_width=40)
