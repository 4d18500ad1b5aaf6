"""`cabinet settings`: list, get, set and copy the bar's own values. A running cabinet follows within a second."""

import argparse
import json
import sys
from pathlib import Path

from cabinet.cli.data import open_store
from cabinet.errors import BadInput
from cabinet.options import Value, spell
from cabinet.store import pin
from cabinet.store.backup.archive import check_destination
from cabinet.store.settings_file import read_settings, write_settings
from cabinet.store.store import Store
from cabinet.texts import Refusal

PIN_IS_SET = "****"  # in place of the PIN, which cannot be read back
_PINS = (pin.KEY, pin.STAFF_KEY)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s [-h] [--data DIR] [--config FILE] [--json] [get KEY | set KEY VALUE | export FILE | import FILE]"
    )
    # Not nargs="?": Python 3.11 takes such a word for left out when a flag parts it from the one before.
    for word in (
        parser.add_argument("action", choices=("get", "set", "export", "import"), help="leave it out to list all"),
        parser.add_argument("key", metavar="KEY", help="or the FILE to export or import"),
        parser.add_argument("value", metavar="VALUE", help="put -- before a text that starts with a dash"),
    ):
        word.required = False
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    if args.action in ("export", "import"):
        return _copy(args)
    if args.action == "set" and args.value is None:
        raise BadInput("settings set needs a KEY and a VALUE")
    if args.action == "get" and (args.key is None or args.value is not None):
        raise BadInput("settings get needs one KEY")
    with open_store(args.data) as store:
        if args.action is None:
            _list(store, args.json)
            return 0
        key = args.key.strip().lower()
        if key not in _PINS:
            store.settings.option(key)
        if args.action == "get":
            value = _values(store)[key]
            print(json.dumps(value) if args.json else spell(value))
        elif key in _PINS:
            store.wait_for(store.pin.set if key == pin.KEY else store.pin.set_staff, args.value)
        else:
            store.wait_for(store.settings.set, key, args.value)
        if store.events.running and store.settings.is_overlaid(key):
            print(f"note: the event {store.events.running.name} has its own {key} until it ends", file=sys.stderr)
    return 0


def _copy(args: argparse.Namespace) -> int:
    if not args.key or args.value is not None:
        raise BadInput(f"settings {args.action} needs one FILE")
    file = Path(args.key)
    with open_store(args.data) as store:
        if args.action == "export":
            _export(store, file)
            return 0
        before, values = dict(store.settings.own), read_settings(store.settings, file)
        store.wait_for(store.settings.set_many, values)
    changes = {key: value for key, value in values.items() if value != before[key]}
    if args.json:
        print(json.dumps(changes, indent=2))
        return 0
    for key, value in changes.items():
        print(f"{key}: {spell(before[key])} > {spell(value)}")
    print(f"The settings are imported. Changed: {len(changes)}")
    return 0


def _export(store: Store, file: Path) -> None:
    try:
        check_destination(store.folder, file)
        write_settings(store.settings, store.identity, file)
    except Refusal:
        raise BadInput(f"the settings cannot replace a folder, a device or the cabinet's own data: {file}") from None
    except OSError as fault:
        raise BadInput(f"{file}: {fault.strerror}") from None


def _values(store: Store) -> dict[str, Value]:
    pins = {pin.KEY: store.pin.is_set, pin.STAFF_KEY: store.pin.staff_is_set}
    return {**store.settings.own, **{key: PIN_IS_SET if is_set else "" for key, is_set in pins.items()}}


def _list(store: Store, as_json: bool) -> None:
    values = _values(store)
    if as_json:
        print(json.dumps(values, indent=2))
        return
    for key, value in values.items():
        digits = f"{pin.MIN_DIGITS} to {pin.MAX_DIGITS} digits, or empty for none"
        allowed = digits if key in _PINS else store.settings.option(key).allowed
        shown = spell(value) or '""'
        print(f"{key:<19} {shown:<9} {allowed}")
