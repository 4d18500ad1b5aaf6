"""`cabinet restore FILE`: check a backup, then put it in place. Refused while a cabinet runs on the same data."""

import argparse
from pathlib import Path

from cabinet.errors import BadInput
from cabinet.store.store import Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="made by `cabinet backup` or by the service menu")


def run(args: argparse.Namespace) -> int:
    if not args.file:
        raise BadInput("FILE cannot be empty")
    with Store(args.data, threaded=False, live=False) as store:
        store.wait_for(store.restore, Path(args.file))
    print("The backup is restored.")
    return 0
