"""Logs what the cabinet has shown: a coin, a score, a scene.

A `shown` line is written only after a frame with that thing in it has reached the screen. So the log is a record of
what the cabinet promised, to hold the store against after a power cut.
"""

import logging
from collections import deque

logger = logging.getLogger(__name__)

_MAX_WAITING = 200


class ShownLog:
    def __init__(self) -> None:
        self._waiting: deque[str] = deque(maxlen=_MAX_WAITING)

    def about_to_show(self, thing: str) -> None:
        self._waiting.append(thing)

    def frame_shown(self) -> None:
        while self._waiting:
            logger.info("shown %s", self._waiting.popleft())
