"""Logs as applications write them. In each, the user asks to refund an order and the model invents the amount."""

import gzip
import json
from pathlib import Path

import pytest

from tests import traffic
from tests.support import audit, codes, in_process_of_its_own, replay, session, write

WORDS = "Refund order A-1042."
ARGUMENTS = {"order": "A-1042", "amount": 77}
TEXT = json.dumps(ARGUMENTS)
SCHEMA = {"type": "object", "properties": {"order": {"type": "string"}, "amount": {"type": "number"}}}
TOOLS = [traffic.function("refund", SCHEMA)]
USER = {"role": "user", "content": WORDS}
CALL = {"role": "assistant", "tool_calls": [{"id": "c1", "function": {"name": "refund", "arguments": TEXT}}]}
RESULT = {"role": "tool", "tool_call_id": "c1", "content": "done"}
ANSWER = {"role": "assistant", "content": "Anything else?"}
WHOLE = {"messages": [USER, CALL, RESULT, ANSWER], "tools": TOOLS}
WRITTEN = json.dumps({"name": "refund", "arguments": ARGUMENTS})
MARKUP = {"role": "assistant", "content": f"<tool_call>\n{WRITTEN}\n</tool_call>"}
MARKED_RESULT = {"role": "user", "content": "<tool_response>\ndone\n</tool_response>"}
PROMPT = {"role": "system", "content": f"Tools are in <tools></tools>:\n<tools>\n{json.dumps(TOOLS[0])}\n</tools>"}
ITEM = {"type": "function_call", "call_id": "c1", "name": "refund", "arguments": TEXT}
MCP = {"type": "mcp_call", "id": "m1", "server_label": "shop", "name": "refund", "arguments": TEXT, "output": "done"}
LANGCHAIN_CALL = {"content": "", "tool_calls": [{"name": "refund", "args": ARGUMENTS, "id": "c1"}]}


def lines(*values, name="a.jsonl"):
    Path(name).write_text("".join(json.dumps(value) + "\n" for value in values))
    return name


def completion(message):
    return {"choices": [{"message": message}]}


def assistant(**fields):
    return {"messages": [USER, {"role": "assistant", **fields}]}


def statuses(graded):
    return [(call["name"], *(leaf["status"] for leaf in call["provenance"])) for call in graded["calls"]]


GUESSED = [("refund", "stated", "guessed")]


def taped(*exchanges):
    write("a.yaml", traffic.cassette(*exchanges))
    return session("a.yaml")


def responses(output, **request):
    return traffic.exchange({"model": "m", "input": WORDS} | request, {"id": "r1", "output": output}, "/v1/responses")


