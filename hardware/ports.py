"""The interfaces between the cabinet and its drivers.

Times are nanoseconds of a monotonic clock that the caller supplies.
The game loop calls all of it, so nothing blocks, or raises because a device came or went. The exceptions are the
calls that are marked slow.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, Protocol

from pygame import Rect, Surface

from hardware.control_bits import BIT as BIT
from hardware.wiring.model import CONTROLS as CONTROLS

NS_PER_SECOND = 1_000_000_000
HOT_CELSIUS = 80  # where a Pi begins to slow itself down

Point = tuple[int, int]
CoinLine = tuple[str, int]  # `coin` or `coin2`, and which of that control's pins
FIRST_COIN_LINE: CoinLine = ("coin", 0)


class Edge(NamedTuple):
    closed: bool
    at_ns: int
    found: bool = False  # nothing moved: a remap has picked another switch, and this is its level
    line: CoinLine = FIRST_COIN_LINE  # of a coin's edge: each chute is timed alone


class TouchPhase(StrEnum):
    DOWN = "down"
    MOVE = "move"
    UP = "up"


class Touch(NamedTuple):
    """A finger landing, moving or lifting, or a mouse doing the same with its left button."""

    phase: TouchPhase
    finger: tuple[int, int]  # the device's id and the finger's
    point: Point  # in canvas pixels; outside the canvas for a touch in the margin
    reported: tuple[float, float] | None = None  # from 0 to 1, before `touch.axes` is applied; None for a mouse


class Reading(NamedTuple):
    """The controls at one tick, debounced. A tap since the last reading is in `pressed` even if it is over."""

    held: int = 0
    pressed: int = 0
    leave: bool = False  # the window was closed, or its quit key pressed
    any_pressed: bool = False  # some key, button or switch was pressed, even one that works no control
    touches: tuple[Touch, ...] = ()
    typed: str = ""  # only after `set_typing`: printable characters, and backspace, tab and newline


class Controls(Protocol):
    def read(self, now_ns: int) -> Reading: ...

    def start_capture(self) -> None:
        """Note where everything rests, and from now on watch every input, mapped or not. The remap wizard uses it."""

    def captured(self) -> str | None:
        """Return the next input pushed since `start_capture`, by a name that `remap` takes: `gpio 17`, `key q`, ..."""

    def stop_capture(self) -> None: ...

    def remap(self, inputs: Mapping[str, str]) -> None:
        """Lay control -> input over the wiring file, in place of any earlier remap. Unknown names are ignored."""

    def encoder_ports(self) -> Mapping[str, str]:
        """Return entries for a remap that keep the USB encoders on the sides that they have at this moment."""

    def set_typing(self, wanted: bool) -> None:
        """Let a keyboard's keys type, instead of working the controls. Cheap when nothing changes."""

    def set_touch_axes(self, axes: str) -> None:
        """Say how the touch panel lies on the screen: one of TOUCH_AXES."""

    def locate_touch(self, reported: tuple[float, float], axes: str) -> Point:
        """Return the canvas pixel that a touch would be at with these axes."""


class Coin(NamedTuple):
    cents: int | None  # None is one closure of a coin switch, whose worth the operator sets
    pieces: int = 1  # 0 for the later pulses of one coin's train
    unchosen: bool = False  # it came from a USB button that is the coin only by default


class RefusalKind(StrEnum):
    """Why something that the acceptor reported earned nothing."""

    SHORT = "short"
    LONG = "long"
    UNKNOWN = "unknown"  # a value or position that has no worth
    SWALLOWED = "swallowed"  # the acceptor kept the coin without crediting it
    RETURNED = "returned"  # the acceptor gave the coin back


class RefusedCoin(NamedTuple):
    kind: RefusalKind
    width_us: int = 0  # of a pulse that was too short or too long


class PulseVerdict(StrEnum):
    """How a pulse was judged."""

    GOOD = "good"
    SHORT = "short"
    LONG = "long"
    JAM = "jam"  # too long, but on a coin switch, where it earns one coin


class MeasuredPulse(NamedTuple):
    width_us: int
    verdict: PulseVerdict


