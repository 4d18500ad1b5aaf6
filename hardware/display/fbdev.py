"""The display on /dev/fbN, for SPI panels. A thread enlarges and writes the newest frame and skips the rest,
so a panel that shows 26 frames a second leaves the game its 60 ticks.
"""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import pygame
from pygame import Surface

from hardware.display.fit import Fit, Size
from hardware.display.framebuffer import Framebuffer
from hardware.display.plain import Placed, PlainDisplay, enlarge
from hardware.display.video import start_video
from hardware.errors import HardwareError
from hardware.ports import NS_PER_SECOND, Picture

WAITING_SIZE = (320, 240)
RETRY_NS = NS_PER_SECOND
FIRST_FRAME_SECONDS = 0.25
CLOSE_SECONDS = 1.0


class _Writer(threading.Thread):
    """The thread that writes frames. It owns the device, and ends when it is stopped or a write fails."""

    def __init__(self, device: Framebuffer) -> None:
        super().__init__(name="framebuffer", daemon=True)
        self.error: OSError | None = None
        self.tried = threading.Event()  # a frame has been written, or refused
        self._device = device
        self._newest: tuple[Surface, Placed, Fit] | None = None
        self._stopping = False
        self._changed = threading.Condition()

    def offer(self, canvas: Surface, pictures: Placed, where: Fit) -> None:
        with self._changed:
            self._newest = canvas, pictures, where
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()
        self.join(CLOSE_SECONDS)

    def run(self) -> None:
        frame, drawn_for = self._device.blank_frame(), None
        try:
            while job := self._take():
                canvas, pictures, where = job
                if where != drawn_for:  # the margins have moved
                    frame, drawn_for = self._device.blank_frame(), where
                enlarge(canvas, pictures, where, frame)
                self._device.write(frame)
                self.tried.set()
        except OSError as error:
            self.error = error
        finally:
            self.tried.set()
            self._device.close()

    def _take(self) -> tuple[Surface, Placed, Fit] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._stopping)
            job, self._newest = self._newest, None
        return job


class FbdevDisplay(PlainDisplay):
    in_cabinet = True

    def __init__(self, device: Path, clock: Callable[[], int]) -> None:
        super().__init__(WAITING_SIZE)
        self._device = device
        self._clock = clock
        self._writer: _Writer | None = None
        self._input_window: pygame.Window | None = None
        self._starting = True
        self._open()

    def present(self, pictures: Sequence[Picture] = ()) -> None:
        starting, self._starting = self._starting, False
        writer = self._writer
        if writer is None:
            if self._clock() >= self._retry_ns:
                self._open()
            return
        writer.offer(self.canvas.copy(), self._place(pictures), self._fit)
        # Only the very first frame is waited for, before the game loop runs: a working panel starts with no fault.
        if not writer.tried.wait(FIRST_FRAME_SECONDS if starting else 0):
            self.fault = self.fault or f"{self._device} has not taken a frame yet: check the panel and its cable"
        elif writer.error or not writer.is_alive():
            self.fault = f"cannot write to {self._device} ({writer.error}): check the panel and its cable"
            self._writer = None
        else:
            self.fault = None

    @property
    def mouse_area(self) -> Size:
        return self._input_window.size if self._input_window else self.panel_size

    def listen_to_keys(self) -> None:
        """Start SDL's evdev driver, which reads a console's keys and touches. Failing that, the dummy reads joysticks.

        The window is never seen. It fills SDL's imaginary desktop, since SDL keeps the mouse inside it.
        """
        with suppress(pygame.error):
            start_video(["evdev", "dummy"])
            self._input_window = pygame.Window("cabinet", pygame.display.get_desktop_sizes()[0])

    def close(self) -> None:
        if self._writer:
            self._writer.stop()
            self._writer = None
        if self._input_window:
            self._input_window.destroy()
            self._input_window = None
            pygame.display.quit()

    def _open(self) -> None:
        self._retry_ns = self._clock() + RETRY_NS
        try:
            device = Framebuffer(self._device)
        except HardwareError as error:
            self.fault = str(error)
            return
        self._refit(device.shape.size)
        self._writer = _Writer(device)
        self._writer.start()
