"""Keeping other sites in the same browser from talking to the server. Local programs are not kept out."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """Middleware that refuses a foreign request, and adds the security headers to every response."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        app = JSONResponse({"error": refusal}, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)


def _refusal(headers: Headers) -> str | None:
    """Say why a request is refused, or return None if it is accepted.

    A request without an Origin is accepted: browsers leave it out of a plain GET, and other programs
    usually send none.
    """
    host = headers.get("host", "").lower()
    if not _OWN_HOST.fullmatch(host):  # by DNS rebinding, a foreign name can lead to 127.0.0.1
        return "the Host must be 127.0.0.1 or localhost"
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        return "requests from another Origin are refused"
    return None
