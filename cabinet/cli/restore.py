"""`cabinet restore FILE`: check a backup, then put it in place. Refused while a cabinet runs on the same data."""

import argparse
import shlex
from functools import partial
from pathlib import Path

from cabinet import wiring_file
from cabinet.cli.data import open_store
from cabinet.errors import BadInput
from cabinet.store.backup.auto_backups import undo_copies
from cabinet.store.backup.merge import RestorePlan
from cabinet.store.backup.plan_wording import money_changes, whose_backup
from cabinet.texts import Texts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a backup, or the folder unpacked from one")
    parser.add_argument(
        "--same-cabinet",
        action=argparse.BooleanOptionalAction,
        help="whether this card replaces the one that made the backup; by default, only if it is unused",
    )


def run(args: argparse.Namespace) -> int:
    if not args.file:
        raise BadInput("FILE cannot be empty")
    with open_store(args.data) as store:
        earlier_copies = undo_copies(args.data)
        plan = store.wait_for(store.plan_restore, Path(args.file))._replace(same_cabinet=args.same_cabinet)
        store.wait_for(partial(store.restore, same_cabinet=plan.is_same_cabinet), Path(args.file))
    print("The backup is restored.")
    _describe(plan)
    restored = args.data / wiring_file.NAME
    if args.config and wiring_file.read_if_present(restored) not in (None, wiring_file.read_if_present(args.config)):
        print(f"The wiring in use is {args.config}, which was left alone. The backup's is {restored}.")
    for copy in set(undo_copies(args.data)) - set(earlier_copies):
        data = ["--data", str(args.data)] if args.data_given else []
        print("To undo it:", shlex.join(["cabinet", "restore", str(copy), *data]))
    return 0


def _describe(plan: RestorePlan) -> None:
    print(whose_backup(plan, Texts()), *money_changes(plan, Texts()), sep="\n")
    if any(plan.credits_set_aside):
        print("Give the credit that was set aside back as service credits.")
    print(f"This cabinet is {plan.identity.name} ({plan.identity.id}).")
    if not plan.is_own_backup and plan.same_cabinet is None:
        if plan.is_same_cabinet:
            print("If this is a second cabinet, undo this and restore with --no-same-cabinet.")
        else:
            print("If this card replaces the one that made the backup, restore again with --same-cabinet.")
