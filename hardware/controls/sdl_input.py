"""Reads keys, USB joysticks, touches and window events from SDL. Only a window can be told to quit."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import pygame

from hardware.controls.inputs import InputChange
from hardware.controls.joysticks import Joysticks
from hardware.controls.keyboard import TypingFilter
from hardware.controls.pointers import POINTER_EVENTS
from hardware.wiring.key_names import KEY_NAMES, key_name

JOYSTICK_EVENTS = (
    pygame.JOYAXISMOTION,
    pygame.JOYHATMOTION,
    pygame.JOYBUTTONDOWN,
    pygame.JOYBUTTONUP,
    pygame.JOYDEVICEADDED,
    pygame.JOYDEVICEREMOVED,
)


def _name_of(event: pygame.Event) -> str | None:
    # Letters go by their label and the rest by their place: a Slovak or French keyboard has no plain 1 or 5.
    if pygame.K_a <= event.key <= pygame.K_z:
        return f"key {chr(event.key)}"
    name = KEY_NAMES.get(getattr(event, "scancode", 0)) or key_name(pygame.key.name(event.key))
    return name and f"key {name}"


class SdlInput:
    def __init__(self, toggle_full_screen: Callable[[], None] | None = None) -> None:
        """`toggle_full_screen` is called for F11 in a window. A cabinet passes None."""
        self.in_window = toggle_full_screen is not None
        self.joysticks = Joysticks()
        self.keyboard = TypingFilter(in_cabinet=not self.in_window)
        self.leave = False
        self.key_pressed = False  # in the latest changes, counting keys that have no name
        self.typed = ""  # in the latest changes
        self.pointer_events: list[pygame.Event] = []  # in the latest changes
        self._toggle_full_screen = toggle_full_screen
        self._keys_down: set[str] = set()
        self._joysticks_started = False

    def set_typing(self, wanted: bool) -> None:
        if wanted == self.keyboard.typing:
            return
        self.keyboard.set_typing(wanted)
        if self.in_window and pygame.display.get_init():  # the desktop's layout gives the accented letters
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()

    def changes(self, now_ns: int, mapped: Mapping[str, str]) -> list[InputChange]:
        """Return the keys and USB inputs that have moved. `mapped` gives the control of each input."""
        self.leave = self.key_pressed = False
        self.typed, self.pointer_events = "", []
        changes = []
        for event in self._poll():
            if event.type == pygame.KEYDOWN:
                changes += self._key_down(event, mapped)
            elif event.type == pygame.KEYUP:
                changes += self._key(_name_of(event), False, mapped)
            elif event.type in POINTER_EVENTS:
                self.pointer_events.append(event)
            elif event.type in JOYSTICK_EVENTS:
                changes += self.joysticks.changes(event, now_ns)
            elif event.type == pygame.WINDOWFOCUSLOST:
                changes += self._release_keys()
            elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.leave = self.in_window
        return changes

    def _poll(self) -> list[pygame.Event]:
        if not pygame.display.get_init():  # still waiting for a monitor
            return [pygame.Event(pygame.WINDOWFOCUSLOST)]
        if not self._joysticks_started:
            self._start_joysticks()
        return pygame.event.get()

    def _key_down(self, event: pygame.Event, mapped: Mapping[str, str]) -> list[InputChange]:
        self.key_pressed = True
        name = _name_of(event)
        if name in self._keys_down:
            return []
        text = self.keyboard.text_of(name, getattr(event, "unicode", ""), mapped.get(name or ""))
        self.typed += text
        return [] if text else self._key(name, True, mapped)

    def _start_joysticks(self) -> None:
        self._joysticks_started = True
        with suppress(pygame.error):  # keys and pins work without
            pygame.joystick.init()
            self.joysticks.find_devices()

    def _key(self, name: str | None, down: bool, mapped: Mapping[str, str]) -> list[InputChange]:
        if name is None or down == (name in self._keys_down):
            return []
        self._keys_down ^= {name}
        if self._toggle_full_screen is None or name in mapped or name not in ("key escape", "key f11"):
            return [InputChange(name, down)]
        if down and name == "key f11":
            self._toggle_full_screen()
        elif down:
            self.leave = True
        return []

    def _release_keys(self) -> list[InputChange]:
        released = [InputChange(name, False) for name in self._keys_down]
        self._keys_down.clear()
        return released
