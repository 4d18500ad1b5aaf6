"""Input pins: a switch between the pin and ground, watched for edges that keep the time at which they happened.

A frame that stalls therefore loses nothing: the edges wait in a queue with their true widths.
"""

from collections import deque

from gpiozero import Factory

from hardware.errors import HardwareError
from hardware.ports import NS_PER_SECOND, Edge
from hardware.wiring.model import InputPin

MAX_QUEUED_EDGES = 4096  # a loose wire must not fill the memory


class PinWatch:
    """Queues the edges of one input pin.

    Keep a reference to it until the factory closes. gpiozero holds its callback only weakly, and removing one as an
    edge arrives can raise on lgpio's thread.
    """

    def __init__(self, factory: Factory, wired: InputPin) -> None:
        self._closed_level = wired.normally_closed
        self.queue: deque[tuple[float, int]] = deque(maxlen=MAX_QUEUED_EDGES)
        try:
            self._pin = factory.pin(wired.pin)
            self._pin.function = "input"
            self._pin.pull = "up"
            self._pin.edges = "both"
            self._pin.when_changed = self._queue_edge
            self.closed = bool(self._pin.state) == self._closed_level  # as of the last `drain`
        except Exception as error:  # lgpio's own error has no narrower base
            raise HardwareError(
                f"cannot read BCM {wired.pin} ({error}): stop the program or overlay that holds it, or use another pin"
            ) from None

    def _queue_edge(self, seconds: float, level: int) -> None:
        # This runs on lgpio's only thread, which one exception would end for good.
        self.queue.append((seconds, level))

    def drain(self) -> list[Edge]:
        """Return the edges since the last call, oldest first. `closed` means pressed, however the switch is wired."""
        edges = []
        while self.queue:
            seconds, level = self.queue.popleft()
            closed = bool(level) == self._closed_level
            if closed != self.closed:
                self.closed = closed
                edges.append(Edge(closed, round(seconds * NS_PER_SECOND)))
        return edges

    def reverse(self) -> None:
        """Swap the switch between normally open and normally closed."""
        self._closed_level = not self._closed_level
        self.closed = not self.closed
