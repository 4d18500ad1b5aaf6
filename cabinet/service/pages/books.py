"""The books: the period and the lifetime, tables by game and by day, the audit, and service credits."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TypeVar

from cabinet.games.contract import minutes_and_seconds
from cabinet.scenes.page_frame import credits_held
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Menu, Page, Title
from cabinet.service.widgets.dialogs import ask
from cabinet.service.widgets.listing import Column, Listing, LongRows, Row, link, row
from cabinet.service.widgets.waiting import Slow, wait
from cabinet.service.widgets.week_chart import WeekChart
from cabinet.service.wording import moment
from cabinet.store.books import AuditLine, Period
from cabinet.store.db.snapshot import Figures
from cabinet.store.db.state import Totals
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
            row(menu, "service_credit", partial(_give_credit, menu), credits_held(menu.context), verb="add"),
        ]

    return Listing(menu, "books", rows, GREEN)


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


def _show_closed(menu: Menu, period: Period) -> None:
    until = row(menu, "until", value=moment(period.closed_at))
    rows = [_since(menu, period.opened_at), until, *_totals(menu, period.totals)]
    menu.open(Listing(menu, _period_title(menu, period.number), lambda: rows))


def _close_period(menu: Menu) -> None:
    books = menu.store.books

    def closed(period: Period) -> None:
        _show_closed(menu, period)
        menu.say(menu.text("done.close_period"))

    close = partial(wait, menu, "close_period", books.close_period, closed)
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
    """The books outlive a game that has been taken out."""
    return menu.screen.texts(f"{game}.title") if game in menu.catalogue else game


def _games_page(menu: Menu, name: str, by_game: dict[str, Figures]) -> Page:
    rows = [
        Row(game, _game_title(menu, game), menu.text("help.game_line"), cells=_cells(menu, line.spent_cents, line))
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


def _audit_page(menu: Menu, name: str, lines: list[AuditLine]) -> Page:
    texts = menu.screen.texts

    def audit_row(place: int, line: AuditLine) -> Row:
        facts = (
            moment(line.at),
            line.reason and texts(f"audit.reason.{line.reason}"),
            line.game and _game_title(menu, line.game),
            line.cents and menu.money(line.cents),
            line.gifts and menu.text("word.gifts", n=line.gifts),
        )
        words, colour = " · ".join(fact for fact in facts if fact), LIGHT_RED if line.reason else None
        return Row(f"audit.{place}", texts(f"audit.kind.{line.kind}"), words, moment(line.at)[5:], colour=colour)

    return Listing(menu, name, lambda: LongRows(lines, audit_row))
