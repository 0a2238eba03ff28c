"""Findings grouped into problems. Each keeps counts and a few examples, so its size does not grow with the input."""

from collections import Counter

from audit.model.books import Place
from audit.replay.baseline import ID_LENGTH
from audit.report.sightings import Kind, Section, Sighting

MAX_PROBLEMS = 200  # in a section, for each degree of harm
MAX_EXAMPLES = 3
MAX_COMMANDS = 200


class Problem:
    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.examples: list[Sighting] = []  # the worst first, and no two alike
        self.times = self.sessions = self.calls = 0
        self.commands: dict[str, None] = {}  # that mend it
        self._session: str | None = None
        self._places: set[Place] = set()  # in that session

    @property
    def worst(self) -> Sighting:
        return self.examples[0]

    def add(self, seen: Sighting) -> None:
        found = seen.finding
        self.times += 1
        if seen.session != self._session:
            self.sessions += 1
            self._session = seen.session
            self._places = set()
        if seen.call and seen.call not in self._places:
            self.calls += 1
            self._places.add(seen.call)
        if found.command and len(self.commands) < MAX_COMMANDS:
            self.commands[found.command] = None
        if not any(_are_alike(seen, example) for example in self.examples):
            self.examples = sorted([*self.examples, seen], key=_example_order)[:MAX_EXAMPLES]


class Problems:
    def __init__(self) -> None:
        self.unlisted: Counter[Section] = Counter()  # findings of the problems that there was no room for
        self._problems: dict[tuple[Section, Kind], Problem] = {}
        self._taken: Counter[tuple[Section, str]] = Counter()
        self._sums: Counter[Kind] = Counter()

    def add(self, seen: Sighting) -> None:
        key = seen.section, seen.kind
        if key not in self._problems and self._taken[seen.section, seen.harm] < MAX_PROBLEMS:
            self._taken[seen.section, seen.harm] += 1
            self._problems[key] = Problem(seen.kind)
        if key in self._problems:
            self._problems[key].add(seen)
        else:
            self.unlisted[seen.section] += 1
        if (key in self._problems or seen.kind in self._sums) and seen.is_named_with_its_problem:
            self._sums[seen.kind] += int(seen.finding.id or "0", 16)

    def ranked(self, section: Section) -> list[Problem]:
        """By the rank of their worst findings, and among equals the commonest."""
        problems = (problem for (where, _), problem in self._problems.items() if where == section)
        return sorted(problems, key=lambda problem: (problem.worst.rank, -problem.times))

    def id_of(self, kind: Kind) -> str:
        """A name for exactly these findings: one more, or one other value, gives another name."""
        return f"p{self._sums[kind] % 16**ID_LENGTH:0{ID_LENGTH}x}"

    def to_accept(self, problem: Problem) -> str | None:
        """What `--accept` takes for all of a problem."""
        worst = problem.worst
        if not worst.can_be_accepted:
            return None
        if problem.times == 1:
            return worst.finding.id
        return self.id_of(problem.kind) if worst.is_named_with_its_problem else None


def _example_order(seen: Sighting) -> tuple[bool, bool, bool, tuple[int, ...]]:
    has_no_reason = seen.finding.accepted == ""
    return not seen.is_graded, not seen.blocks, has_no_reason, seen.rank


def _are_alike(one: Sighting, other: Sighting) -> bool:
    return one.finding.words == other.finding.words and _example_order(one) == _example_order(other)
