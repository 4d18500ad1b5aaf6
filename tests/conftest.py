import os
import shutil

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

import pytest
from hypothesis import settings

import tests.installed  # noqa: F401 - it makes the games' assets findable
from cabinet import asset_files
from cabinet.packs.in_use import use_packs
from tests.visitor import Visitor

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


class Threaded(Visitor):
    """A cabinet whose store writes on its own thread, as in production. Each tick waits for it, so tests repeat."""

    def __init__(self, data, **how):
        super().__init__(data, **how)
        if not how.get("threaded"):
            self.store._writer.start_thread()
            pump = self.store.pump
            self.store.pump = lambda: (pump(), self.store.settle())


@pytest.fixture(autouse=True)
def _no_packs_left_in_use(tmp_path_factory):
    yield
    use_packs(tmp_path_factory.getbasetemp(), [])


@pytest.fixture
def switch_on(tmp_path):
    """Switches on a simulated cabinet, cutting the power of the last one. All of a test's share one store."""
    last = []

    def switch_on(**how):
        if last:
            last.pop().close()
        last.append(Threaded(tmp_path / "data", **how))
        return last[0]

    yield switch_on
    if last:
        last[0].close()


@pytest.fixture
def cabinet(switch_on):
    return switch_on()


@pytest.fixture
def extra_assets(tmp_path, monkeypatch):
    """Writes a file into a copy of the cabinet's own asset folder, which stands in for it until the test ends."""
    folder = shutil.copytree(asset_files.asset_path(), tmp_path / "assets")

    def forget():
        for clear_cache in asset_files._cache_clearers:
            clear_cache()

    def write(name, content):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        forget()

    with monkeypatch.context() as patch:
        patch.setattr(asset_files, "_OWN_FOLDER", folder)
        yield write
    forget()
