"""Typing by stick, touch or USB keyboard: a grid of keys under the text so far."""

from collections.abc import Callable, Sequence

from pygame import Rect, Surface

from cabinet.games.contract import START, A
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Keys, Menu, Page, Title
from cabinet.service.widgets.surface_cache import cached_while_open
from cabinet.store.pin import MAX_DIGITS
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DUSK, GREEN, GREY, INK, LIGHT_RED, SLATE, WHITE, YELLOW, Colour
from cabinet.ui.screen import Hint, solid
from cabinet.ui.targets import Targets, min_target_side

CASE, SPACE, DELETE, CLEAR, CANCEL, OK = COMMANDS = ("case", "space", "delete", "clear", "cancel", "ok")
_FACES = {CASE: "Aa", SPACE: "____", DELETE: "←", CLEAR: "←←", CANCEL: "×", OK: "✓"}
_LARGE_FACES = (DELETE, CLEAR, CANCEL, OK)
_PUNCTUATION = ".,!?'\"-:&+@#()/♥★%;*=€£$_<>·×°"
_MIN_PUNCTUATION = 18
_MAX_KEY_SIDE = 24
_TYPED_COMMANDS = {"\b": DELETE, "\n": OK}


class _Grid(Page):
    """A page of keys. A wide key is the same key in neighbouring places."""

    columns: int
    large_keys = False
    wants_text = True

    def __init__(self, menu: Menu, title: Title, max_length: int, done: Callable[[str], object]) -> None:
        super().__init__(menu, title)
        self.typed = ""
        self.place = 0
        self.keys: list[str] = []
        self._max_length = max_length
        self._done = done

    @property
    def cursor(self) -> str:
        return self.keys[self.place]

    @property
    def hints(self) -> Sequence[Hint]:
        back = "hint.delete" if self.typed else "hint.back"
        return (Icon.STICK, "hint.choose"), (Icon.A, "service.hint.type"), (Icon.B, back), (Icon.START, "hint.done")

    @property
    def touch_hints(self) -> Sequence[Hint]:
        return self.hints[2:]

    def step(self, keys: Keys) -> None:
        if keys.target in self.keys:
            self.place = self.keys.index(keys.target)
            self.press(self.cursor)
        elif keys.pressed & START:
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
        """Press a key on the screen."""
        self.enter(key)

    def enter(self, key: str) -> None:
        if key == OK:
            self.menu.sound(Sound.PICK)
            self._done(self.typed)
        elif key == CANCEL:
            self.back()
        elif key in (DELETE, CLEAR):
            self.typed = self.typed[:-1] if key == DELETE else ""
            self.menu.sound(Sound.BACK)
        elif len(self.typed) < self._max_length:
            self.typed += " " if key == SPACE else key
            self.menu.sound(Sound.PICK)
        else:
            self.menu.deny(self.menu.text("say.text_full", most=self._max_length))

    def type_text(self, typed: str) -> None:
        for character in typed:
            key = _TYPED_COMMANDS.get(character, character)
            if self in self.menu.pages and (key in (DELETE, OK) or self.takes(key)):
                self.enter(key)

    def takes(self, character: str) -> bool:
        """Return whether this character from a USB keyboard may be typed here."""
        return character in self.keys

    def key_caps(self, area: Rect, max_width: int = 0) -> dict[str, Rect]:
        """Return where each key lies, in a grid centred in the area."""
        rows, max_side = len(self.keys) // self.columns, max(_MAX_KEY_SIDE, min_target_side(self.screen.size))
        size = min(max(max_width, max_side), area.width // self.columns), min(max_side, area.height // rows)
        left, top = area.centerx - size[0] * self.columns // 2 + 1, area.centery - size[1] * rows // 2 + 1
        caps: dict[str, Rect] = {}
        for place, key in enumerate(self.keys):
            cap = Rect((left + place % self.columns * size[0], top + place // self.columns * size[1]), size)
            caps[key] = cap.union(caps.get(key, cap))
        return caps

    def draw_keys(self, caps: Targets) -> None:
        for key, cap in caps.items():
            fill = self.screen.themed(SLATE if key in COMMANDS else DUSK)
            self.screen.put(_key_cap(key, key == self.cursor, cap.size, fill, self.large_keys), cap.topleft)


@cached_while_open(size=192)
def _key_cap(key: str, lit: bool, size: tuple[int, int], fill: Colour, large: bool) -> Surface:
    image = solid((size[0] - 1, size[1] - 1), YELLOW if lit else fill)
    colour = INK if lit else {OK: GREEN, CANCEL: LIGHT_RED}.get(key, WHITE)
    face = font.lettering(_FACES.get(key, key), colour, scale=2 if large or key in _LARGE_FACES else 1)
    image.blit(face, face.get_rect(center=image.get_rect().move(1, 0).center))
    return image


class KeyboardPage(_Grid):
    """A page for typing words. It closes itself, and then hands over the text."""

    columns = 12

    def __init__(self, menu: Menu, title: Title, text: str, max_length: int, done: Callable[[str], object]) -> None:
        def finish(typed: str) -> None:
            menu.close(self)
            done(typed.strip())

        super().__init__(menu, title, max_length, finish)
        self.typed = text
        self._sheet = 0
        self._lay_out(capitals=not text)

    @property
    def help(self) -> str:
        if self.cursor in COMMANDS:
            return self.menu.text(f"help.key_{self.cursor}")
        return self.menu.text("help.keyboard", n=self._max_length - len(self.typed))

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

    def takes(self, character: str) -> bool:
        return character.isprintable() and not font.undrawable(character)

    @property
    def touch_hints(self) -> Sequence[Hint]:
        return [(Icon.UP_DOWN, "hint.choose"), *super().touch_hints]

    def step(self, keys: Keys) -> None:
        if keys.target in ("up", "down"):
            self._sheet += keys.down
            self.menu.sound(Sound.MOVE)
        else:
            super().step(keys)

    def _slate(self, area: Rect) -> Rect:
        """Return where the text so far is shown."""
        inside = area.inflate(-8, -8)
        return Rect(inside.topleft, (inside.width, 24 if self.menu.by_touch else 40))

    def targets(self, area: Rect) -> Targets:
        slate = self._slate(area)
        room = Rect(slate.left, slate.bottom + 2, slate.width, area.bottom - slate.bottom - 6)
        return self._sheet_of_keys(room) if self.menu.by_touch else self.key_caps(room)

    def _sheet_of_keys(self, room: Rect) -> Targets:
        """Return as many characters as fit at a finger's size, above the commands. The arrows show the others."""
        side = min_target_side(self.screen.size)
        columns, rows = room.width // side, room.height // side
        width, height = room.width // columns, room.height // rows
        characters = [key for key in dict.fromkeys(self.keys) if key not in COMMANDS]
        per_sheet = columns * (rows - 1)
        first = self._sheet % -(-len(characters) // per_sheet) * per_sheet
        left = room.centerx - columns * width // 2
        caps = {
            key: Rect(left + place % columns * width, room.top + place // columns * height, width, height)
            for place, key in enumerate(characters[first : first + per_sheet])
        }
        command = Rect(left, room.top + (rows - 1) * height, columns * width // len(COMMANDS), height)
        return caps | {key: command.move(place * command.width, 0) for place, key in enumerate(COMMANDS)}

    def draw(self, area: Rect) -> None:
        screen, slate = self.screen, self._slate(area)
        screen.panel(area, self.colour)
        screen.fill(INK, slate)
        lines = font.wrap(self.typed, slate.width - 16)[-(slate.height // font.LINE_HEIGHT) :]
        for number, line in enumerate(lines):
            y = slate.centery - len(lines) * font.LINE_HEIGHT // 2 + 2 + number * font.LINE_HEIGHT
            end = screen.text(line, (slate.left + 4, y), WHITE).right
        if screen.blink(40):
            screen.fill(YELLOW, Rect(end + 1 + 3 * self.typed.endswith(" "), y - 1, 2, 9))
        self.draw_keys(self.targets(area))


class Keypad(_Grid):
    """A page for a PIN. It shows no digit, since players stand close by. Whoever takes the digits closes it."""

    columns = 3
    large_keys = True

    def __init__(self, menu: Menu, title: Title, done: Callable[[str], object]) -> None:
        super().__init__(menu, title, MAX_DIGITS, done)
        self.keys = [*"123456789", DELETE, "0", OK]

    def _slate(self, area: Rect) -> Rect:
        return Rect(0, area.top + 10, 16 * MAX_DIGITS + 14, 28).move_to(centerx=area.centerx)

    def targets(self, area: Rect) -> Targets:
        top = self._slate(area).bottom
        return self.key_caps(Rect(area.left, top, area.width, area.bottom - top - 4), max_width=40)

    def draw(self, area: Rect) -> None:
        screen, slate = self.screen, self._slate(area)
        screen.panel(area, self.colour)
        screen.panel(slate, SLATE, INK)
        for slot in range(MAX_DIGITS):
            filled = slot < len(self.typed)
            dot = font.lettering("●" if filled else "·", YELLOW if filled else GREY, scale=2)
            screen.centre(dot, (slate.left + 16 + slot * 16, slate.centery))
        self.draw_keys(self.targets(area))
