"""With `strict`, a call or a watched value that could not be checked fails its session."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from audit.model.findings import Finding, finding
from audit.model.session import GradedCall
from audit.tools.gates.provenance import is_watched
from audit.tools.tool import Tool


def applied(findings: Iterable[Finding], calls: Iterable[GradedCall], tools: Mapping[str, Tool]) -> Iterator[Finding]:
    for found in findings:
        yield replace(found, severity="error") if found.code == "not-checked" else found
    for call in calls:
        for leaf in call.provenance:
            if leaf.status == "unchecked" and call.name in tools and is_watched(leaf, tools[call.name]):
                subject = f"{call.name} {leaf.argument}"
                yield finding(
                    "not-checked.value", call.place, subject, severity="error", tool=call.name, value=leaf.text
                )
