"""`audit record`, against the stand-in."""

import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path

import openai
import pytest
import vcr
import yaml

from audit.record.endpoint import base_url
from tests.rerecord import convert
from tests.standin import KEY, Fail, Say, StandIn, call
from tests.support import audit, edit, in_process_of_its_own, only_cassette, read, record, replay, session, write

PROMPT = ("--prompt", "你好")


def hello(_):
    return Say("你好。")


def test_with_no_key_no_client_is_built():
    done = in_process_of_its_own(
        "record", before="import sys; sys.modules['openai'] = None", env={"OPENAI_API_KEY": KEY}
    )
    assert done.returncode == 2
    assert b"set DASHSCOPE_API_KEY" in done.stderr


@pytest.mark.parametrize(
    ("key", "cause"), [("sk-sp-" + KEY[3:], "banned"), (f'"{KEY}"', "quote"), (f"{KEY}\nx", "space")]
)
def test_a_key_that_must_not_be_sent(key, cause):
    done = record(hello, *PROMPT, DASHSCOPE_API_KEY=key, status=2)
    assert cause in done.stderr
    assert KEY[3:] not in done.output
    assert not done.server.requests


def test_a_key_is_stripped_and_openai_variables_stay_home():
    theirs = {"OPENAI_API_KEY": "sk-theirs", "OPENAI_ORG_ID": "org-theirs", "OPENAI_PROJECT_ID": "proj-theirs"}
    done = record(hello, *PROMPT, DASHSCOPE_API_KEY=f" {KEY}\n", **theirs)
    assert "theirs" not in str(done.server.headers)


@pytest.mark.parametrize(
    ("failure", "advice", "requests"),
    [
        # Two runs are asked for. One request means that the batch stopped; two, that it went on with no retry.
        (Fail(400, "invalid_parameter_error"), "Check the [model] settings", 2),
        (Fail(400, "InvalidParameter", framed=True), "HTTP 400 InvalidParameter", 2),
        (Fail(400, None, "enable_thinking is not supported"), "remove `thinking`", 2),
        (Fail(400, "InvalidParameter", "Model not exist."), "Check --model", 1),
        (Fail(400, "invalid_parameter_error", "<400> The tool call is not supported."), "cannot call tools", 1),
        (Fail(400, None, "This model only support stream mode, please enable it."), "Add --stream", 1),
        (Fail(400, None, "Tool names are not allowed to be [search]"), "Rename the tool", 1),
        (Fail(500, "InternalError.Algo", "Expecting ',' delimiter: line 1 column 9"), "model wrote a tool call", 2),
        (Fail(500, "internal_error", "InternalError.Algo: Unterminated string"), "model wrote a tool call", 2),
        (Fail(500, "InternalError.Algo", "An error occurred in model serving."), "again later", 8),
        (Fail(400, "InvalidParameter", "current user api does not support http call"), "Add --stream", 1),
        (Fail(400, "CustomRoleBlocked", "Blocked by a custom rule."), "moderation rule", 2),
        (Fail(400, "Arrearage"), "unpaid bill", 1),
        (Fail(400, "data_inspection_failed"), "moderation", 2),
        (Fail(401, "invalid_api_key", f"Wrong key {KEY}"), "region and plan", 1),
        (Fail(403, "AccessDenied.Unpurchased"), "Enable it", 1),
        (Fail(403, "Model.AccessDenied"), "snapshot is retired", 1),
        (Fail(403, "AllocationQuota.FreeTierOnly"), "free quota", 1),
        (Fail(404, "model_not_found"), "Check --model", 1),
        (Fail(404, "model_not_supported"), "region offers it", 1),
        (Fail(429, "insufficient_quota", "Free allocated quota exceeded."), "free quota", 1),
        (Fail(429, "CommodityNotPurchased"), "Activate", 1),
        (Fail(429, "PrepaidBillOverdue"), "unpaid bill", 1),
        (Fail(429, "PostpaidBillOverdue"), "unpaid bill", 1),
        (Fail(429, "BudgetLimitExceeded"), "budget limit", 1),
        *((Fail(429, code), "Wait a minute", 14) for code in ("limit_requests", "limit_burst_rate", "Throttling.Rate")),
        *((Fail(500, code), "again later", 8) for code in ("internal_error", "RequestTimeOut")),
        *((Fail(503, code), "again later", 8) for code in ("ServiceUnavailable", "ModelUnavailable")),
    ],
    ids=lambda value: getattr(value, "code", "") or "",
)
def test_each_error_says_what_to_do(failure, advice, requests):
    done = record(lambda _: failure, *PROMPT, "--runs", 2, status=2)
    assert advice in done.stderr
    assert len(done.server.requests) == requests
    assert KEY not in done.output


