"""`audit.History`: the conversation so far, as a business rule sees it."""

import json
from typing import Any

from audit.evidence import Evidence
from audit.evidence.failures import parsed
from audit.evidence.outcomes import outcome_of
from audit.evidence.results import MadeCall
from audit.model.books import Outcome
from audit.text.lazy import cached_property


class PastCall:
    """What it gives are copies, so a rule can change nothing."""

    def __init__(self, call: MadeCall) -> None:
        self._call = call

    @property
    def name(self) -> str:
        return self._call.name

    @cached_property
    def arguments(self) -> dict[str, Any]:
        """Empty if the model sent no object."""
        return dict(json.loads(json.dumps(self._call.arguments))) if isinstance(self._call.arguments, dict) else {}

    @property
    def outcome(self) -> Outcome:
        """As on an `audit.Result`. A call with no result is `unavailable`."""
        return outcome_of(self._call.result.text if self._call.result else "", self._call.ending)

    @cached_property
    def result(self) -> Any:
        """Parsed if it is JSON, else the text. None if there is none."""
        return parsed(self._call.result.text) if self._call.result else None

    def __repr__(self) -> str:
        return f"PastCall({self.name}, {self.arguments}, {self.outcome})"


class History:
    """All that came before the reply that holds the call."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    @cached_property
    def user(self) -> tuple[str, ...]:
        """The user's turns, oldest first."""
        return tuple(source.passage.original for source in self._evidence.dialogue.user)

    @cached_property
    def calls(self) -> tuple[PastCall, ...]:
        """Oldest first."""
        return tuple(PastCall(call) for call in self._evidence.calls if not self._evidence.is_pending(call))
