"""What has changed, since a cassette was recorded, in what the model would be sent, and how to record it again."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from audit.grade.difference import describe
from audit.messages import words
from audit.model.conversation import Message, ToolSpec, Turn
from audit.model.findings import Finding, finding
from audit.model.recording import Label, Recording
from audit.privacy.blur import Blur
from audit.suite import suite_arguments
from audit.suite.parts import Scenario, Suite

# Baselines store these, so they never change, even if the catalogue's wording does.
_SUBJECTS = {
    "agent": "the setting agent",
    "user": "the user's turns",
    "settings": "the model settings",
    "approve": "the scripted approvals",
    "results": "the canned results",
    "gates": "the setting gates",
    "system": "the system prompt",
    "tools": "the list of tools",
    "definition": "the definition of {tool}",
}


class _Ingredient(NamedTuple):
    """One of the things that make up the requests."""

    kind: str
    recorded: Any
    today: Any
    tool: str = ""


def check(recording: Recording, suite: Suite, scenario: Scenario) -> Iterator[Finding]:
    """One finding for each thing that would make today's requests differ from the recorded ones."""
    blur = suite.blur(recording.label.redacted)
    reported = set()
    for kind, recorded, today, tool in _ingredients(recording, recording.turns, suite, scenario):
        if recorded == today or (kind, tool) in reported:
            continue
        today, recorded = blur.align(today, recorded)
        if recorded != today:
            reported.add((kind, tool))
            subject = _SUBJECTS[kind].format(tool=tool)
            what = words(f"input.{kind}", tool=tool)
            found = finding("stale", None, subject, what=what, difference=describe(recorded, today))
            yield replace(found, change=(recorded, today))


def record_command(label: Label, suite: Suite, scenario: Scenario, file: Path, force: bool) -> str:
    """Recording takes only what is stale, so most causes need no scenario's name, and share one command."""
    is_as_written = label.based_on == label.scenario  # neither an ad-hoc prompt nor a control
    words = ["audit", "record", "--model", label.model]
    if label.based_on is None:
        prompt = scenario.user[0].text
        # No one quoting of a line break suits every shell.
        words += ["--prompt", prompt] if prompt.isprintable() else [scenario.name]
    elif force or not is_as_written:
        words += [label.based_on]
    if force:
        words += ["--force"]
    if not label.gates and not is_as_written:
        words += ["--no-gates"]
    if label.run > scenario.runs:
        words += ["--runs", str(label.run)]
    if label.stream and not suite.model.stream:
        words += ["--stream"]
    folder = file.parent.parent if file.parent.name else Path("..")
    return shlex.join([*words, *suite_arguments(suite.path), "--out", folder.as_posix()])


def informed_blur(recording: Recording, suite: Suite, scenario: Scenario) -> Blur:
    """Knows the pseudonym of each personal value that the scenario itself gave the model."""
    label = recording.label
    blur = suite.blur(label.redacted)
    if not (label.redacted and label.is_a_run):
        return blur
    ingredients = list(_ingredients(recording, recording.turns[:1], suite, scenario))
    return blur.knowing([each.today for each in ingredients], [each.recorded for each in ingredients])


def _ingredients(
    recording: Recording, turns: Sequence[Turn], suite: Suite, scenario: Scenario
) -> Iterator[_Ingredient]:
    label = recording.label
    setup = suite.setup(scenario)
    if label.agent != bool(suite.agent):
        yield _Ingredient("agent", label.agent, bool(suite.agent))
        return
    for kind in ("user", "system") if label.agent else ("user", "settings", "approve", "results"):
        yield _Ingredient(kind, label.setup.get(kind), setup.get(kind))
    if label.agent:  # the rest is the agent's own doing, which only a playback to it can check
        return
    yield _Ingredient("gates", label.gates, scenario.gates)

    # The requests themselves count too: they are what the model answered.
    openings = [(recording.conversations[turn.conversation].system_prompt, turn.tools or {}) for turn in turns]
    for (system, offered), _ in groupby(openings):
        yield _Ingredient("system", system, scenario.system)
        yield from _tools(offered, suite)
    if turns:
        yield from _unwritten_turns(recording.before(turns[-1]), scenario, suite.blur(label.redacted))


def _tools(offered: Mapping[str, ToolSpec], suite: Suite) -> Iterator[_Ingredient]:
    tools = suite.toolbox.tools
    yield _Ingredient("tools", sorted(offered), sorted(tools))
    for name, tool in tools.items():
        if name in offered:
            yield _Ingredient("definition", _definition(offered[name]), _definition(tool.spec), name)


def _definition(spec: ToolSpec) -> dict[str, Any]:
    return {"description": spec.description, "parameters": spec.schema}


def _unwritten_turns(messages: Sequence[Message], scenario: Scenario, blur: Blur) -> Iterator[_Ingredient]:
    """The user's recorded words that are not in today's scenario, each beside the turn in its place."""
    written = [turn.text for turn in scenario.user]
    said = [message.text for message in messages if message.role == "user"]
    for position, text in enumerate(said):
        if text in written or any(blur.same(today, text) for today in written):
            continue
        nearest = written[min(position, len(written) - 1)] if written else ""
        yield _Ingredient("user", text, nearest)
