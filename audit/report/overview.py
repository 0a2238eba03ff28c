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

Section = Literal["guesses", "failures", "expected", "ungraded", "warnings", "notes", "accepted"]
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

    @classmethod
    def of(cls, session: Session) -> "Summary":
        return cls(
            session.name,
            session.file,
            (session.file if session.line else session.file.rpartition("/")[0] or ".", session.scenario),
            session.origin,
            session.verdict,
            session.expected_failure,
            session.findings,
            len(session.guesses),
            sum(call.stopped_by is not None for call in session.calls),
            session.questions,
            session.tokens,
            session.quorum,
            session.about,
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
        needed, of = self.quorum or (1, 1)
        return self.quorum is not None and self.passes * of >= needed * max(self.runs, of)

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
            self.sessions, self.latest = self.sessions + 1, name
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
    skipped: int = 0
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
            self.skipped += 1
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
    def status(self) -> int:
        if self.errors or self.verdicts["ungraded"] or not self.sessions:
            return 2
        return int(bool(self.gone) or not all(row.holds for row in self.rows.values()))

    def _count(self, brief: Summary) -> None:
        self.verdicts[brief.verdict] += 1
        self.origins[brief.origin] += 1
        self.guesses += brief.guesses
        if brief.about:
            self.about[brief.about] = None
        row = self.rows.get(brief.row) or self.rows.setdefault(brief.row, Row(*brief.row, brief.quorum))
        row.runs += 1
        row.passes += brief.verdict == "pass"
        row.expected += brief.expected_failure
        row.failures += brief.fails
        row.by_chance += brief.fails_by_chance
        row.guesses += brief.guesses
        if len(row.cells) < MAX_CELLS:
            row.cells.append((brief.name, brief.verdict, brief.expected_failure, brief.guesses))

    def _group(self, found: Finding, brief: Summary) -> None:
        self.codes[found.code] += 1
        section, guess = _section(found, brief), found.guess
        about = (
            (guess.tool, guess.argument, canonical(guess.value), guess.said, guess.admitted) if guess else found.words
        )
        key = (found.code, found.severity, found.accepted, about)
        groups = self._groups.setdefault((section, _RISK[guess.effect] if guess else 0), {})
        if key in groups or len(groups) < MAX_GROUPS:
            (groups.get(key) or groups.setdefault(key, Group(found))).add(found, brief.name)
        else:
            self.unlisted[section] += 1


def _section(found: Finding, brief: Summary) -> Section:
    if found.accepted is not None:
        return "accepted"
    if found.guess:
        return "guesses"
    if found.severity == "error":
        return "expected" if brief.expected_failure else "failures"
    if found.code in UNGRADED:
        return "ungraded"
    return "warnings" if found.severity == "warning" else "notes"
