"""What follows a guest's name in an event that asks for more: the consent text, and then each optional field.

Nothing is asked or kept before the guest has agreed, and the cursor starts on the answer that declines.
"""

from collections.abc import Sequence
from string import ascii_lowercase, digits

from pygame import Rect

from cabinet.games.contract import START, STICK, A, B, Inputs
from cabinet.scenes.context import SceneContext
from cabinet.scenes.keyboard import DELETE, OK, SHIFT, Keyboard
from cabinet.scenes.name_layout import keys_area
from cabinet.scenes.page_frame import draw_button, draw_page, page_body
from cabinet.scenes.sounds import Sound
from cabinet.store.db.snapshot import Entry
from cabinet.store.db.state import Event
from cabinet.store.guests import MAX_DETAIL_LETTERS
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import GREEN, LIGHT_PURPLE, LIGHT_RED, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.screen import Hint
from cabinet.ui.targets import min_target_side

NO, YES = "no", "yes"
_KEYS = (*ascii_lowercase, *digits, *"@.-_+&'/,", " ", SHIFT)
_BOX_HEIGHT, _ADVICE_HEIGHT = 34, 14


class GuestForm:
    def __init__(self, context: SceneContext, event: Event, entry: Entry, name: str) -> None:
        self.is_done = False
        self.page = 0  # the consent text, and then one for each field
        self._context, self._screen = context, context.screen
        self._event, self._entry, self._name = event, entry, name
        self._answer = NO
        self._details: dict[str, str] = {}
        self._keyboard = Keyboard(_KEYS, "#")
        self._typed = ""
        self._capital = False

    @property
    def cursor(self) -> str:
        return self._keyboard.cursor if self.page else self._answer

    def hints(self) -> Sequence[Hint]:
        if not self.page:
            return [(Icon.SIDEWAYS, "hint.choose"), *([] if self._screen.touch else [(Icon.START, "hint.go")])]
        onward = "hint.go" if self._typed else "name.hint.skip"
        return [(Icon.A, "hint.letter"), (Icon.B, "hint.delete"), (Icon.START, onward)]

    def targets(self) -> dict[str, Rect]:
        return self._keyboard.targets(self._screen, self._keys_area()) if self.page else self._buttons()

    def step(self, inputs: Inputs) -> None:
        if not self.page:
            self._step_consent(inputs)
            return
        if self._keyboard.step(inputs):
            self._context.sound(Sound.MOVE)
        if inputs.target and inputs.target in self._keyboard.keys:
            self._keyboard.point_at(inputs.target)
            self.press(inputs.target)
        elif inputs.pressed & (A | B | START):
            self.press(OK if inputs.pressed & START else DELETE if inputs.pressed & B else self._keyboard.cursor)

    def press(self, key: str) -> None:
        """Press a key of the field's keyboard, or type any one character."""
        if key == OK:
            self._details[self._event.fields[self.page - 1]] = self._typed
            self._save_and_go_on()
        elif key == DELETE:
            self._typed = self._typed[:-1]
            self._context.sound(Sound.BACK)
        elif key == SHIFT:
            self._capital = not self._capital
            self._context.sound(Sound.MOVE)
        elif len(self._typed) < MAX_DETAIL_LETTERS:
            self._typed += key.upper() if self._capital else key
            self._capital = False
            self._context.sound(Sound.PICK)
        else:
            self._context.sound(Sound.DENY)

    def _step_consent(self, inputs: Inputs) -> None:
        if inputs.target in (NO, YES):
            self._answer = inputs.target
        elif inputs.pressed & STICK:
            self._answer = YES if self._answer == NO else NO
            self._context.sound(Sound.MOVE)
        chosen = inputs.target in (NO, YES) or inputs.pressed & (A | START)
        if chosen and self._answer == YES:
            self._save_and_go_on()
        elif chosen or inputs.pressed & B:
            self.is_done = True

    def _save_and_go_on(self) -> None:
        """Store all that has been given so far, so that a guest who walks away loses only the field in hand."""
        self._context.store.scores.sign(self._entry, self._name, details=self._details, consent=True)
        self._context.sound(Sound.PICK)
        self._typed, self._capital = "", False
        self._keyboard.point_at(_KEYS[0])
        self.is_done = self.page == len(self._event.fields)
        self.page += not self.is_done

    def draw(self, hints: Sequence[Hint], warning: str) -> None:
        """Draw the page, with a warning if time is running out."""
        (self._draw_field if self.page else self._draw_consent)(hints, warning)

    def _buttons(self) -> dict[str, Rect]:
        body, height = page_body(self._screen), max(24, min_target_side(self._screen.size))
        no = Rect(0, 0, min(120, body.width // 2 - 3), height).move_to(bottomright=(body.centerx - 3, body.bottom - 2))
        return {NO: no, YES: no.move_to(left=body.centerx + 3)}

    def _keys_area(self) -> Rect:
        body = page_body(self._screen)
        keys = keys_area(self._screen, self._keyboard.rows, body.width + 8, body.height - _BOX_HEIGHT - _ADVICE_HEIGHT)
        return keys.move_to(midbottom=body.midbottom)

    def _draw_consent(self, hints: Sequence[Hint], warning: str) -> None:
        screen, buttons = self._screen, self._buttons()
        body = draw_page(self._context, screen.texts("guest.heading"), YELLOW, hints)
        room = Rect(body.topleft, (body.width, buttons[NO].top - body.top - _ADVICE_HEIGHT))
        lines = font.wrap(self._event.consent, room.width - 12)
        frame = Rect(0, 0, room.width, min(room.height, len(lines) * font.LINE_HEIGHT + 28)).move_to(center=room.center)
        screen.paragraph(self._event.consent, screen.panel(frame).inflate(-4, -2), WHITE, middle=True)
        below = (body.centerx, room.bottom + 3)
        screen.text(warning or self._name, below, LIGHT_RED if warning else LIGHT_PURPLE, "centre")
        for answer, area in buttons.items():
            lit = answer == self._answer and not screen.touch
            colour = YELLOW if lit else GREEN if answer == YES and screen.touch else SLATE
            draw_button(screen, area, screen.texts(f"guest.{answer}"), colour)

    def _draw_field(self, hints: Sequence[Hint], warning: str) -> None:
        screen, keys = self._screen, self._keys_area()
        body = draw_page(self._context, self._event.fields[self.page - 1], YELLOW, hints)
        top = (body.top + keys.top - _BOX_HEIGHT - _ADVICE_HEIGHT) // 2
        inside = screen.panel(Rect(0, top, min(body.width, keys.width), _BOX_HEIGHT).move_to(centerx=body.centerx))
        scale = 2 if font.measure(self._typed) * 2 <= inside.width - 10 else 1
        tail = self._typed
        while font.measure(tail) * scale > inside.width - 10:
            tail = tail[1:]
        box = screen.text(tail, (inside.left + 3, inside.centery - 4 * scale), WHITE, scale=scale)
        if screen.blink(30):
            screen.fill(YELLOW, Rect(box.right + 2, box.top - 1, 2, box.height + 3))
        advice = warning or screen.texts("guest.optional")
        screen.text(advice, (body.centerx, top + _BOX_HEIGHT + 4), LIGHT_RED if warning else SILVER, "centre")
        self._keyboard.draw(screen, keys, capitals=self._capital)
