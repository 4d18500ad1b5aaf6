"""The simulated cabinet's keyboard and touch panel: SDL's events come from a list, and the real drivers read them."""

import pygame

from hardware.controls.keyboard import EDITING_KEYS
from hardware.controls.sdl_input import SdlInput
from hardware.controls.touch_axes import Share
from hardware.wiring.key_names import KEY_NAMES

_SCANCODES = {name: code for code, name in KEY_NAMES.items()}
_KEY_OF_CHARACTER = {" ": "space"} | {text: name.removeprefix("key ") for name, text in EDITING_KEYS.items()}


class ScriptedInput(SdlInput):
    def __init__(self) -> None:
        super().__init__()
        self.reads_sdl = False  # True lets SDL's own events in too, such as those of virtual joysticks
        self._waiting: list[pygame.Event] = []

    def key(self, name: str, down: bool, character: str = "") -> None:
        kind = pygame.KEYDOWN if down else pygame.KEYUP
        self._waiting.append(pygame.Event(kind, key=0, scancode=_SCANCODES[name], unicode=character))

    def type_character(self, character: str) -> None:
        """Press and release the key of a character. One that an English keyboard lacks is on the semicolon's key."""
        name = _KEY_OF_CHARACTER.get(character, character.lower())
        for down in (True, False):
            self.key(name if name in _SCANCODES else "semicolon", down, character)

    def finger(self, kind: int, number: int, reported: Share) -> None:
        self._waiting.append(pygame.Event(kind, touch_id=0, finger_id=number, x=reported[0], y=reported[1]))

    def _poll(self) -> list[pygame.Event]:
        events, self._waiting = self._waiting, []
        return events + super()._poll() if self.reads_sdl else events
