"""A Node agent on the real openai package, through `audit exec`. .ci/frameworks installs it, and sets NODE_PROJECT."""

import os
import shutil
from pathlib import Path

import pytest

from tests.standin import KEY, Say, StandIn, call
from tests.support import audit, guesses, read, session


@pytest.mark.parametrize(("words", "guessed"), [("包裹大概六，寄出去", {"unit": "kg"}), ("包裹六公斤，寄出去", {})])
def test_record_play_and_flag(words, guessed, capfd):
    Path("node_modules").symlink_to(Path(os.environ["NODE_PROJECT"], "node_modules"))
    shutil.copy(Path(__file__).with_name("agent.mjs"), ".")
    agent = ["--", "node", "agent.mjs"]
    with StandIn([call("ship", weight=6, unit="kg"), Say("寄出了。")]) as server:
        done = audit("exec", "a.yaml", "--record", "--base-url", server.url, *agent, words, OPENAI_API_KEY=KEY)
    assert done.exit_code == 0, done.output
    assert KEY not in read("a.yaml")

    played = audit("exec", "a.yaml", "--fail-on", "guess", *agent, words)
    assert capfd.readouterr().out == "寄出了。\n" * 2
    assert (played.exit_code, guesses(session("a.yaml"))) == (1 if guessed else 0, guessed)

    changed = audit("exec", "a.yaml", *agent, "不寄了")
    assert (changed.exit_code, "不寄了" in changed.stderr) == (1, True)
