"""Someone else's traffic: what our gates would have decided. No tool runs."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from audit.checks.claims import tool_use
from audit.evidence import Evidence
from audit.evidence.action import Action
from audit.evidence.results import MadeCall
from audit.grade import conduct
from audit.model.books import Proposal, by_place
from audit.model.conversation import Conversation, Message, Turn
from audit.model.findings import Finding, finding
from audit.model.recording import Recording
from audit.model.session import GateState, GradedCall
from audit.replay.follow import Examination, follow
from audit.tools import gates
from audit.tools.gates.attempt import Attempt, Stop
from audit.tools.tool import Tool


def observe(recording: Recording, declared: Mapping[str, Tool], allow: Collection[str] | None = None) -> Examination:
    label = recording.label
    asked = [gate for gate in gates.AUTOMATIC if label.gates or not (label.books and gate.removable)]
    findings: list[Finding] = []

    def at_the_gates(turn: Turn, proposal: Proposal, call: GradedCall, evidence: Evidence) -> GradedCall:
        made = turn.reply.calls[call.position - turn.first_position]
        attempt = Attempt(
            proposal,
            declared.get(call.name),
            turn.tools_for(made),
            allow=allow,
            leaves=lambda: call.provenance,
            recorded_result=call.result,
            action=Action(evidence.next_call(made), evidence, _finished(turn, call, declared, evidence)),
            incomplete=turn.reply.incomplete,
        )
        undecided = set() if _has_a_schema(attempt) else {"schema"}
        for gate, stop in gates.stops(attempt, asked):
            findings.append(_objection(call, gate, stop))
            if not stop.undecided:
                course = _course(attempt, gate, undecided)
                return replace(call, outcome=stop.outcome, stopped_by=gate, reason=stop.reason, gates=course)
            undecided.add(gate)
        return replace(call, outcome="ok", gates=_course(attempt, None, undecided))

    followed = follow(recording, declared, at_the_gates)
    calls = by_place(followed.calls)
    for place, (state, earlier) in followed.barred.items():
        if state in ("succeeded", "partial") and earlier != "failed":
            findings.append(conduct.repeated(calls[place].name, place, earlier))
    return replace(followed, findings=[*findings, *_conduct(recording), *_losses(recording), *followed.findings])


def _finished(turn: Turn, call: GradedCall, declared: Mapping[str, Tool], evidence: Evidence) -> list[MadeCall]:
    """The calls before it in its reply, which only `confirm` asks about."""
    if call.name not in declared or not declared[call.name].confirm:
        return []
    before = zip(turn.reply.calls[: call.position - turn.first_position], turn.results, strict=False)
    return [evidence.next_call(made).answered_by(Message("tool", result or "")) for made, result in before]


def _has_a_schema(attempt: Attempt) -> bool:
    if attempt.offered is None:
        return bool(attempt.tool and attempt.tool.schema)
    spec = attempt.offered.get(attempt.name)
    return bool(spec and spec.schema)


def _course(attempt: Attempt, stopped_by: str | None, undecided: set[str]) -> tuple[tuple[str, GateState], ...]:
    """A gate that had nothing to go by is not said to have passed the call."""
    return tuple(
        (gate, "unchecked" if state == "passed" and gate in undecided else state)
        for gate, state in gates.course(attempt.tool, stopped_by)
    )


def _objection(call: GradedCall, gate: str, stop: Stop) -> Finding:
    if stop.undecided:
        return finding("not-checked.gate", call.place, call.name, tool=call.name, gate=gate, cause=stop.undecided)
    if gate == "consent":
        return conduct.declined(call, stop.reason)
    if stop.traceback:
        return conduct.rule_crashed(call.name, stop.traceback, call.place)
    return finding("call-stopped", call.place, f"{call.name} {gate}", gate=gate, call=call.text, reason=stop.reason)


def _losses(recording: Recording) -> Iterator[Finding]:
    """What the file lacks. A lost reply may have held a call, so it leaves the session without a verdict."""
    for name in recording.unrecorded:
        yield finding("not-checked.history", None, name, tool=name)
    for loss in recording.incomplete:
        yield finding("incomplete-trace" if loss == "reply-lost" else f"not-checked.{loss}", None, loss)
    # A reply that cannot be read, or the lack of any, has a finding of its own.
    for cause in dict.fromkeys(recording.failed_requests if recording.turns and not recording.unread else ()):
        yield finding("request-failed", cause=cause)


def _conduct(recording: Recording) -> Iterator[Finding]:
    """These are warnings, since the application may have dealt with them."""
    for turn in recording.turns:
        yield from conduct.ending(turn)
    for conversation in recording.conversations:
        yield from conduct.reused_ids(conversation.taken_turns)
        yield from _claimed_tool_use(conversation)


def _claimed_tool_use(conversation: Conversation) -> Iterator[Finding]:
    offered = [turn.tools for turn in conversation.turns if turn.tools]
    used_a_tool = any(message.calls or message.role == "tool" for message in conversation.messages)
    if offered and not used_a_tool:
        for turn in conversation.taken_turns:
            yield from tool_use.check(turn.reply, turn.message, offered[-1], turn.place)
