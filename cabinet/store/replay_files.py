"""The files that `cabinet replay` opens: a copy of each board's best game under replays/, and the crash reports."""

import errno
import os
import re
import shutil
import sqlite3
from pathlib import Path

from cabinet import files
from cabinet.store.backup.auto_backups import SPARE_BYTES
from cabinet.store.db.state import BAR, State

REPLAYS = "replays"
CRASHES = "crashes"
SUFFIX = ".replay"
CRASHES_KEPT = 20
_EVENT = "event"


class ReplayFiles:
    """Mirrors the database's replays as files, which come and go with their scores.

    The files are not synced. One that a power cut spoils is written again by the first check after the next start.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder / REPLAYS
        self._mirrored: dict[str, int] | None = None  # file name -> score

    def forget(self) -> None:
        """Make the next update look at every file."""
        self._mirrored = None

    def update(self, db: sqlite3.Connection) -> None:
        known, self._mirrored = self._mirrored, None
        query = "SELECT id, event, game, boards.board, score FROM replays JOIN boards ON boards.id = replays.board"
        wanted = {}
        for board_id, event, game, board, score in db.execute(query).fetchall():
            name = _name(event, game, board)
            wanted[name] = score
            if known is None or known.get(name) != score:
                self._write(name, db.execute("SELECT replay FROM replays WHERE board = ?", (board_id,)).fetchone()[0])
        present = [path.name for path in self._folder.glob(f"*{SUFFIX}")] if known is None else known
        for name in set(present) - set(wanted):
            (self._folder / name).unlink(missing_ok=True)
            files.sync(self._folder)
        self._mirrored = wanted

    def _write(self, name: str, replay: bytes) -> None:
        path = files.make_folder(self._folder) / name
        if not path.exists() or path.read_bytes() != replay:
            path.unlink(missing_ok=True)
            _check_room(self._folder, replay)
            with path.open("xb") as file:
                files.adopt(path)
                file.write(replay)


def keep_crash_report(folder: Path, event: int, report: bytes) -> Path:
    """Write a crash report. An event's reports hold its texts, so they go in a folder that is wiped with it."""
    crashes = files.make_folder(folder / CRASHES if event == BAR else folder / CRASHES / f"{_EVENT}{event}")
    for _, old in files.numbered(crashes, "crash-", SUFFIX)[: 1 - CRASHES_KEPT]:
        old.unlink()
    _check_room(folder, report)
    path = files.next_numbered(crashes, "crash-", SUFFIX)
    files.write_whole(path, report)
    return path


def remove_crash_reports_of_past_events(folder: Path, state: State) -> None:
    for number, reports in files.numbered(folder / CRASHES, _EVENT):
        if all(event.id != number for event in state.events):
            shutil.rmtree(reports)


def _check_room(folder: Path, content: bytes) -> None:
    """Refuse a file that would take the room that coins need."""
    if files.free_bytes(folder) < len(content) + SPARE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _name(event: int, game: str, board: str) -> str:
    stem = f"{game}-{board}" if event == BAR else f"{_EVENT}{event}-{game}-{board}"
    return re.sub(r"[^A-Za-z0-9_+-]", "_", stem)[:100] + SUFFIX
