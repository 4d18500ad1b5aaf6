"""The ccTalk protocol as plain functions: frames, coin names and the event buffer."""

import re
from collections.abc import Mapping
from typing import NamedTuple

HOST = 1
REPLY, NAK = 0, 5
POSITIONS = range(1, 17)
BUFFERED_EVENTS = 5
TOKEN = "TK"

_COIN_NAME = re.compile(rb"([A-Z]{2})(?:(\d{3})|(?=[\d.KM]{3}.$)(\d*)([.KM])(\d*)).", re.DOTALL)
_MULTIPLIER = {b".": 1, b"K": 1_000, b"M": 1_000_000}


class Request(NamedTuple):
    header: int
    data: bytes = b""
    reply_bytes: int = 0

    def frame(self, address: int) -> bytes:
        return _frame(address, HOST, self.header, self.data)


READ_EVENTS = Request(229, reply_bytes=1 + 2 * BUFFERED_EVENTS)


def read_coin_name(position: int) -> Request:
    return Request(184, bytes([position]), reply_bytes=6)


def set_coin_mask(mask: int) -> Request:
    return Request(231, mask.to_bytes(2, "little"))


def set_master_switch(accepting: bool) -> Request:
    return Request(228, bytes([accepting]))


def _frame(to: int, sender: int, header: int, data: bytes) -> bytes:
    body = bytes([to, len(data), sender, header]) + data
    return body + bytes([-sum(body) % 256])


def find_reply(heard: bytes | bytearray, request: Request, address: int) -> bytes | None:
    """Return the data of the first valid reply of the right length, skipping any echo and noise."""
    opening = bytes([HOST, request.reply_bytes, address, REPLY])
    size = request.reply_bytes + 5
    at = heard.find(opening)
    while 0 <= at <= len(heard) - size:
        if sum(heard[at : at + size]) % 256 == 0:
            return bytes(heard[at + 4 : at + size - 1])
        at = heard.find(opening, at + 1)
    return None


def is_nak(heard: bytes | bytearray, address: int) -> bool:
    return heard.endswith(_frame(HOST, address, NAK, b""))


class CoinName(NamedTuple):
    country: str
    cents: int


def parse_coin_name(name: bytes) -> CoinName | None:
    """Read a name: `EU050A` is 50 and `HU1K0A` 1000. Returns None for an empty position, a token or a fraction."""
    match = _COIN_NAME.fullmatch(name)
    if match is None:
        return None
    country, plain, whole, point, fraction = match.groups()
    if plain:
        cents, rest = int(plain), 0
    else:
        cents, rest = divmod(int(whole + fraction) * _MULTIPLIER[point], 10 ** len(fraction))
    return CoinName(country.decode(), cents) if cents and not rest and country.decode() != TOKEN else None


def cents_by_position(names: Mapping[int, bytes]) -> dict[int, int]:
    """Return the worth of each coin in the first position's currency. The books cannot add pence to cents."""
    coins = {position: coin for position in sorted(names) if (coin := parse_coin_name(names[position]))}
    country = next((coin.country for coin in coins.values()), None)
    return {position: coin.cents for position, coin in coins.items() if coin.country == country}


class CoinEvent(NamedTuple):
    position: int  # 0 for an error
    code: int  # the error, or a coin's sorter path


class NewEvents(NamedTuple):
    events: list[CoinEvent]  # oldest first
    lost: int = 0
    was_reset: bool = False


def events_since(last_counter: int, reply: bytes) -> NewEvents:
    """Return the events that the buffer has gained since its counter stood at `last_counter`."""
    counter = reply[0]
    newest_first = [CoinEvent(*reply[at : at + 2]) for at in range(1, len(reply), 2)]
    if counter == 0:
        return NewEvents([], was_reset=last_counter != 0)
    # The counter skips 0 when it wraps, so it has 255 values.
    count = (counter - last_counter) % 255 if last_counter else counter
    # Events may follow a reset before we look. Then the buffer is blank beyond them, as it never is after a wrap.
    was_reset = counter < min(last_counter, BUFFERED_EVENTS) and not any(reply[1 + 2 * counter :])
    if was_reset:
        count = counter
    return NewEvents(newest_first[:count][::-1], max(0, count - BUFFERED_EVENTS), was_reset)
