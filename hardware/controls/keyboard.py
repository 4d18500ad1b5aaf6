"""Decides whether a key types a character or works a control, while a screen asks for text.

A keyboard encoder and a typist's keyboard send the same keys, and SDL does not say which device sent one. So the
keys count as the panel when the wiring says so, or when they have worked a cabinet's controls since it started. A
panel's keys keep their controls until a letter comes that no encoder sends, and its coin keys always stay coins.
"""

from hardware.control_bits import COIN_CONTROLS
from hardware.wiring.model import OPERATOR_CONTROLS

EDITING_KEYS = {"key backspace": "\b", "key tab": "\t", "key enter": "\n", "key keypad enter": "\n"}
_ENCODER_LETTERS = set("acdfgijklopqrsvwxz")  # MAME's keys for two players, and a Picade's


class TypingFilter:
    def __init__(self, in_cabinet: bool) -> None:
        self.typing = False
        self.is_only_panel = False  # the wiring has no pins for the stick
        self.is_remapped_panel = False  # a remap has put a player's control on a key
        self._in_cabinet = in_cabinet
        self._used_as_panel = False
        self._typist_seen = False

    def set_typing(self, wanted: bool) -> None:
        self.typing, self._typist_seen = wanted, False

    def text_of(self, name: str | None, character: str, control: str | None) -> str:
        """Return what a pressed key types, or nothing if it is to work `control` as usual."""
        if not self.typing:
            self._used_as_panel |= self._in_cabinet and control not in (None, *OPERATOR_CONTROLS)
            return ""
        text = EDITING_KEYS.get(name or "") or (character if character.isprintable() else "")
        if control is None:
            self._typist_seen |= text.isalpha() and text.lower() not in _ENCODER_LETTERS
            return text
        if self.is_only_panel or self.is_remapped_panel or self._used_as_panel:
            return text if self._typist_seen and control not in (*COIN_CONTROLS, *OPERATOR_CONTROLS) else ""
        return "" if control in OPERATOR_CONTROLS else text
