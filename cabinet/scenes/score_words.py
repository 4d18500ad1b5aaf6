"""The wording of a score: its unit, its rank, and how far it is from the top ten."""

from typing import Any

from cabinet.games.contract import TICKS_PER_SECOND, minutes_and_seconds
from cabinet.games.game import Game
from cabinet.scenes.placing_watch import PlacingWatch
from cabinet.scenes.session import PlaySession
from cabinet.store.db.snapshot import Entry, Span
from cabinet.store.names import History
from cabinet.store.placings import Placing
from cabinet.texts import Texts
from cabinet.ui import font

_ORDINAL_FORMS = {1: "one", 2: "two", 3: "three"}


def score_unit(texts: Texts, game: Game[Any], board: str) -> str:
    """Return what a board counts, such as "Points"."""
    return game.score_unit(texts, board) or texts(f"{game.id}.unit" if f"{game.id}.unit" in texts else "board.points")


def ordinal(texts: Texts, place: int) -> str:
    """Return a place such as "14th". A language can word those that end in 1, 2 and 3 apart, as English does."""
    form = "other" if place % 100 in (11, 12, 13) else _ORDINAL_FORMS.get(place % 10, "other")
    return texts(f"rank.ordinal.{form}", n=place)


def rank_words(texts: Texts, placing: Placing, span: Span | None = None) -> str:
    """Return "3rd today" or "14th today, 80 short", or nothing for a score with no rank.

    The rank is that on `span`, if the score has one there.
    """
    span = span if span and span in placing.places else placing.span
    miss = placing.miss
    place = placing.places.get(span) or (miss and miss.place)
    if not place:
        return ""
    rank = texts(f"rank.{'event' if placing.is_guest else span}", place=ordinal(texts, place))
    if miss and miss.tenth:  # a tie is lost on time or by coming later, and one more point would have won it
        return texts("rank.short", rank=rank, gap=abs(miss.tenth.points - miss.line.points) or 1)
    return rank


def history_words(texts: Texts, game: Game[Any], entry: Entry | None, history: History, width: int) -> str:
    """Return what there is to tell a returning player: their personal best and, if it fits, their run of nights.

    `entry` is this game's score, if it has a place.
    """
    words, best = [], history.best
    if history.has_tried:
        words.append(texts("name.had_a_try"))
    elif best and entry and game.rank_key(entry.points, entry.ticks) < game.rank_key(best.points, best.ticks):
        words.append(texts("name.new_best"))
    elif best:
        words.append(texts("name.best", points=best.points))
    if history.nights > 1:
        words.append(texts("name.nights", n=history.nights))
    both = " · ".join(words)
    return both if font.measure(both) <= width else words[0]


def shown_points(session: PlaySession, watch: PlacingWatch) -> str:
    """Return a player's points, or a dash for a game that made no score, such as a code that was not cracked."""
    placing, results = watch.placing, session.match.result or ()
    has_none = not placing.places and any(not score.ranks for score in results[watch.player - 1 : watch.player])
    return "-" if has_none or placing.entry is None else str(placing.entry.points)


def time_words(texts: Texts, ticks: int) -> str:
    tenths = ticks * 10 // TICKS_PER_SECOND
    if tenths >= 600:
        return minutes_and_seconds(tenths // 10)
    return f"{tenths // 10}{texts('money.point')}{tenths % 10}s"
