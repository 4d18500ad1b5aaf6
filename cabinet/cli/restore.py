"""`cabinet restore FILE`: check a backup, then put it in place. Refused while a cabinet runs on the same data."""

import argparse
import shlex
from itertools import takewhile
from pathlib import Path

from cabinet.cli.data import open_store
from cabinet.errors import BadInput
from cabinet.store.backup.auto_backups import undo_copies
from cabinet.store.backup.merge import RESTORED_LINE, TAKINGS_LINE
from cabinet.store.store import Store
from cabinet.texts import Texts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a backup, or the folder unpacked from one")


def run(args: argparse.Namespace) -> int:
    if not args.file:
        raise BadInput("FILE cannot be empty")
    with open_store(args.data) as store:
        earlier_copies = undo_copies(args.data)
        store.wait_for(store.restore, Path(args.file))
        print("The backup is restored.")
        _tell_what_was_set_aside(store)
    for copy in set(undo_copies(args.data)) - set(earlier_copies):
        data = ["--data", str(args.data)] if args.data_given else []
        print("To undo it:", shlex.join(["cabinet", "restore", str(copy), *data]))
    return 0


def _tell_what_was_set_aside(store: Store) -> None:
    for line in reversed(list(takewhile(lambda line: line.kind != RESTORED_LINE, store.wait_for(store.books.audit)))):
        money = store.settings.money(line.cents, Texts())
        if line.kind == TAKINGS_LINE:
            print(f"The backup's books replace ones that had taken {money} here. That sum is now in the audit.")
        else:
            gifts = f" and free credits ({line.gifts})" if line.gifts else ""
            print(f"Players held {money}{gifts}, also in the audit. Give that back as service credits.")
