"""Runs the site under uvicorn, and keeps its edition and its announced address up to date."""

import asyncio
import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import uvicorn

from cabinet.errors import BadInput
from cabinet.games.catalogue import Catalogue
from cabinet.net.web import limits
from cabinet.net.web.address import public_address
from cabinet.net.web.edition import Edition, EditionMaker
from cabinet.net.web.feed import Feed
from cabinet.net.web.routes import Site
from cabinet.net.web.signing import Signing
from cabinet.store.web_files import SETTING, AddressFile

STORE_CHECK_SECONDS = 0.3
ADDRESS_CHECK_SECONDS = 3.0
KEEP_ALIVE_SECONDS = 2
CLOSING_SECONDS = 3
UNANSWERED_MILLISECONDS = 30_000  # a phone that has left the Wi-Fi gives up its place after this long


def listen(host: str, port: int) -> socket.socket:
    """Open the port. Raises BadInput if it is taken or the host is not this machine."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as fault:
        cause = str(getattr(fault, "strerror", None) or fault).partition(" (while")[0]
        raise BadInput(f"cannot listen on {host} port {port}: {cause}") from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNANSWERED_MILLISECONDS)
    return listener


class WebServer:
    def __init__(self, data: Path, games: Catalogue, listener: socket.socket) -> None:
        self._listener = listener
        self._maker, self._signing = EditionMaker(data, games), Signing(data, games)
        self._address_file = AddressFile(data)
        self._worker = ThreadPoolExecutor(1, "store")
        self.address = public_address(*listener.getsockname()[:2])
        self._address_due = 0.0

    @property
    def is_switched_on(self) -> bool:
        """Whether the setting was on when the store was last read."""
        return self._maker.state.settings.get(SETTING) is True

    def run(self, should_stop: Callable[[], bool]) -> None:
        """Serve until `should_stop` says so, or a signal comes."""
        with ExitStack() as afterwards:
            afterwards.callback(self._address_file.withdraw)
            afterwards.callback(self._worker.shutdown)
            asyncio.run(self._serve(self._maker.first_edition(self.address), should_stop))

    async def _serve(self, edition: Edition, should_stop: Callable[[], bool]) -> None:
        feed = Feed(edition)
        server = uvicorn.Server(_config(Site(feed, self._signing, self._worker)))
        serving = asyncio.create_task(server.serve([self._listener]))
        try:
            while not (serving.done() or server.should_exit or should_stop()):
                if newer := await asyncio.get_running_loop().run_in_executor(self._worker, self._look_for_changes):
                    feed.publish(newer)
                await asyncio.sleep(STORE_CHECK_SECONDS)
        finally:
            server.should_exit = True
            feed.close()
            await serving

    def _look_for_changes(self) -> Edition | None:
        if time.monotonic() >= self._address_due:
            self._address_due = time.monotonic() + ADDRESS_CHECK_SECONDS
            self.address = public_address(*self._listener.getsockname()[:2])
            self._address_file.announce(self.address)
        return self._maker.next_edition(self.address)


def _config(site: Site) -> uvicorn.Config:
    return uvicorn.Config(
        site,
        interface="asgi3",
        http=limits.LimitedConnection,
        ws="none",
        lifespan="off",
        access_log=False,  # a claim's path holds its token
        log_config=None,
        log_level="error",  # or every malformed request would be a line on the card
        proxy_headers=False,
        server_header=False,
        backlog=limits.MAX_CONNECTIONS // 2,
        h11_max_incomplete_event_size=limits.MAX_HEADER_BYTES,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=CLOSING_SECONDS,
    )
