"""The page's server: its files, and one route for the operations."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from socket import socket

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from gridproof.web.guard import Guard
from gridproof.web.isolation import isolated
from gridproof.web.operations import OPERATIONS

_MOST_BYTES = 4 * 2**20
_MOST_AT_ONCE = 8


class _Api:
    def __init__(self, limits: dict[str, float]) -> None:
        self._limits, self._running = limits, 0

    async def post(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in OPERATIONS:
            return _error(404, f"the operations are {', '.join(OPERATIONS)}")
        if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            return _error(415, "a request must be application/json")
        if self._running >= _MOST_AT_ONCE:
            return _error(429, f"{_MOST_AT_ONCE} requests are being worked on; try again in a moment")
        self._running += 1
        try:
            async with asyncio.timeout(self._limits["time_limit"] + 10):
                return await self._answer(name, request)
        except (ClientDisconnect, TimeoutError):
            return _error(408, "the request was not finished")
        finally:
            self._running -= 1

    async def _answer(self, name: str, request: Request) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if max(len(body), int(request.headers.get("content-length", 0))) > _MOST_BYTES:
                return _error(413, f"the request is too large: the limit is {_MOST_BYTES >> 20} MB")
        work = asyncio.create_task(isolated(name, bytes(body), self._limits))
        hung_up = asyncio.ensure_future(request.receive())  # after the body, only that can come
        try:
            await asyncio.wait([work, hung_up], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise ClientDisconnect
            status, content = work.result()
            return Response(content, status, media_type="application/json")
        finally:
            work.cancel()
            hung_up.cancel()


def run(listener: socket, time_limit: float, memory_limit: float, on_ready: Callable[[], None]) -> None:
    limits = {"time_limit": time_limit, "memory_limit": memory_limit}

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        await isolated("check", b"{}", limits)  # starts the process that requests are forked from
        on_ready()
        yield

    routes = [
        Route("/api/{name}", _Api(limits).post, methods=["POST"]),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    app = Starlette(routes=routes, middleware=[Middleware(Guard)], lifespan=lifespan)
    settings = uvicorn.Config(
        app, log_level="critical", ws="none", proxy_headers=False, timeout_graceful_shutdown=0
    )
    uvicorn.Server(settings).run([listener])


def _error(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)
