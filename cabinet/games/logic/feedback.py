"""The answers to a player's presses: sounds, and a notice that says why a press was refused."""

from enum import StrEnum

from cabinet.games.logic.sounds import Sound

NOTICE_TICKS = 150
LONG_AGO = -1_000_000  # the tick of something that has not happened


class Notice(StrEnum):
    """Why a press was refused. The catalogue words each under `logic.notice`."""

    UNFINISHED = "unfinished"
    FULL = "full"
    EMPTY = "empty"
    NO_HOLES = "no_holes"
    NO_REPEATS = "no_repeats"


class Feedback:
    """Collects one player's sounds for the current tick, and keeps the latest notice for a while."""

    def __init__(self) -> None:
        self.tick = 0
        self.refused_at = LONG_AGO
        self._notice = Notice.EMPTY
        self._sounds: list[str] = []

    @property
    def notice(self) -> Notice | None:
        return self._notice if self.tick - self.refused_at < NOTICE_TICKS else None

    def play(self, *sounds: str) -> None:
        self._sounds += sounds

    def accept(self, *sounds: str) -> None:
        """Answer a press that changed something, which takes any notice down."""
        self.refused_at = LONG_AGO
        self.play(*sounds)

    def refuse(self, notice: Notice) -> None:
        self._notice, self.refused_at = notice, self.tick
        self.play(Sound.REFUSE)

    def take_sounds(self) -> tuple[str, ...]:
        sounds, self._sounds = tuple(self._sounds), []
        return sounds
