"""The driver for a ccTalk acceptor, which sends nothing unless it is polled.

The conversation is a generator: it yields a request and is sent the reply's data, or None if there was none. It moves
only inside `poll`, so a hung game loop stops the polling and the acceptor then locks itself.
"""

from collections.abc import Generator, Sequence
from typing import TypeVar

from hardware.coins import cctalk_frames as frames
from hardware.coins.cctalk_frames import CoinEvent, Request
from hardware.coins.serial_link import SerialLink
from hardware.coins.source import MS, CoinSource, Fault
from hardware.ports import Coin, RefusalKind, RefusedCoin
from hardware.wiring.model import CcTalkWiring

BAUD = 9600
POLL_NS = 100 * MS
REPLY_NS = 200 * MS
RESEND_NS = 2000 * MS  # a reset while the counter is 0 cannot be seen, and leaves every coin inhibited
IN_FLIGHT_NS = 250 * MS  # from a coin passing the gate to its event
MISSES_TO_SILENCE = 5

# By the error codes of the ccTalk specification
ERROR_FAULTS = {
    **dict.fromkeys((14, 15, 26, 32), Fault.BLOCKED),  # the credit, sorter, reject and manifold sensors
    **dict.fromkeys((17, 20), Fault.TAMPERED),  # going backwards, on a string
    **dict.fromkeys((29, 30), Fault.GATE_STUCK),  # open, closed
    36: Fault.SWALLOWED,
}
ERROR_REFUSALS = {
    **dict.fromkeys((1, 2, *range(128, 160)), RefusalKind.RETURNED),  # not recognised, or inhibited
    36: RefusalKind.SWALLOWED,
}

_Result = TypeVar("_Result")
Conversation = Generator[Request | None, bytes | None, _Result]  # yielding None waits for the next tick


