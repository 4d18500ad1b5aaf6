"""The wiring file: one line chooses a profile, and whatever else it says is laid over that profile."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from hardware.control_bits import SIDE_CONTROLS
from hardware.errors import HardwareError
from hardware.wiring.coin_section import read_coins, read_outputs
from hardware.wiring.device_tree import DEVICE_TREE, PinOwner, pins_in_use
from hardware.wiring.header import check_pins, read_switches
from hardware.wiring.key_names import KEY_NAMES, PLAYERS_KEYS, key_name
from hardware.wiring.model import (
    CONTROLS,
    DISPLAYS,
    OPERATOR_CONTROLS,
    AcceptorKind,
    CoinWiring,
    DisplayWiring,
    InputPin,
    SerialFrame,
    Wiring,
)
from hardware.wiring.table import Table, parse_table, quoted, read_table, suggestion, whole_number
from hardware.wiring.usb_section import USB_BUTTONS, read_usb

VERSION = 1
EXAMPLE = "example"  # the commented file that lies among the profiles
MAX_CHIP = 999

T = TypeVar("T")


def load_wiring(path: Path | None, profiles: Path) -> Wiring:
    """Read a wiring file, or give the defaults for None. `profiles` is the folder assets/profiles."""
    try:
        return _wiring(Table({}) if path is None else read_table(path), profiles)
    except HardwareError as error:
        raise HardwareError(f"{path or 'default wiring'}: {error}") from None


def check_wiring(text: str, profiles: Path) -> None:
    """Raise HardwareError unless this is the text of a valid wiring file."""
    _wiring(parse_table(text), profiles)


def display_named_in(path: Path | None) -> DisplayWiring:
    """Read only the file's display table, so that an SPI panel can show a fault in the rest."""
    try:
        return _display(read_table(path).table("display")) if path else DisplayWiring()
    except HardwareError:
        return DisplayWiring()


def no_wiring(display: DisplayWiring | None = None) -> Wiring:
    """Return a wiring with keys but no pins or acceptor, which is enough to show a fault on the screen."""
    keys = {"a": ("left ctrl",), "b": ("left alt",), "start": ("1",), "service": ("f2",)}
    arrows = {way: (way,) for way in ("up", "down", "left", "right")}
    return Wiring(keys=arrows | keys, display=display or DisplayWiring(), coins=CoinWiring(AcceptorKind.NONE))


def _wiring(file: Table, profiles: Path) -> Wiring:
    file.number("version", VERSION, 1, VERSION)
    file.only("version", "profile", "gpio", "pins", "keys", "usb", "usb2", "display", "coins", "outputs")
    name = file.choice("profile", "default", profile_names(profiles))
    profile = _profile(profiles, name)
    switches = _switches(file.table("pins"), _switches(profile.table("pins"), {}))
    pins = {control: own[0] for control, own in switches.items()}
    coins = read_coins(file.table("coins"), pins.get("coin"))
    pulse = coins.pulse_input
    if pulse and "coin" in pins and pulse.pin == pins["coin"].pin:
        del pins["coin"]  # the acceptor stands where the switch would
    keys = file.table("keys").only("profile", *CONTROLS)
    key_profile = keys.choice("profile", str(profile["keys"]), profile_names(profiles / "keys"))
    usb, usb2 = file.table("usb"), file.table("usb2")
    reserved = profile.table("reserved")
    wiring = Wiring(
        profile=name,
        chip=_chip(file.table("gpio").only("chip")),
        pins=pins,
        more_pins={control: tuple(own[1:]) for control, own in switches.items() if own[1:]},
        reserved_pins={int(pin): str(reserved[pin]) for pin in reserved},
        spare_pins=_spare_pins(profile),
        keys=_lay_over(_usual_keys(_profile(profiles / "keys", key_profile), keys), _keys(keys), keys),
        buttons=_lay_over(USB_BUTTONS, read_usb(usb), usb),
        second_buttons=_lay_over({}, read_usb(usb2, SIDE_CONTROLS), usb2),
        usb_coin_chosen="coin" in usb,
        display=_display(file.table("display")),
        coins=coins,
        outputs=read_outputs(file.table("outputs")),
    )
    wiring = wiring._replace(warnings=(*check_pins(wiring), *_coin_warnings(coins)))
    return _spare_other_devices(wiring, pins_in_use(DEVICE_TREE), file.table("pins"))


