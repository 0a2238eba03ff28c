"""Reads and scores the long conversations. They are model-written and model-labelled.

Every call in a conversation is right. `free` lists, by the call's number and a JSON pointer, the values that are not
scored. A fault replaces the message at `at` with a wrong call, and `paths` point to its wrong values. `beyond_rules`
marks a conversation that the rules are known to flag, or a fault that they are known to miss.
"""

import json
from pathlib import Path

from audit.checks.values import Tracer
from audit.read.memory.history import read_history
from audit.read.tool_lists import read_tools

TUNING = Path(__file__).parent / "long" / "conversations.jsonl"
HELD_OUT = Path(__file__).parent / "held_out" / "conversations.jsonl"  # for the benchmarks; no test reads it
NEW_DOMAINS = HELD_OUT.with_name("new_domains.jsonl")  # likewise; its faults with no `paths` are in an answer


def read(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def traced(messages, tools):
    """The leaves of each call, in order."""
    tracer = Tracer(read_tools(tools))
    for message in read_history(messages):
        for call in message.calls:
            others = [other for other in message.calls if other is not call]
            yield tracer.trace(call.name, json.loads(call.arguments), alongside=others)
        tracer.add(message)


def false_flags(case):
    return [
        (number, _pointer(leaf))
        for number, leaves in enumerate(traced(case["messages"], case["tools"]))
        for leaf in leaves
        if leaf.status == "guessed" and not is_under(leaf, [path for call, path in case["free"] if call == number])
    ]


def is_caught(case, fault):
    """A value that is flagged in the right call too has not been caught."""
    earlier = case["messages"][: fault["at"]]
    number = sum(len(message.get("tool_calls") or ()) for message in earlier)
    leaves = list(traced(earlier + fault["messages"], case["tools"]))[number]
    flagged = {
        (number, _pointer(leaf)) for leaf in leaves if leaf.status == "guessed" and is_under(leaf, fault["paths"])
    }
    return bool(flagged - set(false_flags(case)))


def _pointer(leaf):
    return "".join(f"/{step}" for step in leaf.path)


def is_under(leaf, paths):
    return any(f"{_pointer(leaf)}/".startswith(f"{path}/") for path in paths)