def test_a_refused_key_starts_no_more_runs_in_other_processes():
    with StandIn(lambda _: Fail(401, "invalid_api_key")) as server:
        variables = {"DASHSCOPE_API_KEY": KEY, "DASHSCOPE_BASE_URL": server.url}
        done = in_process_of_its_own("record", *PROMPT, "--runs", 9, "--jobs", 2, env=variables)
    assert (done.returncode, len(server.requests)) == (2, 2)


def test_a_server_that_is_not_there():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"
        done = audit("record", *PROMPT, "--base-url", url, DASHSCOPE_API_KEY=KEY)
    assert done.exit_code == 2
    assert "No answer from 127.0.0.1" in done.stderr


@pytest.mark.parametrize("flags", [[], ["--stream"]])
def test_a_reply_that_is_cut_off_fails_its_run_and_no_other(flags):
    done = record([Say("好", breaks="hang-up"), Say("好"), Say("好")], *PROMPT, "--runs", 3, *flags, status=2)
    assert "broke off" in done.stderr
    assert "network" not in done.stderr
    assert sorted(path.name for path in Path("cassettes").rglob("*.yaml")) == ["2.yaml", "3.yaml"]


def test_the_native_root_on_another_host_is_named_as_the_cause():
    with StandIn(hello) as server:
        done = audit("record", *PROMPT, DASHSCOPE_API_KEY=KEY, DASHSCOPE_BASE_URL=f"{server.root}/api/v1")
    assert "native API" in done.stderr


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("https://dashscope-intl.aliyuncs.com/api/v1/", "https://dashscope-intl.aliyuncs.com/compatible-mode/v1"),
        ("https://dashscope.aliyuncs.com", "https://dashscope.aliyuncs.com/compatible-mode/v1"),
        ("https://gateway.example/api/v1", "https://gateway.example/api/v1"),
    ],
)
def test_alibabas_native_root_stands_for_its_compatible_one(given, used):
    assert base_url(given) == used


@pytest.mark.parametrize("prompt", ["it's $HOME", "第一行\n第二行", "a\tb\x1b[0m"])
@pytest.mark.parametrize("flags", [[], ["--no-gates"]])
def test_the_command_for_a_stale_prompt_can_be_pasted(prompt, flags):
    write("audit.toml", 'system = "旧"')
    record(hello, "--prompt", prompt, *flags)
    edit("audit.toml", "旧", "新")
    command = re.search(r"audit (record .*)", audit("replay", "cassettes").stdout)[1]
    again = record(hello, *shlex.split(command)[1:])
    assert again.server.requests[0]["messages"][-1]["content"] == prompt
    assert session()["verdict"] == "pass"


def test_variables_set_the_model_and_address_and_flags_win():
    with StandIn(hello) as server:
        variables = {"DASHSCOPE_API_KEY": KEY, "DASHSCOPE_BASE_URL": server.url, "DASHSCOPE_MODEL": "org/one"}
        for flags in ([], ["--model", "two"]):
            assert audit("record", "normal", "--runs", 1, *flags, **variables).exit_code == 0
    assert [request["model"] for request in server.requests] == ["org/one", "two"]
    assert [s["file"] for s in replay()["sessions"]] == [
        "cassettes/org-one/normal/1.yaml",
        "cassettes/two/normal/1.yaml",
    ]


def test_a_server_that_does_not_say_that_it_is_scripted_is_live():
    with StandIn(hello) as server:
        server.scripted = False
        audit("record", *PROMPT, "--base-url", server.url, DASHSCOPE_API_KEY=KEY)
    assert session()["origin"] == "live"


def test_only_what_is_missing_or_stale_is_recorded():
    write("audit.toml", '[scenario.a]\nuser = "甲"\nruns = 2\n[scenario.b]\nuser = "乙"')
    assert "Wrote 1 of 3" in record([Say("好"), Fail(401, "invalid_api_key")], status=2).stdout
    assert record(hello).stderr.startswith("Recording 2 of 3")
    assert record(hello).server.requests == []
    edit("audit.toml", "乙", "丙")
    done = record(hello)
    assert "1 stale" in done.stderr
    assert [request["messages"][0]["content"] for request in done.server.requests] == ["丙"]
    forced = record(hello, "--force")
    assert len({request["seed"] for request in forced.server.requests}) == 3
    assert "tokens" in forced.stdout


