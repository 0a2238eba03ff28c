"""`audit lint`."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import click

from audit.cli.shared import PATH, format_option, in_colour, sessions_in, suite_option
from audit.lint import definitions, results
from audit.lint.advice import MENDS, Advice
from audit.model.conversation import ToolSpec
from audit.model.errors import AuditError
from audit.model.recording import Unreadable
from audit.read.files import disk
from audit.replay.replayer import Replayer, load_suite
from audit.report import terminal
from audit.report.blocks import Block, Field, Headline, Item
from audit.report.formats.json import dumps
from audit.suite.listed import listed_tools
from audit.suite.parts import Suite
from audit.tools.tool import Tool


@click.command()
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--ignore", multiple=True, type=click.Choice(list(MENDS)), metavar="CODE", help="Leave out this code.")
@format_option("json")
@suite_option
def lint(paths: Sequence[Path], ignore: Sequence[str], format_name: str, suite: Path | None) -> int:
    """Review tool definitions, and say how to mend them.

    PATH is a suite, a JSON tools list, a cassette, a log or a folder. With none, the suite is reviewed.
    """
    suites = [load_suite(path) for path in paths if path.suffix == ".toml"]
    own_suite = load_suite(suite) if suite or not paths else None
    review = _Review()
    for each in [own_suite] if own_suite and not paths else suites:
        review.add_suite(each)
    for path in disk.find(path for path in paths if path.suffix != ".toml"):
        review.add_file(path, own_suite)
    if not (review.names or review.found or review.errors):
        raise AuditError("found no tool to review")

    found = [advice for advice in review.found.values() if advice.code not in ignore]
    status = 2 if review.errors else int(bool(found))
    if format_name == "json":
        findings = [advice._asdict() | {"mend": advice.mend} for advice in found]
        errors = [{"file": error.name, "message": error.message} for error in review.errors]
        click.echo(dumps({"format": 1, "tools": len(review.names), "findings": findings, "errors": errors}, indent=2))
    else:
        click.echo(terminal.render(_outline(review, found, status), in_colour()), nl=False)
    return status


class _Review:
    def __init__(self) -> None:
        self.found: dict[object, Advice] = {}  # by whatever makes two pieces of advice the same
        self.names: set[str] = set()
        self.errors: list[Unreadable] = []
        self._first_results: dict[int, str] = {}
        self._reviewed: set[str] = set()

    def add_suite(self, suite: Suite) -> None:
        for each in (suite, *map(suite.for_scenario, suite.scenarios.values())):
            specs = {name: tool.listed_as or tool.spec for name, tool in each.toolbox.tools.items()}
            self._add_tools(specs, each.declared)

    def add_file(self, path: Path, suite: Suite | None) -> None:
        declared = suite.declared if suite else {}
        if specs := listed_tools(path):
            self._add_tools(specs, declared)
            return
        for session in sessions_in(path, Replayer(suite, as_recorded=True), self.errors):
            for offered in session.offered:
                self._add_tools(offered, declared)
            for advice in results.of_session(session, self._first_results):
                self.found.setdefault((advice.code, advice.tool), advice)

    def _add_tools(self, specs: Mapping[str, ToolSpec], declared: Mapping[str, Tool]) -> None:
        self.found |= {advice.code: advice for advice in definitions.of_list(specs)}
        self.names |= specs.keys()
        for spec in specs.values():
            definition = repr(spec)
            if definition not in self._reviewed:
                self._reviewed.add(definition)
                self.found |= {advice: advice for advice in definitions.of_tool(spec, declared.get(spec.name))}


def _outline(review: _Review, found: list[Advice], status: int) -> Iterator[Block]:
    noun = "tool" if len(review.names) == 1 else "tools"
    sentence = f"{len(review.names)} {noun} reviewed, {len(found) or 'nothing'} to mend."
    yield Headline(("PASS", "FAIL", "INCOMPLETE")[status], sentence, "bad" if status else "good", [])
    for advice in sorted(found, key=lambda advice: advice.tool):
        yield Item(advice.tool, advice.code, "warn", advice.message, [Field("Mend", advice.mend)])
