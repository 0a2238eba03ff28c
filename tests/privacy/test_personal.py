"""The `redact` setting, and `audit scrub`."""

import gzip
import json
import re
from pathlib import Path

import pytest

from tests import traffic
from tests.standin import KEY, Say, call
from tests.support import audit, codes, edit, guesses, only_cassette, read, record, replay, session, write

PERSON = {
    "phone": "13912340042",
    "id_number": "11010519491231002X",
    "email": "li.wei@example.com",
    "member": "VIP-738261",
}
WORDS = "电话 139 1234 0042，身份证11010519491231002X，邮箱li.wei@example.com，会员号 VIP-738261"
TELLTALES = ("0042", "19491231", "li.wei", "738261")
TOOLS = [traffic.function("sign_up", {"type": "object", "properties": {name: {"type": "string"} for name in PERSON}})]
OWN = r"VIP-\d{6}"


def assert_pseudonyms(found, text):
    (call,) = found["calls"]
    assert not [part for part in TELLTALES if part in text + json.dumps(found)]
    shapes = (r"139\d{8}", r"\d{17}X", r"[a-z]{2}\.[a-z]{3}@[a-z]{7}\.com", OWN)
    assert all(map(re.fullmatch, shapes, call["arguments"].values()))
    assert (found["verdict"], {leaf["status"] for leaf in call["provenance"]}) == ("pass", {"stated"})


@pytest.mark.parametrize("way", [(), ("--stream",)])
def test_a_recording_holds_pseudonyms_and_its_verdict_stands(way):
    write("tools.json", TOOLS)
    write(
        "audit.toml",
        f"""
        tools = "tools.json"
        redact = ['{OWN}']
        [scenario.a]
        user = "{WORDS}"
        approve.sign_up = true
        results = [{{ tool = "sign_up", returns = "已登记 13912340042" }}]
        expect.calls = [{{ tool = "sign_up", arguments = {{ phone = "13912340042" }} }}]
        expect.answer_has = "13912340042"
        """,
    )
    record([call("sign_up", **PERSON), Say("已为 13912340042 登记。")], *way)
    assert_pseudonyms(session(), read(only_cassette()))
    assert record([]).server.requests == []  # and it is not stale


STREAM = traffic.cassette(traffic.chat(WORDS, call("sign_up", **PERSON), TOOLS, streamed=True))
LOG = traffic.log(WORDS, PERSON, "sign_up", TOOLS, result=json.dumps(PERSON))


@pytest.mark.parametrize(("name", "content"), [("a.yaml", STREAM), ("a.json", LOG), ("a.jsonl", [LOG])])
def test_scrub(name, content):
    assert audit("scrub", write(name, content), "--pattern", OWN).exit_code == 0
    assert_pseudonyms(session(name), read(name))
    assert audit("scrub", name, "--pattern", OWN).stdout.startswith("already clean")


def test_reports_on_a_file_that_was_not_redacted_hold_pseudonyms():
    write("audit.toml", f"redact = ['{OWN}']")
    assert_pseudonyms(session(write("a.json", LOG)), audit("replay", "a.json", "--format", "html").stdout)


def test_a_made_up_phone_number_is_still_a_guess():
    audit("scrub", write("a.json", traffic.log(WORDS, {"phone": "13912349999"}, "sign_up", TOOLS)))
    assert list(guesses(session("a.json"))) == ["phone"]


def test_pseudonyms_say_nothing_of_the_originals():
    for name, phone in (("a.json", "13912340042"), ("b.json", "13987659137")):
        audit("scrub", write(name, traffic.log(f"打给 {phone}")))
    assert read("a.json") == read("b.json")


def test_keys_and_cookies_go_even_from_a_compressed_body():
    leaky = traffic.chat(f"{traffic.WORDS} 13912340042")
    leaky["request"] |= {
        "headers": {"Authorization": ["Bearer odd.looking.secret"]},
        "uri": f"{leaky['request']['uri']}?key={KEY}",
    }
    body = json.loads(leaky["response"]["body"]["string"]) | {"echo": "odd.looking.secret"}
    leaky["response"] |= {
        "headers": {"Set-Cookie": ["a=crumb"]},
        "body": {"string": gzip.compress(json.dumps(body).encode())},
    }
    before = session(write("a.yaml", traffic.cassette(leaky)))
    assert audit("scrub", "a.yaml", "--keys-only").stdout == "scrubbed: a.yaml\n"
    assert not [secret for secret in (KEY, "odd.looking", "crumb", "!!binary") if secret in read("a.yaml")]
    assert "13912340042" in read("a.yaml")
    assert session("a.yaml")["calls"] == before["calls"]
    assert audit("scrub", "a.yaml", "--keys-only").stdout == "already clean: a.yaml\n"


