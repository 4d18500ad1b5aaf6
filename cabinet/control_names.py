"""The names that an operator reads for the controls of both sides."""

from cabinet.texts import Texts
from hardware.control_bits import SECOND_SIDE_CONTROLS


def control_name(texts: Texts, control: str) -> str:
    return on_its_side(texts, control, texts(f"service.control.{control.removesuffix('2')}"))


def on_its_side(texts: Texts, control: str, words: str) -> str:
    """Mark the words as the second player's, if the control is."""
    return texts("service.control.second", control=words) if control in SECOND_SIDE_CONTROLS else words
