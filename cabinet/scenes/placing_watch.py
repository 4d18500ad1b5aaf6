"""Keeps a player's placing up to date while a screen shows it, since a name may come from another process."""

from functools import partial

from cabinet.store.db.snapshot import UNSIGNED
from cabinet.store.names import History
from cabinet.store.placings import Placing
from cabinet.store.scores import Scores


class PlacingWatch:
    """Reads the placing again, in the background, whenever the store has changed."""

    def __init__(self, scores: Scores, player: int, placing: Placing) -> None:
        self.player = player
        self.placing = placing
        self._scores = scores
        self._revision: int | None = None
        self._reading = False
        self._histories: dict[str, History] = {}

    @property
    def name(self) -> str:
        """The name that the score is stored under, or nothing if it is unsigned."""
        entry = self.placing.entry
        return entry.name if entry and entry.name != UNSIGNED else ""

    def step(self) -> None:
        if self.placing.entry and not self._reading and self._revision != self._scores.revision:
            self._revision, self._reading = self._scores.revision, True
            self._scores.placing(self.placing.entry.id, self._arrived, lambda _: self._arrived(self.placing))

    def look_up(self, name: str) -> None:
        """Start reading what a name has done before, unless that is known."""
        if name and name not in self._histories and self.placing.entry:
            self._histories[name] = History()
            self._scores.history(self.placing.entry.id, name, partial(self._histories.__setitem__, name))

    def history(self, name: str) -> History:
        """Return what a name has done before. It is blank until `look_up` has had its answer."""
        return self._histories.get(name, History())

    def _arrived(self, placing: Placing) -> None:
        self._reading = False
        if placing.entry:
            self.placing = placing
