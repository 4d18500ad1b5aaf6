"""The waiting and reopening, with SDL's dummy driver standing in for the card. tests/vm/ runs the real driver."""

import pygame
import pytest

from hardware.display import kmsdrm
from hardware.display.kmsdrm import CHECK_NS, NO_MONITOR, KmsDisplay
from tests.hardware.bench import Clock


@pytest.fixture
def monitor(tmp_path, monkeypatch):
    (tmp_path / "card0").touch()
    (tmp_path / "card0-HDMI-A-1").mkdir()
    monkeypatch.setattr(kmsdrm, "CARDS", tmp_path)
    monkeypatch.setattr(kmsdrm, "CONNECTORS", tmp_path)
    monkeypatch.setattr(kmsdrm, "RENDERER", "software")

    def plug(connected):
        (tmp_path / "card0-HDMI-A-1" / "status").write_text("connected\n" if connected else "disconnected\n")
        monkeypatch.setattr(kmsdrm, "DRIVER", "dummy" if connected else "nothing")

    yield plug
    pygame.display.quit()


def a_second_later(display, clock):
    clock.ns += CHECK_NS
    display.present()
    display.present()
    return display.fault


def test_a_monitor_switched_on_late_gets_a_picture_turned_as_asked(monitor):
    monitor(False)
    clock = Clock()
    display = KmsDisplay(clock)
    display.adjust(90, 0)
    assert {a_second_later(display, clock) for _ in range(60)} == {NO_MONITOR}
    assert display.canvas.size == (240, 320)
    monitor(True)
    assert a_second_later(display, clock) is None
    assert display.canvas.size == (256, 341)
    display.close()


def test_keys_go_on_arriving_while_the_monitor_is_out_and_the_picture_returns_with_it(monitor):
    monitor(True)
    clock = Clock()
    display = KmsDisplay(clock)
    for _ in range(2):
        monitor(False)
        assert [a_second_later(display, clock) for _ in range(3)] == [NO_MONITOR] * 3
        assert pygame.display.get_init()
        monitor(True)
        assert [a_second_later(display, clock) for _ in range(3)] == [None] * 3
    display.close()


def test_a_screen_that_opens_but_cannot_be_drawn_on_never_passes_for_working(monitor, monkeypatch):
    def refuse(_):
        raise RuntimeError("no page flip")

    monitor(True)
    clock = Clock()
    display = KmsDisplay(clock)
    with monkeypatch.context() as patch:
        patch.setattr(kmsdrm.GpuPainter, "show", refuse)
        for _ in range(6):
            display.present()
            assert display.fault
            clock.ns += CHECK_NS // 2
    assert a_second_later(display, clock) is None
    display.close()


def test_the_causes_of_sdls_one_message_are_told_apart(monitor, monkeypatch, tmp_path):
    monitor(True)
    monkeypatch.setattr(kmsdrm, "LIBRARIES", {})
    assert "stop the desktop" in kmsdrm.explain("kmsdrm not available")
    monkeypatch.setattr(kmsdrm, "LIBRARIES", {"libnothing.so.1": "libnothing1"})
    assert "install libnothing1" in kmsdrm.explain("")
    monkeypatch.setattr(kmsdrm.os, "access", lambda *_: False)
    assert "video and render groups" in kmsdrm.explain("")
    monkeypatch.setattr(kmsdrm, "CARDS", tmp_path / "none")
    assert "no graphics card" in kmsdrm.explain("")


TELEVISION = [(4096, 2160), (3840, 2160), (2560, 1440), (1920, 1080), (1680, 1050), (1280, 720), (1024, 768)]


@pytest.mark.parametrize(
    ("native", "modes", "chosen"),
    [
        ((3840, 2160), TELEVISION, (1920, 1080)),
        ((4096, 2160), TELEVISION, (1920, 1080)),
        ((2560, 1600), TELEVISION, (1680, 1050)),
        ((1920, 1200), TELEVISION, (1920, 1200)),
        ((1024, 768), TELEVISION, (1024, 768)),
        ((1440, 2560), [(1440, 2560)], (1440, 2560)),
    ],
)
def test_a_very_large_screen_is_driven_at_1080p_at_most_and_keeps_its_shape(native, modes, chosen):
    assert kmsdrm.choose_mode(native, modes) == chosen


def test_a_4k_television_is_opened_in_the_smaller_mode(monitor, monkeypatch):
    monitor(True)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(4096, 3072)])  # the dummy's one mode is 1024x768
    display = KmsDisplay(Clock())
    display.present()
    assert (display.fault, display.snapshot().size) == (None, (1024, 768))
    display.close()


def test_a_composite_output_that_is_not_forced_on_says_how(monitor, tmp_path):
    monitor(False)
    (tmp_path / "card0-Composite-1").mkdir()
    (tmp_path / "card0-Composite-1" / "status").write_text("unknown\n")
    assert "video=Composite-1:720x576@50ie" in kmsdrm.explain("")
