"""Who may ask, and the headers that every answer carries."""

import asyncio
from contextlib import suppress
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jobspiders.service.errors import Refusal, problem

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_DRAINING_SECONDS = 5


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class Access:
    """With a token, `/v1/` needs it. Without one, only this machine's programs and the service's own page may ask."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        exchange = _Exchange(receive, send)
        refusal = self._refusal(scope["path"], Headers(scope=scope))
        return await (problem(refusal) if refusal else self._app)(scope, exchange.receive, exchange.send)

    def _refusal(self, path: str, headers: Headers) -> Refusal | None:
        if self._token:
            scheme, _, given = headers.get("Authorization", "").partition(" ")
            is_right = compare_digest(given.strip().encode("latin-1"), self._token.encode())
            if path.startswith("/v1/") and not (scheme.lower() == "bearer" and is_right):
                return Refusal("unauthorized", "send the service's token, as `Authorization: Bearer TOKEN`")
            return None
        # Another site's page can reach loopback through the user's browser, by its own name or by ours.
        host = headers.get("Host", "").lower()
        if not is_loopback(_name_in(host)) or headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            return Refusal("forbidden", "without JOBSPIDERS_TOKEN, the service answers no other host or site")
        return None


def _name_in(host: str) -> str:
    with suppress(ValueError):
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    return ""


class _Exchange:
    """One request and its answer."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._is_body_read = False

    async def receive(self) -> Message:
        message = await self._receive()
        self._is_body_read = not message.get("more_body")
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_HEADERS)
        elif not (self._is_body_read or message.get("more_body")):
            # Hanging up on a client that is still sending would show it a broken connection, and not our refusal.
            await self._send({**message, "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout(_DRAINING_SECONDS):
                    while not self._is_body_read:
                        await self.receive()
            message = {"type": "http.response.body"}
        await self._send(message)
