"""The honours across the games: tonight's champion, and the crowns that changed hands. Both come from the snapshot."""

from collections.abc import Collection
from typing import NamedTuple

from cabinet.store.db.snapshot import BOARD_LENGTH, UNSIGNED, BoardKey, Crown, Span
from cabinet.store.scores import Scores

CROWN_NEWS_DAYS = 7


class Contender(NamedTuple):
    name: str
    places: dict[str, int]  # by game: the name's best place on any of its boards

    @property
    def stars(self) -> int:
        """Ten for a first place, down to one for a tenth, added up over the games."""
        return sum(BOARD_LENGTH + 1 - place for place in self.places.values())


def contenders(scores: Scores, games: Collection[str], span: Span) -> list[Contender]:
    """Return the names on a span's boards, the champion first. A tie goes to the better places, then to the earlier."""
    places: dict[str, dict[str, int]] = {}
    latest: dict[str, int] = {}
    for game, board in scores.boards():
        for place, line in enumerate(scores.lines(game, board, span) if game in games else (), 1):
            own = places.setdefault(line.name, {})
            own[game] = min(place, own.get(game, place))
            latest[line.name] = max(line.id, latest.get(line.name, 0))
    found = (Contender(name, own) for name, own in places.items() if name != UNSIGNED)
    return sorted(found, key=lambda one: (-one.stars, sorted(one.places.values()), latest[one.name]))


def crowns_taken(scores: Scores, games: Collection[str]) -> list[tuple[BoardKey, Crown]]:
    """Return the records that passed from one name to another in the last week, the latest first."""
    taken = [
        (key, crown)
        for key in scores.boards()
        for crown in scores.crowns(*key)
        if key[0] in games and 0 <= scores.today - crown.day < CROWN_NEWS_DAYS
    ]
    return sorted(taken, key=lambda item: -item[1].winner.id)
