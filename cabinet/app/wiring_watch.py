"""Restarts the cabinet when the menu or a restore has changed the wiring file, which is read only at the start."""

import logging
from pathlib import Path

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.jobs import Jobs, log_failure
from cabinet.scenes.scene import Scene
from cabinet.store.store import Store
from cabinet.wiring_file import WiringFile, read_if_present

logger = logging.getLogger(__name__)

NOT_IN_USE_ALERT = "alert.wiring.restored_wiring"
READING_TICKS = 4 * TICKS_PER_SECOND  # for which the menu's last message stays before a restart


class WiringWatch:
    def __init__(self, store: Store, jobs: Jobs, file: WiringFile | None) -> None:
        self._store, self._jobs, self._file = store, jobs, file
        self._content_at_start = read_if_present(file.path) if file else None
        self._seen = self._changes()
        self._changed = False

    def wants_restart(self, scene: Scene) -> bool:
        """Return whether to exit now. Called every tick."""
        if self._file and (changes := self._changes()) != self._seen:
            restored, self._seen = changes[0] != self._seen[0], changes
            file = self._file
            self._jobs.submit(lambda: self._read(file, restored), self._compare, log_failure)
        is_quiet = scene.idle_ticks >= READING_TICKS if scene.is_menu else scene.is_idle or not scene.takes_coins
        if self._changed and is_quiet:
            self._changed = False
            logger.info("restarting with the new wiring")
            return True
        return False

    def _changes(self) -> tuple[str, int]:
        return self._store.milestones.last_restore, self._file.writes if self._file else 0

    @staticmethod
    def _read(file: WiringFile, restored: bool) -> tuple[bytes | None, Path | None]:
        """Return the content of the file in use, and the place of a restored one that differs from it."""
        content = read_if_present(file.path)
        differs = restored and read_if_present(file.in_data_folder) not in (None, content)
        return content, file.in_data_folder if differs else None

    def _compare(self, found: tuple[bytes | None, Path | None]) -> None:
        content, unused = found
        self._changed = content != self._content_at_start or bool(self._file and self._file.trial_is_waiting)
        if unused and self._file:
            logger.warning("the restored wiring is in %s, but the cabinet uses %s", unused, self._file.path)
            self._store.alerts.add(NOT_IN_USE_ALERT)
