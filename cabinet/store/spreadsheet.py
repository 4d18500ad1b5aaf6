"""Writes CSV for spreadsheets: with a BOM so that accents survive, and no cell that could be taken for a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TextIO

from cabinet.texts import Texts

Rows = Iterable[Sequence[object]]

BOM = "\ufeff"
_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Amount:
    """A cell of money, written as a plain decimal number. It is not text, so a minus sign stays a minus sign."""

    cents: int
    point: str = "."

    def __str__(self) -> str:
        whole, part = divmod(abs(self.cents), 100)
        return f"{'-' if self.cents < 0 else ''}{whole}{self.point}{part:02}"


def write_rows(stream: TextIO, rows: Rows, separator: str = ",") -> None:
    writer = csv.writer(stream, delimiter=separator)
    for row in rows:
        writer.writerow([_as_text(cell) if isinstance(cell, str) else cell for cell in row])


def csv_for_spreadsheet(rows: Rows, texts: Texts) -> bytes:
    """Return a CSV file with the separator that a spreadsheet in this language expects."""
    stream = io.StringIO(newline="")
    write_rows(stream, rows, texts("store.csv_separator"))
    return (BOM + stream.getvalue()).encode()


def csv_for_output(rows: Rows) -> bytes:
    """Return CSV for a command's output. A BOM trips scripts, so it has one only if it is not all ASCII."""
    stream = io.StringIO(newline="")
    write_rows(stream, rows)
    text = stream.getvalue()
    return (text if text.isascii() else BOM + text).encode()


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.startswith(("\t", "\r")) or cell.lstrip().startswith(_FORMULA_STARTS) else cell
