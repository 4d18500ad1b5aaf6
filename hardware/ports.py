"""What the cabinet asks of its hardware. Times are nanoseconds of a monotonic clock that the caller supplies.

The game loop calls all of it, so nothing blocks, or raises because a device came or went. The exceptions are the
calls of `Host` that are marked slow.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from pygame import Rect, Surface

from hardware.wiring.model import CONTROLS as CONTROLS

NS_PER_SECOND = 1_000_000_000
HOT_CELSIUS = 80  # where a Pi begins to slow itself down
BIT = {control: 1 << place for place, control in enumerate(CONTROLS)}


class Edge(NamedTuple):
    closed: bool
    at_ns: int
    found: bool = False  # no switch moved: another has taken this one's place, and was found like this


class Reading(NamedTuple):
    """The controls at one tick, debounced. A tap since the last reading is in `pressed` even if it is over."""

    held: int = 0
    pressed: int = 0
    leave: bool = False  # the window was closed, or its quit key pressed


class Controls(Protocol):
    def read(self, now_ns: int) -> Reading: ...

    def start_capture(self) -> None:
        """For the remap wizard: note where everything rests, and from now on watch every input, mapped or not."""

    def captured(self) -> str | None:
        """The next input pushed since `start_capture`, by a name that `remap` takes: `gpio 17`, `key q`, ..."""

    def stop_capture(self) -> None: ...

    def remap(self, inputs: Mapping[str, str]) -> None:
        """Lay control -> input over the wiring file, in place of any earlier remap. Unknown names are ignored."""


class Coin(NamedTuple):
    cents: int | None  # None is one closure of a coin switch, whose worth the operator sets
    pieces: int = 1  # 0 for the later pulses of one coin's train


class Acceptor(Protocol):
    def poll(self, now_ns: int) -> Sequence[Coin]:
        """The money since the last call. Called every tick: a ccTalk acceptor is left unpolled when the calls stop."""

    def accept(self, wanted: bool) -> None:
        """Let coins in or lock them out. They start locked out; one that arrives anyway is still reported."""

    @property
    def faults(self) -> Sequence[str]:
        """What is wrong now, each the last part of a catalogue key `alert.coin.<fault>`."""

    @property
    def widths_ms(self) -> Sequence[int]:
        """The latest pulses as measured, refused ones included, oldest first."""


class Outputs(Protocol):
    def light(self, lamps: int) -> None:
        """Light the lamps of this mask of controls, and no others."""

    def count(self, steps: int) -> None:
        """Queue steps of the coin meter."""

    def step(self, now_ns: int) -> None: ...


# The canvas has this colour wherever a picture shows through, so whatever is drawn later covers the picture.
SEE_THROUGH = (255, 0, 255)


class Picture(NamedTuple):
    """A photo to be stretched over an area of the canvas, at the panel's own resolution."""

    image: Surface
    area: Rect


class Display(Protocol):
    @property
    def canvas(self) -> Surface:
        """What to draw on: a new surface whenever its size changes."""

    @property
    def fault(self) -> str | None:
        """Why nothing can be seen just now, and what to do. `present` keeps trying."""

    @property
    def in_cabinet(self) -> bool:
        """True on kmsdrm and fbdev."""

    def adjust(self, rotation: int, overscan_percent: int) -> None:
        """Rotation is clockwise, in degrees; overscan is the margin on each side. Cheap when nothing changes."""

    def present(self, pictures: Sequence[Picture] = ()) -> None: ...

    def snapshot(self, pictures: Sequence[Picture] = ()) -> Surface:
        """The whole panel as `present` would show it."""


class Speaker(Protocol):
    def play(self, name: str) -> None: ...

    def loop(self, name: str | None) -> None:
        """Keep this background sound going, or none. Cheap when nothing changes."""

    def set_volume(self, percent: int) -> None:
        """Cheap when nothing changes."""


class PowerAction(StrEnum):
    RESTART = "restart"
    SHUT_DOWN = "shut_down"


class Health(NamedTuple):
    under_voltage: bool = False
    celsius: int | None = None


class Host(Protocol):
    """The computer itself. Its slow calls are marked: they are made off the frame thread."""

    def announce_ready(self) -> None: ...

    def feed_watchdog(self, now_ns: int) -> None:
        """Called every pass of the game loop."""

    def health(self) -> Health:
        """Slow."""

    def power(self, action: PowerAction) -> None:
        """Slow; raises HardwareError if refused, and on anything but a cabinet."""

    def set_clock(self, unix_seconds: int) -> None:
        """Slow; raises HardwareError if refused, and on anything but a cabinet."""
