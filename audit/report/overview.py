"""What a whole run comes to. It keeps counts and groups rather than sessions, so that its size stays small."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from audit.language.wording import Words
from audit.model.findings import UNGRADED, Finding
from audit.model.recording import Origin, Skipped, Unreadable
from audit.model.session import Session, Verdict
from audit.model.values import canonical

Section = Literal["guesses", "claims", "failures", "expected", "ungraded", "warnings", "notes", "accepted"]
CHECKED = ("calls", "values", "unchecked", "claims")
MAX_GROUPS = 200  # in a section, for each degree of risk
MAX_IDS = 3  # baseline ids offered for a group
MAX_CELLS = 300  # runs kept for a row of the grid
_RISK = {"irreversible": 0, "write": 1, None: 2, "read": 3, "pure": 4}


@dataclass(slots=True)
class Summary:
    """A session without its transcript."""

    name: str
    file: str
    row: tuple[str, str | None]  # the folder or log that it shares with its peers, and its scenario
    origin: Origin
    verdict: Verdict
    expected_failure: bool
    findings: tuple[Finding, ...]
    guesses: int
    refusals: int
    questions: int
    tokens: int
    quorum: tuple[int, int] | None
    about: Words | None
    title: str
    checked: dict[str, int]  # how many calls, values, unchecked values and claims

    @classmethod
    def of(cls, session: Session) -> "Summary":
        folder = session.file.rpartition("/")[0] or "."
        place = session.file if session.line else folder
        leaves = [leaf for call in session.calls for leaf in call.provenance]
        return cls(
            name=session.name,
            file=session.file,
            row=(place, session.scenario),
            origin=session.origin,
            verdict=session.verdict,
            expected_failure=session.expected_failure,
            findings=session.findings,
            guesses=len(session.guesses),
            refusals=sum(call.stopped_by is not None for call in session.calls),
            questions=session.questions,
            tokens=session.tokens,
            quorum=session.quorum,
            about=session.about,
            title=session.title,
            checked={
                "calls": len(session.calls),
                "values": len(leaves),
                "unchecked": sum(leaf.status == "unchecked" for leaf in leaves),
                "claims": session.claims,
            },
        )

    @property
    def fails(self) -> bool:
        return self.verdict == "fail" and not self.expected_failure

    @property
    def fails_by_chance(self) -> bool:
        """Only the model's own conduct varies from run to run, so only that can be outvoted by other runs."""
        errors = (found for found in self.findings if found.severity == "error" and found.accepted is None)
        return self.fails and self.quorum is not None and all(found.look == "model" for found in errors)


@dataclass(slots=True)
class Row:
    """The runs of one scenario, or the sessions of one folder or log."""

    place: str
    scenario: str | None
    quorum: tuple[int, int] | None
    runs: int = 0
    passes: int = 0
    expected: int = 0
    failures: int = 0
    by_chance: int = 0
    guesses: int = 0
    cells: list[tuple[str, Verdict, bool, int]] = field(default_factory=list)  # name, verdict, expected, guesses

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
        return self.failures == self.tolerated


@dataclass(slots=True)
class Group:
    """Findings that say the same thing."""

    finding: Finding
    times: int = 0
    sessions: int = 0
    first: str = ""
    commands: dict[str, None] = field(default_factory=dict)
    ids: dict[str, None] = field(default_factory=dict)
    latest: str = ""

    def add(self, found: Finding, name: str) -> None:
        self.times += 1
        if name != self.latest:
            self.sessions += 1
            self.latest = name
            self.first = self.first or name
        if found.command:
            self.commands[found.command] = None
        if found.id and found.accepted is None and len(self.ids) < MAX_IDS:
            self.ids[found.id] = None


@dataclass
class Overview:
    accept_command: str | None = None  # the start of the command that accepts a finding
    verdicts: Counter[str] = field(default_factory=Counter)
    origins: Counter[Origin] = field(default_factory=Counter)
    guesses: int = 0
    checked: dict[str, int] = field(default_factory=lambda: dict.fromkeys(CHECKED, 0))
    skipped_files: list[Skipped] = field(default_factory=list)
    strict: bool = False
    rows: dict[tuple[str, str | None], Row] = field(default_factory=dict)
    errors: list[Unreadable] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    unrecorded: list[tuple[str, int, int]] = field(default_factory=list)  # a scenario, its runs here, and those asked
    about: dict[Words, None] = field(default_factory=dict)
    codes: Counter[str] = field(default_factory=Counter)
    unlisted: Counter[Section] = field(default_factory=Counter)
    _groups: dict[tuple[Section, int], dict[Hashable, Group]] = field(default_factory=dict)

    def add(self, item: Summary | Unreadable | Skipped) -> None:
        if isinstance(item, Unreadable):
            self.errors.append(item)
        elif isinstance(item, Skipped):
            self.skipped_files.append(item)
        else:
            self._count(item)
            for found in item.findings:
                self._group(found, item)

    def groups(self, section: Section) -> list[Group]:
        """The riskiest first."""
        return [group for key in sorted(self._groups) if key[0] == section for group in self._groups[key].values()]

    @property
    def sessions(self) -> int:
        return self.verdicts.total()

    @property
    def skipped(self) -> int:
        return len(self.skipped_files)

    @property
    def falls_short(self) -> bool:
        """Whether a strict run left a file or a run out."""
        return self.strict and bool(self.skipped_files or self.unrecorded)

    @property
    def status(self) -> int:
        if self.errors or self.verdicts["ungraded"] or not self.sessions or self.falls_short:
            return 2
        if self.gone or not all(row.holds for row in self.rows.values()):
            return 1
        return 0

    def _count(self, summary: Summary) -> None:
        self.verdicts[summary.verdict] += 1
        self.origins[summary.origin] += 1
        self.guesses += summary.guesses
        for name, count in summary.checked.items():
            self.checked[name] += count
        if summary.about:
            self.about[summary.about] = None
        if summary.row not in self.rows:
            self.rows[summary.row] = Row(*summary.row, summary.quorum)
        row = self.rows[summary.row]
        row.runs += 1
        row.passes += summary.verdict == "pass"
        row.expected += summary.expected_failure
        row.failures += summary.fails
        row.by_chance += summary.fails_by_chance
        row.guesses += summary.guesses
        if len(row.cells) < MAX_CELLS:
            row.cells.append((summary.name, summary.verdict, summary.expected_failure, summary.guesses))

    def _group(self, found: Finding, summary: Summary) -> None:
        self.codes[found.code] += 1
        section = _section(found, summary)
        risk = _RISK[found.guess.effect] if found.guess else 0
        groups = self._groups.setdefault((section, risk), {})
        key = _group_key(found)
        if key not in groups:
            if len(groups) >= MAX_GROUPS:
                self.unlisted[section] += 1
                return
            groups[key] = Group(found)
        groups[key].add(found, summary.title)


def _group_key(found: Finding) -> Hashable:
    about: Hashable = found.words
    if guess := found.guess:
        about = (guess.tool, guess.argument, canonical(guess.value), guess.said, guess.admitted)
    return found.code, found.severity, found.accepted, about


def _section(found: Finding, summary: Summary) -> Section:
    if found.accepted is not None:
        return "accepted"
    if found.guess:
        return "guesses"
    if found.is_claim and not (found.severity == "error" and summary.expected_failure):
        return "claims"
    if found.severity == "error":
        return "expected" if summary.expected_failure else "failures"
    if found.code in UNGRADED:
        return "ungraded"
    return "warnings" if found.severity == "warning" else "notes"
