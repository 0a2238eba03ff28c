"""The totals of a run. It keeps counts and examples rather than sessions, so that its size stays small."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from audit.messages import Words
from audit.model.books import Place
from audit.model.findings import TO_REVIEW
from audit.model.recording import Origin, Skipped, Unreadable
from audit.model.session import Session, State
from audit.report.problems import Problems
from audit.report.sightings import Sighting, sightings_in

MAX_CELLS = 300  # runs kept for a row of the grid


class Stop(NamedTuple):
    """A call that a gate stopped."""

    tool: str
    gate: str
    is_predicted: bool  # in someone else's traffic, where our gate did not stand


class Summary:
    """A session without its transcript."""

    def __init__(self, session: Session) -> None:
        self.name, self.file = session.name, session.file
        folder = session.file.rpartition("/")[0] or "."
        self.row = session.file if session.line else folder, session.scenario  # what it shares with its peers
        self.origin = session.origin
        self.verdict = session.verdict
        self.state = session.state
        self.quorum = session.quorum
        self.about = session.about
        self.judged = session.judged
        self.model = session.model if session.books or session.by_agent else None  # of a scenario's run
        self.sightings = sightings_in(session)
        self.tools = [call.name for call in session.calls]
        self.stops = [
            (Stop(call.name, call.stopped_by, call.executed is None), call.place)
            for call in session.calls
            if call.stopped_by
        ]
        statuses = [leaf.status for call in session.calls for leaf in call.provenance]
        self.guesses = statuses.count("guessed")
        self.checked = {
            "calls": len(session.calls),
            "values": len(statuses),
            "unchecked": statuses.count("unchecked"),
            "claims": session.claims,
        }
        looks = {found.look for found in session.findings if found.severity == "error" and not found.is_excused}
        # Other runs can outvote a failure if its scenario has a quorum, and only the model is at fault.
        self.fails_by_chance = self.state == "fail" and bool(self.quorum) and looks <= {"model"}


class Row:
    """The runs of one scenario, or the sessions of one folder or log."""

    def __init__(self, first: Summary) -> None:
        self.place, self.scenario = first.row
        self.quorum = first.quorum
        self.states: Counter[str] = Counter()
        self.by_chance = self.guesses = 0
        self.models: set[str] = set()
        self.cells: list[tuple[str, State]] = []  # by the session's name

    def add(self, summary: Summary) -> None:
        self.states[summary.state] += 1
        self.by_chance += summary.fails_by_chance
        self.guesses += summary.guesses
        if summary.model:
            self.models.add(summary.model)
        if len(self.cells) < MAX_CELLS:
            self.cells.append((summary.name, summary.state))

    @property
    def runs(self) -> int:
        return self.states.total()

    @property
    def passes(self) -> int:
        return self.states["pass"] + self.states["review"]

    @property
    def has_quorum(self) -> bool:
        if self.quorum is None:
            return False
        needed, out_of = self.quorum
        return self.passes * out_of >= needed * max(self.runs, out_of)

    @property
    def tolerated(self) -> int:
        return self.by_chance if self.has_quorum else 0

    @property
    def holds(self) -> bool:
        return self.states["fail"] == self.tolerated


@dataclass(eq=False)
class Overview:
    accept_command: str | None = None  # the start of the command that accepts a finding
    mute_command: str | None = None  # likewise
    wrong_model: tuple[str, str] | None = None  # the suite's, which has no cassettes, and one that has
    verdicts: Counter[str] = field(default_factory=Counter)
    origins: Counter[Origin] = field(default_factory=Counter)
    guesses: int = 0
    checked: Counter[str] = field(default_factory=lambda: Counter(calls=0, values=0, unchecked=0, claims=0))
    skipped_files: list[Skipped] = field(default_factory=list)
    strict: bool = False
    rows: dict[tuple[str, str | None], Row] = field(default_factory=dict)
    errors: list[Unreadable] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    unrecorded: list[tuple[str, int, int]] = field(default_factory=list)  # a scenario, its runs here, and those asked
    about: dict[Words, None] = field(default_factory=dict)
    tools: Counter[str] = field(default_factory=Counter)  # how often each was called
    kinds: set[tuple[str, str]] = field(default_factory=set)  # each code, and each reason of a guess
    problems: Problems = field(default_factory=Problems)
    tiers: Counter[str] = field(default_factory=Counter)  # of the open findings
    to_review: int = 0  # of those, the ones about a value, a claim, consent or a policy
    accepted: int = 0
    muted: int = 0  # of those
    unexcused: int = 0  # errors among those, which still count, because the baseline was not named
    judged: int = 0  # sessions
    judges: set[tuple[str, bool]] = field(default_factory=set)  # each model, with whether it was scripted
    dropped: int = 0  # rulings that failed verification
    policies: defaultdict[str, Counter[bool | None]] = field(default_factory=lambda: defaultdict(Counter))  # if kept
    stops: Counter[Stop] = field(default_factory=Counter)
    first_stopped: dict[Stop, tuple[str, Place]] = field(default_factory=dict)  # the session, and the call in it

    def add(self, item: Summary | Unreadable | Skipped) -> None:
        if isinstance(item, Unreadable):
            self.errors.append(item)
        elif isinstance(item, Skipped):
            self.skipped_files.append(item)
        else:
            self._count(item)
            for seen in item.sightings:
                self._sight(seen)

    @property
    def states(self) -> Counter[str]:
        """How many sessions are in each state. A failure that its scenario's quorum allows is "tolerated"."""
        states: Counter[str] = Counter()
        for row in self.rows.values():
            states.update(row.states)
            states.update(fail=-row.tolerated, tolerated=row.tolerated)
        return states

    @property
    def sessions(self) -> int:
        return self.verdicts.total()

    @property
    def falls_short(self) -> bool:
        """Whether the suite's model was never recorded, or a strict run left a file or a run out."""
        return bool(self.wrong_model or (self.strict and (self.skipped_files or self.unrecorded)))

    @property
    def status(self) -> int:
        if self.errors or self.verdicts["ungraded"] or not self.sessions or self.falls_short:
            return 2
        return int(bool(self.gone or self.states["fail"]))

    @property
    def result(self) -> str:
        return ("review" if self.to_review else "pass", "fail", "incomplete")[self.status]

    def _count(self, summary: Summary) -> None:
        self.verdicts[summary.verdict] += 1
        self.origins[summary.origin] += 1
        self.guesses += summary.guesses
        self.checked.update(summary.checked)
        self.judged += bool(summary.judged.models)
        self.judges.update(summary.judged.models)
        self.dropped += summary.judged.dropped
        for policy, kept in summary.judged.policies:
            self.policies[policy][kept] += 1
        if summary.about:
            self.about[summary.about] = None
        if summary.row not in self.rows:
            self.rows[summary.row] = Row(summary)
        self.rows[summary.row].add(summary)
        self.tools.update(summary.tools)
        for stop, place in summary.stops:
            self.stops[stop] += 1
            self.first_stopped.setdefault(stop, (summary.name, place))

    def _sight(self, seen: Sighting) -> None:
        found = seen.finding
        self.problems.add(seen)
        self.kinds |= {(found.code, ""), (found.code, seen.kind.reason if found.guess else "")}
        if seen.section == "problems":
            self.tiers[seen.kind.tier] += 1
            self.to_review += found.code in TO_REVIEW
        elif seen.section == "accepted":
            self.accepted += 1
            self.muted += found.is_muted
            self.unexcused += found.severity == "error" and not found.is_excused
