"""`cabinet settings`: list, get and set the bar's own values. A running cabinet follows within a second."""

import argparse
import json
import sys

from cabinet.cli.data import open_store
from cabinet.errors import BadInput
from cabinet.options import Value, spell
from cabinet.store import pin
from cabinet.store.store import Store

PIN_IS_SET = "****"  # in place of the PIN, which cannot be read back


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] [--data DIR] [--config FILE] [--json] [get KEY | set KEY VALUE]"
    # Not nargs="?": Python 3.11 takes such a word for left out when a flag parts it from the one before.
    for word in (
        parser.add_argument("action", choices=("get", "set"), help="leave it out to list every setting"),
        parser.add_argument("key", metavar="KEY"),
        parser.add_argument("value", metavar="VALUE", help="put -- before a text that starts with a dash"),
    ):
        word.required = False
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    if args.action == "set" and args.value is None:
        raise BadInput("settings set needs a KEY and a VALUE")
    if args.action == "get" and (args.key is None or args.value is not None):
        raise BadInput("settings get needs one KEY")
    with open_store(args.data) as store:
        if args.action is None:
            _list(store, args.json)
            return 0
        key = args.key.strip().lower()
        if key != pin.KEY:
            store.settings.option(key)
        if args.action == "get":
            value = _values(store)[key]
            print(json.dumps(value) if args.json else spell(value))
        elif key == pin.KEY:
            store.wait_for(store.pin.set, args.value)
        else:
            store.wait_for(store.settings.set, key, args.value)
        if store.events.running and store.settings.is_overlaid(key):
            print(f"note: the event {store.events.running.name} has its own {key} until it ends", file=sys.stderr)
    return 0


def _values(store: Store) -> dict[str, Value]:
    return {**store.settings.own, pin.KEY: PIN_IS_SET if store.pin.is_set else ""}


def _list(store: Store, as_json: bool) -> None:
    values = _values(store)
    if as_json:
        print(json.dumps(values, indent=2))
        return
    for key, value in values.items():
        digits = f"{pin.MIN_DIGITS} to {pin.MAX_DIGITS} digits, or empty for none"
        allowed = digits if key == pin.KEY else store.settings.option(key).allowed
        shown = spell(value) or '""'
        print(f"{key:<19} {shown:<9} {allowed}")
