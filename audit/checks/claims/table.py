"""The checks, by name. If two refute the same words, the earlier row is reported."""

from collections.abc import Callable, Iterable

from audit.checks.claims import stand_ins
from audit.checks.claims.actions import failed, never_called, not_again
from audit.checks.claims.answer import Answer
from audit.checks.claims.facts import amounts, dates, identifiers, states
from audit.checks.claims.verdict import Verdict

CHECKS: dict[str, Callable[[Answer], Iterable[Verdict]]] = {
    "stand-ins": stand_ins.check,
    "failed": failed.check,
    "never-called": never_called.check,
    "not-again": not_again.check,
    "identifiers": identifiers.check,
    "amounts": amounts.check,
    "dates": dates.check,
    "states": states.check,
}
