"""The limits on bodies, rates and connections. A venue's phones may all share one address, so each fits a crowd."""

import asyncio
import time
from collections.abc import Callable
from urllib.parse import parse_qsl

from starlette.requests import ClientDisconnect, Request
from starlette.types import Send
from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_FOLLOWERS = 300
MAX_CONNECTIONS = 500
MAX_HEADER_BYTES = 8 << 10
MAX_BODY_BYTES = 8 << 10  # the longest form, with every character at its longest, is about half of this
MAX_FORM_FIELDS = 16
MAX_WAIT_SECONDS = 10  # for a request's head, and again for its body
REQUESTS = (2500, 250.0)  # from one address: at once, and then a second
WRONG_CLAIMS = (20, 1.0)  # the same for requests with a token that is no good; a good one is never held back by them
MAX_ADDRESSES = 2000
SLICE_BYTES = 4 << 10  # a slow phone holds about this much memory, whatever it is being sent

_BUSY = b"Too many connections. Try again in a moment.\n"
_BUSY_RESPONSE = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nRetry-After: 5\r\nConnection: close\r\n"
    b"Content-Length: %d\r\n\r\n%s" % (len(_BUSY), _BUSY)
)


class Refused(Exception):
    """A request that is turned down, with its status. It is worded under `web.refused.<reason>`."""

    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason


class RateLimit:
    """A token bucket for each address."""

    def __init__(self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._per_second, self._clock = burst, per_second, clock
        self._buckets: dict[str, tuple[float, float]] = {}  # what was left, and when; the last used is last

    def allows(self, address: str) -> bool:
        now = self._clock()
        left, then = self._buckets.pop(address, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        self._buckets[address] = left - (left >= 1), now
        if len(self._buckets) > MAX_ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        return left >= 1


class LimitedConnection(H11Protocol):
    """A connection that may not idle. uvicorn's own waits for a request for ever, and so could fill the server."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(SLICE_BYTES)
        self._start_waiting()
        if len(self.connections) > MAX_CONNECTIONS:
            idle = [each for each in self.connections if isinstance(each, LimitedConnection) and each._is_idle]
            min(idle, key=lambda each: each._timer.when())._turn_away()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        self._timer.cancel()
        self._start_waiting()
        super().on_response_complete()

    @property
    def _is_idle(self) -> bool:
        return (self.cycle is None or self.cycle.response_complete) and not self.transport.is_closing()

    def _start_waiting(self) -> None:
        self._timer = self.loop.call_later(MAX_WAIT_SECONDS, self._drop_if_idle)

    def _drop_if_idle(self) -> None:
        if self._is_idle:
            self.transport.abort()

    def _turn_away(self) -> None:
        if self.cycle is None:
            self.transport.write(_BUSY_RESPONSE)
        self.transport.close()


async def read_form(request: Request) -> dict[str, str]:
    """Read a posted form. Raises Refused if it is too large, too slow or of another kind."""
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise Refused(413, "too_large")
    body = b""
    try:
        async with asyncio.timeout(MAX_WAIT_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise Refused(413, "too_large")
    except (TimeoutError, ClientDisconnect):
        raise Refused(408, "too_slow") from None
    if body and not request.headers.get("content-type", "").lower().startswith("application/x-www-form-urlencoded"):
        raise Refused(415, "not_a_form")
    try:
        return dict(parse_qsl(body.decode(), errors="strict", max_num_fields=MAX_FORM_FIELDS))
    except ValueError:
        raise Refused(400, "not_a_form") from None


async def send_in_slices(send: Send, body: bytes) -> None:
    """Send part of a response. Each slice waits until the one before has left."""
    for start in range(0, len(body), SLICE_BYTES):
        await send({"type": "http.response.body", "body": body[start : start + SLICE_BYTES], "more_body": True})
