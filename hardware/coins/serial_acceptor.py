"""The driver for a DG600F-style acceptor, which sends one short frame with a value for each coin."""

from collections.abc import Mapping, Sequence

from hardware.coins.serial_link import SerialLink
from hardware.coins.source import CoinSource, Fault
from hardware.ports import Coin, RefusalKind, RefusedCoin
from hardware.wiring.model import SerialFrame

MARK = 0xAA
FRAME_BYTES = {SerialFrame.VALUE: 1, SerialFrame.AA_VALUE: 2, SerialFrame.AA_VALUE_XOR: 3}


def take_values(heard: bytearray, frame: SerialFrame, known: Mapping[int, int]) -> list[int]:
    """Remove the well-formed frames from `heard` and return their values. An unfinished frame stays."""
    values = []
    size = FRAME_BYTES[frame]
    at = 0
    while at + size <= len(heard):
        value = _value(heard[at : at + size])
        # A break on the line reads as 0, and a stray mark before a real frame as a value of MARK.
        if value is not None and (value in known or value not in (0, MARK)):
            values.append(value)
        # An unknown frame may be noise that overlaps a real one, so only its first byte is passed over.
        at += size if value in known else 1
    del heard[:at]
    return values


def _value(frame: bytearray) -> int | None:
    if len(frame) == 1:
        return frame[0]
    if frame[0] != MARK or (len(frame) == 3 and frame[2] != MARK ^ frame[1]):
        return None
    return frame[1]


class SerialAcceptor(CoinSource):
    def __init__(self, link: SerialLink, frame: SerialFrame, cents_by_value: Mapping[int, int]) -> None:
        super().__init__()
        self._link = link
        self._frame = frame
        self._cents = cents_by_value
        self._saw_unknown = False

    def poll(self, now_ns: int) -> list[Coin]:
        self._link.listen(now_ns)
        values = take_values(self._link.heard, self._frame, self._cents)
        coins = [Coin(self._cents[value]) for value in values if value in self._cents]
        self._saw_unknown |= len(coins) < len(values)
        self.refusals.extend(RefusedCoin(RefusalKind.UNKNOWN) for value in values if value not in self._cents)
        return coins

    @property
    def listening(self) -> bool:
        return self._link.is_open

    @property
    def busy(self) -> bool:
        return MARK in self._link.heard

    @property
    def faults(self) -> Sequence[Fault]:
        faults = [self._link.fault] if self._link.fault else []
        return [*faults, Fault.UNKNOWN_COIN] if self._saw_unknown else faults

    def close(self) -> None:
        self._link.close()
