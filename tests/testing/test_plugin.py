import shutil
from pathlib import Path

import pytest

from tests import traffic
from tests.standin import KEY, StandIn, call
from tests.support import SCRIPTED, audit, edit, write


@pytest.fixture
def run(_isolated, pytester):
    return pytester.runpytest_subprocess


def test_loosening_a_rule_turns_a_new_project_red_at_the_right_call_and_back(run):
    audit("init")
    edit("tools.py", "MAX_KG = 30", "MAX_KG = 50")
    red = run()
    red.assert_outcomes(passed=6, failed=1)
    red.stdout.fnmatch_lines(
        ['*quote_shipping(weight=35, unit="kg") ends*', "*stopped by rules*", "*too-heavy/1.yaml, turn 0, finding *"]
    )
    edit("tools.py", "MAX_KG = 50", "MAX_KG = 30")
    run().assert_outcomes(passed=7)


def test_under_xdist_declared_failures_are_xfails_and_guesses_are_shown(run):
    shutil.copytree(SCRIPTED, "cassettes")
    write("pytest.ini", "[pytest]\naudit_cassettes = cassettes")
    done = run("-n", "2")
    done.assert_outcomes(passed=13, xfailed=3)
    done.stdout.fnmatch_lines(['*missing-unit/3.yaml*from_unit = "km"*'])


def test_a_baseline_and_failing_on_guesses(run):
    write("logs/old.json", traffic.log())
    audit("replay", "logs", "--baseline", "baseline.json", "--update-baseline")
    write("logs/build/new.json", traffic.log())
    write("logs/broken.yaml", "[")
    write("pytest.ini", "[pytest]\naudit_cassettes = logs\naudit_baseline = baseline.json\naudit_fail_on = guess")
    run().assert_outcomes(passed=2, failed=2)


def test_strict_fails_a_call_that_could_not_be_checked(run):
    write("logs/no-schema.json", traffic.log(tools=None))
    write("pytest.ini", "[pytest]\naudit_cassettes = logs")
    run().assert_outcomes(passed=2)
    write("pytest.ini", "[pytest]\naudit_cassettes = logs\naudit_strict = true")
    run().assert_outcomes(passed=1, failed=1)


def test_a_new_project_fails_when_a_scenario_has_no_recording(run):
    audit("init")
    shutil.rmtree("cassettes/scripted/quote")
    assert audit("replay", "cassettes").exit_code == 2
    assert run().ret != 0
    edit("audit.toml", "strict = true", "strict = false")
    assert audit("replay", "cassettes").exit_code == 0


def test_no_cassette_is_never_green(run):
    Path("cassettes").mkdir()
    write("pytest.ini", "[pytest]\naudit_cassettes = cassettes")
    run().assert_outcomes(failed=1)


def test_it_does_nothing_until_it_is_turned_on(run):
    shutil.copytree(SCRIPTED, "cassettes")
    write(
        "test_other.py",
        """
        import sys
        def test_little_was_imported():
            ours = {name for name in sys.modules if name.startswith("audit")}
            assert ours == {"audit", "audit.testing", "audit.testing.plugin"}
        """,
    )
    run().assert_outcomes(passed=1)


def test_the_fixture_records_under_a_flag_and_then_plays_beside_pytest_recording(run):
    with StandIn(lambda _: call("ship", **traffic.ARGUMENTS)) as server:
        write(
            "test_agent.py",
            f"""
            import openai, pytest

            def agent():
                messages = [{{"role": "user", "content": "{traffic.WORDS}"}}]
                client = openai.OpenAI(api_key="{KEY}", base_url="{server.url}")
                client.chat.completions.create(model="m", messages=messages, tools={traffic.TOOLS})

            def test_ours(audit_agent):
                assert [leaf.value for leaf in audit_agent("cassettes/ours.yaml", agent).guesses] == ["kg"]

            @pytest.mark.vcr
            def test_theirs():
                agent()
            """,
        )
        run("--audit-record", "--record-mode=once").assert_outcomes(passed=2)
    write("pytest.ini", "[pytest]\naudit_cassettes = cassettes")
    run("--block-network").assert_outcomes(passed=5)


def test_the_fixture_in_an_async_test_is_awaited_and_a_forgotten_await_fails(run):
    with StandIn(lambda _: call("ship", **traffic.ARGUMENTS)) as server:
        write(
            "test_agent.py",
            f"""
            import asyncio, openai, pytest

            pytestmark = pytest.mark.anyio

            @pytest.fixture
            def anyio_backend():
                return "asyncio"

            async def agent(loop):
                assert asyncio.get_running_loop() is loop
                messages = [{{"role": "user", "content": "{traffic.WORDS}"}}]
                async with openai.AsyncOpenAI(api_key="{KEY}", base_url="{server.url}") as client:
                    await client.chat.completions.create(model="m", messages=messages, tools={traffic.TOOLS})

            async def test_forgotten(audit_agent):
                audit_agent("a.yaml", lambda: agent(None))

            async def test_awaited(audit_agent):
                session = await audit_agent("a.yaml", lambda: agent(asyncio.get_running_loop()))
                assert [leaf.value for leaf in session.guesses] == ["kg"]
            """,
        )
        run("--audit-record", "-k", "awaited").assert_outcomes(passed=1)
    played = run()
    played.assert_outcomes(passed=2, errors=1)
    played.stdout.fnmatch_lines(["*teardown of test_forgotten*", "*await audit_agent*"])


def test_the_fixture_applies_the_baseline_and_fails_on_a_guess(run):
    with StandIn(lambda _: call("ship", **traffic.ARGUMENTS)) as server:
        write(
            "test_agent.py",
            f"""
            import random, requests

            def agent():
                messages = [{{"role": "user", "content": "{traffic.WORDS}"}}]
                body = dict(model="m", messages=messages, tools={traffic.TOOLS}, seed=random.getrandbits(30))
                requests.post("{server.url}/chat/completions", json=body, headers={{"authorization": "Bearer {KEY}"}})

            def test_it(audit_agent):
                audit_agent("a.yaml", agent, ignore=["seed"])
            """,
        )
        run("--audit-record").assert_outcomes(passed=1)
    failed = run("-o", "audit_fail_on=guess")
    failed.assert_outcomes(failed=1)
    failed.stdout.fnmatch_lines(['*unit = "kg"*'])
    audit("replay", "a.yaml", "--baseline", "baseline.json", "--update-baseline")
    run("-o", "audit_fail_on=guess", "-o", "audit_baseline=baseline.json").assert_outcomes(passed=1)
