"""The control panel: pins, keys and USB sticks together, each input debounced alone, as one reading a tick."""

from collections import Counter, deque
from collections.abc import Mapping

from hardware.control_bits import COIN_CONTROLS
from hardware.controls.debounce import Debouncer
from hardware.controls.gpio import GpioSwitches
from hardware.controls.inputs import (
    SECOND_ENCODER,
    InputChange,
    can_assign,
    remapped,
    wired_layout,
    with_second_encoder,
)
from hardware.controls.pointers import Pointers
from hardware.controls.sdl_input import SdlInput
from hardware.pins import MAX_QUEUED_EDGES
from hardware.ports import BIT, FIRST_COIN_LINE, CoinLine, Display, Edge, Point, Reading
from hardware.wiring.model import OPERATOR_CONTROLS, Wiring

PORT_ENTRIES = ("usb.port", "usb2.port")  # in a remap, beside the controls
_Input = tuple[str, int]  # a name, and which USB device


class Panel:
    def __init__(self, wiring: Wiring, gpio: GpioSwitches | None, events: SdlInput | None, display: Display) -> None:
        self._pointers = Pointers(display)
        if events:
            events.keyboard.is_only_panel = "up" not in wiring.pins
        self._gpio = gpio
        self._events = events
        self._wired = wired_layout(wiring, in_window=events is not None and events.in_window)
        self._unused_on_second = {f"{control}2" for control, inputs in wiring.second_buttons.items() if not inputs}
        self.layout = with_second_encoder(self._wired, self._unused_on_second)  # input -> control
        self._switches: dict[_Input, Debouncer] = {}  # only those that are closed or have just moved
        self._read_ns: int | None = None
        self._coin_edges: deque[Edge] = deque(maxlen=MAX_QUEUED_EDGES)
        self._coin_taps = 0
        coin_buttons = () if wiring.usb_coin_chosen else wiring.buttons.get("coin", ())
        self._default_coin_buttons = {f"button {number}" for number in coin_buttons}
        self._default_second_coin_keys = {"key 6"} if self._wired.get("key 6") == "coin2" else set()
        self._unchosen = self._default_coin_buttons  # until a remap names a coin input
        self._unchosen_taps = 0
        self._named_inputs = self._wired.keys() - self._default_coin_buttons  # by the file or the remap
        self._capturing = False
        self._captured: str | None = None
        self._last_push: set[_Input] = set()
        self._coin_pins: dict[CoinLine, str] = {}
        self._follow_layout({})
        self._follow_coin_pins(known=FIRST_COIN_LINE)

    def read(self, now_ns: int) -> Reading:
        self._take_pin_edges()
        if self._events:
            self._take_changes(self._events.changes(now_ns, self.layout), now_ns)
        self._read_ns = now_ns
        held = pressed = 0
        any_pressed = self._events is not None and self._events.key_pressed
        for (name, device), switch in list(self._switches.items()):
            control = self.layout.get(name, "")
            if presses := switch.take_presses(now_ns):
                pressed |= BIT.get(control, 0)
                any_pressed = True
                if control in COIN_CONTROLS and not name.startswith("gpio"):
                    self._coin_taps += presses
                    self._unchosen_taps += presses if self._is_unchosen(name) else 0
                if self._capturing:
                    self._capture(name, device)
            if switch.closed:
                held |= BIT.get(control, 0)
            elif switch.is_still(now_ns):
                del self._switches[name, device]
        if self._last_push:
            self._last_push &= self._switches.keys()
        if self._events is None:
            return Reading(held, pressed, any_pressed=any_pressed)
        touches = self._pointers.touches(self._events.pointer_events, now_ns)
        return Reading(held, pressed, self._events.leave, any_pressed, touches, self._events.typed)

    def encoder_ports(self) -> dict[str, str]:
        seats = self._events.joysticks.seats if self._events else ()
        return {entry: port for entry, port in zip(PORT_ENTRIES, seats, strict=False) if port}

    def set_typing(self, wanted: bool) -> None:
        if self._events:
            self._events.set_typing(wanted)

    def set_touch_axes(self, axes: str) -> None:
        self._pointers.axes = axes

    def locate_touch(self, reported: tuple[float, float], axes: str) -> Point:
        return self._pointers.locate(reported, axes)

    def coin_edges(self) -> list[Edge]:
        """Return the coin switches' raw edges since the last call, for the acceptor to judge by their width."""
        self._take_pin_edges()
        edges = list(self._coin_edges)
        self._coin_edges.clear()
        return edges

    @property
    def coin_closed(self) -> bool:
        """The level of the first coin switch, as of the last edge taken."""
        return self._is_closed(self._coin_pins.get(FIRST_COIN_LINE))

    def coin_taps(self) -> int:
        """Return the number of `coin` presses on keys and USB buttons since the last call."""
        taps, self._coin_taps = self._coin_taps, 0
        return taps

    def unchosen_coin_taps(self) -> int:
        """Return how many coin taps since the last call came from a USB button that is the coin only by default."""
        taps, self._unchosen_taps = self._unchosen_taps, 0
        return taps

    def start_capture(self) -> None:
        self._capturing, self._captured = True, None
        if self._gpio:
            self._gpio.claim_all()
            self._match_pins()
        if self._events:
            self._events.joysticks.start_capture(self._read_ns or 0)

    def captured(self) -> str | None:
        """Return the input that was pushed, once. The next is captured only after that one is released."""
        name, self._captured = self._captured, None
        return name

    def stop_capture(self) -> None:
        self._capturing, self._captured = False, None
        self._last_push.clear()
        if self._events:
            self._events.joysticks.stop_capture()

    def remap(self, inputs: Mapping[str, str]) -> None:
        self._take_pin_edges()  # those that are waiting belong to the old layout
        usable = {}
        for control, name in inputs.items():
            if can_assign(name, control) and (found := self._claim(name)):
                usable[control] = found
        # Once the wizard has been shown the coin switch, of whatever kind, the default USB coin buttons give no coins.
        dropped = self._default_coin_buttons if "coin" in usable else set()
        self._unchosen = self._default_coin_buttons - dropped
        if usable.get("coin", "").startswith("key ") and usable["coin"] != "key 5":  # 6 goes when 5 does
            dropped = dropped | self._default_second_coin_keys
        layout = remapped({name: job for name, job in self._wired.items() if name not in dropped}, usable)
        self._named_inputs = {*(self._wired.keys() - self._default_coin_buttons), *usable.values()}
        # Encoders that were set up one by one may be wired differently, so one's coin is not the other's.
        apart = any(name.startswith(SECOND_ENCODER) for name in usable.values())
        not_copied = ("coin2", *OPERATOR_CONTROLS) if apart else ()
        self.layout = with_second_encoder(layout, {*self._unused_on_second, *not_copied})
        if self._events:
            self._events.joysticks.choose_seats((inputs.get(PORT_ENTRIES[0]), inputs.get(PORT_ENTRIES[1])))
        self._follow_layout(usable)
        self._follow_coin_pins()

    def _follow_coin_pins(self, known: CoinLine | None = None) -> None:
        """Tell the acceptor the level of each line that has changed its pin, except the one that it reads itself."""
        before, self._coin_pins = self._coin_pins, {}
        for control in COIN_CONTROLS:
            pins = (name for name, job in self.layout.items() if job == control and name.startswith("gpio"))
            self._coin_pins |= {(control, number): pin for number, pin in enumerate(pins)}
        for line in before | self._coin_pins:
            pin = self._coin_pins.get(line)
            if line != known and pin != before.get(line) and (line in before or self._is_closed(pin)):
                self._coin_edges.append(Edge(self._is_closed(pin), self._read_ns or 0, found=True, line=line))

    def _is_unchosen(self, name: str) -> bool:
        """Return whether a USB button is a coin only by default."""
        return name.removeprefix(SECOND_ENCODER) in self._unchosen and name not in self._named_inputs

    def _is_closed(self, pin: str | None) -> bool:
        return bool(self._gpio and pin and self._gpio.watches[pin].closed)

    def _claim(self, name: str) -> str | None:
        if not name.startswith("gpio"):
            return name
        return self._gpio.claim(name) if self._gpio else None

    def _follow_layout(self, remap: Mapping[str, str]) -> None:
        self._match_pins()
        if self._events:
            self._events.joysticks.follow(self.layout)
            on_keys = any(name.startswith("key ") and job not in OPERATOR_CONTROLS for job, name in remap.items())
            self._events.keyboard.is_remapped_panel = on_keys

    def _match_pins(self) -> None:
        """Match the debouncers to the watched pins. A switch that is found closed counts as held, not pressed."""
        watches = self._gpio.watches if self._gpio else {}
        for name, device in list(self._switches):
            if name.startswith("gpio") and name not in watches:
                del self._switches[name, device]
        for name, watch in watches.items():
            if watch.closed:
                self._switches.setdefault((name, 0), Debouncer(closed=True))

    def _take_pin_edges(self) -> None:
        for name, edge in self._gpio.edges() if self._gpio else ():
            control = self.layout.get(name)
            ends_a_game = control == "service"
            self._switches.setdefault((name, 0), Debouncer(ignore_spikes=ends_a_game)).feed(edge)
            self._coin_edges += (edge._replace(line=line) for line, pin in self._coin_pins.items() if pin == name)

    def _take_changes(self, changes: list[InputChange], now_ns: int) -> None:
        """Spread each input's changes over the time since the last reading.

        Several within one frame are then a bounce, while several within a long stall are separate coins.
        """
        if not changes:
            return
        span_ns = 0 if self._read_ns is None else now_ns - self._read_ns
        totals = Counter((change.name, change.device) for change in changes)
        to_come = totals.copy()
        for name, closed, device in changes:
            to_come[name, device] -= 1
            at_ns = now_ns - span_ns * to_come[name, device] // totals[name, device]
            self._switches.setdefault((name, device), Debouncer()).feed(Edge(closed, at_ns))

    def _capture(self, name: str, device: int) -> None:
        if self._events and not self._events.joysticks.is_from_rest(name, device):
            return
        # Some boards report one push on two axes, or on an axis and a hat.
        if not self._last_push and self._captured is None:
            self._captured = name
        self._last_push.add((name, device))
