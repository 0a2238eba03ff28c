"""`audit lint`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import click

from audit.cli.shared import PATH, in_colour, load_suite, sessions_in, suite_option
from audit.lint import definitions
from audit.lint.advice import MENDS, Advice
from audit.lint.results import Results
from audit.model.conversation import ToolSpec
from audit.model.errors import AuditError
from audit.model.recording import Unreadable
from audit.read import files
from audit.replay.replayer import Replayer
from audit.report import terminal
from audit.report.formats import json as json_report
from audit.report.outline import Block, Field, Headline, Item
from audit.suite.code import listed_tools
from audit.suite.parts import Suite
from audit.tools.tool import Tool


@click.command()
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--ignore", multiple=True, type=click.Choice(list(MENDS)), metavar="CODE", help="Leave out this code.")
@click.option("--format", "kind", type=click.Choice(["text", "json"]), default="text", help="The format.")
@suite_option
def lint(paths: Sequence[Path], ignore: Sequence[str], kind: str, suite: Path | None) -> int:
    """Review tool definitions, and say how to mend them.

    PATH is a suite, a JSON tools list, a cassette, a log or a folder. With none, the suite is reviewed.
    """
    review = _Review()
    suites = [load_suite(path) for path in paths if path.suffix == ".toml"]
    own = load_suite(suite) if suite or not paths else None
    for each in suites or ([own] if own and not paths else []):
        review.suite(each)
    errors: list[Unreadable] = []
    for path in files.find(path for path in paths if path.suffix != ".toml"):
        if specs := listed_tools(path):
            review.tools(specs, own.declared if own else {})
            continue
        for session in sessions_in([path], Replayer(own, as_recorded=True), errors):
            for offered in session.offered:
                review.tools(offered, own.declared if own else {})
            for key, advice in review.results.of(session):
                review.found.setdefault(key, advice)
    if not (review.names or review.found or errors):
        raise AuditError("found no tool to review")
    found = [advice for advice in review.found.values() if advice.code not in ignore]
    if kind == "json":
        data = {"format": 1, "tools": len(review.names), "findings": [asdict(a) | {"mend": a.mend} for a in found]}
        click.echo(json_report.dumps(data | {"errors": [{"file": e.name, "message": e.message} for e in errors]}, 2))
    else:
        click.echo(terminal.render(_outline(len(review.names), found, bool(errors)), in_colour()), nl=False)
    return 2 if errors else int(bool(found))


class _Review:
    def __init__(self) -> None:
        self.found: dict[object, Advice] = {}
        self.names: set[str] = set()
        self.results = Results()
        self._seen: set[str] = set()

    def suite(self, suite: Suite) -> None:
        self.tools({name: tool.listed_as or tool.spec for name, tool in suite.toolbox.tools.items()}, suite.declared)

    def tools(self, specs: Mapping[str, ToolSpec], declared: Mapping[str, Tool]) -> None:
        self.found |= {advice.code: advice for advice in definitions.of_list(specs)}
        self.names |= specs.keys()
        for spec in specs.values():
            if (text := repr(spec)) not in self._seen:
                self._seen.add(text)
                self.found |= {advice: advice for advice in definitions.of_tool(spec, declared.get(spec.name))}


def _outline(tools: int, found: list[Advice], incomplete: bool) -> Iterator[Block]:
    word = "INCOMPLETE" if incomplete else "FAIL" if found else "PASS"
    sentence = f"{tools} tool{'s' * (tools != 1)} reviewed, {len(found) or 'nothing'} to mend."
    yield Headline(word, sentence, "good" if word == "PASS" else "bad", [])
    for advice in sorted(found, key=lambda advice: advice.tool):
        yield Item(advice.tool, advice.code, "warn", advice.message, [Field("Mend", advice.mend)])
