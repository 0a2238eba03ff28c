"""The report as JUnit XML: a test case for each session. Personal data is masked."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from audit.model.findings import Finding
from audit.model.session import Session
from audit.privacy import masked
from audit.report.commands import shell_line
from audit.report.escaping import one_line, visible
from audit.report.formats import Report
from audit.report.overview import Summary
from audit.report.phrases import Phrases


def part(session: Session, say: Phrases) -> Summary:
    return Summary(session)


def render(report: Report) -> Iterator[str]:
    overview, say = report.overview, Phrases("en")
    states = overview.states
    skipped = states["expected"] + states["tolerated"]
    others = [_case("unreadable", error.name, "error", masked(error.message)) for error in overview.errors]
    if not overview.sessions and not others:
        others.append(_case("audit", "nothing to check", "error", "No cassette or log was found."))
    if overview.falls_short:
        others.append(_case("audit", "incomplete", "error", masked("\n".join(say.left_out(overview)))))
    errors = len(others) + overview.verdicts["ungraded"]
    others += [_case("baseline", name, "failure", "The baseline covers it, and it is gone.") for name in overview.gone]
    failures = states["fail"] + len(overview.gone)
    counts = f'tests="{overview.sessions + len(others)}" failures="{failures}" errors="{errors}" skipped="{skipped}"'
    properties = Element("properties")
    said = {"result": overview.result, "headline": say.headline(overview), "origin": " ".join(say.notes(overview))}
    for name, value in said.items():
        SubElement(properties, "property", name=name, value=one_line(masked(value)))

    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n<testsuite name="audit" {counts}>\n'
    yield _text(properties)
    for summary in report.parts:
        yield _text(_session(summary, overview.rows[summary.row].has_quorum))
    yield from map(_text, others)
    yield "</testsuite>\n</testsuites>\n"


def _session(summary: Summary, has_quorum: bool) -> Element:
    findings = [seen.finding for seen in summary.sightings]
    errors = [found for found in findings if found.severity == "error" or summary.verdict == "ungraded"]
    place, scenario = summary.row
    is_excused = summary.state == "expected" or (summary.fails_by_chance and has_quorum)
    kind = "skipped" if is_excused else {"pass": None, "fail": "failure", "ungraded": "error"}[summary.verdict]
    case = _case(scenario or place, summary.name, kind, "\n".join(map(_line, errors)))
    others = [_line(found) for found in findings if found not in errors]
    SubElement(case, "system-out").text = visible("\n".join([f"origin: {summary.origin}", *others]))
    return case


def _line(found: Finding) -> str:
    turn = f" at turn {found.place[0]}" if found.place else ""
    certainty = f" ({found.certainty})" if found.certainty else ""
    line = f"{found.code}{turn}{certainty}: {masked(found.words.en)}"
    if found.judgement:
        line += f"\nJudge: {masked(Phrases('en').judgement(found.judgement))}"
    if found.command:
        line += f"\nRecord it again: {found.command}"
    if found.add and found.accepted is None:
        line += f"\nTo make it a test: {masked(shell_line(found.add))}"
    return line


def _case(group: str, name: str, kind: str | None, text: str) -> Element:
    case = Element("testcase", classname=one_line(masked(group)), name=one_line(masked(name)))
    if kind:
        SubElement(case, kind, message=one_line(text.partition("\n")[0])).text = visible(text)
    return case


def _text(element: Element) -> str:
    return tostring(element, encoding="unicode") + "\n"
