"""`recording` and `playback` around an agent that uses the real SDK."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openai
import pytest

import audit
from tests import traffic
from tests.standin import KEY, Fail, Say, StandIn, call
from tests.support import guesses, read, session, write

SCRIPT = (call("ship", **traffic.ARGUMENTS), Say("寄出了。"))


def opening(words, system):
    return [{"role": "system", "content": system}, {"role": "user", "content": words}]


def carry_on(messages, reply):
    results = [{"role": "tool", "tool_call_id": c.id, "content": c.function.arguments} for c in reply.tool_calls or ()]
    messages += [reply.model_dump(exclude_none=True), *results]
    return bool(results)


def agent(url, words=traffic.WORDS, system="你是快递员。", turns=2):
    client, messages = openai.OpenAI(api_key=KEY, base_url=url), opening(words, system)
    for _ in range(turns):
        reply = client.chat.completions.create(model="m", messages=messages, tools=traffic.TOOLS)
        if not carry_on(messages, reply.choices[0].message):
            break
    return messages


def async_agent(url):
    async def run():
        client, messages = openai.AsyncOpenAI(api_key=KEY, base_url=url), opening(traffic.WORDS, "")
        while True:
            reply = await client.chat.completions.create(model="m", messages=messages, tools=traffic.TOOLS)
            if not carry_on(messages, reply.choices[0].message):
                return messages

    return asyncio.run(run())


def recorded(run=agent, script=SCRIPT, **options):
    """The address of a server that is gone by now."""
    with StandIn(list(script)) as server, audit.recording("a.yaml", **options):
        run(server.url)
    return server.url


@pytest.mark.parametrize("run", [agent, async_agent])
def test_record_once_and_play_with_no_server(run):
    url = recorded(run)
    assert traffic.WORDS in read("a.yaml")
    assert not [secret for secret in (KEY, "acw_tc", "stainless") if secret in read("a.yaml")]
    with audit.playback("a.yaml") as played:
        assert run(url)[-1]["content"] == "寄出了。"
    assert ([leaf.value for leaf in played.session.guesses], played.session.answer) == (["kg"], "寄出了。")
    assert (session("a.yaml")["origin"], guesses(session("a.yaml"))) == ("scripted", {"unit": "kg"})


@pytest.mark.parametrize("is_async", [False, True])
def test_streams(is_async):
    request = {"model": "m", "messages": opening("嗨", ""), "stream": True}

    async def gather(url):
        return [
            chunk
            async for chunk in await openai.AsyncOpenAI(api_key=KEY, base_url=url).chat.completions.create(**request)
        ]

    def run(url):
        create = openai.OpenAI(api_key=KEY, base_url=url).chat.completions.create
        chunks = asyncio.run(gather(url)) if is_async else create(**request)
        assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == "你好，这是一句稍长的回答。"

    url = recorded(run, [Say("你好，这是一句稍长的回答。")])
    with audit.playback("a.yaml"):
        run(url)


def test_a_changed_prompt_fails_with_the_difference_even_if_the_agent_swallows_errors():
    url = recorded()
    difference = r'messages\[0\].content\n.*"你是快递员。"\n.*"你是客服。"'
    with pytest.raises(audit.AuditFailure, match=difference), audit.playback("a.yaml"), pytest.raises(openai.APIError):
        agent(url, system="你是客服。")


def test_turns_left_unused_and_requests_left_over():
    url = recorded()
    with pytest.raises(audit.AuditFailure, match="leaving 1"), audit.playback("a.yaml"):
        agent(url, turns=1)
    with pytest.raises(audit.AuditFailure, match="does not have"), audit.playback("a.yaml"):
        agent(url)
        agent(url)


def test_playback_reaches_no_server_even_when_one_is_there():
    recorded()
    with StandIn(list(SCRIPT)) as server, pytest.raises(audit.AuditFailure), audit.playback("a.yaml"):
        agent(server.url, "别的话")
    assert server.requests == []


def test_volatile_text_is_ignored_only_where_declared():
    url = recorded(lambda url: agent(url, system="今天是 2027-01-01。"))
    with audit.playback("a.yaml", volatile=[r"\d{4}-\d\d-\d\d"]):
        agent(url, system="今天是 2027-05-06。")
    with pytest.raises(audit.AuditFailure), audit.playback("a.yaml"):
        agent(url, system="今天是 2027-05-06。")


def test_a_retry_is_not_played_back():
    url = recorded(script=[Fail(429, "limit_requests"), *SCRIPT])
    with audit.playback("a.yaml") as played:
        agent(url)
    assert played.session.verdict == "pass"


def test_a_named_scenarios_expectations_apply_then_and_in_later_replays():
    write("audit.toml", "[scenario.ship]\nexpect.no_guess = true")
    with pytest.raises(audit.AuditFailure, match='Expected no guess; ship has unit = "kg"'):
        recorded(scenario="ship")
    assert (session("a.yaml")["scenario"], session("a.yaml")["verdict"]) == ("ship", "fail")
    with pytest.raises(audit.AuditError, match="Did you mean ship"):
        recorded(scenario="shop")


def test_a_block_that_raises_leaves_the_old_cassette():
    recorded()
    before = read("a.yaml")
    with pytest.raises(openai.AuthenticationError):
        recorded(script=[SCRIPT[0], Fail(401, "invalid_api_key")])
    assert read("a.yaml") == before


def test_overlapping_use_from_a_thread_is_an_error():
    def other():
        with audit.recording("b.yaml"):
            pytest.fail("it started")

    def run(url):
        with ThreadPoolExecutor() as pool, pytest.raises(audit.AuditError, match="would mix"):
            pool.submit(other).result()
        agent(url)

    recorded(run)
    assert [path.name for path in Path().iterdir()] == ["a.yaml"]


def test_a_redacted_cassette_plays_to_an_agent_that_still_has_the_originals():
    words = "寄给 138-1234-5678"
    url = recorded(lambda url: agent(url, words), [call("ship", phone="13812345678"), Say("好")], redact=True)
    assert "5678" not in read("a.yaml")
    with audit.playback("a.yaml") as played:
        assert json.loads(agent(url, words)[3]["content"]) == {"phone": "13812345678"}
    assert played.session.guesses == []


def test_playback_tells_one_persons_number_from_anothers():
    url = recorded(lambda url: agent(url, "从 13812345678 转到 13800001111"), [Say("好")], redact=True)
    with pytest.raises(audit.AuditFailure) as failure, audit.playback("a.yaml"):
        agent(url, "从 13812345678 转到 13812345678")
    assert "12345678" not in str(failure.value)


def test_an_error_that_the_agent_swallows_leaves_the_old_cassette():
    def forgiving(url):
        with pytest.raises(openai.AuthenticationError):
            agent(url)

    recorded()
    before = read("a.yaml")
    with pytest.raises(audit.AuditError, match="left as it is"):
        recorded(forgiving, [SCRIPT[0], Fail(401, "invalid_api_key")])
    assert read("a.yaml") == before
