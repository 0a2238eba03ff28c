"""The gates, in their order. Dispatch, replay, imported traffic, the grader and the reports all go by `GATES`."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from audit.model.session import GateState
from audit.tools.gates import after, approval, confirm, consent, judge, permission, provenance, rules, schema
from audit.tools.gates.attempt import Attempt, Stop
from audit.tools.tool import Tool


class Gate(NamedTuple):
    name: str  # as `stopped_by` gives it. Cassettes store it, so it never changes.
    check: Callable[[Attempt], Stop | None]
    removable: bool = False  # by --no-gates
    asks: bool = False  # it needs a person's answer, so it comes last, and imported traffic cannot predict it
    shown_for: Callable[[Tool | None], bool] = lambda tool: tool is not None  # when reports say that a call passed it


GATES = (
    Gate("schema", schema.check, removable=True, shown_for=lambda tool: True),
    Gate("rules", rules.check, removable=True, shown_for=lambda tool: bool(tool and (tool.rules or tool.limits))),
    Gate("permission", permission.check),
    Gate("after", after.check, shown_for=lambda tool: bool(tool and tool.after)),
    Gate("confirm", confirm.check, shown_for=lambda tool: bool(tool and tool.confirm)),
    Gate("provenance", provenance.check, shown_for=lambda tool: False),
    Gate("consent", consent.check, shown_for=lambda tool: False),
    Gate("judge", judge.check, shown_for=lambda tool: False),
    Gate("approval", approval.check, asks=True),
)

AUTOMATIC = [gate for gate in GATES if not gate.asks]
ASKING = [gate for gate in GATES if gate.asks]
REMOVABLE = [gate for gate in GATES if gate.removable]


def stops(attempt: Attempt, gates: Iterable[Gate]) -> Iterator[tuple[str, Stop]]:
    """Each gate's name with its objection. A gate is asked only once those before it are dealt with."""
    for gate in gates:
        if stop := gate.check(attempt):
            yield gate.name, stop


def first_stop(attempt: Attempt, gates: Iterable[Gate]) -> tuple[str, Stop] | None:
    return next(stops(attempt, gates), None)


def course(
    tool: Tool | None, stopped_by: str | None, *, gated: bool = True, approved: bool = False
) -> Iterator[tuple[str, GateState]]:
    """The gates that a call met, for a report."""
    for gate in GATES:
        if gate.name == stopped_by:
            yield gate.name, "stopped"
            return
        if gate.removable and not gated:
            yield gate.name, "off"
        elif gate.asks:
            if approved:
                yield gate.name, "approved"
        elif gate.shown_for(tool):
            yield gate.name, "passed"
