"""The report for programs. ../report.schema.json describes it; a field is never renamed or removed."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from audit.model.conversation import Message
from audit.model.findings import Finding
from audit.model.leaves import Leaf, Quote
from audit.model.session import GradedCall, Session
from audit.report.commands import shell_line
from audit.report.formats import Report
from audit.report.overview import Row
from audit.report.phrases import Phrases
from audit.report.sightings import TIERS
from audit.report.story import turn_at

FORMAT = 1
OPENING = f'{{\n  "format": {FORMAT},\n  "status": '
_SPELT_OUT = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))}


def dumps(data: Any, indent: int | None = None) -> str:
    text = json.dumps(data, ensure_ascii=False, indent=indent)
    # The same JSON, without the marks that a CI runner would obey.
    text = text.replace("##[", "#\\u0023[").replace("##vso[", "#\\u0023vso[")
    if text.isprintable():
        return text
    return text.translate(_SPELT_OUT).encode("utf-8", "replace").decode()


def part(session: Session, say: Phrases) -> str:
    data = {
        **_location(session.file, session.line),
        **({"id": session.id} if session.id else {}),
        "scenario": session.scenario,
        "origin": session.origin,
        "model": session.model,
        "verdict": session.verdict,
        "expected_failure": session.expected_failure,
        "tokens": session.tokens,
        **({"judged_by": [model for model, _ in session.judged.models]} if session.judged.models else {}),
        **({"policies": dict(session.judged.policies)} if session.judged.policies else {}),
        "calls": [call_data(call, session.conversations[call.conversation].messages) for call in session.calls],
        "findings": [_finding(found, session) for found in session.findings],
    }
    return dumps(data)


def render(report: Report) -> Iterator[str]:
    """A session to a line, so that a large report streams, greps and diffs well."""
    overview, say = report.overview, Phrases("en")
    counts = {name: overview.verdicts[name] for name in ("pass", "fail", "ungraded")}
    summary: dict[str, Any] = {"sessions": overview.sessions, **counts, "skipped": len(overview.skipped_files)}
    summary |= {"guesses": overview.guesses, **overview.checked, "judged": overview.judged, "muted": overview.muted}
    summary |= {"review": overview.states["review"], "open": {tier: overview.tiers[tier] for tier in TIERS}}
    scenarios = [_scenario(row) for row in overview.rows.values() if row.scenario]
    skipped = [{"file": each.file, "reason": say(f"skipped-{each.reason}")} for each in overview.skipped_files]
    errors = [{**_location(error.file, error.line), "message": error.message} for error in overview.errors]
    head = {"format": FORMAT, "status": overview.status, "result": overview.result, "headline": say.headline(overview)}
    head |= {"summary": summary, "notes": say.notes(overview)}
    yield "{\n" + "".join(f'  "{key}": {dumps(value)},\n' for key, value in head.items())
    yield from _array("scenarios", map(dumps, scenarios), ",")
    yield from _array("sessions", report.parts, ",")
    yield from _array("gone", map(dumps, overview.gone), ",")
    yield from _array("skipped_files", map(dumps, skipped), ",")
    yield from _array("errors", map(dumps, errors), "\n}")


def _array(name: str, items: Iterable[str], ending: str) -> Iterator[str]:
    yield f'  "{name}": ['
    separator = ""
    for item in items:
        yield f"{separator}\n    {item}"
        separator = ","
    closing = "\n  ]" if separator else "]"
    yield f"{closing}{ending}\n"


def _location(file: str, line: int | None) -> dict[str, Any]:
    return {"file": file} if line is None else {"file": file, "line": line}


def _scenario(row: Row) -> dict[str, Any]:
    return {
        "scenario": row.scenario,
        "folder": row.place,
        "runs": row.runs,
        "pass": row.passes,
        "guesses": row.guesses,
        "must_pass": row.quorum[0] if row.quorum else None,
        "holds": row.holds,
    }


def call_data(call: GradedCall, messages: Sequence[Message] = ()) -> dict[str, Any]:
    return {
        "turn": call.turn,
        "position": call.position,
        "name": call.name,
        "arguments": call.arguments,
        "outcome": call.outcome,
        "stopped_by": call.stopped_by,
        "executed": call.executed,
        "result": call.result,
        "provenance": [_leaf(leaf, messages) for leaf in call.provenance],
    }


def _leaf(leaf: Leaf, messages: Sequence[Message]) -> dict[str, Any]:
    data = {"path": leaf.path, "value": leaf.value, "status": leaf.status, "evidence": _quote(leaf.evidence, messages)}
    rival = _quote(leaf.rival, messages)
    optional = {"working": leaf.working, "reason": leaf.reason, "certainty": leaf.certainty, "rival": rival}
    return data | {"rule": leaf.rule} | {key: value for key, value in optional.items() if value}


def _quote(quote: Quote | None, messages: Sequence[Message]) -> dict[str, Any] | None:
    """Readers split, join and add messages. Here `message` is the index that the log itself has for it."""
    if quote is None:
        return None
    source = messages[quote.message].source
    index = quote.message if source is None else source
    return {"role": quote.role, "message": index, "start": quote.start, "end": quote.end, "text": quote.text}


def _finding(found: Finding, session: Session) -> dict[str, Any]:
    message = found.words.en
    if found.command:
        message += f"\nRecord it again: {found.command}"
    data: dict[str, Any] = {"code": found.code, "severity": found.severity, "message": message, "look": found.look}
    if found.place:
        data |= {"turn": found.place[0], "position": found.place[1]}
    if found.guess:
        data["admitted"] = found.guess.admitted
    turn = turn_at(found.place, session)
    messages = session.conversations[turn.conversation if turn else 0].messages if session.conversations else ()
    if found.evidence:
        data["evidence"] = _quote(found.evidence, messages)
    if said := found.judgement:
        data["judgement"] = {"model": said.model, "reason": said.reason, "quote": _quote(said.quote, messages)}
    optional = {"certainty": found.certainty, "command": found.command, "id": found.id, "accepted": found.accepted}
    more = {"muted": found.is_muted or None, "add": shell_line(found.add) or None}
    return data | {key: value for key, value in (optional | more).items() if value is not None}
