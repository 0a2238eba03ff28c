"""A model's endpoint on loopback, for an agent in another process."""

import asyncio
import logging
import os
import socket
import threading
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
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

# Its second argument is the request as a cassette holds it, but with no host in its `uri`.
Respond = Callable[[web.Request, Part], Awaitable[web.StreamResponse]]
_HOST = "127.0.0.1"
_LARGEST_REQUEST = 2**30
_GRACE_SECONDS = 5  # for a reply that is still arriving when the agent ends
_SILENT = logging.Logger("audit.server", logging.CRITICAL + 1)  # aiohttp would quote a malformed header, key and all
# These describe one connection or its encoding, and each side has its own.
_NOT_PASSED_ON = {"host", "connection", "keep-alive", "te", "trailer", "upgrade", "expect", "proxy-authorization"}
_NOT_PASSED_ON |= {"proxy-connection", "transfer-encoding", "content-length", "content-encoding", "accept-encoding"}
_REDIRECTS = (301, 302, 303, 307, 308)
_TIMEOUT = aiohttp.ClientTimeout(total=None, sock_connect=30)


class Relay:
    """Passes each request on to one host, and keeps what went by."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._host = public_uri(origin)
        self._proxy = _proxy_for(origin)
        self._asked: list[Interaction] = []
        self._faults: dict[tuple[str, bytes | None], str | None] = {}  # by address and body; None once it is answered

    @property
    def interactions(self) -> list[Interaction]:
        """In the order in which they were asked."""
        return [each for each in self._asked if "response" in each]

    @property
    def fault(self) -> str | None:
        """Why a request has no reply to store, unless a retry got one."""
        return next(filter(None, self._faults.values()), None)

    async def respond(self, request: web.Request, stored: Part) -> web.StreamResponse:
        uri = self._origin + stored["uri"]
        question = uri, stored["body"]
        interaction = {"request": stored | {"uri": uri}}
        self._asked.append(interaction)
        self._faults.setdefault(question, f"the agent ended before {self._host} had replied")
        response = web.StreamResponse()
        try:
            interaction["response"] = await self._pass_on(request, *question, response)
            self._faults[question] = None
            return response
        except AuditError as error:
            fault = without_keys(str(error))
        except (aiohttp.ClientError, OSError) as error:
            cause = getattr(error, "strerror", None) or type(error).__name__  # its full text may quote the request
            fault = without_keys(f"no whole reply came from {self._host}: {cause}")
        if self._faults[question]:
            self._faults[question] = fault
        if response.prepared and request.transport:
            request.transport.close()  # a tidy end would pass for a whole reply
            return response
        return _refusal(502, fault)

    async def _pass_on(self, request: web.Request, uri: str, body: bytes | None, response: web.StreamResponse) -> Part:
        async with aiohttp.request(
            request.method,
            URL(uri, encoded=True),
            headers=_passed_on(request.headers),
            data=body,
            allow_redirects=False,
            proxy=self._proxy,
            timeout=_TIMEOUT,
            skip_auto_headers=["content-type"],
        ) as reply:
            if reply.status in _REDIRECTS:
                target = public_uri(reply.headers.get("location", "")).partition("?")[0]
                advice = "if you trust it, use it as the base URL"
                raise AuditError(f"{self._host} redirects to {target}, which is not followed: {advice}")
            headers = _passed_on(reply.headers)
            response.set_status(reply.status)
            response.headers.extend(headers)
            await response.prepare(request)
            chunks = []
            async for chunk in reply.content.iter_any():
                chunks.append(chunk)
                with suppress(ConnectionError):  # SDKs hang up once they have what they need
                    await response.write(chunk)
        stored_headers = {name.lower(): reply.headers.getall(name) for name, _ in headers}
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


async def play(player: Player, request: web.Request, stored: Part) -> web.StreamResponse:
    """Answers a request from a cassette."""
    answer = player.answer(stored | {"uri": f"http://{_HOST}{stored['uri']}"})
    if answer is None:
        return _refusal(404, "the cassette has no such stream")
    headers = {name: value for name, (value,) in answer["headers"].items()}
    if "location" in headers:  # a recorded redirect must not lead the agent to the network
        target = urlsplit(headers["location"])._replace(scheme="", netloc="")
        headers["location"] = f"http://{request.host}/{target.geturl().lstrip('/')}"
    return web.Response(status=answer["status"]["code"], headers=headers, body=answer["body"]["string"])


def _refusal(status: int, message: str) -> web.Response:
    return web.json_response({"error": {"message": f"audit: {message}"}}, status=status)


@contextmanager
def serving(respond: Respond, port: int = 0) -> Iterator[str]:
    """Gives the server's address. It runs in a thread until the block ends."""
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        raise AuditError(f"cannot listen on port {port}: {os.strerror(error.errno or 0)}") from None
    address = f"http://{_HOST}:{listener.getsockname()[1]}"
    stop = threading.Event()
    with ThreadPoolExecutor(1) as thread:
        served = thread.submit(asyncio.run, _serve(respond, listener, stop))
        try:
            yield address
        finally:
            stop.set()
    served.result()


async def _serve(respond: Respond, listener: socket.socket, stop: threading.Event) -> None:
    async def handle(request: web.Request) -> web.StreamResponse:
        if not request.raw_path.startswith("/"):
            return _refusal(400, "this is a model's endpoint, not a proxy: use it as the base URL")
        headers = {name: [value] for name, value in request.headers.items() if name.lower() != "content-encoding"}
        body = await request.read()  # decompressed
        stored = {"method": request.method, "uri": request.raw_path, "body": body or None, "headers": headers}
        return await respond(request, stored)

    application = web.Application(client_max_size=_LARGEST_REQUEST)
    application.router.add_route("*", "/{path:.*}", handle)
    runner = web.AppRunner(application, access_log=None, logger=_SILENT, shutdown_timeout=_GRACE_SECONDS)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    await asyncio.to_thread(stop.wait)
    await runner.cleanup()
