"""A simulated ccTalk coin acceptor at address 2, on any file descriptor: a pty's master, or a socket's `fileno()`.

It stands alone on the standard library and shares no code with the driver. Either call `serve()` whenever the host
may have spoken, or give `run(stop)` a thread; `insert` may be called from another.
"""

import os
import select
import threading
import time

HOST, ADDRESS = 1, 2
NAK, BUSY = 5, 6
INHIBITED = 2
UNPOLLED_SECONDS = 1.0
PARTIAL_SECONDS = 0.05
EURO_COINS = ("EU010A", "EU020A", "EU050A", "EU100A", "EU200A")


def reply_frame(data=b"", header=0):
    body = bytes([HOST, len(data), ADDRESS, header]) + data
    return body + bytes([-sum(body) % 256])


class CcTalkAcceptor:
    def __init__(self, fd, coins=EURO_COINS, echo=True, clock=time.monotonic, positions=16):
        self.fd = fd
        self.coins = list(coins)  # position 1 comes first
        self.positions = positions  # it does not answer about higher ones
        self.echo = echo
        self.clock = clock
        self.mute = False  # no power: the wire still echoes, but nothing answers
        self.garble = lambda header, reply: reply  # what the wire makes of the reply to a header
        self.requests = []  # (header, data) of every good frame
        self._lock = threading.RLock()
        self._heard = b""
        self._heard_at = self._polled_at = clock()
        self.reset()

    def reset(self):
        """As after a power failure: no events, and every coin inhibited."""
        with self._lock:
            self.counter = 0
            self.events = [(0, 0)] * 5
            self.mask = 0
            self.master = False

    def accepts(self, position):
        polled = self.clock() - self._polled_at <= UNPOLLED_SECONDS
        return bool(polled and not self.mute and self.master and self.mask >> (position - 1) & 1)

    def insert(self, position):
        """Drop a coin in. True if it went to the cash box, False if it came back."""
        with self._lock:
            taken = self.accepts(position)
            self.record(*((position, 1) if taken else (0, INHIBITED)))
            return taken

    def record(self, a, b):
        """Log an event: a coin's position and sorter path, or 0 and an error code."""
        with self._lock:
            self.counter = self.counter % 255 + 1
            self.events = [(a, b), *self.events[:4]]

    def run(self, stop):
        """Serve until the `threading.Event` is set or the other end goes away."""
        while not stop.is_set() and self.serve(0.02):
            pass

    def serve(self, wait_seconds=0.0):
        """Answer whatever has arrived. False if the other end is gone."""
        try:
            if not select.select([self.fd], [], [], wait_seconds)[0]:
                if self.clock() - self._heard_at > PARTIAL_SECONDS:
                    self._heard = b""
                return True
            data = os.read(self.fd, 4096)
            with self._lock:
                answer = (data if self.echo else b"") + self._hear(data)
            if answer:
                os.write(self.fd, answer)
        except OSError:
            return False
        return bool(data)

    def _hear(self, data):
        self._heard += data
        self._heard_at = self.clock()
        answer = b""
        while len(self._heard) >= 5:
            size = self._heard[1] + 5
            addressed = self._heard[0] == ADDRESS and self._heard[2] == HOST
            if addressed and len(self._heard) < size:
                break
            frame = self._heard[:size]
            if not addressed or sum(frame) % 256:
                self._heard = self._heard[1:]
                continue
            self._heard = self._heard[size:]
            if not self.mute:
                self.requests.append((frame[3], frame[4:-1]))
                answer += self.garble(frame[3], self._obey(frame[3], frame[4:-1]))
        return answer

    def _obey(self, header, data):
        match header, len(data):
            case 254, 0:
                pass
            case 1, 0:
                self.reset()
            case 231, 2:
                self.mask = int.from_bytes(data, "little")
            case 228, 1:
                self.master = bool(data[0] & 1)
            case 245, 0:
                return reply_frame(b"Coin Acceptor")
            case 184, 1 if 1 <= data[0] <= self.positions:
                name = self.coins[data[0] - 1] if data[0] <= len(self.coins) else "......"
                return reply_frame(name.encode("ascii"))
            case 229, 0:
                self._polled_at = self.clock()
                return reply_frame(bytes([self.counter, *(byte for event in self.events for byte in event)]))
            case _:
                return b""
        return reply_frame()
