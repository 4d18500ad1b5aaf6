"""USB encoders for tests: SDL's own virtual joysticks, so that the events and the drivers are the real ones.

with usb_ports(cabinet, tmp_path) as ports:
    first, second = ports.plug_in("1.2"), ports.plug_in("1.3")
    second.press("start")
"""

import ctypes
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pygame
import pytest

from hardware.controls import usb_ports as driver
from hardware.display.video import start_video
from hardware.sdl import library_behind

HAT = {"up": 1, "right": 2, "down": 4, "left": 8}
BUTTONS = {"a": 0, "b": 1, "coin": 8, "start": 9}


class VirtualJoystick:
    """`wait(ticks)` runs whatever reads the joystick."""

    def __init__(self, wait, rest=(0, 0, 0), buttons=12, attached=lambda instance: None):
        self.sdl = library_behind(pygame.joystick) or pytest.skip("SDL's functions cannot be reached here")
        self.sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self._wait = wait
        index = self.sdl.SDL_JoystickAttachVirtual(0, len(rest), buttons, 1)
        self.instance = self.sdl.SDL_JoystickGetDeviceInstanceID(index)
        attached(self.instance)
        self.handle = ctypes.c_void_p(self.sdl.SDL_JoystickOpen(index))
        for number, value in enumerate(rest):
            self.sdl.SDL_JoystickSetVirtualAxis(self.handle, number, int(value * 32767))
        wait(2)

    def flip(self, control, closed):
        """Work a control of the default layout, without letting time pass."""
        if control in HAT:
            self.sdl.SDL_JoystickSetVirtualHat(self.handle, 0, HAT[control] * closed)
        else:
            self.sdl.SDL_JoystickSetVirtualButton(self.handle, BUTTONS[control], int(closed))

    def press(self, *controls):
        for control in controls:
            for closed in (True, False):
                self.flip(control, closed)
                self._wait(3)

    def axis(self, number, *values):
        for value in values:
            self._set("Axis", number, int(value * 32767))

    def hat(self, *values):
        for value in values:
            self._set("Hat", 0, value)

    def button(self, number, *values):
        for value in values:
            self._set("Button", number, value)

    def unplug(self):
        instances = [self.sdl.SDL_JoystickGetDeviceInstanceID(index) for index in range(pygame.joystick.get_count())]
        self.sdl.SDL_JoystickDetachVirtual(instances.index(self.instance))
        self._wait(2)

    def _set(self, kind, number, value):
        getattr(self.sdl, f"SDL_JoystickSetVirtual{kind}")(self.handle, number, value)
        self._wait(2)


class UsbPorts:
    """Plugs encoders in, and describes each in a folder as the kernel does in /sys/class."""

    def __init__(self, wait, folder):
        self._wait, self._folder = wait, folder

    def plug_in(self, port, **shape):
        def describe(instance):
            device = self._folder / "input" / f"event{instance}" / "device"
            device.mkdir(parents=True, exist_ok=True)
            (device / "uevent").write_text(f'NAME="Generic USB Joystick"\nPHYS="usb-xhci-hcd.0-{port}/input0"\n')

        return VirtualJoystick(self._wait, attached=describe, **shape)


def _device_path(index):
    return f"/dev/input/event{library_behind(pygame.joystick).SDL_JoystickGetDeviceInstanceID(index)}"


@contextmanager
def usb_ports(cabinet, folder):
    """Give a simulated cabinet USB ports. Everything is unplugged at the end."""
    classes = Path(folder) / "sys-class"
    start_video(["dummy"])
    pygame.joystick.init()
    cabinet.rig.events.reads_sdl = True
    try:
        with patch.multiple(driver, DEVICE_CLASSES=classes, device_path=_device_path):
            yield UsbPorts(cabinet.wait, classes)
    finally:
        cabinet.rig.events.reads_sdl = False
        pygame.joystick.quit()
        pygame.display.quit()
