"""Credentials for MCP servers, and scrubbing logs that are in use."""

import gzip
import json
from pathlib import Path

import pytest
import requests

from audit import playback, recording
from tests import traffic
from tests.standin import KEY, Say, StandIn
from tests.support import audit, codes, read, session, write

SECRETS = ["plum-orchard-key", "pear77", "fig-and-quince", "9f31c07be2d44a", "Zm9yZXN0QmVycnk0MjEx", "melon"]


def servers(header, short, field, step, query, custom):
    entry = {"type": "mcp", "server_label": "depot", "authorization": field}
    entry["headers"] = {"Authorization": f"Bearer {header}", "X-Api-Key": short, "X-Depot": custom}
    entry["server_url"] = f"https://mcp.example/{step}/mcp?token={query}"
    listed = {"type": "url", "name": "depot", "url": f"https://mcp.example/sse?k={query}", "authorization_token": field}
    return {"tools": [entry], "mcp_servers": [listed]}


def kept(name):
    return [secret for secret in SECRETS if secret in read(name)]


def test_none_is_recorded_and_playback_needs_none():
    def ask(secrets):
        body = {"model": "m", "input": {"messages": [{"role": "user", "content": "hi"}]}} | servers(*secrets)
        url = f"{server.root}/api/v1/services/aigc/text-generation/generation"
        requests.post(url, json=body, headers={"Authorization": f"Bearer {KEY}"})

    with StandIn([Say(f"It refused {SECRETS[0]}.")]) as server, recording("a.yaml"):
        ask(SECRETS)
    assert kept("a.yaml") == []
    assert "depot" in read("a.yaml")
    assert codes(session("a.yaml")) == []
    with playback("a.yaml"):
        ask(["none", "", "none", SECRETS[3], "none", "none"])


def old_cassette():
    request = {"model": "m", "input": "hi"} | servers(*SECRETS)
    said = {"type": "message", "role": "assistant", "content": "hello"}
    ending = {"type": "response.completed", "response": {"output": [said], "tools": request["tools"]}}
    return traffic.cassette(traffic.exchange(request, traffic.events(ending), "/responses"))


@pytest.mark.parametrize(
    ("name", "content"), [("a.yaml", old_cassette()), ("a.jsonl", [traffic.log(tools=None) | servers(*SECRETS)])]
)
def test_old_ones_are_found_and_scrubbed(name, content):
    assert "live-key" in codes(session(write(name, content)))
    assert audit("scrub", name, "--keys-only").exit_code == 0
    assert kept(name) == []
    assert "live-key" not in codes(session(name))
    assert audit("scrub", name).stdout.startswith("already clean")


def line(words):
    return json.dumps(traffic.log(words), ensure_ascii=False, separators=(",", ":")) + "\n"


def test_a_program_that_is_appending_loses_no_line():
    with Path("app.jsonl").open("a", encoding="utf-8", buffering=1) as log:
        log.write(line(f"{KEY} 13812345678 https://me:pw@db.example"))
        assert audit("scrub", "app.jsonl").exit_code == 0
        log.writelines(line(f"第 {number} 行") for number in range(10))
    assert len([json.loads(each) for each in read("app.jsonl").splitlines()]) == 11
    assert not [secret for secret in (KEY, "13812345678", ":pw@") if secret in read("app.jsonl")]


def test_a_line_that_is_half_written_is_named_and_stays_whole():
    with Path("app.jsonl").open("ab", buffering=0) as log:
        log.write(line(KEY).encode() + line("later").encode()[:30])
        done = audit("scrub", "app.jsonl")
        log.write(line("later").encode()[30:])
    assert done.exit_code == 2
    assert "line 2, the last, is not whole" in done.stderr
    assert KEY not in read("app.jsonl")
    assert read("app.jsonl").endswith(line("later"))


def test_rotated_logs_are_scrubbed_and_every_other_file_is_named():
    names = ["logs/a.jsonl.1", "logs/app.log.2027-01-05"]
    for name in names:
        write(name, line(KEY))
    write("logs/a.jsonl.2.gz", gzip.compress(line(KEY).encode()))
    write("logs/notes.txt", f"my key is {KEY}")
    done = audit("scrub", "logs")
    assert not [name for name in names if KEY in read(name)]
    assert KEY.encode() not in gzip.decompress(Path("logs/a.jsonl.2.gz").read_bytes())
    assert "not scrubbed, since it is no cassette or log: logs/notes.txt" in done.stderr
