"""`audit exec`, around real processes."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import audit as api
from tests import courier, traffic
from tests.standin import KEY, Fail, Say, StandIn, call
from tests.support import ROOT, audit, guesses, in_process_of_its_own, read, session, write

SCRIPT = (call("ship", **traffic.ARGUMENTS), Say("寄出了。"))
COURIER = (sys.executable, "-m", "tests.courier", traffic.WORDS)


@pytest.fixture(autouse=True)
def _importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)


def python(code):
    return (sys.executable, "-c", code)


def record(*options, command=COURIER, script=SCRIPT, **variables):
    keys = {"OPENAI_API_KEY": KEY, "DASHSCOPE_API_KEY": KEY}
    with StandIn(list(script)) as server:
        return audit(
            "exec", "a.yaml", "--record", "--base-url", server.url, *options, "--", *command, **keys | variables
        )


def play(*options, command=COURIER, **variables):
    return audit("exec", "a.yaml", *options, "--", *command, **variables)


def test_record_then_play_with_no_server_and_no_key(capfd):
    done = record()
    assert done.exit_code == 0, done.output
    assert not [secret for secret in (KEY, "acw_tc") if secret in read("a.yaml") + done.output]
    assert (session("a.yaml")["origin"], guesses(session("a.yaml"))) == ("scripted", {"unit": "kg"})
    assert play().exit_code == 0
    assert capfd.readouterr().out == "寄出了。\n" * 2
    assert play("--fail-on", "guess").exit_code == 1


def test_a_json_report_is_not_mixed_with_what_the_command_prints():
    record()
    done = in_process_of_its_own("exec", "a.yaml", "--format", "json", "--", *COURIER)
    assert json.loads(done.stdout)["summary"]["guesses"] == 1


def test_the_dashscope_sdk_streams_natively():
    command = python(
        "import dashscope\n"
        "parts = dashscope.Generation.call('m', messages=[{'role': 'user', 'content': 'hi'}], stream=True,"
        " incremental_output=True, result_format='message')\n"
        "assert ''.join(part.output.choices[0].message.content for part in parts) == 'Hello to you, too.'"
    )
    assert record(command=command, script=[Say("Hello to you, too.")]).exit_code == 0
    assert play(command=command).exit_code == 0


def test_the_cassettes_of_each_play_in_the_other(monkeypatch):
    record()
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with StandIn(list(SCRIPT)) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        with api.playback("a.yaml"):
            courier.run(courier.task_for(traffic.WORDS))
        assert server.requests == []
        with api.recording("a.yaml"):
            courier.run(courier.task_for(traffic.WORDS))
    assert play().exit_code == 0


def test_a_recorded_redirect_stays_on_the_endpoint(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    code = """if True:
        import os, requests
        from tests import courier
        assert requests.get(os.environ["OPENAI_BASE_URL"] + "/old").text == "moved"
        courier.run(courier.task_for("hi"))
    """
    with StandIn([Say("ok")]) as server, api.recording("a.yaml"):
        server.pages = {"/compatible-mode/v1/old": ("", {"location": f"{server.root}/new"}), "/new": ("moved", {})}
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        exec(code)
    assert play(command=python(code)).exit_code == 0


def test_a_changed_request_fails_with_the_difference():
    record(COURIER_SENDS='{"seed": 1}')
    changed = play(command=(*COURIER[:-1], "别的话"))
    assert (changed.exit_code, "别的话" in changed.stderr, "a.yaml --record" in changed.stderr) == (1, True, True)
    assert play(COURIER_SENDS='{"seed": 2}').stderr.endswith('  ignore = ["seed"]\n')
    write("audit.toml", 'ignore = ["seed"]')
    assert play(COURIER_SENDS='{"seed": 2}').exit_code == 0
    idle = play(command=python("pass"))
    assert (idle.exit_code, "leaving 2" in idle.stderr) == (1, True)
    assert play(command=python("exit(3)")).exit_code == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"script": [SCRIPT[0], Fail(400, "bad")]}, "failed with status 1"),
        ({"command": python("pass")}, "--port"),
        ({"command": ["./no-such-program"]}, "cannot run ./no-such-program"),
        (
            {
                "command": python(f"import subprocess; subprocess.run({COURIER!a})"),
                "OPENAI_API_KEY": "mistyped-secret",
            },
            "HTTP 401",
        ),
    ],
)
def test_a_failure_leaves_the_old_cassette(options, cause):
    record()
    before = read("a.yaml")
    done = record(**options)
    assert (done.exit_code, read("a.yaml")) == (2, before)
    assert cause in done.stderr
    assert "mistyped-secret" not in done.output


def test_a_server_that_is_down_is_named():
    with StandIn() as server:
        pass
    done = play("--record", "--base-url", server.url, OPENAI_API_KEY=KEY)
    assert (done.exit_code, f"no whole reply came from {server.root}" in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_being_stopped_stops_the_command_and_writes_nothing():
    code = (
        "import os, time; from tests import courier as c; c.run(c.task_for('hi')); print(os.getpid()); time.sleep(60)"
    )
    with StandIn([Say("ok")]) as server:
        words = [sys.executable, "-m", "audit", "exec", "a.yaml", "--record", "--base-url", server.url, "--"]
        variables = os.environ | {"OPENAI_API_KEY": KEY, "PYTHONUNBUFFERED": "1"}
        with subprocess.Popen([*words, *python(code)], stdout=subprocess.PIPE, env=variables) as process:
            process.stdout.readline()
            child = int(process.stdout.readline())
            process.terminate()
    assert (process.returncode, Path("a.yaml").exists()) == (2, False)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


def test_a_fixed_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot listen on port {port}" in record("--port", port).stderr
    url = f"http://127.0.0.1:{port}/compatible-mode/v1"
    command = python(
        f"import os; from tests import courier as c; os.environ['OPENAI_BASE_URL'] = '{url}'; c.run(c.task_for('hi'))"
    )
    assert url in record("--port", port, command=command).stderr
    assert play("--port", port, command=command).exit_code == 0


def test_a_scenarios_expectations_apply_then_and_later():
    write("audit.toml", "[scenario.ship]\nexpect.no_guess = true")
    assert "Did you mean ship" in record("--scenario", "shop").stderr
    assert (record("--scenario", "ship").exit_code, play().exit_code) == (1, 1)


def test_a_replay_does_not_import_the_server():
    record()
    check = "import atexit, sys; atexit.register(lambda: print('aiohttp' in sys.modules))"
    assert in_process_of_its_own("replay", "a.yaml", before=check).stdout.endswith(b"False\n")