class Acceptor(Protocol):
    def poll(self, now_ns: int) -> Sequence[Coin]:
        """Return the coins since the last call.

        Call it every tick: a ccTalk acceptor is left unpolled when the calls stop.
        """

    def accept(self, wanted: bool) -> None:
        """Let coins in or lock them out. They start locked out; one that arrives anyway is still reported."""

    @property
    def faults(self) -> Sequence[str]:
        """What is wrong now, each the last part of a catalogue key `alert.coin.<fault>`."""

    @property
    def recent_pulses(self) -> Sequence[MeasuredPulse]:
        """The latest pulses, refused ones included, oldest first."""

    def take_refusals(self) -> Sequence[RefusedCoin]:
        """Return what has earned nothing since the last call."""

    def drain(self) -> Iterator[Sequence[Coin]]:
        """Slow. Lock coins out for good, and yield what still arrives, every few milliseconds, until all is in."""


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
    pointer: Point | None  # where on the canvas a mouse's pointer is to be drawn

    @property
    def has_system_pointer(self) -> bool:
        """Whether a desktop draws the mouse's pointer."""

    @property
    def mouse_area(self) -> tuple[int, int]:
        """The size of the window in which SDL reports the mouse."""

    @property
    def canvas(self) -> Surface:
        """What to draw on: a new surface whenever its size changes."""

    @property
    def fault(self) -> str | None:
        """Why nothing can be seen just now, and what to do. `present` keeps trying."""

    @property
    def in_cabinet(self) -> bool:
        """True on kmsdrm and fbdev."""

    def adjust(self, rotation: int, overscan_percent: int, shape: str = "auto") -> None:
        """Set the clockwise rotation in degrees, the margin on each side, and the screen's shape, such as `4:3`."""

    def turn_over(self, upside_down: bool) -> None:
        """Add half a turn to the rotation, for the player across a cocktail table. Cheap when nothing changes."""

    @property
    def panel_size(self) -> tuple[int, int]: ...

    def to_canvas(self, point: Point) -> Point:
        """Return the canvas pixel under a pixel of the panel."""

    def to_panel(self, area: Rect) -> Rect:
        """Return where an area of the canvas lies on the panel."""

    def present(self, pictures: Sequence[Picture] = ()) -> None: ...

    def snapshot(self, pictures: Sequence[Picture] = ()) -> Surface:
        """Return the whole panel as `present` would show it."""


class SoundCard(NamedTuple):
    name: str  # ALSA's id for the card, which is the value of `sound.output`
    description: str
    kind: str  # usb, board, hdmi, jack or pad


class SoundStatus(NamedTuple):
    wanted: str = "auto"  # the output that the speaker last tried to open
    cards: tuple[SoundCard, ...] = ()
    in_use: SoundCard | None = None  # None for the system's default output, and when silent
    fault: str | None = None  # `silent`, or `elsewhere` when another output stands in for the wanted one


class Tune(NamedTuple):
    theme: str  # two files of one theme are the same bars at two speeds, so either can take over from the other
    path: Path


class Speaker(Protocol):
    @property
    def status(self) -> SoundStatus: ...

    @property
    def volume_percent(self) -> int: ...

    def set_output(self, name: str) -> None:
        """Play on the card with this name, or `auto`. Cheap when nothing changes."""

    def set_folders(self, folders: Sequence[Path]) -> None:
        """Take the sounds from these folders. Where two have the same name, the later folder wins."""

    def play(self, name: str) -> None: ...

    def loop(self, name: str | None) -> None:
        """Keep this background sound going, or none. Cheap when nothing changes."""

    def play_music(self, tune: Tune | None, percent: int) -> None:
        """Keep this tune going, or none, at this share of the volume. Cheap when nothing changes."""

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

    @property
    def voltage_dips(self) -> int:
        """How many times the supply's voltage has fallen too low since the start."""

    def announce_ready(self) -> None: ...

    def feed_watchdog(self, now_ns: int) -> None:
        """Called every pass of the game loop."""

    def health(self) -> Health:
        """Slow."""

    def power(self, action: PowerAction) -> None:
        """Slow; raises HardwareError if refused, and on anything but a cabinet."""

    def set_clock(self, unix_seconds: int) -> None:
        """Slow; raises HardwareError if refused, and on anything but a cabinet."""
