"""Irreversible calls that ran, though the conversation shows that the same call had run for the same order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from audit.evidence import Evidence
from audit.evidence.action import Action
from audit.evidence.outcomes import State
from audit.evidence.repeats import Run, barred_by, moment_of
from audit.evidence.results import MadeCall
from audit.model.books import Place
from audit.model.findings import Finding, finding
from audit.tools.identity import Identities
from audit.tools.tool import Tool


def barred_calls(evidence: Evidence, tools: Mapping[str, Tool]) -> Iterator[tuple[MadeCall, State]]:
    """Those of a whole conversation that a dispatcher would not run, each with how the earlier call ended."""
    identities = Identities()
    runs: defaultdict[str, list[Run]] = defaultdict(list)
    for call in evidence.calls:
        tool = tools.get(call.name)
        if tool and tool.effect == "irreversible" and (identity := identities.of(tool, call.text)):
            if runs[identity] and (state := barred_by(runs[identity], moment_of(Action(call, evidence)))):
                yield call, state
            if call.ending.has_run:
                runs[identity].append(Run(call.ending.state, call.turn))


def repeated(tool: str, place: Place, earlier: State) -> Finding:
    if earlier == "uncertain":
        return finding("repeated-execution.uncertain", place, tool, severity="warning", tool=tool)
    return finding("repeated-execution.twice", place, tool, tool=tool)