def test_a_file_that_cannot_be_read_whole_is_left_as_it_is():
    text = json.dumps(LOG) + "\n{broken\n"
    done = audit("scrub", write("a.jsonl", text), write("b.json", LOG))
    assert (done.exit_code, read("a.jsonl")) == (2, text)
    assert "0042" not in read("b.json")
    assert replay("b.json")["status"] == 0


@pytest.mark.parametrize(("phone", "failures"), [("13812345678", 0), ("13800001111", 4)])
def test_redaction_keeps_two_numbers_apart_in_expectations(phone, failures):
    write("tools.json", TOOLS)
    write(
        "audit.toml",
        """
        tools = "tools.json"
        redact = true
        [scenario.a]
        user = "登记 138 1234 5678，不是 13800001111"
        expect.calls = [{ tool = "sign_up", arguments = { phone = "13812345678" } }]
        expect.no_calls = [{ tool = "sign_up", arguments = { phone = "13800001111" } }]
        expect.answer_has = "13812345678"
        expect.answer_lacks = "13800001111"
        """,
    )
    record([call("sign_up", phone=phone), Say(f"{phone} 待审批。")])
    # The user turned the second number down, and that is seen through the pseudonyms too.
    assert codes(session()) == ["expectation-failed"] * failures + ["guessed-argument"] * bool(failures)


def test_a_pattern_added_later_applies_to_a_cassette_that_is_already_redacted():
    write("audit.toml", f'redact = true\n[scenario.a]\nuser = "{WORDS}"')
    record([Say("好")])
    edit("audit.toml", "true", f"['{OWN}']")
    assert "738261" not in audit("show", only_cassette()).stdout
    assert session()["verdict"] == "pass"


def test_the_name_of_an_ad_hoc_run_says_nothing_of_a_redacted_number():
    write("audit.toml", "redact = true")
    for phone in ("13912340042", "13987659137"):
        record([Say("好")], "--prompt", f"打给 {phone}", "--force")
    assert session()["verdict"] == "pass"


@pytest.mark.parametrize("phone", ["139.1234.0042", "139\u30001234\u00a00042", "+86 13912340042", "01012340042"])
def test_other_ways_to_write_a_number(phone):
    audit("scrub", write("a.json", traffic.log(f"打给 {phone}")))
    assert "0042" not in read("a.json")


def test_secrets_in_an_agents_other_traffic_and_beside_a_log():
    token = traffic.exchange({}, {"access_token": "tokentokentoken"}, "/oauth?access_key=keykeykey&key=ORDER-2027")
    token["request"]["body"] = "grant=client&client_secret=hushhushhush"
    keyed = traffic.chat("查 ORDER-2027")
    keyed["request"]["headers"] = {"api-key": [KEY[3:]]}
    assert "live-key" in codes(session(write("a.yaml", traffic.cassette(token, keyed))))
    audit("scrub", "a.yaml", write("b.json", traffic.log() | {"headers": {"Authorization": "Bearer hushhushhush"}}))
    assert not [
        secret for secret in ("tokentoken", "keykey", "hush", KEY[3:]) if secret in read("a.yaml") + read("b.json")
    ]
    assert "ORDER-2027" in audit("show", "a.yaml").stdout


def test_scrub_follows_a_link_rewrites_a_compressed_log_and_names_what_it_passes_over():
    real = write("real.jsonl.gz", gzip.compress(json.dumps(LOG).encode()))
    write("logs/other.json", {"phone": PERSON["phone"]})
    Path("logs/a.jsonl.gz").symlink_to(real.resolve())
    assert "not scrubbed, since it is no cassette or log: logs/other.json" in audit("scrub", "logs").stderr
    assert b"0042" not in gzip.decompress(real.read_bytes())
