"""`cabinet backup FILE`: the store, decks, packs and wiring in one file. Safe beside a running cabinet."""

import argparse
import sys
from pathlib import Path

from cabinet.cli.data import open_store
from cabinet.errors import BadInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="replaced only once the new backup is whole")


def run(args: argparse.Namespace) -> int:
    if not args.file:
        raise BadInput("FILE cannot be empty")
    with open_store(args.data) as store:
        store.wiring_path = args.config
        store.wait_for(store.back_up, Path(args.file))
        if store.is_empty:
            print(f"note: nothing is stored in {args.data} yet, so the backup is an empty one", file=sys.stderr)
    print("The backup is written.")
    return 0
