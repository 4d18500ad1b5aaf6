"""Signing a score on a keyboard of letters. The score is already stored; only its name is at stake here."""

from functools import lru_cache

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, START, TICKS_PER_SECOND, UP, A, B, Inputs, countdown_seconds
from cabinet.games.repeat import StickRepeat
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import draw_page
from cabinet.scenes.scene import LEFT_ALONE_TICKS, Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.store.scores import BAR_LETTERS
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DUSK, GREEN, GREY, INK, LIGHT_RED, RED, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.screen import Screen, solid
from cabinet.ui.sprites import sprite

INITIALS = BAR_LETTERS
DELETE, OK = "delete", "ok"
DOUBLE_PRESS_TICKS = 20  # within this, a second press was still meant for the name before
_COLUMNS = 10
_KEY_FACES = {DELETE: "←", OK: "✓", " ": "_"}
_WARNING_TICKS = 10 * TICKS_PER_SECOND
_REFUSED_TICKS = 2 * TICKS_PER_SECOND

_cap = lru_cache(maxsize=2)(solid)


class NameEntry(Scene):
    """For each player whose score ranks, in turn."""

    id = SceneId.NAME

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self.lamps = A | B | START
        placings = context.session.placings or ()
        self._two_played = len(placings) > 1
        self._waiting = [(player, placing) for player, placing in enumerate(placings, 1) if placing.ranks]
        self._length = context.store.scores.name_letters
        keys = [*self.screen.texts("language.letters"), *"0123456789", "-" if self._length == INITIALS else " "]
        self._keys = [*keys, *".&!+*#'?/"[: -(len(keys) + 2) % _COLUMNS], DELETE, OK]
        self._repeat = StickRepeat()
        self._refused_until = 0
        self._signing_button = self._deaf_until = 0
        # Someone on one more go finds their name ready to sign.
        self._typed = "" if self._two_played else context.session.last_name
        self._touched = False
        self._place = len(self._keys) - 1 if self._typed else 0
        context.sound(Sound.RECORD)

    @property
    def cursor(self) -> str:
        return self._keys[self._place]

    def _shown(self) -> str:
        """Initials are always three letters: the next follows the cursor, and the rest wait at A."""
        if self._length != INITIALS or len(self._typed) == INITIALS:
            return self._typed
        if len(self.cursor) > 1:
            return self._typed.ljust(INITIALS, "-")
        return (self._typed + self.cursor).ljust(INITIALS, "-" if self._typed else self._keys[0])

    def step(self, inputs: Inputs) -> SceneId | None:
        inputs = self.context.session.mash_filter.filter(inputs)
        left_ticks = LEFT_ALONE_TICKS - self.idle_ticks
        if left_ticks <= 0:
            self._sign(self._typed if self._touched else "")
            return SceneId.LEADERBOARD
        if left_ticks <= _WARNING_TICKS and left_ticks % TICKS_PER_SECOND == 0:
            self.context.sound(Sound.WARN)
        self._move(self._repeat.step(inputs))
        if pressed := inputs.pressed & (A | B | START):
            self._hear(pressed)
        return None if self._waiting else SceneId.LEADERBOARD

    def _move(self, pushed: int) -> None:
        if not pushed:
            return
        across = bool(pushed & RIGHT) - bool(pushed & LEFT)
        down = bool(pushed & DOWN) - bool(pushed & UP)
        self._place = (self._place + across + down * _COLUMNS) % len(self._keys)
        self.context.sound(Sound.MOVE)

    def _hear(self, pressed: int) -> None:
        """Signing clears the name, for the next player or another try. A double press must not fill that one in."""
        if pressed & self._signing_button and self.age_ticks <= self._deaf_until:
            return
        key = OK if pressed & START else DELETE if pressed & B else self.cursor
        if key == OK:
            self._signing_button, self._deaf_until = pressed, self.age_ticks + DOUBLE_PRESS_TICKS
        self._press(key)

    def _press(self, key: str) -> None:
        self._touched = True
        if key == OK and self.context.store.scores.is_rude(self._shown()):
            self._typed, self._place, self._refused_until = "", 0, self.age_ticks + _REFUSED_TICKS
            self.context.sound(Sound.DENY)
        elif key == OK:
            self._sign(self._shown())
        elif key == DELETE:
            self._typed = self._typed[:-1]
            if self.cursor == OK:
                self._place = 0
            self.context.sound(Sound.BACK)
        elif len(self._typed) < self._length:
            self._typed += key
            if len(self._typed) == self._length:
                self._place = len(self._keys) - 1
            self.context.sound(Sound.PICK)
        else:
            self.context.sound(Sound.DENY)

    def _sign(self, name: str) -> None:
        _, placing = self._waiting.pop(0)
        if placing.entry and (name := " ".join(name.split())):
            self.context.session.last_name = name.ljust(INITIALS, "-") if self._length == INITIALS else name
            self.context.store.scores.sign(placing.entry, self.context.session.last_name)
        self._typed, self._place, self._touched, self.idle_ticks = "", 0, False, 0
        if self._waiting:
            self.context.sound(Sound.RECORD)

    def draw(self) -> None:
        screen, (player, placing) = self.screen, self._waiting[0]
        hints = [(Icon.A, "hint.letter"), (Icon.B, "hint.delete"), (Icon.START, "hint.sign")]
        body = draw_page(
            self.context, screen.texts("name.record" if placing.is_record else "name.heading"), YELLOW, hints
        )
        rows = len(self._keys) // _COLUMNS
        side = min(24, (body.width - 8) // _COLUMNS)
        pitch = min(side, (body.height - 98) // rows)
        keys = Rect(0, 0, side * _COLUMNS + 7, pitch * rows + 7)
        gap = (body.height - keys.height - 76) // 4
        rank = screen.texts(f"name.rank.{placing.span}", place=placing.places[placing.span])
        if self._two_played:
            rank = screen.texts("name.player", n=player, rank=rank)
        screen.text(rank, (body.centerx, body.top + gap), WHITE, "centre")
        slots = self._draw_name(Rect(body.left, body.top + 2 * gap + 12, body.width, 42))
        keys.midtop = (body.centerx, slots.bottom + gap + 16)
        self._draw_advice(screen, (body.centerx, (slots.bottom + keys.top) // 2 - 3))
        self._draw_keys(screen.panel(keys), side, pitch)

    def _draw_name(self, area: Rect) -> Rect:
        screen, shown = self.screen, self._shown()
        scale, pitch = (3, 30) if self._length == INITIALS else (2, 16)
        frame = Rect(0, area.top, pitch * self._length + 12, area.height)
        frame.centerx = area.centerx
        screen.panel(frame, self.context.session.game.colour)
        for slot in range(self._length):
            x, here = frame.left + 6 + slot * pitch + pitch // 2, slot == len(self._typed)
            if slot < len(shown):
                colour = YELLOW if slot < len(self._typed) else WHITE if here else GREY
                screen.heading(shown[slot], (x, frame.bottom - 9 - 7 * scale), colour, scale=scale)
            underline = Rect(x - pitch // 2 + 2, frame.bottom - 6, pitch - 4, 2)
            screen.fill(YELLOW if here and screen.blink(30) else SLATE, underline)
        if self._length == INITIALS:
            for side, x in enumerate((frame.left - 16, frame.right + 16)):
                screen.centre(sprite("owl", "spark", 1 + (screen.tick // 20 + side) % 2), (x, frame.centery))
        return frame

    def _draw_advice(self, screen: Screen, at: tuple[int, int]) -> None:
        left_ticks = LEFT_ALONE_TICKS - self.idle_ticks
        if self.age_ticks < self._refused_until:
            screen.text(screen.texts("name.refused"), at, LIGHT_RED, "centre")
        elif left_ticks <= _WARNING_TICKS:
            screen.text(screen.texts("name.time_left", n=countdown_seconds(left_ticks)), at, LIGHT_RED, "centre")
        else:
            screen.text(screen.texts("name.ask"), at, SILVER, "centre")

    def _draw_keys(self, area: Rect, side: int, pitch: int) -> None:
        for place, key in enumerate(self._keys):
            row, column = divmod(place, _COLUMNS)
            cap = Rect(area.left + column * side, area.top + row * pitch, side - 1, pitch - 1)
            here = place == self._place
            self.screen.put(_cap(cap.size, YELLOW if here else DUSK), cap.topleft)
            colour = INK if here else {OK: GREEN, DELETE: RED}.get(key, WHITE)
            self.screen.text(_KEY_FACES.get(key, key), (cap.centerx, cap.centery - 3), colour, "centre", bold=True)
