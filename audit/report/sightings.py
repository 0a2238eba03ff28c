"""A finding with what a reviewer needs beside it: its call, its kind of problem, its harm and its rank."""

from typing import Literal, NamedTuple

from audit.evidence.effects import writes
from audit.evidence.outcomes import ending_of
from audit.messages import Words
from audit.model.findings import CLAIMS, UNGRADED, Finding
from audit.model.session import GradedCall, Session, Verdict

Section = Literal["problems", "expected", "cleared", "notes", "accepted"]
# Each of these is in the order of rank.
TIERS = ("serious", "suspected", "minor")
_HARMS = ("grave", "high", "medium", "low")
_EFFECTS = ("irreversible", "write", "likely-write", None, "likely-read", "read", "pure")
WRITING = _EFFECTS[:4]  # a tool of which nothing is known may do anything
_GRAVE = {"unauthorised-execution", "repeated-execution", "false-claim", "claimed-tool-use"}
_HIGH = {"invented-fact", "call-as-text", "live-key", "policy-broken", *UNGRADED}
# With these reasons the conversation speaks against the value. With the others it only fails to give it.
_SPOKEN_AGAINST = {"contradicted", "other-record", "swapped", "near-miss", "wrong-unit", "wrong-zone"}
# These have the place of a turn, and are not about its first call.
_ABOUT_A_REPLY = {*CLAIMS, "policy-broken", "stuck", "incomplete-turn", "cut-short", "refusal", "reused-call-id"}


class Kind(NamedTuple):
    """What the findings of one problem share."""

    code: str
    tool: str
    subject: str  # for a guess, its argument
    reason: str
    tier: str


class Sighting:
    def __init__(self, session: Session, number: int, found: Finding, call: GradedCall | None) -> None:
        """`number` counts among the session's findings, and `call` is the one at the finding's place."""
        core = core_of(found.words)
        code, _, wording = core.key.partition(".")
        facts = dict(core.facts)
        call = None if code in _ABOUT_A_REPLY else call
        subject, reason = "" if found.is_claim else found.subject, str(facts.get("gate", wording))
        if found.guess:
            subject, reason = found.guess.leaf.argument, found.guess.leaf.reason or "no-source"

        self.finding = found
        self.number = number
        self.session = session.name
        self.title = session.title
        self.is_graded = session.verdict != "ungraded"
        self.section = _section(found, session)
        self.call = call.place if call else None
        self.effect = effect_of(call, session) if call else None
        self.came_to_nothing = call is not None and _came_to_nothing(call, session)
        self.certainty = found.certainty or ("inferred" if found.code == "declined-call" else None)
        self.harm = _harm(found, reason, self.effect in WRITING, self.came_to_nothing)
        tool = call.name if call else str(facts.get("tool", ""))
        tier = "serious" if self.harm in ("grave", "high") else "minor"
        self.kind = Kind(found.code, tool, subject, reason, "suspected" if self.certainty == "inferred" else tier)

    @property
    def rank(self) -> tuple[int, int, bool, int]:
        is_judged = self.certainty == "judged"
        return TIERS.index(self.kind.tier), _HARMS.index(self.harm), is_judged, _EFFECTS.index(self.effect)

    @property
    def blocks(self) -> Verdict | None:
        """The verdict that it gives its session, if it keeps it from passing."""
        if self.section != "problems":
            return None
        if self.finding.code in UNGRADED:
            return "ungraded"
        return "fail" if self.finding.severity == "error" else None

    @property
    def is_named_with_its_problem(self) -> bool:
        """Graded findings that are not declared failures count. Accepted ones do too, so accepting one keeps the id."""
        return self.is_graded and self.section != "expected"

    @property
    def can_be_accepted(self) -> bool:
        return self.is_graded and self.finding.id is not None and self.finding.accepted is None


def sightings_in(session: Session) -> list[Sighting]:
    return [Sighting(session, number, *pair) for number, pair in enumerate(session.findings_with_calls())]


def core_of(said: Words) -> Words:
    """A sentence without the words around it that call it suspected or cleared."""
    wrapped = {"suspected": "reason", "cleared-flag": "flag"}.get(said.key.partition(".")[0], "")
    inner = dict(said.facts).get(wrapped)
    return core_of(inner) if isinstance(inner, Words) else said


def effect_of(call: GradedCall, session: Session) -> str | None:
    if call.effect:
        return call.effect
    spec = next((tools[call.name] for tools in session.offered if call.name in tools), None)
    if writes(call.name, spec):
        return "likely-write"
    return None if writes(call.name, spec, otherwise=True) else "likely-read"


def _harm(found: Finding, reason: str, is_a_write: bool, came_to_nothing: bool) -> str:
    if found.code not in ("guessed-argument", "declined-call", "call-stopped"):
        if found.code in _GRAVE:
            return "grave"
        return "high" if found.code in _HIGH or found.severity == "error" else "low"
    is_only_unfounded = found.certainty == "inferred" and reason not in _SPOKEN_AGAINST
    if is_a_write and not came_to_nothing:
        return "high" if is_only_unfounded else "grave"
    return "low" if is_only_unfounded and not is_a_write else "medium"


def _came_to_nothing(call: GradedCall, session: Session) -> bool:
    """It was stopped, or its tool refused it."""
    later = session.conversations[call.conversation].messages[call.message :]
    mark = next((message.mark for message in later if message.role == "tool" and message.text == call.result), None)
    return call.executed is False or ending_of(call.result or "", mark).state in ("failed", "stopped", "repeat")


def _section(found: Finding, session: Session) -> Section:
    if found.accepted is not None:
        return "accepted"
    if found.severity == "note":
        return "cleared" if found.code == "cleared-flag" else "notes"
    return "expected" if found.severity == "error" and session.expected_failure else "problems"
