"""The loopback endpoint, between real clients and servers of the test's own."""

import http.client
import threading
from urllib.parse import urlsplit

import httpx
import openai
import pytest

from audit.model.errors import AuditError
from audit.record import variables
from audit.record.server import Relay, serving
from audit.suite.parts import ModelSettings
from tests.standin import KEY, Handler, Say, StandIn, stream

REQUEST = {"model": "m", "messages": [{"role": "user", "content": "嗨"}]}


def client(address, retries=0):
    return openai.OpenAI(api_key=KEY, base_url=f"{address}/compatible-mode/v1", max_retries=retries)


def test_a_stream_passes_on_before_it_has_ended():
    seen = threading.Event()
    waited = []

    class Halting(Handler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            first, *rest = stream(REQUEST, Say("你好"))
            self.send(200, first, {"content-type": "text/event-stream", "content-length": len(first + "".join(rest))})
            waited.append(seen.wait(10))
            self.wfile.write("".join(rest).encode())

    with StandIn() as server:
        server.RequestHandlerClass = Halting
        relay = Relay(server.root)
        with serving(relay.respond) as address:
            for _ in client(address).chat.completions.create(**REQUEST, stream=True):
                seen.set()
    assert waited == [True]
    assert relay.interactions[0]["response"]["body"]["string"].endswith(b"[DONE]\n\n")


@pytest.mark.parametrize(("delay", "fault"), [(0.3, None), (30, "the agent ended before")])
def test_a_reply_is_awaited_for_a_while_after_the_agent_has_hung_up(delay, fault, monkeypatch):
    monkeypatch.setattr("audit.record.server._GRACE_SECONDS", 2)
    released = threading.Event()

    class Slow(Handler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            self.send(200, "one", {"content-length": 6})
            if not released.wait(delay):
                self.wfile.write(b"two")

    with StandIn() as server:
        server.RequestHandlerClass = Slow
        relay = Relay(server.root)
        with serving(relay.respond) as address, httpx.stream("POST", f"{address}/x", json={}) as response:
            next(response.iter_raw())
        released.set()
    assert [each["response"]["body"]["string"] for each in relay.interactions] == ([] if fault else [b"onetwo"])
    assert relay.fault == (fault and f"{fault} {server.root} had replied")


def test_a_request_for_another_host_goes_nowhere():
    with StandIn([Say("好")]) as server, StandIn([Say("好")]) as other, serving(Relay(server.root).respond) as address:
        assert urlsplit(address).hostname == "127.0.0.1"
        connection = http.client.HTTPConnection(urlsplit(address).netloc)
        connection.request("POST", f"{other.url}/chat/completions", "{}")
        assert connection.getresponse().status == 400
        connection.close()
        httpx.post(f"{address}/x", json={}, headers={"host": urlsplit(other.root).netloc})
    assert (len(server.requests), other.requests) == (1, [])


def test_a_redirect_is_followed_by_neither_side():
    with StandIn() as server, StandIn() as other:
        server.pages["/models"] = ("", {"location": f"{other.root}/models"})
        other.pages["/models"] = ("{}", {})
        relay = Relay(server.root)
        with serving(relay.respond) as address:
            assert httpx.get(f"{address}/models", follow_redirects=True).status_code == 502
    assert f"redirects to {other.root}/models" in relay.fault


def test_a_reply_that_breaks_off_is_a_fault_until_a_retry_gets_it_whole():
    with StandIn([Say("你好", breaks="hang-up"), Say("你好", gzipped=True)]) as server:
        relay = Relay(server.root)
        with serving(relay.respond) as address:
            with pytest.raises(openai.APIConnectionError):
                client(address).chat.completions.create(**REQUEST)
            assert "no whole reply" in relay.fault
            assert client(address).chat.completions.create(**REQUEST).choices[0].message.content == "你好"
    assert (relay.fault, len(relay.interactions)) == (None, 1)


def test_a_request_of_several_megabytes():
    with StandIn([Say("好")]) as server, serving(Relay(server.root).respond) as address:
        client(address).chat.completions.create(model="m", messages=[{"role": "user", "content": "图" * 2**20}])
    assert len(server.requests[0]["messages"][0]["content"]) == 2**20


def test_the_host_is_never_guessed_for_someone_elses_key(monkeypatch):
    monkeypatch.setattr("os.environ", {"DASHSCOPE_API_KEY": KEY})
    assert variables.upstream(None, ModelSettings()) == ModelSettings().base_url
    monkeypatch.setenv("OPENAI_API_KEY", "another")
    with pytest.raises(AuditError, match="--base-url"):
        variables.upstream(None, ModelSettings())
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    assert variables.upstream(None, ModelSettings()) == "http://127.0.0.1:1/v1"
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1:2")
    with pytest.raises(AuditError, match="different hosts"):
        variables.upstream(None, ModelSettings())


@pytest.mark.parametrize(
    ("path", "anthropic"), [("/compatible-mode/v1", "/apps/anthropic"), ("/v1", ""), ("/anthropic", "/anthropic")]
)
def test_each_client_gets_its_own_root(path, anthropic, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "intranet")
    given = variables.for_recording("here", f"http://127.0.0.1:1{path}")
    assert (given["OPENAI_BASE_URL"], given["ANTHROPIC_BASE_URL"]) == (f"here{path}", f"here{anthropic}")
    assert given["no_proxy"] == "intranet,127.0.0.1,localhost"
