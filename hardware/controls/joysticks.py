"""USB sticks and pads, plugged in at any time. Buttons, hats and each half of an axis all become plain switches."""

from collections.abc import Iterable
from contextlib import suppress

import pygame

from hardware.controls.inputs import SECOND_ENCODER, HalfAxis, InputChange, half_axis_of
from hardware.controls.usb_ports import Seating, Seats, port_of

# Shares of the travel from an axis's rest to its end. The gap between them keeps a trembling hand from chattering.
PUSHED = 0.5
RELEASED = 0.35
MIN_TRAVEL = 0.25  # an axis that rests nearer than this to an end, as a trigger does, has no half on that side
CENTRED = 0.15  # a rest this near the middle is the middle
JITTER = 0.2
REST_NS = 3_000_000_000  # an axis left somewhere for this long rests there


class _Axis:
    def __init__(self, value: float, rest: float, now_ns: int) -> None:
        self.value = value
        self.rest = rest
        self._seen_ns = now_ns
        self._anchor = value
        self._moved_ns: int | None = None

    def move(self, value: float, now_ns: int) -> None:
        self.value = value
        if now_ns == self._seen_ns:  # a device may say 0 before its first true report
            self._anchor = value
        elif abs(value - self._anchor) > JITTER:
            self._anchor, self._moved_ns = value, now_ns

    def note_rest(self, now_ns: int) -> None:
        # One that moved off centre just now is probably still in the operator's hand.
        if abs(self.value) <= CENTRED or self._moved_ns is None or now_ns - self._moved_ns >= REST_NS:
            self.rest = self.value

    def halves(self, number: int) -> list[HalfAxis]:
        rest_percent = round(self.rest * 100) if abs(self.rest) > CENTRED else 0
        return [HalfAxis(number, sign, rest_percent) for sign in (-1, 1)]


def _push(half: HalfAxis, value: float) -> float:
    rest = half.rest_percent / 100
    travel = 1 - half.sign * rest
    return half.sign * (value - rest) / travel if travel >= MIN_TRAVEL else 0


class Joysticks:
    def __init__(self) -> None:
        self._devices: dict[int, pygame.joystick.JoystickType] = {}
        self._sensors: set[int] = set()  # devices with no buttons, such as a pad's motion sensor
        self._axes: dict[tuple[int, int], _Axis] = {}  # by device and axis
        self._closed: set[tuple[str, int]] = set()  # name and device
        self._ports: dict[int, str] = {}  # by device
        self._seating = Seating()
        self.seats: Seats = (None, None)
        self._mapped: list[HalfAxis] = []
        self._reported: dict[tuple[str, int], str] = {}  # the full name under which each closed input was reported
        self._capturing = False

    def find_devices(self) -> None:
        for index in range(pygame.joystick.get_count()):
            with suppress(pygame.error):  # already pulled out again
                device = pygame.joystick.Joystick(index)
                if device.get_numbuttons():
                    self._devices[device.get_instance_id()] = device
                    if device.get_instance_id() not in self._ports:
                        self._ports[device.get_instance_id()] = port_of(index, self._ports.values())
                else:
                    self._sensors.add(device.get_instance_id())
                    device.quit()
        self._reseat()

    def choose_seats(self, seats: Seats) -> None:
        self._seating.chosen = seats
        self._reseat()

    def _reseat(self) -> None:
        self.seats = self._seating.seats(self._ports.values())

    def follow(self, names: Iterable[str]) -> None:
        self._mapped = [half for name in names if (half := half_axis_of(name))]

    def start_capture(self, now_ns: int) -> None:
        for device, stick in self._devices.items():
            for number in range(stick.get_numaxes()):  # SDL says nothing of an axis that has never moved
                self._axes.setdefault((device, number), _Axis(stick.get_axis(number), 0, now_ns))
        for axis in self._axes.values():
            axis.note_rest(now_ns)
        self._capturing = True

    def stop_capture(self) -> None:
        self._capturing = False

    def is_from_rest(self, name: str, device: int) -> bool:
        """Return False for a half axis that is measured from somewhere other than where its axis rests."""
        half = half_axis_of(name)
        axis = half and self._axes.get((device, half.axis))
        return half is None or (axis is not None and half in axis.halves(half.axis))

    def changes(self, event: pygame.Event, now_ns: int) -> list[InputChange]:
        if event.type == pygame.JOYDEVICEADDED:
            self.find_devices()
            return []
        device = event.instance_id
        if event.type == pygame.JOYDEVICEREMOVED:
            return self._unplug(device)
        if device in self._sensors:
            return []
        if event.type == pygame.JOYAXISMOTION:
            return self._set(device, self._axis_moved(device, event.axis, event.value, now_ns))
        if event.type == pygame.JOYHATMOTION:
            x, y = event.value
            ways = {"up": y > 0, "down": y < 0, "left": x < 0, "right": x > 0}
            return self._set(device, {f"hat {event.hat} {way}": closed for way, closed in ways.items()})
        return self._set(device, {f"button {event.button}": event.type == pygame.JOYBUTTONDOWN})

    def _axis_moved(self, device: int, number: int, value: float, now_ns: int) -> dict[str, bool]:
        axis = self._axes.get((device, number))
        if axis is None:
            # SDL's first event for an axis gives its rest. During a capture that holds only for a new device.
            unknown = self._capturing and device not in self._devices
            axis = self._axes[device, number] = _Axis(value, 0 if unknown else value, now_ns)
        axis.move(value, now_ns)
        halves = [half for half in self._mapped if half.axis == number]
        if self._capturing:
            halves += axis.halves(number)
        # A half axis that has left the layout is released, so that nothing stays held across a remap.
        states = {name: False for name, owner in self._closed if owner == device and name.startswith(f"axis {number} ")}
        return states | {
            half.name: _push(half, value) > (RELEASED if half.name in states else PUSHED) for half in halves
        }

    def _unplug(self, device: int) -> list[InputChange]:
        self._sensors.discard(device)
        self._ports.pop(device, None)
        self._reseat()
        if stick := self._devices.pop(device, None):
            stick.quit()
        self._axes = {key: axis for key, axis in self._axes.items() if key[0] != device}
        return self._set(device, {name: False for name, owner in self._closed if owner == device})

    def _set(self, device: int, states: dict[str, bool]) -> list[InputChange]:
        changed = [name for name, closed in states.items() if closed != ((name, device) in self._closed)]
        self._closed ^= {(name, device) for name in changed}
        return [InputChange(self._full_name(name, device, states[name]), states[name], device) for name in changed]

    def _full_name(self, name: str, device: int, closed: bool) -> str:
        """Add the second encoder's prefix. An input opens under the name it closed with, though the seats change."""
        if not closed:
            return self._reported.pop((name, device))
        is_second = device in self._ports and self._ports[device] == self.seats[1]
        return self._reported.setdefault((name, device), SECOND_ENCODER + name if is_second else name)
