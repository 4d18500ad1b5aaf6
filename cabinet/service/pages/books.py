"""The books: the period and the lifetime, statements, tables by game and by day, the audit, and service credits."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TypeVar

from cabinet.errors import BadInput
from cabinet.games.contract import minutes_and_seconds
from cabinet.scenes.page_frame import credits_held
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Menu, Page, Title
from cabinet.service.pages.settings import worded
from cabinet.service.pages.statement import StatementPage, months_page, open_statement
from cabinet.service.widgets.dialogs import ask
from cabinet.service.widgets.listing import Column, Listing, LongRows, Row, link, row
from cabinet.service.widgets.waiting import Slow, wait
from cabinet.service.widgets.week_chart import WeekChart
from cabinet.service.wording import moment
from cabinet.store.books import AuditLine
from cabinet.store.db.snapshot import Figures
from cabinet.store.db.state import Totals
from cabinet.store.periods import Period
from cabinet.store.price_changes import PriceChange, parse_change
from cabinet.store.statement import Statement
from cabinet.ui.palette import GREEN, LIGHT_RED, LIGHT_YELLOW

T = TypeVar("T")

_COLUMNS = (Column("totals.cents", 44), Column("totals.plays", 36), Column("service.word.mean", 38))


def books_page(menu: Menu) -> Page:
    books, money = menu.store.books, menu.money

    def fetched(name: str, slow: Slow[T], page: Callable[[Menu, str, T], Page]) -> Row:
        return row(menu, name, lambda: wait(menu, name, slow, lambda found: menu.open(page(menu, name, found))))

    def rows() -> list[Row]:
        return [
            link(menu, "period", _period_page, money(books.period.cents)),
            row(menu, "close_period", partial(_close_period, menu)),
            link(menu, "lifetime", _lifetime_page, money(books.lifetime.cents)),
            link(menu, "week", WeekChart),
            fetched("by_day", books.by_day, _days_page),
            fetched("by_game", books.by_game, _games_page),
            fetched("by_game_ever", partial(books.by_game, lifetime=True), _games_page),
            fetched("periods", books.closed_periods, _periods_page),
            fetched("audit", books.audit, _audit_page),
            service_credit_row(menu),
            row(menu, "statement", partial(open_statement, menu)),
            fetched("months", books.months, months_page),
        ]

    return Listing(menu, "books", rows, GREEN)


def service_credit_row(menu: Menu) -> Row:
    return row(menu, "service_credit", partial(_give_credit, menu), credits_held(menu.context), verb="add")


def _totals(menu: Menu, totals: Totals) -> list[Row]:
    return [
        Row(
            name,
            menu.screen.texts(f"totals.{name}"),
            menu.text(f"total.{name}"),
            menu.money(figure) if name.endswith("cents") else str(figure),
            colour=LIGHT_YELLOW if name == "cents" else None,
        )
        for name, figure in totals._asdict().items()
    ]


def _since(menu: Menu, unix_seconds: int) -> Row:
    return row(menu, "since", value=moment(unix_seconds) if unix_seconds else menu.text("word.the_start"))


def _period_title(menu: Menu, number: int) -> Title:
    return lambda: menu.text("word.period", n=number)


def _period_page(menu: Menu) -> Page:
    books = menu.store.books
    title = _period_title(menu, books.period_number)
    return Listing(menu, title, lambda: [_since(menu, books.period_opened_at), *_totals(menu, books.period)])


def _lifetime_page(menu: Menu) -> Page:
    def rows() -> list[Row]:
        held = row(menu, "held", value=menu.money(menu.store.ledger.held_cents))
        return [*_totals(menu, menu.store.books.lifetime), held]

    return Listing(menu, "lifetime", rows)


def _closed_totals_page(menu: Menu, period: Period) -> Page:
    until = row(menu, "until", value=moment(period.closed_at))
    rows = [_since(menu, period.opened_at), until, *_totals(menu, period.totals)]
    return Listing(menu, _period_title(menu, period.number), lambda: rows)


def _show_closed(menu: Menu, period: Period, just_closed: bool = False) -> None:
    """Open a closed period's statement. If it has just been closed, ask for the cash counted."""

    def show(statement: Statement) -> None:
        totals = link(menu, "all_totals", partial(_closed_totals_page, period=period))
        page = StatementPage(menu, statement, lambda: [totals])
        menu.open(page)
        if just_closed:
            page.ask_for_count()

    wait(menu, "statement", partial(menu.store.books.statement, period.number), show)


