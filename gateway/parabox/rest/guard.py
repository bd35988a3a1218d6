"""What a request must pass before any work is done for it: key, rate, queue and size."""

import asyncio
import math
import re
import time
from base64 import b64decode
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from hmac import compare_digest
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect
from starlette.types import Message

from parabox.rest.problems import RETRY_SOON
from parabox.settings import Settings
from parabox_core.limits import MAX_REQUEST_BYTES

UPLOAD_SECONDS = 60

_PORT = re.compile(r":\d+$")


def guarded_router(prefix: str = "", tag: str = "") -> APIRouter:
    """A router whose routes are all guarded. Write them with `def`, to run on a worker thread."""
    return APIRouter(prefix=prefix, tags=[tag] if tag else None, route_class=GuardedRoute)


class GuardedRoute(APIRoute):
    """A dependency would not do: FastAPI reads the whole body before it runs any."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            guard: Guard = request.app.state.guard
            async with guard.admit(request) as admitted:
                return await handle(admitted)

        return guarded


class Guard:
    """Lives on the event loop, so it needs no lock."""

    def __init__(self, settings: Settings) -> None:
        self.requests = 0
        self._capacity = settings.threads + settings.queue_size
        self._workers = asyncio.Semaphore(settings.threads)
        self._keys = [key.get_secret_value().encode() for key in settings.api_keys]
        self._allow_anonymous = settings.allow_anonymous
        self._rate = settings.requests_per_minute
        self._minute_ends = 0.0
        self._this_minute = Counter[object]()

    @asynccontextmanager
    async def admit(self, request: Request) -> AsyncIterator[Request]:
        """Hold a worker for the request, whose body is by then in memory."""
        self._count(self._caller(request))
        if self.requests >= self._capacity:
            raise HTTPException(503, "the queue is full", RETRY_SOON)
        self.requests += 1
        try:
            whole: Message = {"type": "http.request", "body": await _body(request)}

            async def replay() -> Message:
                return whole

            async with self._workers:
                yield Request(request.scope, replay)
        finally:
            self.requests -= 1

    def _caller(self, request: Request) -> object:
        if not self._keys:
            if not self._allow_anonymous:
                _check_host(request)
            return request.client and request.client.host
        given = _key(request.headers.get("authorization", ""))
        for index, key in enumerate(self._keys):
            if compare_digest(key, given):
                return index
        cause = "send a valid API key, as `Authorization: Bearer KEY`"
        raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})

    def _count(self, caller: object) -> None:
        now = time.monotonic()
        if now >= self._minute_ends:
            self._minute_ends = now + 60
            self._this_minute.clear()
        self._this_minute[caller] += 1
        if self._this_minute[caller] > self._rate:
            wait = {"Retry-After": str(math.ceil(self._minute_ends - now))}
            raise HTTPException(429, f"the limit is {self._rate:,} requests a minute", wait)


def _key(authorization: str) -> bytes:
    """A bearer token, or a Basic password for callers that can send nothing else."""
    scheme, _, value = authorization.partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return b64decode(value).partition(b":")[2]
    return value.strip().encode("latin-1") if scheme.lower() == "bearer" else b""


def _check_host(request: Request) -> None:
    """Any web page can reach loopback, by pointing its own host name there."""
    name = _PORT.sub("", request.headers.get("host", "")).strip("[]").lower()
    if name not in ("localhost", "127.0.0.1", "::1", request.scope["server"][0]):
        remedy = "set PARABOX_API_KEYS, or PARABOX_ALLOW_ANONYMOUS=1"
        raise HTTPException(421, f"this gateway answers only as localhost: {remedy}")


async def _body(request: Request) -> bytes:
    _check_size(int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                _check_size(len(body))
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"the body did not arrive in {UPLOAD_SECONDS} seconds") from None
    return bytes(body)


def _check_size(size: int) -> None:
    if size > MAX_REQUEST_BYTES:
        raise HTTPException(413, f"a request may have {MAX_REQUEST_BYTES // 2**20} MiB at most")
