"""From the steps of one session's traces to the requests that its models answered, each once and in order."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from audit.messages import words
from audit.model.conversation import Message
from audit.model.errors import UnreadFormError
from audit.read.containers import log
from audit.read.days import day_of
from audit.read.dialects.blocks import result_text
from audit.read.logs import foreign, payloads
from audit.read.logs.traces.step import LOST, Step
from audit.read.rounds import GAP, Round, Traffic, call_signature, signature
from audit.read.shapes import content_text, decoded, is_cut, mapping
from audit.read.tool_lists import logged_tools


def read(parts: list[Step]) -> Traffic | None:
    steps = merged(parts)
    rounds = model_rounds(steps)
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
                candidates.append(_round_of(step))
    with_calls = [each for each in candidates if any(said.calls for said in (*each.messages, *each.output))]
    if with_calls:
        fullest = max(with_calls, key=lambda each: len(each.messages) + len(each.steps))
        whole = replace(fullest, messages=(*fullest.messages, *fullest.steps), steps=())
        return Traffic(list(log.turn_by_turn(whole, {})))
    if any(step.get("kind") in ("model", "tool") for step in steps):
        return Traffic([], [words("causes.no-content")])
    foreign.refuse(steps)
    return None


def merged(parts: Iterable[Step]) -> list[Step]:
    """Whole steps, in the order in which they began. An export may hold one twice, or in several parts."""
    steps: list[Step] = []
    by_id: dict[tuple[str, str], Step] = {}
    seen_records: set[str] = set()
    for part in parts:
        key = (part.get("trace", ""), part.get("id", ""))
        is_a_record = "said" in part or "replied" in part
        if is_a_record and "start" in part:
            if str(part) in seen_records:
                continue
            seen_records.add(str(part))
        step = by_id.get(key) if key[1] or is_a_record else None
        if step is None or ("said" in part and not key[1] and "output" in step):
            step = by_id[key] = Step()
            steps.append(step)
        _add(step, part)
    return sorted(steps, key=lambda step: step.get("start", 0))


def _add(step: Step, part: Step) -> None:
    if "said" in part:
        step["input"] = [*payloads.usual_items(payloads.request_in(step.get("input"))), part["said"]]
    if "replied" in part:
        step["output"] = [part["replied"]]
    start = step.get("start")
    step.update(part)
    if start:
        step["start"] = min(start, step["start"])


def model_rounds(steps: list[Step]) -> list[Round]:
    """One round for each model step. A request that two instrumentations both traced counts once."""
    kept: list[tuple[Step, Round]] = []
    latest: dict[Any, int] = {}  # the place in `kept` of the latest round with each key
    for step in steps:
        if step.get("kind") != "model" or step.keys().isdisjoint(("input", "output", "error", "dropped")):
            continue
        found = _round_of(step)
        keys = _keys(step, found)
        places = sorted({latest[key] for key in keys if key in latest}, reverse=True)
        place = next((place for place in places if _is_the_same(step, found, *kept[place])), None)
        if place is None:
            latest |= dict.fromkeys(keys, len(kept))
            kept.append((step, found))
        else:
            earlier_step, earlier = kept[place]
            fuller = max(earlier, found, key=lambda each: (not each.lost, len(each.messages)))
            tools = fuller.tools or earlier.tools or found.tools
            kept[place] = (earlier_step, replace(fuller, tools=tools, names=earlier.names + found.names))
    return [each for _, each in kept]


def _keys(step: Step, found: Round) -> list[Any]:
    """Keys to find a round by. A second trace of the same request shares at least one."""
    if not found.replies:
        return []
    reply = found.replies[0].message
    same = (step.get("trace"), signature(reply))
    words = _last_words(found)
    return [(same, also) for also in (None, words, (words, len(found.messages)), reply.calls)]


def _round_of(step: Step) -> Round:
    given, output, system = (LOST if is_cut(step.get(key)) else step.get(key) for key in ("input", "output", "system"))
    tools = logged_tools(step.get("tools"))
    day = day_of(step.get("start"))
    found = payloads.round_in(payloads.request_in(given), output, tools, day, step.get("model", ""))
    prompt, _ = content_text(decoded(system))
    if prompt and not (found.messages and found.messages[0].role == "system"):
        found.messages = (Message("system", prompt, source=payloads.BESIDE_MESSAGES), *found.messages)
    found.tools = found.tools or tools or None  # a tracer may simply not record them
    found.failure = None if found.replies else found.failure or step.get("error")
    found.follows = found.follows or step.get("follows", "")
    found.names += tuple(filter(None, [step.get("reply_id")]))
    _take_out_losses(found, step.get("dropped", False))
    return found


def _take_out_losses(found: Round, dropped: bool) -> None:
    """What a tracer dropped, redacted or cut becomes a gap, and is never read as words or as a call.

    With `dropped`, any attribute may be missing: a message, a tool, or a call's arguments.
    """
    messages = tuple(_whole_part(message, dropped) for message in found.messages)
    if dropped:
        found.tools = None
        messages = (GAP, *messages)
    if messages != found.messages:
        found.messages = messages
        found.lost += ("request-lost",)
    said = [_whole_part(Message("assistant", reply.text, reply.calls), dropped) for reply in found.replies]
    if any(message.gap for message in said) or (dropped and not said and not found.failure):
        found.lost += ("reply-lost",)
    pairs = [(reply, kept) for reply, kept in zip(found.replies, said, strict=True) if kept.calls or not kept.gap]
    found.replies = tuple(replace(reply, text=kept.text, calls=kept.calls) for reply, kept in pairs)


def _whole_part(message: Message, dropped: bool) -> Message:
    calls = [call for call in message.calls if LOST not in call.name + call.arguments]
    if dropped:
        calls = [call for call in calls if call.name and call.arguments]
    if LOST not in message.text and len(calls) == len(message.calls):
        return message
    return replace(message, text=message.text.replace(LOST, "").strip(), calls=tuple(calls), gap=True)


def _is_the_same(step: Step, found: Round, earlier_step: Step, earlier: Round) -> bool:
    """Whether two rounds of one trace, with the same reply, are one request that was traced twice."""
    has_times = "start" in step and "end" in earlier_step
    if has_times and step["start"] >= earlier_step["end"] and step["start"] != earlier_step.get("start"):
        return False
    if not has_times:
        return found.messages == earlier.messages
    ids = [call.id for call in found.replies[0].calls if call.id]
    shares_ids = bool(ids) and ids == [call.id for call in earlier.replies[0].calls]
    words = [_last_words(each) for each in (found, earlier)]
    return shares_ids or words[0] == words[1] or "" in words


def _last_words(asked: Round) -> str:
    return next((message.text.strip() for message in reversed(asked.messages) if message.role == "user"), "")
