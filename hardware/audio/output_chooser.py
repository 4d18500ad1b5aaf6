"""Keeps the mixer open on the best output that works, as cards and monitors come and go."""

import logging
import time
from collections.abc import Callable
from pathlib import Path

from hardware.audio import mixer
from hardware.audio.cards import DEFAULT_OUTPUT, Output, card_named, find_cards, is_auto, rank_outputs
from hardware.display.kmsdrm import monitors
from hardware.ports import SoundStatus

RETRY_SECONDS = (2, 5, 10, 20, 30)  # between tries at a better output; the last repeats

logger = logging.getLogger(__name__)


class OutputChooser:
    """Chooses and opens the output, on the sound thread.

    `before_closing` must stop every other thread from using the mixer.
    """

    def __init__(self, voices: int, before_closing: Callable[[], None], root: Path) -> None:
        self.output: Output | None = None
        self._voices = voices
        self._before_closing = before_closing
        self._root = root
        self._wanted = ""
        self._situation: object = None
        self._unusable: set[Output] = set()  # ALSA opens these, but they do not play
        self._tries = 0
        self._next_try = 0.0

    def update(self, wanted: str) -> SoundStatus:
        """Close an output that has failed, and try for a better one if that is due."""
        cards = find_cards(self._root) if mixer.uses_alsa() else ()
        outputs = rank_outputs(wanted, cards, self._root)
        failed = self.output is not None and not (self.output in outputs and mixer.is_playing())
        if failed:
            logger.warning("the sound output has failed")
        if failed or wanted != self._wanted:  # the wanted card may be busy with our own sound, under another name
            self.close()
        situation = wanted, outputs, monitors()  # HDMI has no sound until its monitor is on
        if failed or situation != self._situation:
            self._wanted, self._situation, self._tries, self._next_try = wanted, situation, 0, 0.0
            self._unusable.clear()
        if time.monotonic() >= self._next_try:
            self._open_best(outputs)
            self._next_try = time.monotonic() + RETRY_SECONDS[min(self._tries, len(RETRY_SECONDS) - 1)]
            self._tries += 1
        if self.output is None:
            return SoundStatus(wanted, cards, None, "silent")
        card = self.output.card
        as_wanted = is_auto(wanted) or not mixer.uses_alsa() or (card and card == card_named(wanted, cards))
        return SoundStatus(wanted, cards, card, None if as_wanted else "elsewhere")

    def close(self) -> None:
        if self.output:
            self._before_closing()
            self.output = None
            mixer.close_device()

    def _open_best(self, outputs: list[Output]) -> None:
        if self.output is None:
            self._unusable.clear()
        for output in outputs:
            if output == self.output:
                return
            if output in self._unusable or not self._is_worth_trying(output):
                continue
            self.close()
            if mixer.open_device(output.device, self._voices):
                self.output = output
                logger.debug("sound plays on %s", output.device)
                return
            self._unusable.add(output)

    def _is_worth_trying(self, output: Output) -> bool:
        # A desktop may have a sound server and no ALSA device, so it gets one try regardless.
        on_a_desktop = output == DEFAULT_OUTPUT and not mixer.uses_alsa()
        return (on_a_desktop and self._tries == 0) or mixer.can_open(output.device)
