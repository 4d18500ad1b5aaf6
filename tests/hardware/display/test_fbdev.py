import errno
import os
import threading
import time

import pygame
import pytest

from hardware.display import framebuffer
from hardware.display.fbdev import RETRY_NS, FbdevDisplay
from tests.hardware.bench import Clock
from tests.hardware.coins.bench import wait_for
from tests.hardware.display.card import draw_card, draw_photo

PIXELS = {
    16: {"red": b"\x00\xf8", "blue": b"\x1f\x00", "white": b"\xff\xff", "black": b"\0\0"},
    32: {"red": b"\0\0\xff", "blue": b"\xff\0\0", "white": b"\xff\xff\xff", "black": b"\0\0\0"},
}


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    monkeypatch.setattr(framebuffer, "DESCRIPTIONS", tmp_path / "sys")

    def make(size="320,240", bits=16, stride=640):
        folder = tmp_path / "sys" / "fb1"
        folder.mkdir(parents=True)
        for name, value in {"virtual_size": size, "bits_per_pixel": bits, "stride": stride}.items():
            (folder / name).write_text(f"{value}\n")
        (tmp_path / "fb1").touch()
        return tmp_path / "fb1"

    return make


@pytest.mark.parametrize(
    ("width", "bits", "stride"), [(640, 16, 1280), (640, 16, 1344), (641, 16, 1282), (640, 32, 2560), (640, 32, 2816)]
)
def test_every_row_lands_where_the_device_expects_it(plug_in, width, bits, stride):
    device = plug_in(f"{width},480", bits, stride)
    display = FbdevDisplay(device, Clock())
    draw_card(display.canvas)
    display.present(draw_photo(display.canvas, 2))
    display.close()
    memory = device.read_bytes()
    assert len(memory) == stride * 480
    expected = {(15, 7): "red", (16, 7): "blue", (639, 479): "blue", (210, 220): "white", (211, 220): "black"}
    for (x, y), name in expected.items():
        assert memory[y * stride + x * bits // 8 :].startswith(PIXELS[bits][name])


def test_a_slow_panel_holds_up_no_frame_and_ends_on_the_newest(plug_in, monkeypatch):
    writing, go_on, writes, pwrite = threading.Event(), threading.Event(), [], os.pwrite

    def slow_pwrite(file, data, offset):
        writing.set()
        writes.append(go_on.wait(5))
        return pwrite(file, data, offset)

    monkeypatch.setattr(os, "pwrite", slow_pwrite)
    device = plug_in()
    display = FbdevDisplay(device, Clock())
    display.present()
    assert writing.wait(5)
    assert "has not taken a frame yet" in display.fault
    for shade in ("blue", "white", "red"):
        display.canvas.fill(shade)
        display.present()
    display.canvas.fill("blue")  # drawn, but never presented
    go_on.set()
    display.close()
    assert writes == [True, True]
    assert device.read_bytes() == PIXELS[16]["red"] * 320 * 240


def test_a_panel_that_comes_late_gets_a_picture(plug_in, tmp_path):
    clock = Clock()
    display = FbdevDisplay(tmp_path / "fb1", clock)
    display.present()
    assert "cannot open" in display.fault
    assert display.canvas.size == (320, 240)
    device = plug_in("480,320", 16, 960)
    clock.ns += RETRY_NS
    present_until(display, lambda: display.fault is None)
    display.close()
    assert (display.fault, display.canvas.size, device.stat().st_size) == (None, (480, 320), 960 * 320)


def unplugged(*_):
    raise OSError(errno.ENODEV, "No such device")


def present_until(display, condition):
    wait_for(condition, display.present)


def test_a_write_that_fails_is_a_fault_until_the_panel_is_back(plug_in, monkeypatch):
    clock, device = Clock(), plug_in()
    display = FbdevDisplay(device, clock)
    present_until(display, lambda: display.fault is None and device.stat().st_size)
    with monkeypatch.context() as patch:
        patch.setattr(os, "pwrite", unplugged)
        present_until(display, lambda: "No such device" in (display.fault or ""))
    clock.ns += RETRY_NS
    present_until(display, lambda: display.fault is None)
    display.close()


def test_a_panel_that_opens_but_takes_no_frame_never_passes_for_working(plug_in, monkeypatch):
    monkeypatch.setattr(os, "pwrite", unplugged)
    clock = Clock()
    display = FbdevDisplay(plug_in(), clock)
    for _ in range(20):
        display.present()
        assert display.fault
        clock.ns += RETRY_NS
        time.sleep(0.001)
    display.close()


@pytest.mark.parametrize(
    ("shape", "said"),
    [({"bits": 24}, "16 or 32"), ({"stride": 100}, "rows of 100 bytes"), ({"size": "wide"}, "not a framebuffer")],
)
def test_a_device_we_cannot_draw_on_is_named_and_left_untouched(plug_in, shape, said):
    device = plug_in(**shape)
    display = FbdevDisplay(device, Clock())
    display.present()
    assert said in display.fault
    assert device.read_bytes() == b""


def test_the_mouse_has_all_of_sdls_desktop_to_move_in(tmp_path):
    display = FbdevDisplay(tmp_path / "fb9", lambda: 0)
    display.listen_to_keys()
    try:
        assert display.mouse_area == pygame.display.get_desktop_sizes()[0] != display.panel_size
    finally:
        display.close()
