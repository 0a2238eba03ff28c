"""Recording and playback with each real HTTP client. vcrpy takes another path for each, so one proves no other."""

import asyncio
import json
import logging
import urllib.request

import aiohttp
import dashscope
import httpx
import openai
import pytest
import requests

import audit
from tests import traffic
from tests.standin import KEY, Say, StandIn, call
from tests.support import read

HEADERS = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
ANSWER = "寄出了，运费稍后告诉您。"


def chat(messages):
    return {"model": "m", "messages": messages, "tools": traffic.TOOLS}


def message_in(body):
    return json.loads(body)["choices"][0]["message"]


def by_requests(server, messages):
    return message_in(requests.post(f"{server.url}/chat/completions", json=chat(messages), headers=HEADERS).text)


def by_urllib(server, messages):
    request = urllib.request.Request(f"{server.url}/chat/completions", json.dumps(chat(messages)).encode(), HEADERS)
    with urllib.request.urlopen(request) as response:
        return message_in(response.read())


def by_httpx(server, messages):
    return message_in(httpx.post(f"{server.url}/chat/completions", json=chat(messages), headers=HEADERS).text)


async def by_httpx_async(server, messages):
    async with httpx.AsyncClient(headers=HEADERS) as client:
        return message_in((await client.post(f"{server.url}/chat/completions", json=chat(messages))).text)


async def by_aiohttp(server, messages):
    async with aiohttp.ClientSession(headers=HEADERS) as client:
        response = await client.post(f"{server.url}/chat/completions", json=chat(messages))
        return message_in(await response.text())


def by_openai(server, messages):
    completion = openai.OpenAI(api_key=KEY, base_url=server.url).chat.completions.create(**chat(messages))
    return completion.choices[0].message.model_dump(exclude_none=True)


async def by_openai_async(server, messages):
    async with openai.AsyncOpenAI(api_key=KEY, base_url=server.url) as client:
        completion = await client.chat.completions.create(**chat(messages))
    return completion.choices[0].message.model_dump(exclude_none=True)


def natively(server, messages, **options):
    return (
        chat(messages) | {"api_key": KEY, "result_format": "message", "base_address": f"{server.root}/api/v1"} | options
    )


def put_together(responses):
    pieces = [dict(response.output.choices[0].message) for response in responses]
    message = {"role": "assistant", "content": "".join(piece["content"] or "" for piece in pieces)}
    if parts := [part for piece in pieces for part in piece.get("tool_calls", ())]:
        arguments = "".join(part["function"].get("arguments") or "" for part in parts)
        message["tool_calls"] = [parts[0] | {"function": parts[0]["function"] | {"arguments": arguments}}]
    return message


def by_dashscope(server, messages):
    return put_together([dashscope.Generation.call(**natively(server, messages))])


def by_dashscope_streamed(server, messages):
    return put_together(dashscope.Generation.call(**natively(server, messages, stream=True, incremental_output=True)))


async def by_dashscope_async(server, messages):
    async with aiohttp.ClientSession() as session:
        return put_together([await dashscope.AioGeneration.call(**natively(server, messages, session=session))])


async def by_dashscope_async_streamed(server, messages):
    async with aiohttp.ClientSession() as session:
        options = natively(server, messages, stream=True, incremental_output=True, session=session)
        return put_together([response async for response in await dashscope.AioGeneration.call(**options)])


CLIENTS = [function for name, function in list(globals().items()) if name.startswith("by_")]


def agent(ask, server, words=traffic.WORDS, tool=lambda: "done"):
    messages = [{"role": "user", "content": words}]
    while True:
        reply = ask(server, messages)
        reply = asyncio.run(reply) if asyncio.iscoroutine(reply) else reply
        if not reply.get("tool_calls"):
            return reply["content"]
        messages += [reply, {"role": "tool", "tool_call_id": reply["tool_calls"][0]["id"], "content": tool()}]


def script(gzipped=False):
    return [call("ship", **traffic.ARGUMENTS), Say(ANSWER, gzipped=gzipped)]


@pytest.mark.parametrize("name", ["a.yaml", "a.json"])
@pytest.mark.parametrize("ask", CLIENTS)
def test_it_is_recorded_plays_with_the_server_down_and_has_its_guess_flagged(ask, name):
    with StandIn(script(gzipped=ask is not by_urllib)) as server, audit.recording(name) as recorded:
        assert agent(ask, server) == ANSWER
    assert KEY not in read(name)
    with audit.playback(name) as played:
        assert agent(ask, server) == ANSWER
    for session in (recorded.session, played.session):
        assert ([leaf.value for leaf in session.guesses], session.answer) == (["kg"], ANSWER)


@pytest.mark.parametrize("ask", CLIENTS)
def test_a_changed_request_fails_and_reaches_no_server(ask):
    with StandIn(script()) as server:
        with audit.recording("a.yaml"):
            agent(ask, server)
        with pytest.raises(audit.AuditFailure, match="别的话"), audit.playback("a.yaml"):
            agent(ask, server, "别的话")
    assert len(server.requests) == 2


def test_a_client_that_was_in_use_before_the_block_is_recorded():
    with StandIn(lambda _: Say(ANSWER)) as server:
        agent(by_dashscope, server)
        with audit.recording("a.yaml") as recorded:
            agent(by_dashscope, server)
        with audit.playback("a.yaml"):
            agent(by_dashscope, server)
    assert (recorded.session.answer, len(server.requests)) == (ANSWER, 2)


def get_by_aiohttp(url):
    async def get():
        async with aiohttp.ClientSession() as client:
            return await (await client.get(url)).read()

    return asyncio.run(get())


GETTERS = [lambda url: requests.get(url).content, lambda url: httpx.get(url, follow_redirects=True).content]
GETTERS += [lambda url: urllib.request.urlopen(url).read(), get_by_aiohttp]


@pytest.mark.parametrize("get", GETTERS, ids=["requests", "httpx", "urllib", "aiohttp"])
@pytest.mark.parametrize(
    "body",
    [
        b'{ "fee" : 12.50,\r\n  "city": "\\u676d\\u5dde", "tel": "13812345678" }\n',
        '{"城市": "杭州"}'.encode("gbk"),
        b'data: {"a": 1.0}\r\n\r\n',
        b"\xef\xbb\xbf[1,  2]",
    ],
)
@pytest.mark.parametrize("redact", [False, True])
def test_a_tool_gets_back_the_bytes_that_it_got(get, body, redact):
    got = []

    def run():
        agent(by_requests, server, "寄给 13812345678", lambda: got.append(get(f"{server.root}/old")) or "ok")

    with StandIn(script()) as server, audit.recording("a.yaml", redact=redact):
        server.pages = {"/old": (b"", {"location": "/fee"}), "/fee": (body, {})}
        run()
    with audit.playback("a.yaml"):
        run()
    assert got == [body, body]


@pytest.mark.parametrize("client", [requests, httpx])
def test_a_stream_that_stays_open_is_refused_at_once(client):
    with StandIn() as server, pytest.raises(audit.AuditError, match="MCP server on SSE"), audit.recording("a.yaml"):
        client.get(f"{server.root}/events", headers={"Accept": "text/event-stream"})


def test_vcrpy_logs_no_secret(caplog):
    with caplog.at_level(logging.DEBUG), StandIn(script()) as server, audit.recording("a.yaml"):
        agent(by_urllib, server)
    assert "acw_tc" not in caplog.text
