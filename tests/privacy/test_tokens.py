"""Passwords and tokens in a conversation."""

import json

import openai
import pytest

from audit import playback, recording
from audit.privacy import masked, tokens
from tests import traffic
from tests.standin import KEY, Say, StandIn, call
from tests.support import audit, codes, edit, guesses, only_cassette, read, record, session, write

JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJxaW5nIn0.Vt3mQ8zr-Lw0pXa7KdN2"
OPAQUE = "r8Kq2mVx7LpT4nZc9WbY"
PASSWORD = "Plum#tree42"


def scrubbed(result, arguments=traffic.ARGUMENTS):
    text = result if isinstance(result, str) else json.dumps(result)
    assert (
        audit("scrub", write("a.jsonl", [traffic.log(arguments=arguments, result=text)]), "--keys-only").exit_code == 0
    )
    return session("a.jsonl")["calls"][0]


@pytest.mark.parametrize(
    ("result", "secret", "is_live"),
    [
        ({"session": JWT}, "Vt3mQ8zr", True),
        (f"https://shop.example/?next=Bearer%20{JWT}", "Vt3mQ8zr", True),
        (f"curl -H 'Authorization: Bearer {OPAQUE}'", OPAQUE, True),
        ({"data": {"accessToken": OPAQUE}}, OPAQUE, True),
        ({"token": "0b6f3c1e-77aa-4d52-9c18-5e2f8a90d4b3"}, "5e2f8a90d4b3", True),
        (f"{{'api_key': '{OPAQUE}'}}", OPAQUE, True),
        (f"https://shop.example/?access_token={OPAQUE}&page=2", OPAQUE, True),
        ({"client_secret": "quince"}, "quince", False),
        ({"db_password": 'fig"tree\\9'}, "tree", False),
        ({"password": "paper lamps hum softly"}, "softly", False),
        ('{"pay_password": 730519}', "730519", False),
        ({"passcode": "7305"}, "7305", False),
        ("你的密码是Plum42，请保管好", "Plum42", False),
    ],
)
def test_a_secret_is_replaced_and_a_token_is_a_live_key(result, secret, is_live):
    text = result if isinstance(result, str) else json.dumps(result)
    assert ("live-key" in codes(session(write("b.json", traffic.log(result=text))))) == is_live
    after = scrubbed(result)["result"]
    assert secret not in after
    assert tokens.shape_of(after) == tokens.shape_of(text)
    assert "live-key" not in codes(session("a.jsonl"))


@pytest.mark.parametrize(
    "result",
    [
        {"max_tokens": 4096, "total_tokens": 123456, "token": "USDT", "key": OPAQUE},
        {"page_token": OPAQUE, "nextPageToken": OPAQUE, "next_token": OPAQUE},
        {
            "properties": {"password": {"type": "string", "description": "password: the user's"}},
            "required": ["password"],
        },
        {"password": "is too short", "reset_password": "https://shop.example/r/77", "has_password": True},
        {"password": "changed", "api_key": "YOUR_API_KEY", "access_token": "<token>", "secret": "********"},
        {"authorization": "approved", "secretary": "Wang2027", "pwd": "/home/qing2"},
        "Bearer authentication needs a password: choose one. client = Client(api_key=api_key)",
    ],
)
def test_what_is_no_secret_stays(result):
    assert scrubbed(result)["result"] == (result if isinstance(result, str) else json.dumps(result))
    assert "live-key" not in codes(session("a.jsonl"))


def test_a_short_password_leaves_other_numbers_alone():
    assert scrubbed("Due 2027-01-05", {"password": "2027"})["result"] == "Due 2027-01-05"
    assert '"2027' not in read("a.jsonl")


def test_pseudonyms_never_change():
    """Recordings hold them."""
    assert [tokens.pseudonym("Aaaaaaaa22", number) for number in range(2)] == ["Dgrotpyx73", "Efbfanlt37"]


SUITE = f"""
tools = "tools.json"
[scenario.a]
user = "用 {PASSWORD} 登录，然后查余额"
approve = {{ log_in = true, balance = true }}
results = [{{ tool = "log_in", returns = '{{"jwt": "{JWT}"}}' }}, {{ tool = "balance", returns = "ok" }}]
expect.calls = [{{ tool = "log_in", arguments = {{ password = "{PASSWORD}" }} }}]
expect.answer_lacks = "{PASSWORD}"
"""
STRONG = {"type": "string", "pattern": "^[A-Z][a-z]+#.*[0-9]$"}