class CcTalkAcceptor(CoinSource):
    def __init__(self, link: SerialLink, wiring: CcTalkWiring) -> None:
        super().__init__()
        self._link = link
        self._address = wiring.address
        self._configured = wiring.positions
        self._cents = dict(wiring.positions)
        self._names: dict[int, bytes] = {}
        self._unnamed: list[int] = []  # an acceptor with fewer than 16 positions never names the rest
        self._wanted = False
        self._confirmed: bool | None = None  # whether it accepts coins, as it last confirmed
        self._confirmed_ns = 0
        self._drained = True  # it has taken no coin that we have not read
        self._ready = self._was_reset = False
        # Kept when the port is lost: a coin taken as the cable came out is still in the buffer when it returns.
        self._counter: int | None = None
        self._coins: list[Coin] = []
        self._faults_until_restart: set[Fault] = set()
        self._faults_until_next_coin: set[Fault] = set()
        self._now_ns = self._asked_ns = self._misses = 0
        self._request: Request | None = None
        self._conversation: Conversation[None] | None = None

    def poll(self, now_ns: int) -> list[Coin]:
        self._now_ns = now_ns
        self._link.listen(now_ns)
        if not self._link.is_open:
            self._conversation = self._request = None
            self._ready = False
        elif self._request is None:
            self._advance(None)
        else:
            self._check_reply(self._request)
        coins, self._coins = self._coins, []
        return coins

    def accept(self, wanted: bool) -> None:
        self._wanted = wanted

    @property
    def listening(self) -> bool:
        return self._ready and not self._silent

    @property
    def busy(self) -> bool:
        return not self._drained and self._link.is_open and not self._silent

    @property
    def faults(self) -> Sequence[Fault]:
        faults = sorted(self._faults_until_restart | self._faults_until_next_coin)
        if self._link.fault:
            return [self._link.fault, *faults]
        if self._silent:
            return [Fault.SILENT, *faults]
        return [Fault.NO_COINS, *faults] if self._ready and not self._cents else faults

    def close(self) -> None:
        if self._confirmed is not False:
            # It may hear us even though we cannot hear it.
            self._link.send(frames.set_master_switch(False).frame(self._address))
        self._link.close()

    @property
    def _silent(self) -> bool:
        return self._misses >= MISSES_TO_SILENCE

    def _check_reply(self, request: Request) -> None:
        # The reply is looked for before the time, so one that waited out a stalled frame still counts.
        reply = frames.find_reply(self._link.heard, request, self._address)
        if reply is not None or frames.is_nak(self._link.heard, self._address):
            self._advance(reply)
        elif self._now_ns - self._asked_ns >= REPLY_NS:
            self._advance(None)

    def _advance(self, reply: bytes | None) -> None:
        if self._request is not None:
            self._misses = self._misses + 1 if reply is None else 0
        if self._conversation is None:
            self._conversation = self._converse()
        self._request = self._conversation.send(reply)
        self._link.heard.clear()
        if self._request is not None:
            self._asked_ns = self._now_ns
            self._link.send(self._request.frame(self._address))

    def _converse(self) -> Conversation[None]:
        while True:
            self._ready = False
            yield from self._initialise()
            self._ready = not self._silent
            while self._ready and (yield from self._poll_once()):
                pass

    def _initialise(self) -> Conversation[None]:
        """Lock coins out, read the event counter, and read the coins' names, since it may be another acceptor."""
        self._confirmed = None
        while self._confirmed is None:
            yield from self._set_accepting(False)
        while not (yield from self._read_events()):
            pass
        self._was_reset = False
        if not self._configured:
            yield from self._read_coin_names()

    def _read_coin_names(self) -> Conversation[None]:
        self._names, self._unnamed = {}, []
        for position in frames.POSITIONS:
            yield from self._read_coin_name(position)
            if self._silent:
                return
        # A gap below a named position is noise, not the end of a short list, so it is worth a second try now.
        for position in [each for each in self._unnamed if each < max(self._names, default=0)]:
            self._unnamed.remove(position)
            yield from self._read_coin_name(position)
            if self._silent:
                return
        self._cents = frames.cents_by_position(self._names)

    def _poll_once(self) -> Conversation[bool]:
        """Poll once, and wait until the next poll is due. Returns False if the acceptor was reset or is silent."""
        began_ns = self._now_ns
        answered = yield from self._read_events()
        if self._silent or self._was_reset:
            return False
        if answered and self._confirmed != self._wanted:
            yield from self._set_accepting(self._wanted)
        elif answered and self._now_ns - self._confirmed_ns >= RESEND_NS:
            yield from self._resend_enables()
        while self._now_ns - began_ns < POLL_NS and self._confirmed in (None, self._wanted):
            yield None
        return not self._silent

    def _resend_enables(self) -> Conversation[None]:
        """Send the enables again. A name may have been lost to noise, so one that is missing is asked for first."""
        if self._unnamed and (yield from self._read_coin_name(self._unnamed.pop(0))):
            self._cents = frames.cents_by_position(self._names)
        yield from self._set_accepting(self._wanted)

    def _set_accepting(self, accepting: bool) -> Conversation[None]:
        """Set both the mask and the master switch, since not every acceptor has the second."""
        mask = sum(1 << position - 1 for position in self._cents) if accepting else 0
        self._confirmed = None
        self._drained &= not accepting
        if (yield frames.set_coin_mask(mask)) is None:
            return
        if (yield frames.set_master_switch(accepting)) is None and accepting:
            yield frames.set_master_switch(accepting)
        self._confirmed, self._confirmed_ns = accepting, self._now_ns

    def _read_coin_name(self, position: int) -> Conversation[bool]:
        """Ask for a position's coin, and say whether it was given."""
        name = yield frames.read_coin_name(position)
        if name is not None:
            self._names[position] = name
            return True
        self._unnamed.append(position)
        # Replies do not say what they answer, and a late name would price the next position.
        # They do come in order, so one of another length shows that no name is still on its way.
        while not (yield from self._read_events()) and not self._silent:
            pass
        return False

    def _read_events(self) -> Conversation[bool]:
        last_coin_is_in = self._confirmed is False and self._now_ns - self._confirmed_ns >= IN_FLIGHT_NS
        reply = yield frames.READ_EVENTS
        if reply is None:
            return False
        update = frames.NewEvents([]) if self._counter is None else frames.events_since(self._counter, reply)
        self._counter = reply[0]
        self._was_reset |= update.was_reset
        # While it is known to be locked, the events that we missed were coins given back.
        if update.lost and not self._drained:
            self._faults_until_restart.add(Fault.LOST_EVENTS)
        self._drained |= last_coin_is_in
        for event in update.events:
            self._handle_event(event)
        return True

    def _handle_event(self, event: CoinEvent) -> None:
        if event.position in self._cents:
            self._coins.append(Coin(self._cents[event.position]))
            self._faults_until_next_coin.clear()
        elif event.position:
            self._faults_until_restart.add(Fault.UNKNOWN_COIN)
            self.refusals.append(RefusedCoin(RefusalKind.UNKNOWN))
        else:
            if event.code in ERROR_FAULTS:
                self._faults_until_next_coin.add(ERROR_FAULTS[event.code])
            if event.code in ERROR_REFUSALS:
                self.refusals.append(RefusedCoin(ERROR_REFUSALS[event.code]))
