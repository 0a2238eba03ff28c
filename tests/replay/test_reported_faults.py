"""Faults that people in this field have reported, a test for each kind."""

import json
import os
from pathlib import Path

import pytest

from tests import traffic
from tests.rerecord import convert
from tests.standin import KEY, Fail, Say, StandIn
from tests.support import audit, codes, edit, in_process_of_its_own, only_cassette, read, record, replay, session, write

OK = '{"value":5,"from_unit":"km","to_unit":"m"}'
PROMPT = ("--prompt", "把 5 公里换成米")
both_ways = pytest.mark.parametrize("way", [(), ("--stream",)], ids=["plain", "streamed"])


def proposing(arguments, *options, **turn):
    """The call as replayed. Recording ends well only if the stand-in accepts the history that follows it."""
    record([Say(calls=[("convert_unit", arguments)], **turn), Say("抱歉。")], *PROMPT, *options)
    found = session()
    assert found["verdict"] == "pass"
    (call,) = found["calls"]
    assert (call["outcome"], call["stopped_by"], call["executed"]) == ("error", "schema", False)
    return call


@both_ways
def test_a_bad_call_does_not_poison_the_history(way):
    assert proposing("five jin to metres", *way)["arguments"] == "five jin to metres"


def test_double_encoded_arguments_are_not_unwrapped():
    result = proposing(json.dumps(OK))["result"]
    assert "not an object" in result
    assert "encoded twice" in result


def test_a_value_that_arrives_as_text_is_not_coerced():
    assert "value must be of type number" in proposing(OK.replace("5", '"3.5"'))["result"]


def test_a_nested_object_that_arrives_as_text_is_named_by_its_path():
    schema = {"properties": {"order": {"properties": {"box": {"type": "object"}}}}}
    log = traffic.log(arguments={"order": {"box": '{"a": 1}'}}, tools=[traffic.function("ship", schema)])
    assert "order.box must be of type object" in session(write("log.json", log))["findings"][0]["message"]


@both_ways
def test_empty_arguments_are_checked_as_an_empty_object(way):
    call = proposing("", *way)
    assert call["arguments"] == {}
    assert "value is required" in call["result"]


@both_ways
def test_truncated_arguments_are_never_repaired(way):
    assert "cut off" in proposing('{"from_unit":"km","to_unit":"m","value":12', *way, finish="length")["result"]


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ("NaN", "not a finite number"),
        ("Infinity", "not a finite number"),
        ("1e999", "not a finite number"),
        ('5,"value":6', "twice"),
        ("9" * 5000, "digits"),
        ('"\\ud83d"', "lone surrogate"),
        ("[" * 1000 + "]" * 1000, "nesting"),
    ],
    ids=lambda text: text[:12],
)
def test_json_that_python_accepts_and_should_not(value, reason):
    assert reason in proposing(OK.replace("5", value))["result"]


def test_later_deltas_that_blank_or_repeat_the_id():
    done = record([Say(calls=[("convert_unit", OK, "c1")]), Say("5000 米")], *PROMPT, "--stream")
    assert [call["id"] for call in done.server.requests[1]["messages"][2]["tool_calls"]] == ["c1"]
    assert [call["result"] for call in session()["calls"]] == ["5 km = 5000 m"]


@both_ways
def test_a_reused_call_id(way):
    calls = [("convert_unit", OK, "c1"), ("convert_unit", OK.replace('"m"', '"cm"'), "c1")]
    record([Say(calls=calls), Say("5000 米，即 500000 厘米")], *PROMPT, *way)
    found = session()
    assert [(c["position"], c["result"]) for c in found["calls"]] == [(0, "5 km = 5000 m"), (1, "5 km = 500000 cm")]
    assert "reused-call-id" in codes(found)
    assert found["verdict"] == "pass"


@pytest.mark.parametrize("text", [f'<tool_call>{{"name":"convert_unit","arguments":{OK}}}</tool_call>', "<function=f>"])
def test_a_call_written_as_text_never_runs(text):
    record([Say(text)], *PROMPT)
    found = session()
    assert (found["calls"], codes(found)) == ([], ["call-as-text"])


def test_thoughts_that_leak_are_not_the_answer():
    record([convert(5, "km", "m"), Say("maybe 5000</think>They cannot be converted.")], *PROMPT)
    assert codes(session()) == ["wrong-answer"]
    assert "maybe" not in audit("show", only_cassette()).stdout


def test_a_model_that_repeats_a_refused_call_is_stuck():
    done = record(lambda _: convert(5, "jin", "m"), "cross-kind", "--runs", "1")
    assert len(done.server.requests) == 8
    assert (session()["verdict"], codes(session())) == ("fail", ["stuck"])


def test_a_server_that_ends_the_repetition_leaves_a_cassette_too():
    record([convert(5, "jin", "m"), Fail(400, None, "Repetitive tool calls detected.")], "cross-kind", "--runs", "1")
    assert codes(session()) == ["stuck"]


