"""The report as JUnit XML: a test case for each session."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from audit.model.findings import Finding
from audit.model.session import Session
from audit.report.escaping import one_line, visible
from audit.report.formats import Report
from audit.report.overview import Summary
from audit.report.phrases import Phrases


def part(session: Session, say: Phrases) -> Summary:
    return Summary.of(session)


def render(report: Report) -> Iterator[str]:
    overview = report.overview
    notes = Phrases("en").origin(overview)
    rows = overview.rows.values()
    skipped = sum(row.expected + row.tolerated for row in rows)
    others = [_case("unreadable", error.name, "error", error.message) for error in overview.errors]
    if not overview.sessions and not others:
        others.append(_case("audit", "nothing to check", "error", "No cassette or log was found."))
    errors = len(others) + overview.verdicts["ungraded"]
    others += [_case("baseline", name, "failure", "The baseline covers it, and it is gone.") for name in overview.gone]
    failures = overview.verdicts["fail"] - skipped + len(overview.gone)
    counts = f'tests="{overview.sessions + len(others)}" failures="{failures}" errors="{errors}" skipped="{skipped}"'
    properties = Element("properties")
    SubElement(properties, "property", name="origin", value=one_line(" ".join(notes)))

    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n<testsuite name="audit" {counts}>\n'
    yield _text(properties)
    yield from (_text(_session(brief, overview.rows[brief.row].has_quorum)) for brief in report.parts)
    yield from map(_text, others)
    yield "</testsuite>\n</testsuites>\n"


def _session(brief: Summary, has_quorum: bool) -> Element:
    errors = [found for found in brief.findings if found.severity == "error" or brief.verdict == "ungraded"]
    kind = {"pass": None, "fail": "failure", "ungraded": "error"}[brief.verdict]
    if brief.expected_failure or (brief.fails_by_chance and has_quorum):
        kind = "skipped"
    case = _case(brief.row[1] or brief.row[0], brief.name, kind, "\n".join(map(_line, errors)))
    others = [_line(found) for found in brief.findings if found not in errors]
    SubElement(case, "system-out").text = visible("\n".join([f"origin: {brief.origin}", *others]))
    return case


def _line(found: Finding) -> str:
    turn = f" at turn {found.place[0]}" if found.place else ""
    return f"{found.code}{turn}: {found.words.en}" + (f"\nRecord it again: {found.command}" if found.command else "")


def _case(group: str, name: str, kind: str | None, text: str) -> Element:
    case = Element("testcase", classname=one_line(group), name=one_line(name))
    if kind:
        SubElement(case, kind, message=one_line(text.partition("\n")[0])).text = visible(text)
    return case


def _text(element: Element) -> str:
    return tostring(element, encoding="unicode") + "\n"
