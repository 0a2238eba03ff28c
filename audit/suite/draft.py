"""A first suite, drafted from someone's own traffic or tools list."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from audit.model.conversation import ToolSpec
from audit.model.session import Session
from audit.privacy.scrub import remove_secrets
from audit.suite import inline_toml
from audit.suite.sample import Sample, list_text, literal, stated, tools_in
from audit.tools.tool import Tool

MAX_SCENARIOS = 20

_HEAD = """\
# Drafted by `audit init --from`. Read it through, then run `audit record`.
format = 1
strict = true  # fail on what could not be checked
tools = "tools.json"  # no code is behind these: each call gets a canned result
"""
_EXAMPLE = "Write what a user would say here."


def draft(listed: Mapping[str, ToolSpec], sessions: Iterable[Session]) -> dict[str, str]:
    """The text of each file, by name. There are none if no tool is known."""
    sessions = list(sessions)
    tools = tools_in(sessions, listed)
    if not tools:
        return {}
    every = (Sample(session, number) for session in sessions for number in range(len(session.conversations)))
    samples = list({sample.said: sample for sample in every if sample.said}.values())[:MAX_SCENARIOS]
    prompts = Counter(sample.system for sample in samples if sample.system).most_common()
    prompt_files = {text: f"prompt-{n}.md" if n > 1 else "prompt.md" for n, (text, _) in enumerate(prompts, 1)}
    tables = [_tool_table(name, samples) for name in tools]
    tables += [_scenario_table(n, each, tools, prompt_files.get(each.system)) for n, each in enumerate(samples, 1)]
    if not samples:
        tables.append(inline_toml.scenario("first", {"user": _EXAMPLE, "approve": dict.fromkeys(tools, True)}))
    files = {"audit.toml": _HEAD + "".join(tables), "tools.json": list_text(tools.values())}
    return files | {name: remove_secrets(literal(prompt)) + "\n" for prompt, name in prompt_files.items()}


def _tool_table(name: str, samples: list[Sample]) -> str:
    results = [call.result for each in samples for call in each.calls if call.name == name and call.result is not None]
    canned = {"returns": remove_secrets(results[0]) if results else "ok"}
    note = "for any arguments that a scenario does not cover" if results else "no result was seen: write a real one"
    return (
        f"\n[tool.{inline_toml.key(name)}]\n"
        'effect = "write"  # or pure, read, irreversible; write and irreversible need approval\n'
        f"results = [{inline_toml.value(canned)}]  # {note}\n"
    )


def _scenario_table(number: int, sample: Sample, tools: Mapping[str, Tool], prompt_file: str | None) -> str:
    calls = [call for call in sample.calls if call.name in tools and not call.stopped_by]
    subject = calls[0].name if calls else "no-call"
    table = {
        "system": prompt_file and {"file": prompt_file},
        "approve": {call.name: True for call in calls},
        "results": [result for tool in tools.values() for result in sample.results(tool)],
        "expect.calls": [{"tool": call.name, "arguments": stated(call, tools[call.name])} for call in calls],
    }
    return sample.scenario(re.sub(r"[^\w-]+", "-", f"{number:02}-{subject}"), table)
