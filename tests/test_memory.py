import gc
import platform
import subprocess
import sys
import weakref

import pygame
import pytest

from cabinet.app import memory
from cabinet.ui.look import Look

# Blocks the size of a card's face, with one that outlives them, as any later allocation would.
PHOTOS_COME_AND_GO = """
from cabinet.app.memory import give_back_memory
def pages(): return int(open("/proc/self/statm").read().split()[1])
bytearray(2_000_000)
*faces, later = [b"x" * size for size in [500_000] * 41]
del faces
before = pages()
give_back_memory()
print(before - pages())
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked")
def test_the_memory_of_photos_that_are_gone_goes_back_to_the_system():
    pages = subprocess.run([sys.executable, "-c", PHOTOS_COME_AND_GO], capture_output=True, check=True).stdout
    assert int(pages) > 500


def test_a_demo_and_its_game_go_with_their_scene_without_waiting_for_the_collector(cabinet):
    gc.disable()
    try:
        while not (demo := cabinet.supervisor.scene.match):
            cabinet.wait(60)
        demo = weakref.ref(demo)
        cabinet.start("matching")
        game = weakref.ref(cabinet.supervisor.scene.match)
        assert demo() is None
        cabinet.finish()
        cabinet.wait_for("attract")
        assert game() is None
    finally:
        gc.enable()


def test_a_running_cabinet_gives_memory_back_now_and_then(switch_on, monkeypatch):
    times = []
    monkeypatch.setattr(memory, "TRIM_EVERY_TICKS", 100)
    monkeypatch.setattr(memory, "give_back_memory", lambda collect: times.append(cabinet.ticks))
    cabinet = switch_on()
    cabinet.wait(250)
    assert times == [100, 200]


def test_a_backdrop_goes_with_its_look(cabinet):
    screen, backdrop = cabinet.supervisor.screen, pygame.Surface((64, 48), 0, 32)
    screen.wear(Look(backdrop=backdrop))
    cabinet.status()
    backdrop = weakref.ref(backdrop)
    screen.wear(Look())
    cabinet.status()
    assert backdrop() is None
