"""The books: the period and the lifetime, tables by game and by day, the audit, and service credits."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TypeVar

from cabinet.games.contract import minutes_and_seconds
from cabinet.games.registry import GAMES
from cabinet.scenes.chrome import credits_held
from cabinet.scenes.sounds import Sound
from cabinet.service.dialogs import ask
from cabinet.service.listing import Column, Listing, LongRows, Row, link, row
from cabinet.service.page import Desk, Page, Title
from cabinet.service.waiting import Slow, wait
from cabinet.service.week_chart import WeekChart
from cabinet.service.wording import moment
from cabinet.store.books import AuditLine, Period
from cabinet.store.memory import Figures
from cabinet.store.state import Totals
from cabinet.ui.palette import GREEN, LIGHT_RED, LIGHT_YELLOW

T = TypeVar("T")

_COLUMNS = (Column("totals.cents", 44), Column("totals.plays", 36), Column("service.word.mean", 38))


def books_page(desk: Desk) -> Page:
    books, money = desk.store.books, desk.stage.money

    def fetched(name: str, slow: Slow[T], page: Callable[[Desk, str, T], Page]) -> Row:
        return row(desk, name, lambda: wait(desk, name, slow, lambda found: desk.open(page(desk, name, found))))

    def rows() -> list[Row]:
        return [
            link(desk, "period", _period_page, money(books.period.cents)),
            row(desk, "close_period", partial(_close_period, desk)),
            link(desk, "lifetime", _lifetime_page, money(books.lifetime.cents)),
            link(desk, "week", WeekChart),
            fetched("by_day", books.by_day, _days_page),
            fetched("by_game", books.by_game, _games_page),
            fetched("by_game_ever", partial(books.by_game, lifetime=True), _games_page),
            fetched("periods", books.closed_periods, _periods_page),
            fetched("audit", books.audit, _audit_page),
            row(desk, "service_credit", partial(_give_credit, desk), credits_held(desk.stage), verb="add"),
        ]

    return Listing(desk, "books", rows, GREEN)


def _totals(desk: Desk, totals: Totals) -> list[Row]:
    return [
        Row(
            name,
            desk.screen.texts(f"totals.{name}"),
            desk.text(f"total.{name}"),
            desk.stage.money(figure) if name.endswith("cents") else str(figure),
            colour=LIGHT_YELLOW if name == "cents" else None,
        )
        for name, figure in totals._asdict().items()
    ]


def _since(desk: Desk, unix_seconds: int) -> Row:
    return row(desk, "since", value=moment(unix_seconds) if unix_seconds else desk.text("word.the_start"))


def _period_title(desk: Desk, number: int) -> Title:
    return lambda: desk.text("word.period", n=number)


def _period_page(desk: Desk) -> Page:
    books = desk.store.books
    title = _period_title(desk, books.period_number)
    return Listing(desk, title, lambda: [_since(desk, books.period_opened_at), *_totals(desk, books.period)])


def _lifetime_page(desk: Desk) -> Page:
    def rows() -> list[Row]:
        held = row(desk, "held", value=desk.stage.money(desk.store.ledger.held_cents))
        return [*_totals(desk, desk.store.books.lifetime), held]

    return Listing(desk, "lifetime", rows)


def _show_closed(desk: Desk, period: Period) -> None:
    until = row(desk, "until", value=moment(period.closed_at))
    rows = [_since(desk, period.opened_at), until, *_totals(desk, period.totals)]
    desk.open(Listing(desk, _period_title(desk, period.number), lambda: rows))


def _close_period(desk: Desk) -> None:
    books = desk.store.books

    def closed(period: Period) -> None:
        _show_closed(desk, period)
        desk.say(desk.text("done.close_period"))

    close = partial(wait, desk, "close_period", books.close_period, closed)
    ask(desk, "close_period", close, amount=desk.stage.money(books.period.cents), coins=books.period.coins)


def _give_credit(desk: Desk) -> None:
    def given(_: None) -> None:
        desk.sound(Sound.COIN)
        desk.say(desk.text("done.service_credit"))

    desk.store.ledger.add_service_credits(1, given, desk.refuse)


def _cells(desk: Desk, cents: int, figures: Figures) -> tuple[str, ...]:
    mean = minutes_and_seconds(figures.mean_seconds) if figures.finished else "-"
    return desk.stage.money(cents), str(figures.plays), mean


def _game_title(desk: Desk, game: str) -> str:
    """The books outlive a game that has been taken out."""
    return desk.screen.texts(f"{game}.title") if game in GAMES else game


def _games_page(desk: Desk, name: str, by_game: dict[str, Figures]) -> Page:
    rows = [
        Row(game, _game_title(desk, game), desk.text("help.game_line"), cells=_cells(desk, line.spent_cents, line))
        for game, line in (dict.fromkeys(GAMES, Figures()) | by_game).items()
    ]
    return Listing(desk, name, lambda: rows, columns=_COLUMNS)


def _days_page(desk: Desk, name: str, days: list[tuple[date, Figures]]) -> Page:
    words = desk.text("help.day_line", hour=desk.store.settings["day_ends_hour"])

    def day_row(_: int, line: tuple[date, Figures]) -> Row:
        day, figures = line
        return Row(str(day), str(day), words, cells=_cells(desk, figures.cents, figures), free=True)

    return Listing(desk, name, lambda: LongRows(days, day_row), columns=_COLUMNS)


def _periods_page(desk: Desk, name: str, periods: list[Period]) -> Page:
    def period_row(_: int, period: Period) -> Row:
        label, takings = f"{period.number}.  {moment(period.closed_at)}", desk.stage.money(period.totals.cents)
        show = partial(_show_closed, desk, period)
        return Row(f"period.{period.number}", label, desk.text("help.period_line"), takings, show, free=True)

    return Listing(desk, name, lambda: LongRows(periods, period_row))


def _audit_page(desk: Desk, name: str, lines: list[AuditLine]) -> Page:
    texts = desk.screen.texts

    def audit_row(place: int, line: AuditLine) -> Row:
        facts = (
            moment(line.at),
            line.reason and texts(f"audit.reason.{line.reason}"),
            line.game and _game_title(desk, line.game),
            line.cents and desk.stage.money(line.cents),
            line.gifts and desk.text("word.gifts", n=line.gifts),
        )
        words, colour = " · ".join(fact for fact in facts if fact), LIGHT_RED if line.reason else None
        return Row(f"audit.{place}", texts(f"audit.kind.{line.kind}"), words, moment(line.at)[5:], colour=colour)

    return Listing(desk, name, lambda: LongRows(lines, audit_row))
