import pygame
import pytest

from cabinet.ui.iris import OPENING_TICKS
from cabinet.ui.screen import Screen


def frame(cabinet):
    cabinet.supervisor.frame()
    return pygame.image.tobytes(cabinet.rig.display.canvas, "RGB")


@pytest.mark.parametrize("size", [(640, 480), (448, 576), (1920, 1080)])
def test_leaving_out_the_hidden_words_changes_no_pixel(switch_on, monkeypatch, size):
    cabinet = switch_on(size=size).set(language="sk")
    for scene in ("select", "intro", "play"):
        cabinet.hold("start")
        for _ in range(OPENING_TICKS):
            cabinet.wait(1)
            thrifty = frame(cabinet)
            with monkeypatch.context() as patch:
                patch.setattr(Screen, "hides", lambda screen, area: False)
                assert thrifty == frame(cabinet)
        assert cabinet.scene == scene
        cabinet.release("start")
        cabinet.wait(3)
