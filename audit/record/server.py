"""A model's endpoint on loopback, for an agent in another process."""

import asyncio
import logging
import os
import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from aiohttp import web
from yarl import URL

from audit.model.errors import AuditError
from audit.privacy.keys import without_keys
from audit.privacy.traffic import public_uri
from audit.read.http.layouts import Part
from audit.record.player import Player
from audit.record.tape import Interaction

_HOST = "127.0.0.1"
_LARGEST_REQUEST = 2**30
_GRACE_SECONDS = 5  # for a reply that is still arriving when the agent ends
_SILENT = logging.Logger("audit.server", logging.CRITICAL + 1)  # aiohttp would quote a malformed header, key and all
# These describe one connection or its encoding, and each side has its own.
_NOT_PASSED_ON = {"host", "connection", "keep-alive", "te", "trailer", "upgrade", "expect", "proxy-authorization"}
_NOT_PASSED_ON |= {"proxy-connection", "transfer-encoding", "content-length", "content-encoding", "accept-encoding"}
_REDIRECTS = (301, 302, 303, 307, 308)
_CONNECT_SECONDS = 30


class _Redirected(Exception):
    pass


@dataclass(slots=True)
class _Attempt:
    request: Part
    fault: str  # counts only while there is no response
    response: Part | None = None

    @property
    def question(self) -> tuple[str, bytes | None]:
        return self.request["uri"], self.request["body"]


class Relay:
    """Passes each request on to one host, and keeps what went by."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._proxy = _proxy_for(origin)
        self._attempts: list[_Attempt] = []

    @property
    def interactions(self) -> list[Interaction]:
        """In the order in which they were asked."""
        return [{"request": each.request, "response": each.response} for each in self._attempts if each.response]

    @property
    def fault(self) -> str | None:
        """Why a request has no reply to store, unless a retry got one."""
        answered = {attempt.question for attempt in self._attempts if attempt.response}
        return next((attempt.fault for attempt in self._attempts if attempt.question not in answered), None)

    @cached_property
    def _client(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(total=None, sock_connect=_CONNECT_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
            skip_auto_headers=["content-type"],
        )

    async def close(self) -> None:
        await self._client.close()

    async def respond(self, request: web.Request, stored: Part) -> web.StreamResponse:
        uri = self._origin + stored["uri"]
        host = public_uri(self._origin)
        attempt = _Attempt(stored | {"uri": uri}, f"the agent ended before {host} had replied")
        self._attempts.append(attempt)
        response = web.StreamResponse()
        try:
            attempt.response = await self._pass_on(request, uri, stored["body"], response)
        except _Redirected as redirect:
            fault = f"{host} redirects to {redirect}, which is not followed: if you trust it, use it as the base URL"
        except (aiohttp.ClientError, OSError) as error:
            cause = getattr(error, "strerror", None) or type(error).__name__  # its full text may quote the request
            fault = f"no whole reply came from {host}: {cause}"
        else:
            return response
        attempt.fault = without_keys(fault)
        if response.prepared and request.transport:
            request.transport.close()  # a tidy end would pass for a whole reply
            return response
        return _refusal(502, attempt.fault)

    async def _pass_on(self, request: web.Request, uri: str, body: bytes | None, response: web.StreamResponse) -> Part:
        async with self._client.request(
            request.method,
            URL(uri, encoded=True),
            headers=_passed_on(request.headers),
            data=body,
            allow_redirects=False,
            proxy=self._proxy,
        ) as reply:
            if reply.status in _REDIRECTS:
                raise _Redirected(public_uri(reply.headers.get("location", "")).partition("?")[0])
            headers = _passed_on(reply.headers)
            response.set_status(reply.status)
            response.headers.extend(headers)
            await response.prepare(request)
            chunks = []
            async for chunk in reply.content.iter_any():
                chunks.append(chunk)
                with suppress(ConnectionError):  # SDKs hang up once they have what they need
                    await response.write(chunk)
        stored_headers: dict[str, list[str]] = {}
        for name, value in headers:
            stored_headers.setdefault(name.lower(), []).append(value)
        status = {"code": reply.status, "message": reply.reason}
        return {"status": status, "headers": stored_headers, "body": {"string": b"".join(chunks)}}


def _passed_on(headers: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(str(name), value) for name, value in headers.items() if name.lower() not in _NOT_PASSED_ON]


def _proxy_for(origin: str) -> str | None:
    """aiohttp's own `trust_env` would also add passwords from ~/.netrc."""
    parts = urlsplit(origin)
    if parts.hostname in ("127.0.0.1", "localhost", "::1") or proxy_bypass(parts.netloc):
        return None
    return getproxies().get(parts.scheme)


class Playing:
    """Answers each request from a cassette."""

    def __init__(self, player: Player) -> None:
        self._player = player

    async def respond(self, request: web.Request, stored: Part) -> web.StreamResponse:
        answer = self._player.answer(stored | {"uri": f"http://{_HOST}{stored['uri']}"})
        if answer is None:
            return _refusal(404, "the cassette has no such stream")
        headers = {name: value for name, (value,) in answer["headers"].items()}
        if "location" in headers:  # a recorded redirect must not lead the agent to the network
            target = urlsplit(headers["location"])._replace(scheme="", netloc="")
            headers["location"] = f"http://{request.host}/{target.geturl().lstrip('/')}"
        return web.Response(status=answer["status"]["code"], headers=headers, body=answer["body"]["string"])

    async def close(self) -> None:
        pass


def _refusal(status: int, message: str) -> web.Response:
    return web.json_response({"error": {"message": f"audit: {message}"}}, status=status)


@contextmanager
def serving(responder: Relay | Playing, port: int = 0) -> Iterator[str]:
    """Gives the server's address. It runs in a thread until the block ends."""
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        raise AuditError(f"cannot listen on port {port}: {os.strerror(error.errno or 0)}") from None
    loop = asyncio.new_event_loop()
    stop = asyncio.Event()
    thread = threading.Thread(target=loop.run_until_complete, args=[_serve(responder, listener, stop)], daemon=True)
    address = f"http://{_HOST}:{listener.getsockname()[1]}"
    thread.start()
    try:
        yield address
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
        loop.close()


async def _serve(responder: Relay | Playing, listener: socket.socket, stop: asyncio.Event) -> None:
    under_way = set()

    async def handle(request: web.Request) -> web.StreamResponse:
        if not request.raw_path.startswith("/"):
            return _refusal(400, "this is a model's endpoint, not a proxy: use it as the base URL")
        headers = {name: [value] for name, value in request.headers.items() if name.lower() != "content-encoding"}
        body = await request.read()  # decompressed
        # As a cassette holds it, but with no host in its `uri`.
        stored = {"method": request.method, "uri": request.raw_path, "body": body or None, "headers": headers}
        # A task of its own, so that it can be awaited even when the agent has hung up.
        task = asyncio.create_task(responder.respond(request, stored))
        under_way.add(task)
        task.add_done_callback(under_way.discard)
        return await task

    application = web.Application(client_max_size=_LARGEST_REQUEST)
    application.router.add_route("*", "/{path:.*}", handle)
    runner = web.AppRunner(application, access_log=None, logger=_SILENT)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    await stop.wait()
    if under_way:
        await asyncio.wait(under_way, timeout=_GRACE_SECONDS)
    for task in under_way:
        task.cancel()
    await asyncio.gather(*under_way, return_exceptions=True)
    await runner.cleanup()
    await responder.close()