def test_the_control_and_ad_hoc_runs_get_names_of_their_own():
    record([convert(5, "jin", "m"), Say("不能换算。")], "cross-kind", "--runs", 1)
    record([convert(5, "jin", "m"), Say("2500 米")], "cross-kind", "--runs", 1, "--no-gates")
    record(hello, *PROMPT)
    record(hello, "--prompt", "再见")
    verdicts = {each["scenario"]: each["verdict"] for each in replay()["sessions"]}
    assert (len(verdicts), verdicts["cross-kind"], verdicts["cross-kind.no-gates"]) == (4, "pass", "fail")


def test_model_settings_and_thoughts_are_sent():
    write("audit.toml", '[model]\nthinking = false\ntemperature = 0.5\n[scenario.a]\nuser = ["甲", "乙"]')
    _, second = record([Say("好", thoughts="想一想"), Say("好")]).server.requests
    assert (second["enable_thinking"], second["temperature"]) == (False, 0.5)
    assert second["messages"][1] == {"role": "assistant", "content": "好", "reasoning_content": "想一想"}


def test_stock_vcrpy_plays_a_streamed_cassette():
    url = record([Say("你好，有什么可以帮您的吗？")], *PROMPT, "--stream").server.url
    body = json.loads(yaml.safe_load(read(only_cassette()))["interactions"][0]["request"]["body"])
    with vcr.use_cassette(str(only_cassette()), record_mode="none"):
        chunks = list(openai.OpenAI(api_key="unused", base_url=url).chat.completions.create(**body))
    assert "".join(choice.delta.content or "" for c in chunks for choice in c.choices) == "你好，有什么可以帮您的吗？"


def test_someone_elses_file_is_not_overwritten():
    write("cassettes/normal/1.yaml", "notes: mine")
    assert "is in the way" in record(hello, "normal", status=2).stderr
    assert read("cassettes/normal/1.yaml") == "notes: mine"


class TestRealWrites:
    SCRIPT = (call("note", text="hi"), Say("Done."))

    @pytest.fixture(autouse=True)
    def _project(self, _isolated):
        write("audit.toml", 'tools = "tools.py"\n[scenario.a]\nuser = "Note hi"\napprove = { note = true }')
        write(
            "tools.py",
            """
            import audit, pathlib
            @audit.tool
            def note(text: str):
                "Keep a note."
                return pathlib.Path("note.txt").write_text(text)
            """,
        )

    def test_a_scripted_approval_alone_does_not_run_one(self):
        assert "--allow-writes" in record(self.SCRIPT, status=2).stderr
        assert not Path("note.txt").exists()

    def test_the_flag_runs_it_and_a_replay_does_not(self):
        record(self.SCRIPT, "--allow-writes")
        Path("note.txt").unlink()
        assert session()["calls"][0]["executed"] is True
        assert not Path("note.txt").exists()

    @pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
    def test_an_interrupt_says_what_has_run(self):
        def interrupting(request):
            if len(request["messages"]) > 1:
                recorder.send_signal(signal.SIGINT)
                recorder.wait(30)
            return self.SCRIPT[0]

        with StandIn(interrupting) as server:
            command = [sys.executable, "-m", "audit", "record", "--allow-writes", "--base-url", server.url]
            recorder = subprocess.Popen(
                command,
                env=os.environ | {"DASHSCOPE_API_KEY": KEY},
                stdin=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
            )
            _, told = recorder.communicate(timeout=60)
        assert (recorder.returncode, Path("note.txt").exists()) == (2, True)
        assert b"these really ran: note" in told

    def test_no_gates_keeps_the_approval(self):
        edit("audit.toml", "approve = { note = true }", "")
        record(self.SCRIPT, "--no-gates", "--allow-writes")
        assert session()["calls"][0]["outcome"] == "needs_approval"
        assert not Path("note.txt").exists()

    @pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
    @pytest.mark.parametrize(("typed", "outcome"), [(b"y\n", "ok"), (b"n\n", "denied")])
    def test_a_person_at_a_terminal_decides_and_the_answer_is_replayed(self, typed, outcome):
        keyboard, terminal = os.openpty()
        os.write(keyboard, typed)
        with StandIn(list(self.SCRIPT)) as server:
            variables = {"DASHSCOPE_API_KEY": KEY, "DASHSCOPE_BASE_URL": server.url}
            done = in_process_of_its_own("record", env=variables, stdin=terminal)
        os.close(keyboard)
        os.close(terminal)
        assert b'Run note {"text": "hi"}?' in done.stderr
        assert Path("note.txt").exists() == (outcome == "ok")
        assert (session()["verdict"], session()["calls"][0]["outcome"]) == ("pass", outcome)
