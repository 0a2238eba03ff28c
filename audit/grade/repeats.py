"""Irreversible calls that ran, though the conversation shows that the same call had run for the same order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import attrgetter

from audit.evidence import Evidence
from audit.evidence.action import Action
from audit.evidence.outcomes import State
from audit.evidence.repeats import Run, barred_by, moment_of
from audit.evidence.results import MadeCall
from audit.model.books import Place, Proposal, proposals_in
from audit.model.conversation import Turn
from audit.tools.identity import Identities
from audit.tools.tool import Tool


def barred_calls(
    evidence: Evidence, turns: Iterable[Turn], tools: Mapping[str, Tool]
) -> dict[Place, tuple[State, State]]:
    """Those of a whole conversation that a dispatcher would not run: how each ended, and how the earlier call did."""
    made = {message: list(calls) for message, calls in groupby(evidence.calls, attrgetter("message"))}
    places: dict[MadeCall, Proposal] = {}
    for turn in turns:
        places |= zip(made.get(turn.message, ()), proposals_in(turn), strict=False)
    barred = {}
    identities = Identities()
    runs: defaultdict[str, list[Run]] = defaultdict(list)
    for call in evidence.calls:
        tool = tools.get(call.name)
        if tool and tool.effect == "irreversible" and (identity := identities.of(tool, call.text)):
            state = barred_by(runs[identity], moment_of(Action(call, evidence))) if runs[identity] else None
            if state and call in places:
                barred[places[call].place] = call.ending.state, state
            if call.ending.has_run:
                runs[identity].append(Run(call.ending.state, call.turn))
    return barred
