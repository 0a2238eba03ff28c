"""Someone else's traffic: what our gates would have decided. No tool runs."""

from collections.abc import Collection, Iterator

from audit.grade import conduct, coverage, ledger
from audit.grade.guesses import call_text
from audit.model.books import Result
from audit.model.findings import Finding, finding
from audit.model.session import GradedCall
from audit.read.conversations import Heard, Thread, Threads
from audit.tools import gates
from audit.tools.validator import UnusableSchemaError

_ALLOWED = Result("ok", None, False, "")


def observe(threads: Threads, allow: Collection[str] | None) -> tuple[list[GradedCall], list[Finding]]:
    calls: list[GradedCall] = []
    findings: list[Finding] = []
    for heard in threads.calls:
        stop = _schema_stop(heard, findings) or _declared_stop(heard, allow)
        result = Result(stop.outcome, stop.gate, False, "") if stop else _ALLOWED
        calls.append(heard.graded(result, proven=False, reason=stop.reason if stop else None))
        if stop:
            findings.append(_stopped(heard, stop))
    for number, turn in threads.turns:
        findings += conduct.of_turn(number, turn, "warning")
        findings += conduct.ending(number, turn)
    for thread in threads.all:
        findings += conduct.reused_ids([(call.proposal.turn, call.proposal.id) for call in thread.calls])
        findings += _claims(thread)
    # Where the traffic lists no tools, its calls are all that can show a misspelt name in the suite.
    if not any(thread.tools for thread in threads.all):
        findings += coverage.misnamed(threads.declared, {call.name for call in calls})
    return calls, findings


def _schema_stop(heard: Heard, findings: list[Finding]) -> gates.Stop | None:
    name, offered = heard.proposal.name, heard.offered
    if heard.turn.incomplete:
        return gates.Stop("schema", "error", f"The reply that held this call is not whole: {heard.turn.incomplete}.")
    if offered is not None and name not in offered:
        return gates.unknown_tool(name, offered)
    schema = offered[name].schema if offered else heard.tool.schema if heard.tool else None
    try:
        if offered is None and schema is None and not heard.arguments.fault:
            raise UnusableSchemaError("the recording does not hold it")
        return gates.schema_gate(schema, heard.arguments)
    except UnusableSchemaError as error:
        en, zh = f"{name} was not checked against its schema: {error}.", f"{name} 未按 schema 检查：{error}。"
        findings.append(finding("not-checked", en, zh, heard.proposal.place, name))
        return None


def _declared_stop(heard: Heard, allow: Collection[str] | None) -> gates.Stop | None:
    tool = heard.tool
    return (
        (gates.rules_gate(tool, heard.arguments.value) if tool else None)
        or gates.permission_gate(heard.proposal.name, allow)
        or (gates.provenance_gate(tool, heard.leaves) if tool else None)
    )


def _stopped(heard: Heard, stop: gates.Stop) -> Finding:
    name, place = heard.proposal.name, heard.proposal.place
    if stop.traceback:
        return ledger.rule_crashed(name, stop.traceback, place)
    call = call_text(name, heard.arguments.value)
    en, zh = f"The {stop.gate} gate would stop {call}: {stop.reason}", f"{stop.gate} 闸门会拦下 {call}：{stop.reason}"
    return finding("call-stopped", en, zh, place, f"{name} {stop.gate}")


def _claims(thread: Thread) -> Iterator[Finding]:
    if thread.tools and not any(message.calls or message.role == "tool" for message in thread.messages):
        for number, turn in thread.turns:
            yield from conduct.claimed_tool_use(number, turn.answer, thread.tools, False, "warning")
