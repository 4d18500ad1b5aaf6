"""`cabinet books`: the lifetime's and the open period's totals, and the period by game and by day."""

import argparse
import json
import sys

from cabinet.cli.data import open_store
from cabinet.games.contract import minutes_and_seconds
from cabinet.store.db.snapshot import Figures
from cabinet.store.db.state import Totals
from cabinet.store.spreadsheet import csv_for_output
from cabinet.store.store import Store
from cabinet.texts import Texts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the totals as JSON")
    form.add_argument("--csv", action="store_true", help="print the totals as CSV for a spreadsheet")


def run(args: argparse.Namespace) -> int:
    with open_store(args.data) as store:
        totals = {"lifetime": store.books.lifetime, "period": store.books.period}
        if args.json:
            print(json.dumps({span: figures._asdict() for span, figures in totals.items()}, indent=2))
        elif args.csv:
            rows = [("span", *Totals._fields), *((span, *figures) for span, figures in totals.items())]
            sys.stdout.buffer.write(csv_for_output(rows))
        else:
            _print_report(store)
    return 0


def _print_report(store: Store) -> None:
    texts, books = Texts(), store.books

    def money(cents: int) -> str:
        return store.settings.money(cents, texts)

    def row(label: object, *cells: object) -> None:
        print(f"{label!s:<24}", *(f"{cell!s:>12}" for cell in cells))

    def figures_row(label: object, cents: int, figures: Figures, *more: str) -> None:
        row(label, money(cents), figures.plays, minutes_and_seconds(figures.mean_seconds), *more)

    by_game = store.wait_for(books.by_game)
    row("", f"Period {books.period_number}", "Lifetime")
    for name, *amounts in zip(Totals._fields, books.period, books.lifetime, strict=True):
        row(texts(f"totals.{name}"), *(map(money, amounts) if name.endswith("cents") else amounts))
    row("Money held now", money(store.ledger.held_cents))
    row("Free credits held now", store.ledger.gift_credits)
    print()
    row("This period", "Spent", "Plays", "Mean length", "Takings")
    for game, figures in by_game.items():
        figures_row(game, figures.spent_cents, figures, money(figures.cents))
    print()
    row("Last seven days", "Takings", "Plays", "Mean length")
    for day, figures in books.last_seven_days:
        figures_row(day, figures.cents, figures)
    for alert in store.alerts:
        if alert.key in texts:
            amount = money(int(str(alert.fields.get("cents", 0))))
            print("\nAlert:", texts(alert.key, amount=amount, **alert.fields))
