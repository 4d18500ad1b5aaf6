"""The addresses that the server answers. Only a claim's form changes anything."""

import asyncio
import gzip
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from cabinet.net.web import limits
from cabinet.net.web.feed import Feed
from cabinet.net.web.limits import RateLimit, Refused, read_form, send_in_slices
from cabinet.net.web.signing import Answer, Signing
from cabinet.store.claims import PATH_PREFIX

RETRY_SECONDS = 5
_HTML = "text/html"
_MEDIA_TYPES = {
    "css": "text/css",
    "js": "text/javascript",
    "woff": "font/woff",
    "png": "image/png",
    "jpg": "image/jpeg",
    "svg": "image/svg+xml",
}
_SAFETY_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; form-action 'self'; base-uri 'none'"),
    (b"referrer-policy", b"no-referrer"),  # a claim's address holds its token
    (b"x-content-type-options", b"nosniff"),
]
_NOT_KEPT = {"cache-control": "no-store"}


class SlicedResponse(Response):
    """A response that is sent a little at a time, so that slow phones do not each hold a copy of it."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        await send_in_slices(send, bytes(self.body))
        await send({"type": "http.response.body"})


class Site:
    """The ASGI application."""

    def __init__(self, feed: Feed, signing: Signing, worker: Executor) -> None:
        self._feed, self._signing, self._worker = feed, signing, worker
        self._requests, self._wrong_claims = RateLimit(*limits.REQUESTS), RateLimit(*limits.WRONG_CLAIMS)
        routes = [
            Route("/", partial(self._page, "phone")),
            Route("/tv", partial(self._page, "tv")),
            Route("/events", feed, methods=["GET"]),
            Route("/api/boards", self._boards),
            Route("/files/{stamp}/{name}", self._file),
            Route(PATH_PREFIX + "{token}", self._claim, methods=["GET", "POST"]),
        ]
        handlers = {Refused: self._on_refusal, HTTPException: self._on_refusal}
        self._app = Starlette(routes=routes, exception_handlers=handlers)  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_SAFETY_HEADERS]
            await send(message)

        app = self._app if self._requests.allows(_address(scope)) else self._refusal(Refused(429, "too_often"))
        await app(scope, receive, send_safely)

    async def _page(self, name: str, request: Request) -> Response:
        page, headers = self._feed.edition.pages[name], _NOT_KEPT
        if "gzip" in request.headers.get("accept-encoding", ""):
            return SlicedResponse(page, headers=headers | {"content-encoding": "gzip"}, media_type=_HTML)
        return SlicedResponse(gzip.decompress(page), headers=headers, media_type=_HTML)

    async def _boards(self, request: Request) -> Response:
        return SlicedResponse(self._feed.edition.boards_json, headers=_NOT_KEPT, media_type="application/json")

    async def _file(self, request: Request) -> Response:
        edition, name = self._feed.edition, request.path_params["name"]
        if name not in edition.files:
            raise Refused(404, "not_found")
        is_current = request.path_params["stamp"] == edition.frame.stamp
        headers = {"cache-control": "max-age=86400, immutable"} if is_current else _NOT_KEPT
        return SlicedResponse(edition.files[name], headers=headers, media_type=_MEDIA_TYPES[name.rpartition(".")[2]])

    async def _claim(self, request: Request) -> Response:
        frame, token = self._feed.edition.frame, request.path_params["token"]
        work: Callable[[], Answer] = partial(self._signing.show_form, frame, token)
        if request.method == "POST":
            work = partial(self._signing.take_form, frame, token, await read_form(request))
        try:
            answer = await asyncio.get_running_loop().run_in_executor(self._worker, work)
        except Refused as refused:
            if refused.status == 404 and not self._wrong_claims.allows(_address(request.scope)):
                raise Refused(429, "too_often") from None
            raise
        return Response(answer.html, answer.status, _NOT_KEPT, _HTML)

    async def _on_refusal(self, request: Request, fault: Refused | HTTPException) -> Response:
        if isinstance(fault, Refused):
            return self._refusal(fault)
        response = self._refusal(Refused(fault.status_code, "method" if fault.status_code == 405 else "not_found"))
        response.headers.update(fault.headers or {})
        return response

    def _refusal(self, refused: Refused) -> Response:
        frame = self._feed.edition.frame
        headers = _NOT_KEPT | ({"retry-after": str(RETRY_SECONDS)} if refused.status in (429, 503) else {})
        html = frame.render("refused", reason=frame.texts(f"web.refused.{refused.reason}"))
        return Response(html, refused.status, headers, _HTML)


def _address(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""
