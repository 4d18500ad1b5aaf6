"""Reads every frame that a cabinet draws: which texts of the catalogue were on it, and whether any was out of place.

`python -m tests.proofreader TOUR.py ... [KEY_PREFIX ...]` reads some tours in every language and both orientations.
"""

import re
import sys
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from cabinet.texts import ENGLISH, Texts, catalogue, languages
from cabinet.ui.screen import Screen
from tests.tours import load_tour
from tests.visitor import Visitor

SMALLEST = {"landscape": (320, 240), "portrait": (224, 288)}


def _plain(words):
    return " ".join(words.lower().split())


class Proofreader(ExitStack):
    """A key counts as `seen` once its wording has been drawn whole. To be asked for is not enough."""

    def __init__(self, visitor):
        super().__init__()
        self.seen = set()
        self.faults = set()
        self._screen = screen = visitor.supervisor.screen
        self._awaited = {}  # keys by their wording
        self._lines, self._boxes, self._panels = [], [], []
        self._after(Texts, "__call__", self._worded)
        self._after(Screen, "_place", self._placed)
        self._after(screen, "paragraph", lambda _, words, *how, **named: self._lines.append(words))
        self._after(screen, "hints", self._hinted)
        self._after(screen, "panel", self._panelled)
        self._after(visitor.supervisor, "tick", lambda _: self._wipe())  # a game rehearses its drawing unseen
        self._after(visitor.supervisor, "frame", self._read)
        self.enter_context(patch.object(visitor.rig.display, "present", lambda *pictures: None))

    def _after(self, owner, name, note):
        real = getattr(owner, name)

        def noted(*args, **named):
            result = real(*args, **named)
            note(result, *args, **named)
            return result

        self.enter_context(patch.object(owner, name, noted))

    def _worded(self, words, texts, key, /, **fields):
        if key not in texts:
            self.faults.add(f"there is no text {key}")
        elif key not in self.seen:
            self._awaited.setdefault(words, (_plain(words), set()))[1].add(key)

    def _placed(self, placed, screen, *how):
        if screen is self._screen:
            self._lines.append(placed[0])
            self._note_box(*placed)

    def _hinted(self, covered, hints, area=None):
        if self._screen.prompt is None:
            words = [self._screen.texts(key) for _, key in hints]
            self._lines += words
            self._note_box(" ".join(words), covered.inflate(0, -6))

    def _note_box(self, words, box):
        box = box.clip(self._screen.canvas.get_clip())
        if not box or words.strip() in ("", "✓"):  # a tick is a badge, which belongs on an edge
            return
        for other_words, other in self._boxes:
            if box.colliderect(other) and words != other_words:  # the same words twice are a shadow
                self.faults.add(f"{words!r} is on top of {other_words!r}")
        panel = next((panel for panel in reversed(self._panels) if panel.colliderect(box)), None)
        if panel and not panel.inflate(-6, -4).contains(box):
            self.faults.add(f"{words!r} is on the edge of a panel")
        self._boxes.append((words, box))

    def _panelled(self, _, area, *colours, **named):
        self._panels.append(area.copy())
        self._boxes = [(words, box) for words, box in self._boxes if not box.colliderect(area)]

    def _read(self, *_):
        page = _plain(" ".join(self._lines + self._screen.drawn_texts))
        for words, (plain, keys) in list(self._awaited.items()):
            if plain in page and re.search(rf"(?<!\w){re.escape(plain)}(?!\w)", page):
                self.seen |= keys
                del self._awaited[words]
        self.faults.update(f"{words!r} does not fit" for words in self._screen.misfits)
        self._screen.misfits.clear()
        self._wipe()

    def _wipe(self):
        self._lines, self._boxes, self._panels = [], [], []


def proofread(tours, folder, language, size):
    """Walk the tours. Returns the keys that were drawn whole, and a line for each text that was out of place."""
    seen, faults = set(), {}
    for number, tour in enumerate(tours):
        spare = folder / str(number)
        with Visitor(spare / "data", size=size) as visitor, Proofreader(visitor) as reader:
            screen = visitor.supervisor.screen
            for stop in tour(visitor.set(language=language), spare):
                visitor.status()
                assert (screen.size, screen.texts.language) == (size, language)
                faults = dict.fromkeys(reader.faults, stop) | faults
        seen |= reader.seen
        faults = dict.fromkeys(reader.faults, "the end") | faults
    return seen, [f"{fault}, at or before {stop!r}" for fault, stop in faults.items()]


if __name__ == "__main__":
    tours = [load_tour(word) for word in sys.argv[1:] if word.endswith(".py")]
    prefixes = tuple(word for word in sys.argv[1:] if not word.endswith(".py"))
    for language, size in product(languages(), SMALLEST.values()):
        with TemporaryDirectory() as folder:
            seen, problems = proofread(tours, Path(folder), language, size)
        unseen = [key for key in catalogue(ENGLISH) if key.startswith(prefixes) and key not in seen]
        print(language, size, *problems, f"never drawn whole: {unseen}" if unseen else "", sep="\n  ")
