"""The report for a terminal."""

from collections.abc import Iterator

from audit.report import terminal
from audit.report.formats import Report
from audit.report.outline import outline


def render(report: Report) -> Iterator[str]:
    yield from terminal.pieces(outline(report.overview, report.say, report.findings), report.colour)