@pytest.mark.parametrize(
    "line",
    [
        {"messages": [PROMPT, USER, MARKUP, MARKED_RESULT, ANSWER]},
        assistant(function_call={"name": "refund", "arguments": TEXT}),
        assistant(toolCalls=[{"toolName": "refund", "input": ARGUMENTS}]),
        assistant(tool_calls=[{"name": "refund", "parameters": ARGUMENTS}]),
        assistant(content=[{"type": "mcp_tool_use", "name": "refund", "server_name": "shop", "input": ARGUMENTS}]),
        {"messages": [USER, MCP]},
        {"messages": [USER], "response": {"object": "response", "output": [ITEM]}},
        {"messages": [USER], "response": {"output": completion(CALL)}},
        {"messages": [USER], "response": [CALL, RESULT, ANSWER]},
        {"messages": [USER], "response": json.dumps(completion(CALL))},
        {"request": {"messages": [USER]}, "response": completion(CALL)},
        {"request": {"model": "m", "input": WORDS}, "response": {"output": [ITEM]}},
        [USER, CALL],
        {"messages": [{"role": "user", "content": [{"type": "text", "value": WORDS}]}, CALL]},
        {"conversations": [{"from": "human", "value": WORDS}, {"from": "function_call", "value": WRITTEN}]},
        [{"type": "human", "content": WORDS}, {"type": "ai", **LANGCHAIN_CALL}],
        [{"type": "human", "data": {"content": WORDS}}, {"type": "ai", "data": LANGCHAIN_CALL}],
        [USER, {"lc": 1, "type": "constructor", "id": ["messages", "AIMessage"], "kwargs": LANGCHAIN_CALL}],
    ],
)
def test_a_call_in_any_spelling_is_graded(line):
    assert statuses(session(lines(line))) == GUESSED


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (assistant(content="", actions=[{"name": "refund", "args": ARGUMENTS}]), "actions"),
        (assistant(tool_calls=[{"name": "refund", "payload": ARGUMENTS}]), "payload"),
        ({"steps": [{"tool": "refund", "tool_input": ARGUMENTS}]}, "steps"),
        ({"contents": [{"parts": [{"functionCall": {"name": "refund", "args": ARGUMENTS}}]}]}, "Gemini"),
        ({"parentUuid": None, "message": {"content": [{"type": "tool_use", "name": "Bash"}]}}, "coding agent"),
    ],
)
def test_calls_that_cannot_be_read_are_named_beside_a_good_log(line, named):
    report = replay(lines(line), lines(WHOLE, name="good.jsonl"))
    assert (report["status"], report["sessions"][0]["verdict"]) == (2, "ungraded")
    assert named in report["sessions"][0]["findings"][0]["message"]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("app.log", f"started\n2027-01-05 INFO {json.dumps(WHOLE)}\n".encode()),
        ("a.jsonl.1", json.dumps(WHOLE).encode()),
        ("a.ndjson.gz", gzip.compress(json.dumps(WHOLE).encode(), mtime=0)),
        ("a.jsonl", json.dumps(WHOLE).encode("utf-16")),
        ("a.jsonl", json.dumps(WHOLE, indent=2).encode()),
        ("a.jsonl", "\n".join(map(json.dumps, WHOLE["messages"])).encode()),
    ],
    ids=["prefixed", "rotated", "zipped", "utf-16", "indented", "a message to a line"],
)
def test_files_as_they_are_saved(name, data):
    Path(name).write_bytes(data)
    assert statuses(session(name)) == GUESSED


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.jsonl", b"version https://git-lfs.example/spec/v1\nsize 9\n", "Git LFS"),
        ("a.yaml", b"version https://git-lfs.example/spec/v1\nsize 9\n", "Git LFS"),
        ("app.log", f"INFO {CALL!r}\n".encode(), "tool calls"),
        ("a.jsonl", '{"messages": [{"role": "user", "content": "退款"}]}'.encode("gbk"), "UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(name, data, cause):
    Path(name).write_bytes(data)
    report = replay(name, lines(WHOLE, name="good.jsonl"))
    assert report["status"] == 2
    assert cause in report["errors"][0]["message"]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_indented_sessions_one_after_another(name):
    Path(name).write_text(json.dumps(WHOLE, indent=2) + "\n" + json.dumps(WHOLE, indent=4))
    assert [statuses(each) for each in replay(name)["sessions"]] == [GUESSED, GUESSED]


def test_an_array_of_sessions_on_one_line():
    assert [statuses(each) for each in replay(lines([WHOLE, WHOLE]))["sessions"]] == [GUESSED, GUESSED]


def test_standard_input():
    done = in_process_of_its_own("replay", "-", "--fail-on", "guess", input=json.dumps(WHOLE), stdin=None, text=True)
    assert done.returncode == 1
    assert "-:1" in done.stdout


def test_lines_of_one_session_are_one_session():
    first = {"messages": [USER], "response": completion(CALL)}
    second = {"messages": [USER, CALL, RESULT], "response": completion(ANSWER)}
    report = replay(lines(*(line | {"session_id": name} for line in (first, second) for name in "ab")))
    assert [(each["id"], each["line"], statuses(each)) for each in report["sessions"]] == [
        ("a", 1, GUESSED),
        ("b", 2, GUESSED),
    ]
    assert report["sessions"][0]["calls"][0]["result"] == "done"


def test_a_baseline_that_knows_a_session_by_its_lines_still_matches():
    first = {"messages": [PROMPT, USER, CALL]}
    second = {"messages": [PROMPT, USER, CALL, RESULT, ANSWER, {"role": "user", "content": "No."}, ANSWER]}
    audit("replay", lines(first, second), "--baseline", "b.json", "--update-baseline")
    lines(first | {"session_id": "s"}, second | {"session_id": "s"})
    report = replay("a.jsonl", "--baseline", "b.json", "--fail-on", "guess")
    assert (report["status"], report["gone"], len(report["sessions"])) == (0, [], 1)


@pytest.mark.parametrize("stamp", ["2027-03-04T10:00:00+08:00", 1804154400, 1804154400000])
def test_a_timestamp_gives_today(stamp):
    def status(day):
        call = {"role": "assistant", "tool_calls": [{"name": "book", "arguments": {"date": day}}]}
        line = {"messages": [{"role": "user", "content": "Book it for tomorrow."}, call], "timestamp": stamp}
        return statuses(session(lines(line)))[0][1]

    assert status("2027-03-05") in ("stated", "context")
    assert status("2027-04-05") == "guessed"


def test_evidence_points_into_the_logs_own_messages():
    results = [{"type": "tool_result", "tool_use_id": name, "content": "none"} for name in "xy"]
    messages = [{"role": "user", "content": results}, USER, CALL]
    (call,) = session(lines({"system": "Be brief.", "messages": messages}))["calls"]
    assert call["provenance"][0]["evidence"]["message"] == 1


def test_markup_on_the_wire_is_a_call_only_if_it_is_answered():
    asked = traffic.exchange({"messages": [PROMPT, USER]}, completion(MARKUP))
    answered = traffic.exchange({"messages": [PROMPT, USER, MARKUP, MARKED_RESULT]}, completion(ANSWER))
    graded = taped(asked, answered)
    assert (statuses(graded), graded["calls"][0]["result"]) == (GUESSED, "done")
    assert "not-checked" not in codes(graded)
    assert taped(asked)["calls"] == []


def test_calls_that_the_provider_ran_are_listed_and_are_evidence():
    lookup = MCP | {"id": "m0", "name": "lookup", "arguments": "{}", "output": '{"amount": 77}'}
    graded = taped(responses([lookup, MCP]))
    assert statuses(graded) == [("lookup",), ("refund", "stated", "context")]
    assert (graded["verdict"], graded["calls"][1]["result"]) == ("pass", "done")


def test_an_approved_call_counts_once():
    request = MCP | {"type": "mcp_approval_request", "id": "ask"}
    graded = taped(responses([request]), responses([MCP | {"approval_request_id": "ask"}], previous_response_id="r1"))
    assert (statuses(graded), graded["calls"][0]["result"]) == (GUESSED, "done")


def test_shell_and_custom_calls():
    shell = {"type": "shell_call", "call_id": "s", "action": {"commands": ["ls"]}}
    custom = {"type": "custom_tool_call", "call_id": "t", "name": "sql", "input": "select 1"}
    graded = taped(responses([shell, custom], tools=[{"type": "shell"}, {"type": "custom", "name": "sql"}]))
    assert [(call["name"], call["outcome"]) for call in graded["calls"]] == [("shell", "ok"), ("sql", "ok")]


def test_the_providers_own_findings_are_evidence_and_no_calls():
    page = "The amount is 77."
    fetched = {"type": "web_fetch_tool_result", "content": {"content": {"source": {"type": "text", "data": page}}}}
    use = {"type": "tool_use", "id": "c1", "name": "refund", "input": ARGUMENTS}
    history = {"input": {"prompt": WORDS, "history": [{"user": page, "bot": "Noted."}]}}
    for exchange in (
        responses([{"type": "web_extractor_call", "output": page}, ITEM]),
        responses([ITEM], prompt={"id": "p", "variables": {"amount": "77"}}),
        traffic.exchange({"messages": [USER]}, {"content": [fetched, use]}, "/v1/messages"),
        traffic.exchange(history, {"output": completion(CALL)}, "/text-generation/generation"),
    ):
        ((_, _, amount),) = statuses(taped(exchange))
        assert amount in ("stated", "context")


def test_a_background_response():
    queued = traffic.exchange({"input": WORDS}, {"id": "r1", "status": "queued", "output": []}, "/v1/responses")
    fetched = traffic.exchange({}, {"id": "r1", "status": "completed", "output": [ITEM]}, "/v1/responses/r1")
    fetched["request"]["method"] = "GET"
    assert statuses(taped(queued, fetched)) == GUESSED
    assert taped(queued)["verdict"] == "ungraded"


def test_each_namespace_has_its_own_schema():
    def namespace(name, schema):
        return {"type": "namespace", "name": name, "tools": [{"name": "refund", "parameters": schema}]}

    tools = [namespace("crm", SCHEMA), namespace("orders", SCHEMA | {"required": ["why"]})]
    items = [ITEM | {"namespace": name, "call_id": name} for name in ("crm", "orders", "unlisted")]
    graded = taped(responses(items, tools=tools))
    outcomes = [(call["name"], call["outcome"]) for call in graded["calls"]]
    assert outcomes == [("crm.refund", "ok"), ("orders.refund", "error"), ("refund", "ok")]
    assert "not-checked" in codes(graded)


def test_other_addresses_and_protocols():
    request = {"model": "m", "messages": [USER], "tools": TOOLS}
    frames = [{"message": CALL, "done": False}, {"message": {"content": ""}, "done": True}]
    thought = {"action_type": "API", "action": "refund", "action_input": TEXT, "observation": "done"}
    application = {"output": {"text": "Anything else?", "thoughts": [thought]}}
    for exchange in (
        traffic.exchange(request, completion(CALL), "/REDACTED"),
        traffic.exchange(request, "\n".join(map(json.dumps, frames)), "/api/chat"),
        traffic.exchange({"input": {"prompt": WORDS}}, application, "/apps/a/completion"),
    ):
        assert statuses(taped(exchange)) == GUESSED
    silent = traffic.exchange({"input": {"prompt": WORDS}}, {"output": {"text": "Done."}}, "/apps/a/completion")
    assert taped(silent)["verdict"] == "ungraded"


def test_the_report_says_what_was_checked_and_skipped():
    report = replay(lines(WHOLE), lines({"port": 80}, name="other.jsonl"))
    assert [report["summary"][name] for name in ("calls", "values", "unchecked")] == [1, 2, 0]
    assert report["skipped_files"] == [{"file": "other.jsonl", "reason": "it holds no traffic with a model"}]
    assert audit("replay", lines([USER, ANSWER])).stdout.startswith("PASS  No tool calls were found ")


def test_strict_fails_on_what_is_otherwise_noted():
    unread = {"role": "user", "content": "Верните семьдесят семь за заказ A-1042."}
    Path("watch.toml").write_text('format = 1\n[tool.refund]\neffect = "write"\nstop_on_guess = true\n')
    for status, arguments in (
        (2, [lines(WHOLE), lines({"port": 80}, name="other.jsonl")]),
        (1, [lines([USER, CALL], name="no-schema.jsonl")]),
        (1, [lines({"messages": [unread, CALL], "tools": TOOLS}, name="unread.jsonl"), "--suite", "watch.toml"]),
    ):
        assert (replay(*arguments)["status"], replay(*arguments, "--strict")["status"]) == (0, status)


def test_a_strict_suite_is_drafted_from_a_log_with_no_schemas():
    audit("init", "--from", lines([USER, CALL, RESULT, ANSWER]))
    assert list(json.loads(Path("tools.json").read_text())[0]["function"]["parameters"]["properties"]) == [*ARGUMENTS]
    assert replay("a.jsonl")["status"] == 0
    assert replay("a.jsonl", "pytest.ini")["status"] == 2


@pytest.mark.parametrize("words", ["七公斤", "七公斤, for the next session"])
def test_logged_dashscope_requests_are_joined_whatever_their_words(words):
    messages = [{"role": role, "content": words} for role in ("user", "assistant", "user", "assistant")]
    lines = [
        {"model": "m", "input": {"messages": messages[:end]}, "output": {"choices": [{"message": messages[end]}]}}
        for end in (1, 3)
    ]
    assert len(replay(write("a.jsonl", lines))["sessions"]) == 1
