import _sqlite3
import ctypes
import time

import pytest

from cabinet.store.store import Store
from cabinet.tools.bench.filler import fill_with_plays
from tests.installed import GAMES


def bytes_held_by_sqlite():
    library = ctypes.CDLL(getattr(_sqlite3, "__file__", None))
    return library.sqlite3_memory_used() if hasattr(library, "sqlite3_memory_used") else 0


def test_an_old_store_does_not_gather_its_pages_in_memory(tmp_path):
    Store(tmp_path, GAMES, threaded=False).close()
    fill_with_plays(tmp_path, 20_000, [("maze", "house")], int(time.time()))
    with Store(tmp_path, GAMES, threaded=False) as store:
        before = bytes_held_by_sqlite()
        if not before:
            pytest.skip("this SQLite does not count its memory")
        store.wait_for(store.scores.reset_all)  # at a stroke it touches the pages that months of play would
        assert bytes_held_by_sqlite() - before < 200_000
