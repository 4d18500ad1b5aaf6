"""Which games have raised an exception since the cabinet was switched on, and what is done about it."""

from collections import Counter

MAX_FAULTS_IN_A_ROW = 3


class GameFaults:
    def __init__(self) -> None:
        self.faulted: set[str] = set()
        self.switched_off: set[str] = set()
        self.no_demos: set[str] = set()
        self._in_a_row: Counter[str] = Counter()

    def note_fault(self, game: str, in_a_demo: bool) -> None:
        """Count a fault. One in a demo ends that game's demos, so a broken bot cannot switch the game off."""
        self.faulted.add(game)
        if in_a_demo:
            self.no_demos.add(game)
        self._in_a_row[game] += 1
        if self._in_a_row[game] >= MAX_FAULTS_IN_A_ROW:
            self.switched_off.add(game)

    def note_whole_game(self, game: str) -> None:
        self._in_a_row[game] = 0
