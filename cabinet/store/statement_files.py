"""Words a statement: as lines for the menu and the terminal, and as JSON, CSV and a printable page."""

from datetime import date
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from cabinet import files, report_page
from cabinet.report_page import Bar, Html, section, table
from cabinet.settings import format_money
from cabinet.store.days import stamp
from cabinet.store.spreadsheet import Amount, Rows, csv_for_spreadsheet
from cabinet.store.statement import Statement
from cabinet.texts import Texts

_WEEKEND = (6, 7)


class Line(NamedTuple):
    """One of a statement's totals. Its id is its JSON field, and ends in `cents` if it is money."""

    id: str
    label: str
    figure: int | None  # None for cash that was not counted

    @property
    def is_money(self) -> bool:
        return self.id.endswith("cents")


class Wording:
    """A statement in one language."""

    def __init__(self, statement: Statement, texts: Texts) -> None:
        self.statement = statement
        self.texts = texts

    @property
    def title(self) -> str:
        period = self.statement.period
        return self.texts("service.word.period", n=period.number) if period else str(self.statement.month)

    @property
    def dates(self) -> str:
        return f"{self.statement.first_day} - {self.statement.last_day}"

    def money(self, cents: int) -> str:
        return format_money(cents, self.statement.currency, self.texts)

    def value(self, line: Line) -> str:
        if line.figure is None:
            return "-"
        plus = "+" if line.id == "difference_cents" and line.figure > 0 else ""
        return plus + self.money(line.figure) if line.is_money else str(line.figure)

    def game_title(self, game: str) -> str:
        """Return a game's title, or its id if it has been uninstalled."""
        return self.texts(f"{game}.title") if f"{game}.title" in self.texts else game

    def share_lines(self) -> list[Line]:
        statement, texts = self.statement, self.texts
        rate = "" if statement.venue_share is None else f" ({statement.venue_share} %)"
        return [
            Line("cents", texts("totals.cents"), statement.cents),
            Line("venue_cents", texts("statement.label.venue_cents") + rate, statement.venue_cents),
            self._line("owner_cents", statement.cents - statement.venue_cents),
        ]

    def cash_lines(self) -> list[Line]:
        names = ("counted_cents", "expected_cents", "difference_cents")
        return [self._line(name, getattr(self.statement, name)) for name in names]

    def count_lines(self) -> list[Line]:
        counts = {"plays": self.statement.plays, **self.statement.counts}
        return [Line(name, self.texts(f"totals.{name}"), figure) for name, figure in counts.items()]

    def unshared_lines(self) -> list[Line]:
        cents = self.statement.unshared_cents
        return [self._line("unshared_cents", cents)] if cents else []

    def lines(self) -> list[Line]:
        return [*self.share_lines(), *self.cash_lines(), *self.count_lines(), *self.unshared_lines()]

    def _line(self, name: str, figure: int | None) -> Line:
        return Line(name, self.texts(f"statement.label.{name}"), figure)


def as_json(statement: Statement) -> dict[str, Any]:
    return {
        "cabinet": statement.cabinet.name,
        "cabinet_id": statement.cabinet.id,
        "currency": statement.currency,
        "period": statement.period and statement.period.number,
        "month": statement.month and str(statement.month),
        "from": str(statement.first_day),
        "until": str(statement.last_day),
        "venue_share": statement.venue_share,
        **{line.id: line.figure for line in Wording(statement, Texts()).lines()},
        "unshared_cents": statement.unshared_cents,
        "games": {game: line.cents for game, line in statement.games.items()},
        "credits": {game: line.credits for game, line in statement.games.items()},
        "days": [{"day": str(line.day), "cents": line.cents, "plays": line.plays} for line in statement.days],
    }


def as_rows(statement: Statement, texts: Texts) -> Rows:
    """Yield one table in which every row names the cabinet, so that several cabinets' can be pasted together."""
    wording, point = Wording(statement, texts), texts("money.point")
    yield "cabinet", "cabinet_id", "from", "until", "currency", "kind", "item", "label", "amount", "count"
    whose = (statement.cabinet.name, statement.cabinet.id, statement.first_day, statement.last_day, statement.currency)
    for line in wording.lines():
        amount = Amount(line.figure, point) if line.is_money and line.figure is not None else None
        item = "takings" if line.id == "cents" else line.id.removesuffix("_cents")
        yield *whose, "total", item, line.label, amount, None if line.is_money else line.figure
    for game, earned in statement.games.items():
        yield *whose, "game", game, wording.game_title(game), Amount(earned.cents, point), earned.plays
    for day, cents, plays in statement.days:
        yield *whose, "day", day, texts(f"service.weekday.{day.isoweekday()}"), Amount(cents, point), plays


def as_html(statement: Statement, texts: Texts) -> str:
    wording = Wording(statement, texts)
    money, cabinet = wording.money, statement.cabinet

    def labelled(lines: list[Line]) -> list[tuple[str, str]]:
        return [(line.label, wording.value(line)) for line in lines]

    bars = [
        Bar(str(day.day) if statement.month else f"{day:%m-%d}", cents, f"{day}: {money(cents)}", _is_weekend(day))
        for day, cents, _ in statement.days
    ]
    weekend = report_page.legend(", ".join(texts(f"service.weekday.{day}") for day in _WEEKEND))
    games: list[tuple[object, ...]] = [
        (wording.game_title(game), line.plays, line.credits, money(line.cents))
        for game, line in statement.games.items()
    ]
    games += [(line.label, "", "", wording.value(line)) for line in wording.unshared_lines()]
    headings = ("", texts("totals.plays"), texts("statement.word.credits"), texts("totals.cents"))
    blocks = (
        report_page.figures(labelled(wording.share_lines())),
        section(texts("service.label.day_chart"), report_page.bar_chart(bars, money), weekend),
        report_page.side_by_side(
            section(texts("service.label.statement_games"), table(games, headings)),
            section(texts("service.label.books"), table(labelled(wording.count_lines()))),
        ),
        section(texts("statement.label.counted_cents"), _collections(wording)),
    )
    subtitle = f"{texts('service.label.statement')} · {wording.title} · {wording.dates} · {statement.currency}"
    return report_page.page(texts.language, cabinet.name, subtitle, blocks, f"{cabinet.name} · {cabinet.id}")


def write_statement(statement: Statement, language: str, folder: Path) -> Path:
    """Write the page and the CSV, both or neither, under a name that is not taken. Returns the page's path."""
    texts, period = Texts(language), statement.period
    span = f"period-{period.number}" if period else statement.month
    names = (folder / f"statement-{statement.cabinet.slug}-{span}-{number:02}.html" for number in count(1))
    page = next(path for path in names if not path.exists() and not path.with_suffix(".csv").exists())
    files.write_whole(page, as_html(statement, texts).encode())
    try:
        files.write_whole(page.with_suffix(".csv"), csv_for_spreadsheet(as_rows(statement, texts), texts))
    except OSError:
        page.unlink()
        raise
    return page


def _is_weekend(day: date) -> bool:
    return day.isoweekday() in _WEEKEND


def _collections(wording: Wording) -> Html:
    """Make a table of the collections, with a last row of sums if there are several."""
    lines, texts = wording.cash_lines(), wording.texts
    rows = []
    for period in wording.statement.collections:
        alone = Wording(wording.statement._replace(period=period, collections=(period,)), texts)
        rows.append((f"{alone.title} · {stamp(period.closed_at)[:-3]}", *map(alone.value, alone.cash_lines())))
    if len(rows) != 1:
        rows.append((wording.title, *map(wording.value, lines)))
    return table(rows, ("", *(line.label for line in lines)))
