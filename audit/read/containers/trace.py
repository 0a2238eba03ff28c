"""The steps of one session's traces, as `Gatherer` collected them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from audit.messages import words
from audit.model.conversation import Message
from audit.model.errors import UnreadFormError
from audit.read.containers import log
from audit.read.dialects.blocks import result_text
from audit.read.logs import foreign
from audit.read.logs.traces import requests
from audit.read.logs.traces.step import Step
from audit.read.rounds import Round, Traffic, call_signature
from audit.read.shapes import decoded, mapping


def read(parts: list[Step]) -> Traffic | None:
    steps = requests.merged(parts)
    rounds = requests.model_rounds(steps)
    if not rounds:
        return _without_model_steps(steps)
    tools = [step for step in steps if step.get("kind") == "tool"]
    _mark_failures(rounds, tools)
    return replace(_traffic(rounds, tools), lost=tuple(sorted({loss for each in rounds for loss in each.lost})))


def _traffic(rounds: list[Round], tools: list[Step]) -> Traffic:
    if any(each.replies and not _has_content(each) for each in rounds):
        return Traffic([each for each in rounds if _has_content(each)], [words("causes.no-content")])

    made = [call for each in rounds for message in each.output for call in message.calls]
    told_of = dict.fromkeys(call for each in rounds for message in each.messages for call in message.calls)
    if not made and told_of:  # only the last request was kept, so its history is all that there is to grade
        return Traffic(log.each_reply_once([list(log.turn_by_turn(each, {})) for each in rounds]))
    if not made and tools:
        return Traffic(rounds, [words("causes.only-run", runner=tools[0].get("name") or words("causes.a-tool"))])
    ids = {call.id for call in made if call.id}
    signatures = set(map(call_signature, made))
    unrecorded = {call.name: None for call in told_of if call.id not in ids and call_signature(call) not in signatures}
    return Traffic([*rounds, *_results(tools, ids)], unrecorded=tuple(unrecorded))


def _has_content(asked: Round) -> bool:
    return any(message.text or message.unseen or message.gap or message.calls for message in asked.messages)


def _mark_failures(rounds: list[Round], tools: list[Step]) -> None:
    """Marks a result as failed if every step of its call did. A step with no call id stands for its tool's calls."""
    ended = [(step.get("call_id") or step.get("name"), "error" in step) for step in tools]
    failed = {key for key, has_failed in ended if has_failed} - {key for key, has_failed in ended if not has_failed}
    calls = [call for each in rounds for message in each.output for call in message.calls]
    ids = {call.id for call in calls if call.id and not failed.isdisjoint((call.id, call.name))}
    for each in rounds:
        each.messages = tuple(
            replace(said, mark=said.mark or "failed") if said.call_id in ids else said for said in each.messages
        )


def _results(tools: list[Step], call_ids: set[str]) -> Iterator[Round]:
    """What the tools' own steps say that they returned, for calls that no later request answers."""
    for step in tools:
        output = decoded(step.get("output") or step.get("error"))
        call_id = step.get("call_id") or mapping(output).get("tool_call_id")
        if output and isinstance(call_id, str) and call_id in call_ids:
            text, _ = result_text(mapping(output).get("content", output))
            yield Round((Message("tool", text, call_id=call_id, mark="failed" if "error" in step else None),), None)


def _without_model_steps(steps: list[Step]) -> Traffic | None:
    """Reads a trace with no model steps, where an agent's step may hold the whole conversation."""
    candidates = []
    for step in steps:
        if step.get("kind") == "agent":
            with suppress(UnreadFormError):  # such a step holds any data, and is looked at again below
                candidates.append(requests.round_of(step))
    with_calls = [each for each in candidates if any(said.calls for said in (*each.messages, *each.output))]
    if with_calls:
        fullest = max(with_calls, key=lambda each: len(each.messages) + len(each.steps))
        whole = replace(fullest, messages=(*fullest.messages, *fullest.steps), steps=())
        return Traffic(list(log.turn_by_turn(whole, {})))
    if any(step.get("kind") in ("model", "tool") for step in steps):
        return Traffic([], [words("causes.no-content")])
    foreign.refuse(steps)
    return None