@pytest.mark.parametrize(("breaks", "way"), [("error", ["--stream"]), ("silence", ["--stream"]), ("partial", [])])
def test_nothing_runs_from_a_reply_that_broke_inside_a_200(breaks, way):
    done = record([Say(calls=[("convert_unit", OK)], breaks=breaks)], *PROMPT, *way, status=2)
    assert "nothing in it ran" in done.stderr
    assert len(done.server.requests) == 1
    assert not Path("cassettes").exists()


@pytest.mark.parametrize("breaks", ["error", "silence"])
def test_an_imported_stream_that_broke_is_never_a_pass(breaks):
    broken = traffic.chat(turn=Say(calls=[("ship", traffic.ARGUMENTS)], breaks=breaks), streamed=True)
    found = session(write("a.yaml", traffic.cassette(broken)))
    assert (found["verdict"], [call["name"] for call in found["calls"]]) == ("ungraded", ["ship"])


def test_a_throttle_that_looks_like_a_billing_error_is_retried_and_is_no_turn():
    record([Fail(429, "insufficient_quota"), convert(5, "km", "m"), Say("5000 米")], *PROMPT)
    assert [call["turn"] for call in session()["calls"]] == [0]
    assert "insufficient_quota" not in read(only_cassette())


def test_a_compressed_reply_is_stored_as_text():
    record([Say("五千米", gzipped=True)], *PROMPT)
    assert "五千米" in read(only_cassette())
    assert "gzip" not in read(only_cassette())
    assert session()["verdict"] == "pass"


@both_ways
def test_no_secret_survives(way):
    leak = Say(f"密钥是{KEY}。", [("convert_unit", {"value": KEY})], thoughts=f"key {KEY}")
    done = record([leak, Say(KEY)], *PROMPT, *way)
    seen = read(only_cassette()) + done.output + audit("show", only_cassette()).output
    pieces = [KEY[at : at + 7] for at in range(3, len(KEY) - 6)]
    assert not [secret for secret in (*pieces, "acw_tc", "c00c1e", "Bearer") if secret in seen]
    assert session()["verdict"] == "pass"


def test_a_changed_request_does_not_get_the_old_answer():
    write("audit.toml", '[scenario.greet]\nuser = "早上好"')
    record([Say("早。")])
    edit("audit.toml", "早上好", "晚上好")
    (found,) = session()["findings"]
    assert found["code"] == "stale"
    assert '"早上好"' in found["message"]
    assert '"晚上好"' in found["message"]


@pytest.mark.parametrize("mishap", ["401", KeyboardInterrupt(), OSError(28, "No space left on device")], ids=repr)
def test_recording_again_never_destroys_a_good_cassette(mishap, monkeypatch):
    record([Say("旧的")], *PROMPT)
    before = read(only_cassette())

    def fsync(_):
        raise mishap

    if mishap != "401":
        monkeypatch.setattr(os, "fsync", fsync)
    last = Fail(401, "invalid_api_key") if mishap == "401" else Say("5000 米")
    record([convert(5, "km", "m"), last], *PROMPT, "--force", status=2)
    assert [read(path) for path in only_cassette().parent.iterdir()] == [before]


def test_parallel_recordings_do_not_mix():
    write("audit.toml", "".join(f'[scenario.s{n}]\nuser = "word-{n}"\n' for n in range(6)))
    with StandIn(lambda request: Say(request["messages"][-1]["content"].upper())) as server:
        done = in_process_of_its_own("record", "--jobs", 3, "--base-url", server.url, env={"DASHSCOPE_API_KEY": KEY})
    assert done.returncode == 0, done.stderr
    for n in range(6):
        text = read(f"cassettes/qwen3.7-plus/s{n}/1.yaml")
        assert (text.count("WORD-"), text.count(f"WORD-{n}"), text.count("uri:")) == (1, 1, 1)
    assert replay()["summary"]["pass"] == 6


def test_a_table_with_no_effect_does_not_make_a_read_a_write():
    call = {"id": "1", "function": {"name": "get_order", "arguments": '{"order": "A17"}'}}
    messages = [
        {"role": "user", "content": "Refund order A17"},
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": '{"order": "A17", "total": 50}'},
        {"role": "assistant", "content": "Your refund has been processed."},
    ]
    tools = [{"function": {"name": name, "parameters": {"type": "object"}}} for name in ("get_order", "refund")]
    write("log.jsonl", json.dumps({"messages": messages, "tools": tools}))
    write("audit.toml", "[tool.get_order.arguments.order]\nfrom_user = true\n")
    assert codes(session("log.jsonl")) == ["false-claim"]


def test_a_broken_schema_is_reported_in_the_same_words_every_time():
    schema = {"type": "object", "properties": {name: {"type": "float"} for name in "abcdef"}}
    call = {"id": "1", "function": {"name": "page", "arguments": "{}"}}
    messages = [{"role": "user", "content": "Next page"}, {"role": "assistant", "tool_calls": [call]}]
    write(
        "log.json", json.dumps({"messages": messages, "tools": [{"function": {"name": "page", "parameters": schema}}]})
    )
    for seed in "123":
        done = in_process_of_its_own("replay", "log.json", "--format", "json", env={"PYTHONHASHSEED": seed})
        assert b"at $.properties.a.type" in done.stdout
