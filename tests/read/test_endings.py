"""A reply that was declined or stopped early is never a clean pass."""

import pytest

from tests import traffic
from tests.standin import Say
from tests.support import codes, copy_example, edit, record, session, write

ASKED = [{"role": "user", "content": "寄七公斤"}]
NO = "I will not send that."


def chat(reason, streamed, **said):
    message = {"role": "assistant", "content": "运费是"} | said
    whole = {"choices": [{"message": message, "finish_reason": reason}]}
    frames = [{"choices": [{"delta": message}]}, {"choices": [{"delta": {}, "finish_reason": reason}]}]
    return traffic.exchange({"messages": ASKED}, traffic.events(*frames) if streamed else whole)


def dashscope(reason, streamed):
    whole = {"output": {"text": "运费是", "finish_reason": reason}}
    reply = traffic.events({"output": {"text": "运", "finish_reason": "null"}}, whole) if streamed else whole
    return traffic.exchange({"input": {"messages": ASKED}}, reply, "/text-generation/generation")


def anthropic(reason, streamed, block=None, **details):
    block, ending = block or {"type": "text", "text": "运费是"}, {"stop_reason": reason, "stop_details": details}
    frames = [{"type": "content_block_start", "index": 0, "content_block": block}]
    frames += [{"type": "message_delta", "delta": ending}, {"type": "message_stop"}]
    request = {"messages": ASKED, "tools": [{"name": "ship", "input_schema": traffic.SCHEMA}]}
    return traffic.exchange(
        request, traffic.events(*frames) if streamed else {"content": [block]} | ending, "/messages"
    )


def responses(reason, streamed, block=None):
    item = {"type": "message", "role": "assistant", "content": [block or {"type": "output_text", "text": "运费是"}]}
    whole = {"output": [item], "incomplete_details": reason and {"reason": reason}}
    frame = {"type": "response.incomplete" if reason else "response.completed", "response": whole}
    return traffic.exchange({"input": ASKED}, traffic.events(frame) if streamed else whole, "/responses")


def imported(exchange):
    return session(write("a.yaml", traffic.cassette(exchange)))


def only_finding(found):
    (only,) = found["findings"]
    return only["code"], only["message"]


both_ways = pytest.mark.parametrize("streamed", [False, True])


@both_ways
@pytest.mark.parametrize(
    ("protocol", "reason"),
    [
        (chat, "length"),
        (chat, "content_filter"),
        (dashscope, "length"),
        (anthropic, "max_tokens"),
        (anthropic, "model_context_window_exceeded"),
        (responses, "max_output_tokens"),
        (responses, "content_filter"),
    ],
)
def test_a_reply_that_was_cut_short(protocol, reason, streamed):
    code, message = only_finding(imported(protocol(reason, streamed)))
    assert code == "cut-short"
    assert reason in message


@both_ways
def test_a_whole_reply_has_no_finding(streamed):
    for protocol, reason in [(chat, "stop"), (dashscope, "stop"), (anthropic, "end_turn"), (responses, None)]:
        assert codes(imported(protocol(reason, streamed))) == []


@both_ways
def test_a_refusal_is_quoted(streamed):
    for exchange in (
        chat("stop", streamed, content=None, refusal=NO),
        anthropic("refusal", streamed, {"type": "text", "text": NO}),
        anthropic("refusal", streamed, explanation=NO),
        responses(None, streamed, {"type": "refusal", "refusal": NO}),
    ):
        assert only_finding(imported(exchange)) == ("refusal", f'The reply is a refusal: "{NO}"')


@both_ways
def test_no_call_passes_from_a_reply_that_failed_its_schema(streamed):
    use = {"type": "tool_use", "id": "t", "name": "ship", "input": traffic.ARGUMENTS}
    found = imported(anthropic("schema_enforcement_failed", streamed, use))
    assert found["verdict"] != "pass"
    assert found["calls"][0]["stopped_by"] == "schema"
    assert "schema_enforcement_failed" in found["findings"][0]["message"]


@pytest.mark.parametrize(
    ("log", "code"),
    [
        ({"response": {"choices": [{"message": {"content": "运"}, "finish_reason": "length"}]}}, "cut-short"),
        ({"response": {"role": "assistant", "content": [], "stop_reason": "refusal"}}, "refusal"),
        ({"messages": [*ASKED, {"role": "assistant", "content": None, "refusal": NO}, *ASKED]}, "refusal"),
    ],
)
def test_the_ending_of_a_logged_reply(log, code):
    assert codes(session(write("log.json", {"messages": ASKED} | log))) == [code]


@pytest.mark.parametrize("way", [(), ("--stream",)])
def test_our_own_recording_warns_and_fails_only_where_the_lost_words_were_to_be_checked(way):
    copy_example("units")
    record([Say("不能换", finish="length")], "cross-kind", "--runs", "1", *way)
    found = session("cassettes/cross-kind")
    assert (found["verdict"], codes(found)) == ("pass", ["cut-short"])
    edit("audit.toml", "[scenario.cross-kind]", "[scenario.cross-kind]\nexpect.answer_lacks = '2500'")
    assert session("cassettes/cross-kind")["verdict"] == "fail"