def _spare_other_devices(wiring: Wiring, owners: Mapping[int, PinOwner], written: Table) -> Wiring:
    """Keep the profile and the wizard off the pins of sound, a fan or a display. A pin that the file names is used."""
    pins, warnings = dict(wiring.pins), []
    for key, pin in wiring.used_pins().items():
        if pin in owners and owners[pin].essential:
            control, clash = key.removeprefix("pins."), f"{key} is BCM {pin}, which the system uses for"
            if control in pins and control not in written:
                del pins[control]
                warnings.append(f"{clash} {owners[pin].name}: it is not read, so give it another pin")
            else:
                warnings.append(f"{clash} {owners[pin].name}: that device will not work until it has another pin")
    wiring = wiring._replace(pins=pins, warnings=(*warnings, *wiring.warnings))
    used = wiring.used_pins().values()
    reserved = {
        pin: f"the system uses it for {owner.name}"
        for pin, owner in owners.items()
        if pin not in used and (owner.essential or pin not in wiring.spare_pins)
    }
    return wiring._replace(reserved_pins={**reserved, **wiring.reserved_pins})


def profile_names(folder: Path) -> list[str]:
    names = sorted(path.stem for path in folder.glob("*.toml") if path.stem != EXAMPLE)
    if not names:
        raise HardwareError(f"there are no profiles in {folder}; install the cabinet again")
    return names


def _profile(folder: Path, name: str) -> Table:
    try:
        return read_table(folder / f"{name}.toml")
    except HardwareError as error:
        raise HardwareError(f"the profile {name} {error}") from None


def _spare_pins(profile: Table) -> tuple[int, ...]:
    return tuple(pin for pin in profile.items_of("spare") if isinstance(pin, int)) if "spare" in profile else ()


def _chip(table: Table) -> int | str | None:
    if "chip" not in table:
        return None
    chip = table["chip"]
    if isinstance(chip, str) and chip.lower() == "auto":
        return None
    number = whole_number(chip.removeprefix("/dev/").removeprefix("gpiochip") if isinstance(chip, str) else chip)
    if number is not None and 0 <= number <= MAX_CHIP:
        return number
    if number is None and isinstance(chip, str) and chip and chip.isprintable():
        return chip
    raise table.wrong("chip", f'a GPIO chip\'s number from 0 to {MAX_CHIP}, its label, or "auto"')


def _switches(table: Table, usual: Mapping[str, list[InputPin]]) -> dict[str, list[InputPin]]:
    given = {
        control: read_switches(table, control, usual[control][0] if control in usual else None)
        for control in table.only(*CONTROLS)
    }
    return {control: pins for control, pins in {**usual, **given}.items() if pins}


def _usual_keys(profile: Table, written: Table) -> dict[str, tuple[str, ...]]:
    """Return a profile's keys. A file that moves the coin key, as against free coins, loses the second one too."""
    return {control: keys for control, keys in _keys(profile).items() if control != "coin2" or "coin" not in written}


def _keys(table: Table) -> dict[str, tuple[str, ...]]:
    return {
        control: tuple(_key(table, control, written) for written in table.items_of(control))
        for control in CONTROLS
        if control in table
    }


def _key(table: Table, control: str, written: object) -> str:
    name = key_name(str(written))
    if name is None:
        hint = suggestion(str(written).lower(), KEY_NAMES.values())
        raise table.refusal(control, f'must name keys such as "q", "space" or "left ctrl", not {quoted(written)}{hint}')
    if control in OPERATOR_CONTROLS and name in PLAYERS_KEYS:
        raise table.refusal(control, f"cannot be {name}: players can send {', '.join(PLAYERS_KEYS)}; use a key like f2")
    return name


def _lay_over(
    usual: Mapping[str, tuple[T, ...]], given: Mapping[str, tuple[T, ...]], table: Table
) -> dict[str, tuple[T, ...]]:
    """Merge the file's keys or buttons over the usual ones. One that the file assigns loses its usual control."""
    owners: dict[T, str] = {}
    for control, inputs in given.items():
        for each in inputs:
            if owners.setdefault(each, control) != control:
                raise table.refusal(control, f"cannot be {each}, which is already {owners[each]}; use another")
    kept = {control: tuple(each for each in inputs if each not in owners) for control, inputs in usual.items()}
    return {**kept, **given}


def _display(table: Table) -> DisplayWiring:
    table.only("kind", "device")
    kind = table.choice("kind", "fbdev" if "device" in table else "auto", DISPLAYS)
    return DisplayWiring(kind, table.device("device", DisplayWiring().device, "/dev/fb1"))


def _coin_warnings(coins: CoinWiring) -> list[str]:
    if coins.acceptor is AcceptorKind.SERIAL and coins.serial.frame is SerialFrame.VALUE:
        return ['coins.serial.frame = "value" can take noise for money: prefer "AA value xor"']
    return []
