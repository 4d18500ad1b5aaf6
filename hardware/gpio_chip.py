"""Finds and opens the GPIO chip. Where there should be real pins, a failure is an error and never selects the mock."""

import os
import struct
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gpiozero import Factory

from hardware.errors import HardwareError
from hardware.mock_pins import MockPins
from hardware.wiring.header import FORTY_PIN_REVISION
from hardware.wiring.model import Wiring

DEVICES = Path("/dev")
BOARD_MODEL = Path("/proc/device-tree/model")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # the chip's number varies with the kernel
GET_CHIP_INFO = 0x8044B401
CHIP_INFO = struct.Struct("32s32sI")  # name, label, lines


def is_pi() -> bool:
    try:
        return b"Raspberry Pi" in BOARD_MODEL.read_bytes()
    except OSError:
        return False


def open_pins(wiring: Wiring, clock: Callable[[], int]) -> Factory | None:
    """Return a pin factory, or None if the wiring uses no pins. Real edges are timed as by `time.monotonic_ns`."""
    if not wiring.used_pins():
        return None
    if wiring.chip is None and not is_pi():
        return MockPins(wiring, clock)
    return _open_lgpio(find_chip(wiring.chip))


def find_chip(wanted: int | str | None) -> int:
    """Return the number of the chip with this number or label. None asks for the Pi's header."""
    paths = {int(path.name[8:]): path for path in DEVICES.glob("gpiochip*") if path.name[8:].isdecimal()}
    if isinstance(wanted, int) and wanted in paths:
        _label(paths[wanted])  # says so if we may not open it
        return wanted
    labels = {number: _label(path) for number, path in sorted(paths.items())}
    for number, label in labels.items():
        if label.lower() in (HEADER_LABELS if wanted is None else (str(wanted).lower(),)):
            return number
    found = ", ".join(f"{number} ({label})" for number, label in labels.items()) or "none"
    missing = "for the Pi's header" if wanted is None else repr(wanted)
    raise HardwareError(f"there is no GPIO chip {missing}: set gpio.chip in the wiring file; chips here: {found}")


def _label(path: Path) -> str:
    import fcntl  # Windows has none

    try:
        with path.open("r+b", buffering=0) as chip:
            label: bytes = CHIP_INFO.unpack(fcntl.ioctl(chip, GET_CHIP_INFO, bytes(CHIP_INFO.size)))[1]
    except PermissionError:
        raise HardwareError(f"no permission to open {path}: add this user to the gpio group") from None
    except OSError as error:
        raise HardwareError(f"cannot open {path}: {error.strerror}") from None
    return label.partition(b"\0")[0].decode(errors="replace")


def _open_lgpio(chip: int) -> Factory:
    # Importing lgpio makes a pipe in LG_WD, and moves the whole process there.
    if "LG_WD" not in os.environ:
        os.environ["LG_WD"] = os.environ.get("RUNTIME_DIRECTORY") or tempfile.mkdtemp(prefix="cabinet-gpio-")
    here = Path.cwd()
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory

        class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
            def _get_revision(self) -> int:
                return FORTY_PIN_REVISION  # only the numbering matters, and gpiozero refuses boards it does not know

            def close(self) -> None:
                # gpiozero closes a pin by claiming it afresh, and lgpio at times answers "busy" for one that it was
                # watching. Closing the chip frees it all the same.
                while self.pins:
                    with suppress(lgpio.error):
                        self.pins.popitem()[1].close()
                super().close()

        return HeaderFactory(chip)
    except (ImportError, AttributeError):  # lgpio 0.0.0.2 is an empty module
        raise HardwareError("GPIO needs lgpio 0.2.2 or newer: run the installer, or install python3-lgpio") from None
    except Exception as error:  # lgpio's own error has no narrower base
        raise HardwareError(f"cannot open GPIO chip {chip} ({error}): run `cabinet doctor`") from None
    finally:
        if os.access(here, os.X_OK):
            os.chdir(here)
