"""`cabinet scores`: each board's all-time top ten, of the running event if there is one."""

import argparse
import json
import sys
from typing import NamedTuple

from cabinet.cli.data import open_store
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.store.spreadsheet import csv_for_output


class ScoreLine(NamedTuple):
    game: str
    board: str
    name: str
    score: int
    ticks: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print a JSON list")
    form.add_argument("--csv", action="store_true", help="print CSV for a spreadsheet")


def run(args: argparse.Namespace) -> int:
    with open_store(args.data) as store:
        boards = {key: store.scores.top(*key) for key in store.scores.boards()}
        event = store.events.running
    lines = [ScoreLine(*key, entry.name, entry.points, entry.ticks) for key, top in boards.items() for entry in top]
    if args.json:
        print(json.dumps([line._asdict() for line in lines], indent=2))
    elif args.csv:
        sys.stdout.buffer.write(csv_for_output([ScoreLine._fields, *lines]))
    else:
        if event:
            print(f"Event: {event.name}")
        for (game, board), top in boards.items():
            print(f"{game}, {board}")
            for place, entry in enumerate(top, 1):
                print(f"{place:>4}  {entry.name:<12} {entry.points:>8} {entry.ticks / TICKS_PER_SECOND:>8.1f} s")
        if not boards:
            print("No scores yet.")
    return 0
