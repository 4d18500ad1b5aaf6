"""The base class of the four kinds of acceptor, and the faults that they can report."""

from collections import deque
from collections.abc import Sequence
from enum import StrEnum

from hardware.ports import Coin, MeasuredPulse, RefusedCoin

MS = 1_000_000  # in nanoseconds
MAX_QUEUED_REFUSALS = 1024


class Fault(StrEnum):
    JAMMED = "jammed"
    NO_PORT = "no_port"
    PORT_DENIED = "port_denied"
    PORT_UNUSABLE = "port_unusable"
    SILENT = "silent"
    NO_COINS = "no_coins"
    BLOCKED = "blocked"
    GATE_STUCK = "gate_stuck"
    SWALLOWED = "swallowed"
    TAMPERED = "tampered"
    UNKNOWN_COIN = "unknown_coin"
    LOST_EVENTS = "lost_events"


class CoinSource:
    """A source of coins. This base class never has any, and serves for a cabinet with no acceptor."""

    def __init__(self) -> None:
        self.refusals: deque[RefusedCoin] = deque(maxlen=MAX_QUEUED_REFUSALS)  # the door empties it

    def poll(self, now_ns: int) -> list[Coin]:
        return []

    def accept(self, wanted: bool) -> None:
        pass

    @property
    def listening(self) -> bool:
        """False while a coin would go unnoticed, so that the lockout must give it back."""
        return False

    @property
    def busy(self) -> bool:
        """True while money may still be on its way to us, so that closing must wait."""
        return False

    @property
    def faults(self) -> Sequence[Fault]:
        return ()

    @property
    def recent_pulses(self) -> Sequence[MeasuredPulse]:
        return ()

    def close(self) -> None:
        pass