def recorded_run(answer, *options):
    schemas = {"log_in": {"password": STRONG}, "balance": {"session": {"type": "string"}}}
    tools = [traffic.function(name, {"type": "object", "properties": each}) for name, each in schemas.items()]
    write("tools.json", tools)
    write("audit.toml", SUITE)
    record([call("log_in", password=PASSWORD), call("balance", session=JWT), Say(answer)], *options)
    return session()


@pytest.mark.parametrize("way", [(), ("--stream",)])
def test_a_recording_holds_pseudonyms_and_replays(way):
    found = recorded_run("好了。", *way)
    assert not [part for part in ("Plum", "tree42", "Vt3mQ8zr") if part in read(only_cassette()) + json.dumps(found)]
    assert (found["verdict"], codes(found), guesses(found)) == ("pass", [], {})
    assert record([], *way).server.requests == []  # it is not stale
    assert audit("scrub", "cassettes", "--keys-only").stdout.startswith("already clean")
    edit("audit.toml", "查余额", "查账单")
    assert codes(session()) == ["stale"]


def test_an_answer_that_gives_the_password_away_still_fails():
    assert "expectation-failed" in codes(recorded_run(f"你用的是 {PASSWORD}。"))


def agent(url, words, issued):
    """Its tool works only with the real password."""
    client = openai.OpenAI(api_key=KEY, base_url=url)
    messages = [{"role": "user", "content": words}]
    tried = []
    while True:
        reply = client.chat.completions.create(model="m", messages=messages).choices[0].message
        if not reply.tool_calls:
            return tried
        (asked,) = reply.tool_calls
        tried += json.loads(asked.function.arguments).values()
        result = json.dumps({"access_token": issued})
        messages += [reply.to_dict(), {"role": "tool", "tool_call_id": asked.id, "content": result}]


def test_playback_gives_an_agent_its_own_secrets_back():
    words = f"用 {PASSWORD} 登录"
    script = [call("log_in", password=PASSWORD), call("balance", session=JWT), Say("好")]
    with StandIn(script) as server, recording("a.yaml"):
        agent(server.url, words, JWT)
    assert not [part for part in ("Plum", "Vt3mQ8zr") if part in read("a.yaml")]
    for issued in (JWT, JWT + "fresh"):
        with playback("a.yaml"):
            assert agent(server.url, words, issued) == [PASSWORD, issued]
    with pytest.raises(AssertionError, match="not the recorded one"), playback("a.yaml"):
        agent(server.url, words + "吧", JWT)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("打 139 1234 0042 或 li.wei@example.com", "打 *** **** **** 或 **.***@*******.***"),
        ("证件11010519491231002X。", "证件******************。"),
        (f"{KEY} {JWT} password={PASSWORD}", "[removed] [removed] password=[removed]"),
        ('"电话 1391234… "li.wei@exa… "…12340042', '"电话 *******… "**.***@***… "…********'),
        ("order A-1042 of 2027-01-05, 1200 yuan", "order A-1042 of 2027-01-05, 1200 yuan"),
    ],
)
def test_masked(text, shown):
    assert (masked(text), masked(shown)) == (shown, shown)


PURE = f'''
import audit

@audit.tool(effect="pure")
def issue(user: str) -> dict:
    """Issues a token."""
    return {{"jwt": "{JWT}", "days": 7}}

@audit.tool(effect="pure")
def verify(password: str) -> bool:
    """Checks a password."""
    return password == "{PASSWORD}"
'''


def test_pure_tools_that_give_or_take_a_secret_do_not_diverge():
    write("tools.py", PURE)
    write("audit.toml", f'tools = "tools.py"\n[scenario.a]\nuser = "我是 qing，用 {PASSWORD} 登录"')
    record([call("issue", user="qing"), call("verify", password=PASSWORD), Say("好")])
    assert ("Vt3mQ8zr" in read(only_cassette()), codes(session())) == (False, [])
    edit("tools.py", '"days": 7', '"days": 30')
    assert codes(session()) == ["diverged"]
