"""The statement of a period or a month: its figures, the cash counted, its chart, and saving it to a stick."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from cabinet.options import Option
from cabinet.service.page import Menu, Page
from cabinet.service.widgets.day_chart import DayChart
from cabinet.service.widgets.dialogs import Notice
from cabinet.service.widgets.dials import NumberDials
from cabinet.service.widgets.listing import Column, Listing, LongRows, Row, link, row
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, removal_advice
from cabinet.service.widgets.waiting import wait
from cabinet.store.statement import Month, Span, Statement
from cabinet.store.statement_files import Line, Wording
from cabinet.ui.palette import LIGHT_RED, LIGHT_YELLOW

_COUNTED = Option("counted.cents", 0, most=99_999_999)
_GAME_COLUMNS = (Column("totals.cents", 44), Column("statement.word.credits", 40), Column("totals.plays", 34))


class StatementPage(Listing):
    def __init__(self, menu: Menu, statement: Statement, last_rows: Callable[[], list[Row]] = list) -> None:
        self._wording = Wording(statement, menu.screen.texts)
        super().__init__(menu, lambda: self._wording.title, lambda: [*self._statement_rows(), *last_rows()])

    def ask_for_count(self) -> None:
        """Open the dials for the cash counted. They start at what the box should hold."""
        menu, (period,) = self.menu, self._wording.statement.collections

        def show(statement: Statement) -> None:
            self._wording = Wording(statement, menu.screen.texts)

        def stored(_: None) -> None:
            wait(menu, "statement", partial(menu.store.books.statement, period.number), show)

        def counted(cents: int) -> None:
            wait(menu, "statement", partial(menu.store.books.record_count, period.number, cents), stored)

        cents = period.expected_cents if period.counted_cents is None else period.counted_cents
        menu.open(_CashDials(menu, _COUNTED, min(cents, _COUNTED.most), self._wording.money, counted))

    def _statement_rows(self) -> list[Row]:
        menu, wording, statement = self.menu, self._wording, self._wording.statement
        counted, *compared = map(self._line_row, wording.cash_lines())
        if statement.period and statement.collections:
            counted = counted._replace(act=self.ask_for_count, verb="edit")
        return [
            row(menu, "cabinet", value=statement.cabinet.name, free=True),
            row(menu, "dates", value=wording.dates),
            *map(self._line_row, wording.share_lines()),
            *([counted] if statement.collections else []),
            *(compared if statement.counted_cents is not None else []),
            row(menu, "save_statement", self._save, verb="save"),
            link(menu, "day_chart", partial(DayChart, days=statement.days, money=wording.money)),
            link(menu, "statement_games", self._games_page),
            *map(self._line_row, (*wording.unshared_lines(), *wording.count_lines())),
        ]

    def _line_row(self, line: Line) -> Row:
        texts, own_help = self.screen.texts, f"statement.help.{line.id}"
        words = texts(own_help if own_help in texts else f"service.total.{line.id}")
        colour = LIGHT_YELLOW if line.id == "cents" else LIGHT_RED if (line.figure or 0) < 0 else None
        return Row(line.id, line.label, words, self._wording.value(line), colour=colour)

    def _games_page(self, menu: Menu) -> Page:
        wording, words = self._wording, menu.text("help.statement_games")
        rows = [
            Row(game, wording.game_title(game), words, cells=(wording.money(cents), str(credits), str(plays)))
            for game, (cents, credits, plays) in wording.statement.games.items()
        ]
        return Listing(menu, "statement_games", lambda: rows, columns=_GAME_COLUMNS)

    def _save(self) -> None:
        menu = self.menu

        def saved(page: Path, safe: bool) -> None:
            words = f"{menu.text('done.save_statement', file=page.stem)}\n\n{removal_advice(menu, safe)}"
            menu.open(Notice(menu, "statement", words, good=safe))

        job = partial(menu.store.books.save_statement, self._wording.statement)
        UsbDriveJob(menu, "statement", job, saved, writes=True).start()


class _CashDials(NumberDials):
    @property
    def help(self) -> str:
        return self.menu.text("help.count_cash")


def open_statement(menu: Menu, span: Span = None) -> None:
    wait(menu, "statement", partial(menu.store.books.statement, span), lambda s: menu.open(StatementPage(menu, s)))


def months_page(menu: Menu, name: str, months: list[tuple[Month, int]]) -> Page:
    def month_row(_: int, line: tuple[Month, int]) -> Row:
        month, cents = line
        show = partial(open_statement, menu, month)
        return Row(str(month), str(month), menu.text("help.months"), menu.money(cents), show)

    return Listing(menu, name, lambda: LongRows(months, month_row))
