"""The page's server: its files, and one route for the operations.

Each request is answered in a process of its own, which is killed if the page no longer waits for it.
"""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from socket import socket

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from gridproof.system.isolation import Isolator
from gridproof.system.limits import Limits
from gridproof.web.guard import Guard
from gridproof.web.operations import OPERATIONS, Reply, answer, error_reply

_LARGEST_REQUEST = 4 * 2**20  # bytes
# Python would take these from the system, and Windows' registry often calls a script plain text.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_MOST_AT_ONCE = 8
_SECONDS_TO_SEND_A_REQUEST = 10


def run(listener: socket, limits: Limits, on_ready: Callable[[], None]) -> None:
    """Serve the page until Ctrl-C. The limits are for each request."""
    for extension, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)
    api = _Api(limits)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        await api.work_on("check", b"{}")  # this waits until a process has done its imports
        on_ready()
        yield

    routes = [
        Route("/api/{operation}", api.post, methods=["POST"]),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    app = Starlette(routes=routes, middleware=[Middleware(Guard)], lifespan=lifespan)
    settings = uvicorn.Config(
        app, log_level="critical", ws="none", proxy_headers=False, timeout_graceful_shutdown=0
    )
    uvicorn.Server(settings).run([listener])


class _Api:
    """The route `/api/OPERATION`."""

    def __init__(self, limits: Limits) -> None:
        assert limits.seconds
        self._limits = limits
        self._seconds = limits.seconds
        self._requests_under_way = 0
        self._isolator = Isolator(["gridproof.web.warm_up", "gridproof.web.operations"])

    async def post(self, request: Request) -> Response:
        reply = self._refusal(request) or await self._reply(request)
        return Response(reply.body, reply.status, media_type="application/json")

    async def work_on(self, operation: str, body: bytes) -> Reply:
        """Answer in a process of its own. Cancelling this kills the process."""
        reply = await self._isolator.call(partial(answer, operation, body, self._limits), self._limits)
        return reply or error_reply(503, f"it takes more than {self._seconds:g} s, or too much memory")

    def _refusal(self, request: Request) -> Reply | None:
        """Return the error for a request that is refused before its body is read, if it is."""
        if request.path_params["operation"] not in OPERATIONS:
            return error_reply(404, f"the operations are {', '.join(OPERATIONS)}")
        media_type, _, _ = request.headers.get("content-type", "").partition(";")
        if media_type.strip().lower() != "application/json":
            return error_reply(415, "a request must be application/json")
        if self._requests_under_way >= _MOST_AT_ONCE:
            return error_reply(429, f"{_MOST_AT_ONCE} requests are being worked on; try again in a moment")
        return None

    async def _reply(self, request: Request) -> Reply:
        self._requests_under_way += 1
        try:
            async with asyncio.timeout(self._seconds + _SECONDS_TO_SEND_A_REQUEST):
                body = await _body_of(request)
                if body is None:
                    limit = f"{_LARGEST_REQUEST >> 20} MB"
                    return error_reply(413, f"the request is too large: the limit is {limit}")
                return await self._work_while_connected(request, body)
        except (ClientDisconnect, TimeoutError):
            return error_reply(408, "the request was not finished")
        finally:
            self._requests_under_way -= 1

    async def _work_while_connected(self, request: Request, body: bytes) -> Reply:
        """Work on a request. Raise ClientDisconnect, and stop, if the page hangs up first."""
        work = asyncio.create_task(self.work_on(request.path_params["operation"], body))
        hang_up = asyncio.ensure_future(request.receive())  # after the body, nothing else can come
        try:
            await asyncio.wait([work, hang_up], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise ClientDisconnect
            return work.result()
        finally:
            work.cancel()
            hang_up.cancel()


async def _body_of(request: Request) -> bytes | None:
    """Read a request's body. Return None as soon as it proves too large."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if max(len(body), int(request.headers.get("content-length", 0))) > _LARGEST_REQUEST:
            return None
    return bytes(body)
