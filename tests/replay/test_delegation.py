"""A supervisor's instructions to a sub-agent are no user's word."""

import pytest

from tests import standin, traffic
from tests.support import replay, write

DELEGATE = [traffic.function("delegate", {"type": "object", "properties": {"task": {"type": "string"}}})]
TASK = "Please ship the box of apples, which weighs 7 kg."


@pytest.mark.parametrize(("words", "reason"), [("寄一箱苹果，七公斤", None), ("寄一箱苹果，大概七", "passed-on")])
def test_what_the_supervisor_made_up_stays_a_guess(words, reason):
    supervisor = traffic.chat(words, standin.call("delegate", task=TASK), DELEGATE)
    session = replay(write("two.yaml", traffic.cassette(supervisor, traffic.chat(TASK))))["sessions"][0]
    weight, unit = session["calls"][1]["provenance"]
    assert weight["status"] == "stated"
    assert unit.get("reason") == reason
