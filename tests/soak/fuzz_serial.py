"""The fuzz targets for what comes down the two kinds of serial cable."""

from functools import partial
from itertools import pairwise

from hardware.coins.cctalk import CcTalkAcceptor
from hardware.coins.serial_acceptor import FRAME_BYTES, MARK, take_values
from hardware.coins.source import MS
from hardware.wiring.model import CcTalkWiring, SerialFrame
from tests.hardware.coins.cctalk_acceptor import reply_frame

KNOWN = {1: 50, 2: 100, MARK: 200}
CONVERSATION_TICKS = 2000


def serial_frames(chance, folder):
    while True:
        alphabet = chance.choice((range(256), (0, 1, 2, 3, MARK, MARK, MARK ^ 1, MARK ^ 2)))
        data = bytes(chance.choices(alphabet, k=chance.randrange(200)))
        cuts = sorted(chance.randint(0, len(data)) for _ in range(8))
        yield data, partial(_hear, data, cuts, chance.choice(list(SerialFrame)))


def _hear(data, cuts, frame):
    """Only a whole frame earns a coin, and where the reads happen to fall makes no difference."""
    heard, values = bytearray(), []
    for start, end in pairwise((0, *cuts, len(data))):
        heard += data[start:end]
        values += take_values(heard, frame, KNOWN)
        assert len(heard) < FRAME_BYTES[frame]
    assert values == take_values(bytearray(data), frame, KNOWN)
    for value in KNOWN:
        whole = {1: [value], 2: [MARK, value], 3: [MARK, value, MARK ^ value]}[FRAME_BYTES[frame]]
        assert values.count(value) <= data.count(bytes(whole))
    return any(value in KNOWN for value in values)


class RavingLink:
    """A port whose acceptor answers with noise, or with nonsense under a right checksum."""

    is_open, fault = True, None

    def __init__(self, chance, checksums):
        self.heard, self.said = bytearray(), bytearray()
        self._chance, self._checksums = chance, checksums

    def listen(self, now_ns):
        """Whatever it says, it says at once."""

    def send(self, frame):
        chance = self._chance
        name = b"EU" + bytes(chance.choices(b"00125.KM \xff", k=3)) + b"A"
        events = bytes(chance.choices((0, 1, 2, 3, 14, 16, 17, 254, 255), k=11))
        data = {184: name, 229: events}.get(frame[3], b"")
        reply = bytearray(reply_frame(data if chance.random() < 0.9 else chance.randbytes(chance.randrange(14))))
        if not self._checksums and frame[3] == 229:
            reply[-1] ^= chance.randrange(1, 256)
        self.heard += frame + chance.randbytes(chance.choice((0, 0, 0, 5))) + reply
        self.said += self.heard


def cctalk_replies(chance, folder):
    def case(link, checksums):
        acceptor, coins = CcTalkAcceptor(link, CcTalkWiring()), []
        for tick in range(CONVERSATION_TICKS):
            acceptor.accept(tick % 500 < 400)
            coins += acceptor.poll(tick * 17 * MS)
            assert all(acceptor.faults) and len(link.heard) < 100
        assert all(coin.cents > 0 for coin in coins) and (checksums or not coins)
        return bool(coins)

    while True:
        checksums = chance.random() < 0.8
        link = RavingLink(chance, checksums)
        yield link.said, partial(case, link, checksums)
