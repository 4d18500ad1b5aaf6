"""Opens the store for a command."""

from pathlib import Path

from cabinet.app.game_loader import load_catalogue
from cabinet.store.store import Store
from hardware.host.checkup import is_volatile


def open_store(folder: Path) -> Store:
    """Open it with the installed games, in the way that works beside a running cabinet."""
    return Store(folder, load_catalogue(), threaded=False, live=False, volatile=is_volatile(folder))
