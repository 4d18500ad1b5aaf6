"""What the coin door asks of each of the four kinds of acceptor, and every fault that they can report."""

from collections.abc import Sequence
from enum import StrEnum

from hardware.ports import Coin

MS = 1_000_000  # in nanoseconds


class Fault(StrEnum):
    JAMMED = "jammed"
    NO_PORT = "no_port"
    PORT_DENIED = "port_denied"
    PORT_UNUSABLE = "port_unusable"
    SILENT = "silent"
    NO_COINS = "no_coins"
    BLOCKED = "blocked"
    TAMPERED = "tampered"
    UNKNOWN_COIN = "unknown_coin"
    LOST_EVENTS = "lost_events"


class Source:
    """Where coins are heard from. As it stands, it is a cabinet with no acceptor."""

    def poll(self, now_ns: int) -> list[Coin]:
        return []

    def accept(self, wanted: bool) -> None:
        pass

    @property
    def listening(self) -> bool:
        """False while a coin would go unheard, so that the lockout must give it back."""
        return False

    @property
    def busy(self) -> bool:
        """True while money may still be on its way to us, so that closing must wait."""
        return False

    @property
    def faults(self) -> Sequence[Fault]:
        return ()

    @property
    def widths_ms(self) -> Sequence[int]:
        return ()

    def close(self) -> None:
        pass
