"""`cabinet statement`: the takings of a period or a month, with the venue's share and each game's."""

import argparse
import json
import re
import sys

from cabinet.cli.data import open_store
from cabinet.errors import BadInput
from cabinet.store.spreadsheet import csv_for_output
from cabinet.store.statement import Month, Statement
from cabinet.store.statement_files import Wording, as_html, as_json, as_rows
from cabinet.texts import Texts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    span = parser.add_mutually_exclusive_group()
    span.add_argument("--month", type=_month, metavar="YYYY-MM", help="a calendar month, in place of the open period")
    span.add_argument("--period", type=int, metavar="N", help="a period by its number")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON, with amounts in cents")
    form.add_argument("--csv", action="store_true", help="print CSV for a spreadsheet")
    form.add_argument("--html", action="store_true", help="print a page for the printer, in the cabinet's language")


def _month(text: str) -> Month:
    found = re.fullmatch(r"([12][0-9]{3})-(0?[1-9]|1[0-2])", text.strip())
    if not found:
        raise argparse.ArgumentTypeError(f"it must be a month like 2026-06, not {text[:40]!r}")
    return Month(int(found[1]), int(found[2]))


def run(args: argparse.Namespace) -> int:
    with open_store(args.data) as store:
        books = store.books
        closed = [period.number for period in store.wait_for(books.closed_periods)]
        if args.period not in (None, books.period_number, *closed):
            raise BadInput(f"there is no period {args.period}: the open one is {books.period_number}")
        statement = store.wait_for(books.statement, args.month or args.period)
        language = str(store.settings.own["language"])
    if args.json:
        print(json.dumps(as_json(statement), indent=2))
    elif args.csv:
        sys.stdout.buffer.write(csv_for_output(as_rows(statement, Texts())))
    elif args.html:
        print(as_html(statement, Texts(language)), end="")
    else:
        _print_report(statement)
    return 0


def _print_report(statement: Statement) -> None:
    wording = Wording(statement, Texts())

    def row(label: object, *cells: object) -> None:
        print(f"{label!s:<24}", *(f"{cell!s:>12}" for cell in cells))

    print(f"{statement.cabinet.name} ({statement.cabinet.id})\n{wording.title}: {wording.dates}\n")
    for line in wording.lines():
        row(line.label, wording.value(line))
    row(f"\n{'By game':<24}", "Takings", "Plays", "Credits")
    for game, earned in statement.games.items():
        row(wording.game_title(game), wording.money(earned.cents), earned.plays, earned.credits)
    row(f"\n{'By day':<24}", "Takings", "Plays")
    for day, cents, plays in statement.days:
        row(day, wording.money(cents), plays)
