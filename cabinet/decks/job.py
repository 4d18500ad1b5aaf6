"""An import under way in another process. Nothing here but `wait` blocks, so a menu can look at it every frame."""

import json
import subprocess
import sys
import threading
from collections.abc import Iterable
from pathlib import Path

from cabinet.decks.report import Progress, Reason, Report, Skipped
from cabinet.decks.shelf import checked_name
from cabinet.texts import Refusal

CANCEL_SECONDS = 5.0  # to finish the file in hand and tidy up, before it is killed


class ImportJob:
    """Starts at once; a bad name raises Refusal.

    Once `done`, the deck is on the shelf unless there is a `refusal`. If no photo was usable there is
    both a refusal and a `report`, which says why.
    """

    def __init__(self, data: Path, folder: Path, name: str) -> None:
        self.name = checked_name(name)
        self.progress = Progress()
        self.report: Report | None = None
        self.refusal: Refusal | None = None
        self._cancelled = False
        self._ending = threading.Event()
        self._done = threading.Event()
        command = [sys.executable, "-P", "-m", "cabinet.decks.worker", str(data), str(folder), self.name]
        threading.Thread(target=self._run, args=(command,), name="deck import", daemon=True).start()

    @property
    def done(self) -> bool:
        return self._done.is_set()

    def wait(self, seconds: float | None = None) -> bool:
        return self._done.wait(seconds)

    def cancel(self) -> None:
        """The old deck stays, unless the swap has already begun: look at the outcome once `done`."""
        self._cancelled = True
        self._ending.set()

    def _run(self, command: list[str]) -> None:
        try:
            self._watch(command)
        except (OSError, ValueError):  # it could not start, or it died in the middle of a line
            pass
        finally:
            if self.report and self.report.empty:
                self.refusal = Refusal("decks.refused.nothing")
            elif not self.report and not self.refusal:
                self.refusal = Refusal("decks.refused.cancelled" if self._cancelled else "decks.refused.failed")
            self._done.set()

    def _watch(self, command: list[str]) -> None:
        # Decoders grumble about damaged files on stderr, and the report already names those.
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as worker:
            threading.Thread(target=self._stop_when_asked, args=(worker,), daemon=True).start()
            try:
                self._read(worker.stdout or ())
            finally:
                self._ending.set()

    def _stop_when_asked(self, worker: "subprocess.Popen[bytes]") -> None:
        self._ending.wait()
        worker.terminate()
        if not self._done.wait(CANCEL_SECONDS):
            worker.kill()

    def _read(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            match json.loads(line):
                case ["progress", [done, total]]:
                    self.progress = Progress(done, total)
                case ["report", [faces, back, logo, skipped]]:
                    self.report = Report(faces, back, logo, tuple(Skipped(file, Reason(why)) for file, why in skipped))
                case ["refusal", [key, fields]]:
                    self.refusal = Refusal(key, **fields)
