"""The cabinet's log. A `shown` line is written only after a frame with that thing in it has reached the screen,
so the log is a record of what the cabinet promised, to hold the store against after a power cut."""

from collections import deque
from collections.abc import Callable

_MAX_WAITING = 200


class ShownLog:
    def __init__(self, write: Callable[[str], None], in_cabinet: bool) -> None:
        self.say = write
        self._in_cabinet = in_cabinet
        self._waiting: deque[str] = deque(maxlen=_MAX_WAITING)

    def report(self, line: str) -> None:
        """Routine news, for a cabinet's log. A person at a terminal is spared it."""
        if self._in_cabinet:
            self.say(line)

    def about_to_show(self, thing: str) -> None:
        self._waiting.append(thing)

    def frame_shown(self) -> None:
        while self._waiting:
            self.report(f"shown {self._waiting.popleft()}")