def _close_period(menu: Menu) -> None:
    books = menu.store.books
    close = partial(wait, menu, "close_period", books.close_period, partial(_show_closed, menu, just_closed=True))
    ask(menu, "close_period", close, amount=menu.money(books.period.cents), coins=books.period.coins)


def _give_credit(menu: Menu) -> None:
    def given(_: None) -> None:
        menu.sound(Sound.COIN)
        menu.say(menu.text("done.service_credit"))

    menu.store.ledger.add_service_credits(1, given, menu.refuse)


def _cells(menu: Menu, cents: int, figures: Figures) -> tuple[str, ...]:
    mean = minutes_and_seconds(figures.mean_seconds) if figures.finished else "-"
    return menu.money(cents), str(figures.plays), mean


def _game_title(menu: Menu, game: str) -> str:
    """Return a game's title, or its id if it has been uninstalled."""
    return menu.screen.texts(f"{game}.title") if game in menu.catalogue else game


def _games_page(menu: Menu, name: str, by_game: dict[str, Figures]) -> Page:
    rows = [
        Row(game, _game_title(menu, game), menu.text("help.game_line"), cells=_cells(menu, line.cents, line))
        for game, line in (dict.fromkeys(menu.catalogue, Figures()) | by_game).items()
    ]
    return Listing(menu, name, lambda: rows, columns=_COLUMNS)


def _days_page(menu: Menu, name: str, days: list[tuple[date, Figures]]) -> Page:
    words = menu.text("help.day_line", hour=menu.store.settings["day_ends_hour"])

    def day_row(_: int, line: tuple[date, Figures]) -> Row:
        day, figures = line
        return Row(str(day), str(day), words, cells=_cells(menu, figures.cents, figures), free=True)

    return Listing(menu, name, lambda: LongRows(days, day_row), columns=_COLUMNS)


def _periods_page(menu: Menu, name: str, periods: list[Period]) -> Page:
    def period_row(_: int, period: Period) -> Row:
        label, takings = f"{period.number}.  {moment(period.closed_at)}", menu.money(period.totals.cents)
        show = partial(_show_closed, menu, period)
        return Row(f"period.{period.number}", label, menu.text("help.period_line"), takings, show, free=True)

    return Listing(menu, name, lambda: LongRows(periods, period_row))


def _worded_change(menu: Menu, change: PriceChange) -> str:
    try:
        option = menu.store.settings.option(change.key)
        old, new = (worded(menu, option, option.parse(value)) for value in (change.old, change.new))
    except BadInput:  # its game has been uninstalled
        return str(change)
    game = change.key.partition(".")[0]
    label = _game_title(menu, game) if game in menu.catalogue else option.label(menu.screen.texts)
    return f"{label}: {old} → {new}"


def _audit_page(menu: Menu, name: str, lines: list[AuditLine]) -> Page:
    texts = menu.screen.texts

    def audit_row(place: int, line: AuditLine) -> Row:
        change = parse_change(line.reason)
        reason = _worded_change(menu, change) if change else line.reason and texts(f"audit.reason.{line.reason}")
        facts = (
            moment(line.at),
            reason,
            line.game and _game_title(menu, line.game),
            line.cents and menu.money(line.cents),
            line.gifts and menu.text("word.gifts", n=line.gifts),
        )
        words, colour = (
            " · ".join(fact for fact in facts if fact),
            LIGHT_YELLOW if change else LIGHT_RED if reason else None,
        )
        return Row(f"audit.{place}", texts(f"audit.kind.{line.kind}"), words, moment(line.at)[5:], colour=colour)

    return Listing(menu, name, lambda: LongRows(lines, audit_row))
