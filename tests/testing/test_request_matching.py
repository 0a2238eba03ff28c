"""Agents whose requests change on every run, and the settings that the failure gives for them."""

import re

import dashscope
import openai
import pytest

import audit
from tests.standin import KEY, Say, StandIn
from tests.support import write


def chat(root, system="你好", **fields):
    client = openai.OpenAI(api_key=KEY, base_url=f"{root}/compatible-mode/v1")
    client.chat.completions.create(model="m", messages=[{"role": "system", "content": system}], **fields)


def native(root, **fields):
    dashscope.base_http_api_url = f"{root}/api/v1"
    dashscope.Generation.call("m", messages=[{"role": "user", "content": "你好"}], api_key=KEY, **fields)


def recorded(agent, **fields):
    with StandIn([Say("好")]) as server, audit.recording("a.yaml"):
        agent(server.root, **fields)
    return server.root


def failure(agent, root, options=None, **fields):
    with pytest.raises(audit.AuditFailure) as caught, audit.playback("a.yaml", **options or {}):
        agent(root, **fields)
    return str(caught.value)


def follow(advice):
    write("audit.toml", "\n".join(re.findall(r"^  (\w+ = .*)", advice, re.MULTILINE)))


@pytest.mark.parametrize("agent", [chat, native])
def test_a_random_seed(agent, monkeypatch):
    monkeypatch.setattr(dashscope, "base_http_api_url", "http://127.0.0.1:0")
    root = recorded(agent, seed=1)
    advice = failure(agent, root, seed=2)
    assert advice.endswith('or as an option of the playback:\n  ignore = ["seed"]')
    with audit.playback("a.yaml", ignore=["seed"]):
        agent(root, seed=2)
    follow(advice)
    with audit.playback("a.yaml"):
        agent(root, seed=3)


@pytest.mark.parametrize(
    ("then", "soon", "later"),
    [
        ("2027-01-01 09:00:01", "2027-01-01 09:00:07", "2028-11-30 23:10:00"),
        ("2027-01-01T09:00:01.123+08:00", "2027-01-01T09:00:01.9+08:00", "2027-02-03T10:00:01.55+08:00"),
        ("2027年1月1日（星期五） 9:00", "2027年1月2日（星期六） 9:01", "2027年12月12日（星期日） 19:00"),
        ("Friday, January 1, 2027 9:00 AM", "Friday, January 1, 2027 9:01 AM", "Monday, May 10, 2027 1:00 PM"),
        ("Sat Dec 26 10:39:45 2026", "Sat Dec 26 10:39:47 2026", "Mon Feb  1 09:00:00 2027"),
        ("2027.1.1 (Fri)", "2027.1.2 (Sat)", "2027.10.3 (Sun)"),
    ],
)
def test_the_setting_given_for_a_time_holds_on_later_days(then, soon, later):
    root = recorded(chat, system=f"现在是{then}。限额 50。", seed=1)
    follow(failure(chat, root, system=f"现在是{soon}。限额 50。", seed=2))
    with audit.playback("a.yaml"):
        chat(root, system=f"现在是{later}。限额 50。", seed=3)
    assert "record the cassette again" in failure(chat, root, system=f"现在是{later}。限额 60。")


@pytest.mark.parametrize("change", [{"temperature": 1}, {"system": "再见"}])
def test_no_setting_is_offered_for_a_real_change(change):
    root = recorded(chat, seed=1)
    assert "ignore" not in failure(chat, root, seed=2, **change)


def test_a_name_reaches_into_the_tools_only_as_a_whole_path():
    def tools(kind):
        parameters = {"properties": {"seed": {"type": kind}}}
        return [{"type": "function", "function": {"name": "sow", "description": "Sow.", "parameters": parameters}}]

    root = recorded(chat, tools=tools("string"))
    assert "seed.type" in failure(chat, root, {"ignore": ["seed"]}, tools=tools("integer"))
    with audit.playback("a.yaml", ignore=["tools.function.parameters.properties.seed"]):
        chat(root, tools=tools("integer"))
