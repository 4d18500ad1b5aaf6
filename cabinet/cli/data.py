"""Opens the store for a command."""

from pathlib import Path

from cabinet.app.game_loader import load_catalogue
from cabinet.packs.in_use import load_packs
from cabinet.store.store import Store
from hardware.host.checkup import is_volatile


def open_store(folder: Path) -> Store:
    """Open it with the installed games and packs, in the way that works beside a running cabinet."""
    games = load_catalogue()
    load_packs(folder, games)
    return Store(folder, games, threaded=False, live=False, volatile=is_volatile(folder))
