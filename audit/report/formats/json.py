"""The report for programs. report.schema.json describes it; a field is never renamed or removed."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from audit.model.findings import Finding
from audit.model.leaves import Leaf
from audit.model.session import GradedCall, Session
from audit.report.formats import Report
from audit.report.phrases import Phrases

FORMAT = 1
OPENING = f'{{\n  "format": {FORMAT},\n  "status": '
_SPELT_OUT = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))}


def dumps(data: Any, indent: int | None = None) -> str:
    text = json.dumps(data, ensure_ascii=False, indent=indent)
    # The same JSON, without the marks that a CI runner would obey.
    text = text.replace("##[", "#\\u0023[").replace("##vso[", "#\\u0023vso[")
    return text if text.isprintable() else text.translate(_SPELT_OUT).encode("utf-8", "replace").decode()


def part(session: Session, say: Phrases) -> str:
    return dumps(
        {
            "file": session.file,
            **({} if session.line is None else {"line": session.line}),
            "scenario": session.scenario,
            "origin": session.origin,
            "model": session.model,
            "verdict": session.verdict,
            "expected_failure": session.expected_failure,
            "tokens": session.tokens,
            "calls": [call_data(call) for call in session.calls],
            "findings": [_finding(found) for found in session.findings],
        }
    )


def render(report: Report) -> Iterator[str]:
    """A session to a line, so that a large report streams, greps and diffs well."""
    overview = report.overview
    notes = Phrases("en").origin(overview)
    counts = {name: overview.verdicts[name] for name in ("pass", "fail", "ungraded")}
    summary = {"sessions": overview.sessions, **counts, "skipped": overview.skipped, "guesses": overview.guesses}
    scenarios = [
        {"scenario": r.scenario, "folder": r.place, "runs": r.runs, "pass": r.passes, "guesses": r.guesses}
        | {"must_pass": r.quorum[0] if r.quorum else None, "holds": r.holds}
        for r in overview.rows.values()
        if r.scenario
    ]
    errors = [
        {"file": error.file, **({} if error.line is None else {"line": error.line}), "message": error.message}
        for error in overview.errors
    ]
    head = {"format": FORMAT, "status": overview.status, "summary": summary, "notes": notes}
    yield "{\n" + "".join(f'  "{key}": {dumps(value)},\n' for key, value in head.items())
    yield from _array("scenarios", map(dumps, scenarios), ",")
    yield from _array("sessions", report.parts, ",")
    yield from _array("gone", map(dumps, overview.gone), ",")
    yield from _array("errors", map(dumps, errors), "\n}")


def _array(name: str, items: Iterable[str], ending: str) -> Iterator[str]:
    yield f'  "{name}": ['
    separator = ""
    for item in items:
        yield f"{separator}\n    {item}"
        separator = ","
    yield ("\n  ]" if separator else "]") + ending + "\n"


def call_data(call: GradedCall) -> dict[str, Any]:
    return {
        "turn": call.turn,
        "position": call.position,
        "name": call.name,
        "arguments": call.arguments,
        "outcome": call.outcome,
        "stopped_by": call.stopped_by,
        "executed": call.executed,
        "result": call.result,
        "provenance": [_leaf(leaf) for leaf in call.provenance],
    }


def _leaf(leaf: Leaf) -> dict[str, Any]:
    span = leaf.evidence
    evidence = span and {
        "role": span.role,
        "message": span.message,
        "start": span.start,
        "end": span.end,
        "text": span.text,
    }
    data = {"path": leaf.path, "value": leaf.value, "status": leaf.status, "evidence": evidence}
    data["rule"] = leaf.rule
    data |= {"reason": leaf.reason} if leaf.reason else {}
    data |= {"rival": __import__("dataclasses").asdict(leaf.rival)} if leaf.rival else {}
    return data | {"working": leaf.working} if leaf.working else data


def _finding(found: Finding) -> dict[str, Any]:
    message = found.words.en + (f"\nRecord it again: {found.command}" if found.command else "")
    data: dict[str, Any] = {"code": found.code, "severity": found.severity, "message": message, "look": found.look}
    if found.place:
        data |= {"turn": found.place[0], "position": found.place[1]}
    if found.guess:
        data["admitted"] = found.guess.admitted
    optional = {"command": found.command, "id": found.id, "accepted": found.accepted}
    return data | {key: value for key, value in optional.items() if value is not None}
