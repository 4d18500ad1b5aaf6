"""The one way to import pictures: `ImportJob(data, folder_or_zip, name).result()`.

The work is done in another process. Only `wait` and `result` block, so a menu can look at a job every frame.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from cabinet.photos.report import ImportReport, Progress, Skipped, SkipReason
from cabinet.photos.shelf import checked_name
from cabinet.texts import Refusal

CANCEL_SECONDS = 5.0  # to finish the file in hand and tidy up, before it is killed
# Has glibc hand back each large block, or what one picture leaves behind counts against the next.
WORKER_VARIABLES = {"MALLOC_MMAP_THRESHOLD_": "131072", "MALLOC_ARENA_MAX": "1"}
KILLED = -9  # how a process ends when Linux has run out of memory


class ImportJob:
    """An import of a folder or zip into the deck of this name. It starts at once; a bad name raises Refusal.

    Once `done`, the deck is on the shelf unless there is a `refusal`. If no photo was usable there is
    both a refusal and a `report`, which says why. `leave_out` names files of the source that are not for the deck.
    """

    def __init__(self, data: Path, source: Path, name: str, leave_out: Iterable[PurePosixPath] = ()) -> None:
        self.name = checked_name(name)
        self.progress = Progress()
        self.report: ImportReport | None = None
        self.refusal: Refusal | None = None
        self._cancelled = self._was_killed = False
        self._ending = threading.Event()
        self._done = threading.Event()
        command = [sys.executable, "-P", "-m", "cabinet.photos.worker", str(data), str(source), self.name]
        command += map(str, leave_out)
        threading.Thread(target=self._run, args=(command,), name="deck import", daemon=True).start()

    @property
    def done(self) -> bool:
        return self._done.is_set()

    def wait(self, seconds: float | None = None) -> bool:
        return self._done.wait(seconds)

    def result(self) -> ImportReport:
        """Wait for the end, and return the report or raise the refusal."""
        self.wait()
        if self.refusal:
            raise self.refusal
        assert self.report
        return self.report

    def cancel(self) -> None:
        """Ask the import to stop. The old deck stays unless the swap has begun, so look at the outcome once `done`."""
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
                cause = "cancelled" if self._cancelled else "no_memory" if self._was_killed else "failed"
                self.refusal = Refusal(f"decks.refused.{cause}")
            self._done.set()

    def _watch(self, command: list[str]) -> None:
        # Decoders grumble about damaged files on stderr, and the report already names those.
        quiet, variables = subprocess.DEVNULL, os.environ | WORKER_VARIABLES
        with subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet, env=variables) as worker:
            threading.Thread(target=self._stop_when_asked, args=(worker,), daemon=True).start()
            try:
                self._read(worker.stdout or ())
            finally:
                self._ending.set()
                self._was_killed = worker.wait() == KILLED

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
                    self.report = ImportReport(
                        faces, back, logo, tuple(Skipped(file, SkipReason(why)) for file, why in skipped)
                    )
                case ["refusal", [key, fields]]:
                    self.refusal = Refusal(key, **fields)
