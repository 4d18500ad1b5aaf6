"""An event's report: one printable page. It names the winners, and holds nobody's contact details."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from cabinet import report_page
from cabinet.games.catalogue import Catalogue
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.report_page import Bar, Html, section, table, tag
from cabinet.store.days import local_time
from cabinet.store.db.snapshot import BoardKey
from cabinet.store.event_results import Results, guest_names
from cabinet.texts import Texts

# These keep the report to one sheet of paper.
MAX_BOARDS = 4
PLACES_BY_BOARDS = (0, 10, 10, 5, 5)
MAX_RAFFLE_WINNERS = 10
MAX_HOURS_CHARTED = 36  # a longer event is charted by the day
MAX_DAYS_CHARTED = 31


def board_titles(board: BoardKey, games: Catalogue, texts: Texts) -> tuple[str, str]:
    """Return a game's title and its board's, or their ids if the game has been uninstalled."""
    game, name = board
    return (texts(f"{game}.title"), games[game].board_title(texts, name)) if game in games else board


def report_html(results: Results, games: Catalogue, texts: Texts) -> str:
    event, cabinet = results.event, results.cabinet
    figures = {
        "guests": len(guest_names(results.rankings)),
        "plays": len(results.starts),
        "minutes": round(results.ticks_played / TICKS_PER_SECOND / 60),
    }
    if event.consent or results.participants:
        figures["consented"] = len(results.participants)
    blocks = (
        report_page.figures((texts(f"events.report.{name}"), str(figure)) for name, figure in figures.items()),
        *_chart(results.starts, texts),
        *_boards(results, games, texts),
        *_raffle(event.raffle_winners, texts),
    )
    days = dict.fromkeys(str(local_time(at).date()) for at in results.starts[:1] + results.starts[-1:])
    subtitle = " · ".join(filter(None, (event.subtitle, " - ".join(days))))
    footer = f"{texts('events.report.footer')} · {cabinet.name} · {cabinet.id}"
    return report_page.page(texts.language, event.title or event.name, subtitle, blocks, footer)


def _chart(starts: list[int], texts: Texts) -> Iterator[Html]:
    if not starts:
        return
    hours = [local_time(at).replace(minute=0, second=0) for at in starts]
    if max(hours) - min(hours) < timedelta(hours=MAX_HOURS_CHARTED):
        counts, key, pattern = Counter(hours), "by_hour", "%H:00"
        step = timedelta(hours=1)
        moments = [min(hours) + number * step for number in range((max(hours) - min(hours)) // step + 1)]
    else:  # only the days with a game, since a rehearsal may have been weeks before
        counts, key, pattern = Counter(hour.replace(hour=0) for hour in hours), "by_day", "%m-%d"
        moments = sorted(counts)[-MAX_DAYS_CHARTED:]
    peak = max(counts.values())
    bars = [Bar(f"{at:{pattern}}", counts[at], str(counts[at]), counts[at] == peak) for at in moments]
    yield section(texts(f"events.report.{key}"), report_page.bar_chart(bars))


def _boards(results: Results, games: Catalogue, texts: Texts) -> Iterator[Html]:
    scored = {board: [line for line in ranking if line.has_score] for board, ranking in results.rankings.items()}
    shown = [board for board, lines in scored.items() if lines][:MAX_BOARDS]
    sections = []
    for board in shown:
        lines = scored[board][: PLACES_BY_BOARDS[len(shown)]]
        rows = [(f"{place}. {entry.name}", entry.points) for place, entry, _ in lines]
        headings = texts("events.report.places", n=len(results.rankings[board])), texts("events.report.score")
        sections.append(section(" · ".join(board_titles(board, games, texts)), table(rows, headings)))
    yield report_page.side_by_side(*sections)


def _raffle(winners: tuple[str, ...], texts: Texts) -> Iterator[Html]:
    if winners:
        more = len(winners) - MAX_RAFFLE_WINNERS
        names = ", ".join(winners[:MAX_RAFFLE_WINNERS]) + (f" (+{more})" if more > 0 else "")
        yield section(texts("events.raffle"), tag("div", names))
