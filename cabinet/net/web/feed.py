"""Pushes each edition to the open pages, as server-sent events that hold only the panels that changed."""

import asyncio
import json
from collections.abc import Mapping

from starlette.types import Receive, Scope, Send

from cabinet.net.web.edition import Edition
from cabinet.net.web.limits import MAX_FOLLOWERS, Refused, send_in_slices

PING_SECONDS = 10  # a page that hears nothing for much longer connects again
_PING = b"event: ping\ndata: 1\n\n"
_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store")]


class Feed:
    """Holds the latest edition. It is also the ASGI application of `/events`."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.followers = 0
        self._messages: dict[str, bytes] = {}  # by the version that each one updates; "" for any
        self._changed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._is_closed = False

    def publish(self, edition: Edition) -> None:
        old, self.edition = self.edition, edition
        if edition.version != old.version:
            self._messages = {old.version: _message(edition, old.parts)}
            self._wake_followers()

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self._is_closed = True
        self._wake_followers()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.followers >= MAX_FOLLOWERS:
            raise Refused(503, "full")
        self.followers += 1
        gone = asyncio.create_task(_wait_for_disconnect(receive))
        seen = scope["query_string"].decode("latin-1").removeprefix("seen=")
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            while not (gone.done() or self._is_closed or scope["method"] == "HEAD"):
                changed, message, seen = self._changed, self._message_after(seen), self.edition.version
                await send_in_slices(send, message)
                await asyncio.wait((gone, changed), timeout=PING_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            await send({"type": "http.response.body"})
        finally:
            self.followers -= 1
            gone.cancel()

    def _message_after(self, seen: str) -> bytes:
        if seen == self.edition.version:
            return _PING
        if seen not in self._messages and "" not in self._messages:
            self._messages[""] = _message(self.edition, {})
        return self._messages.get(seen) or self._messages[""]

    def _wake_followers(self) -> None:
        self._changed.set_result(None)
        self._changed = asyncio.get_running_loop().create_future()


def _message(edition: Edition, known: Mapping[str, str]) -> bytes:
    """Return an edition's parts in order, with null for those that the page has already."""
    parts = [[name, None if known.get(name) == html else html] for name, html in edition.parts.items()]
    return (
        f"data: {json.dumps({'version': edition.version, 'stamp': edition.frame.stamp, 'parts': parts})}\n\n".encode()
    )


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
