"""A serial port that never makes its caller wait, and comes back by itself after being unplugged.

Reading and writing are non-blocking calls on the caller's thread. Opening and closing a USB adapter can take
seconds, so those are done by a thread of the link's own.
"""

import errno
import os
import termios
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import NamedTuple

import serial

from hardware.coins.source import MS, Fault
from hardware.wiring.model import Parity

REOPEN_NS = 1000 * MS
PARTIAL_FRAME_NS = 50 * MS
READ_BYTES = 256  # a tick's share: far more than the wire can bring, and little enough to search quickly
CLOSE_SECONDS = 0.5

# pyserial's own exception is an OSError; it also lets termios.error through, and ValueError for a refused baud rate.
_PORT_ERRORS = (OSError, termios.error, ValueError, OverflowError)
_ABSENT = (errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.EIO)


class PortSettings(NamedTuple):
    path: str
    baud: int
    parity: Parity = Parity.NONE


class SerialLink:
    def __init__(self, settings: PortSettings) -> None:
        self.heard = bytearray()  # the protocol deletes what it has used
        self.fault: Fault | None = None
        self.opening = False
        self._settings = settings
        self._port: serial.Serial | None = None
        self._heard_ns = 0
        self._open_at_ns: int | None = None
        self._jobs: SimpleQueue[serial.Serial | bool] = SimpleQueue()  # a port to close, True to open one, False to end
        self._opened: SimpleQueue[serial.Serial | Fault] = SimpleQueue()
        self._closed = False
        self._thread = threading.Thread(target=self._run_jobs, name="coin port", daemon=True)
        self._thread.start()

    @property
    def is_open(self) -> bool:
        return self._port is not None

    def listen(self, now_ns: int) -> None:
        """Add what has arrived to `heard`, or see to opening the port."""
        if self._port is None:
            self._reopen(now_ns)
            return
        try:
            data = self._port.read(READ_BYTES)
        except _PORT_ERRORS:
            self._drop_port()
            return
        # Silence is judged only after a read, so a frame that a stalled game loop cut in two stays whole.
        if data:
            self.heard += data
            self._heard_ns = now_ns
        elif now_ns - self._heard_ns > PARTIAL_FRAME_NS:
            self.heard.clear()

    def send(self, frame: bytes) -> None:
        if self._port is None:
            return
        try:
            # pyserial's write spins on a full buffer. A frame that does not fit is lost, like any other on a bad wire.
            with suppress(BlockingIOError):
                os.write(self._port.fileno(), frame)
        except _PORT_ERRORS:
            self._drop_port()

    def close(self) -> None:
        self._closed = True
        if self._port is not None:
            self._jobs.put(self._port)
            self._port = None
        self._jobs.put(False)
        self._thread.join(CLOSE_SECONDS)

    def _drop_port(self) -> None:
        assert self._port is not None
        self._jobs.put(self._port)
        self._port = None
        self.heard.clear()
        self.fault = Fault.NO_PORT

    def _reopen(self, now_ns: int) -> None:
        if self._closed:
            return
        if not self.opening and (self._open_at_ns is None or now_ns >= self._open_at_ns):
            self.opening = True
            self._jobs.put(True)
        elif not self._opened.empty():
            self.opening = False
            self._open_at_ns = now_ns + REOPEN_NS
            outcome = self._opened.get()
            self._port, self.fault = (None, outcome) if isinstance(outcome, Fault) else (outcome, None)

    def _run_jobs(self) -> None:
        while (job := self._jobs.get()) is not False:
            if job is True:
                self._opened.put(_open(self._settings))
            else:
                _close(job)
        if not self._opened.empty() and not isinstance(unclaimed := self._opened.get(), Fault):
            _close(unclaimed)


def _open(settings: PortSettings) -> serial.Serial | Fault:
    parity = {Parity.NONE: serial.PARITY_NONE, Parity.EVEN: serial.PARITY_EVEN, Parity.ODD: serial.PARITY_ODD}
    try:
        # Exclusive, because two readers would each get half of the coins.
        return serial.Serial(settings.path, settings.baud, parity=parity[settings.parity], timeout=0, exclusive=True)
    except _PORT_ERRORS as error:
        code = getattr(error, "errno", None)
        if code in (errno.EACCES, errno.EPERM):
            return Fault.PORT_DENIED
        return Fault.NO_PORT if code in _ABSENT else Fault.PORT_UNUSABLE


def _close(port: serial.Serial) -> None:
    with suppress(*_PORT_ERRORS):
        port.close()
