"""Two sets of recordings compared overall, by scenario and by problem, with change told from noise."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from audit.model.findings import FAULTS, UNGRADED
from audit.model.rates import Difference, Rate, threshold
from audit.model.session import Session
from audit.report.blocks import Block, Heading, Headline, Item, Table
from audit.report.overview import Overview
from audit.report.phrases import Phrases
from audit.report.sightings import Kind, sightings_in
from audit.text.dialogue.questions import asks

_TESTED = ("passes", "guesses", "false_claims", "declined_calls")  # each counts the runs that had any
_COUNTS = ("passes", "questions", "refusals", "tokens")
_CHANGES = ("worse", "better", "cannot-tell", "one-side")
_NAMING = Kind._fields[:-1]  # a problem, whatever its tier
_REST = "*"  # the sessions with no scenario, and no file of the same name on the other side
Counts = Counter[str]
Tests = dict[str, Difference]  # by what is counted


class Run:
    """What is compared of one session."""

    def __init__(self, session: Session) -> None:
        self.file, self.scenario = session.file, session.scenario
        self.kinds = {seen.kind._replace(tier="") for seen in sightings_in(session) if seen.finding.code in FAULTS}
        self.tools = {"", *(call.name for call in session.calls), *(kind.tool for kind in self.kinds)}
        replies = [turn.reply for conversation in session.conversations for turn in conversation.turns]
        self.counts = {
            "passes": int(session.verdict == "pass"),
            "guesses": int(bool(session.guesses)),
            "false_claims": int(any(found.is_claim for found in session.findings)),
            "declined_calls": int(any(found.code == "declined-call" for found in session.findings)),
            "questions": int(any(asks(reply.answer) for reply in replies if not reply.calls)),
            "refusals": int(any(call.stopped_by for call in session.calls)),
            "runs": 1,
            "tokens": session.tokens,
        }


class Side:
    def __init__(self, name: str, path: str, overview: Overview, runs: Iterable[Run] = ()) -> None:
        """Its sessions' files start with `path`."""
        self.name, self.overview = name, overview
        self.scenarios: defaultdict[str, Counts] = defaultdict(Counter)
        self.files: defaultdict[str, Counts] = defaultdict(Counter)  # of the other sessions
        # Of those, how many had each problem and used each tool. A session's calls are not independent.
        self.problems: Counter[Kind] = Counter()
        self.tools: Counts = Counter()
        for run in runs:
            if run.scenario:
                self.scenarios[run.scenario].update(run.counts)
            else:
                self.files[run.file.removeprefix(path).lstrip("/") or _REST].update(run.counts)
                self.problems.update(run.kinds)
                self.tools.update(run.tools)

    def groups(self, other: "Side") -> dict[str, Counts]:
        groups = defaultdict(Counter, self.scenarios)
        for name, counts in self.files.items():
            groups[name if name in other.files else _REST].update(counts)
        return dict(groups)

    def rate(self, kind: Kind) -> Rate:
        return Rate(self.problems[kind], self.tools[kind.tool])

    def data(self) -> dict[str, Any]:
        errors = [error.name for error in self.overview.errors]
        return {"path": self.name, "origins": self.overview.origins, "errors": errors}


class Comparison:
    def __init__(self, a: Side, b: Side, strict: bool = False) -> None:
        self.a, self.b = a, b
        self._before, self._after = a.groups(b), b.groups(a)
        paired = sorted(self._before.keys() & self._after.keys())
        self._unpaired = sorted(self._before.keys() ^ self._after.keys())
        self.overall = self._tests(paired) if paired else {}
        scenarios = {name: self._tests([name]) for name in paired}
        kinds = sorted(a.problems.keys() | b.problems.keys()) if a.files and b.files else []
        problems = {kind: {"found": Difference.of([(a.rate(kind), b.rate(kind))])} for kind in kinds}
        rows = [*scenarios.values(), *problems.values(), *[self.overall] * (len(paired) > 1)]
        tests = [test for row in rows for test in row.values()]
        self._threshold = threshold(tests)
        self._comparisons = sum(test.least_p < 1 for test in tests) or 1
        self.scenarios = dict(sorted(scenarios.items(), key=lambda pair: self._rank(pair[1])))
        self.problems = dict(sorted(problems.items(), key=lambda pair: self._rank(pair[1])))
        self._is_worse = any(self.change(row) == "worse" for row in rows)
        self._drops = strict and any(_is_a_drop(*test) for row in scenarios.values() for test in row.items())

    @property
    def status(self) -> int:
        if 2 in (self.a.overview.status, self.b.overview.status) or not self.scenarios:
            return 2
        return int(self._is_worse or self._drops)

    def change(self, tests: Tests) -> str:
        drops = [_is_a_drop(key, test) for key, test in tests.items() if test.p <= self._threshold]
        if not drops:
            return "cannot-tell"
        return "worse" if any(drops) else "better"

    def outline(self, say: Phrases) -> Iterator[Block]:
        yield self._headline(say)
        named = [(say("diff-overall"), self.overall), *(self.scenarios.items() if len(self.scenarios) > 1 else ())]
        rows = [
            [name, say(key), *self._cells(key, test, say)]
            for name, tests in named
            for key, test in tests.items()
            if key == "passes" or test.a.hits or test.b.hits
        ]
        if rows:
            yield Table([say("scenario"), "", "A", "B", say("result")], rows)
        if self.problems:
            yield Heading(say("diff-problems"))
            rows = [
                [say.problem_title(kind), *self._cells("found", row["found"], say)]
                for kind, row in self.problems.items()
            ]
            yield Table([say("problem"), "A", "B", say("result")], rows)
        yield Heading(say("diff-counts"))
        yield Table(list(map(say, ("scenario", *_COUNTS))), list(map(self._counts, [*self.scenarios, *self._unpaired])))
        for side in (self.a, self.b):
            yield from _troubles(side.overview, say)

    def data(self) -> dict[str, Any]:
        scenarios = [
            {"scenario": name, "a": self._before.get(name), "b": self._after.get(name)}
            | (self._data(self.scenarios[name]) if name in self.scenarios else {"change": "one-side"})
            for name in [*self.scenarios, *self._unpaired]
        ]
        problems = [dict(zip(_NAMING, kind, strict=False)) | self._data(row) for kind, row in self.problems.items()]
        sides = {"format": 1, "a": self.a.data(), "b": self.b.data(), "threshold": self._threshold}
        return sides | {"overall": self._data(self.overall), "scenarios": scenarios, "problems": problems}

    def _tests(self, names: Sequence[str]) -> Tests:
        pairs = [(self._before[name], self._after[name]) for name in names]
        return {
            key: Difference.of([(Rate(a[key], a["runs"]), Rate(b[key], b["runs"])) for a, b in pairs])
            for key in _TESTED
        }

    def _rank(self, tests: Tests) -> tuple[int, bool, float]:
        has_a_drop = any(_is_a_drop(*test) for test in tests.items())
        return _CHANGES.index(self.change(tests)), not has_a_drop, min(test.p for test in tests.values())

    def _data(self, tests: Tests) -> dict[str, Any]:
        details = {}
        for key, test in tests.items():
            change = self.change({key: test})
            runs = test.cases_to_tell(self._comparisons) if change == "cannot-tell" else None
            a, b = (rate._asdict() | {"interval": rate.interval} for rate in (test.a, test.b))
            details[key] = {"a": a, "b": b, "change": change, "p": test.p, "runs_to_tell": runs}
        return {"change": self.change(tests), "tests": details}

    def _headline(self, say: Phrases) -> Headline:
        counts = Counter(map(self.change, [*self.scenarios.values(), *self.problems.values()]))
        overall = say(f"diff-{self.change(self.overall)}")
        told = {"worse": counts["worse"], "better": counts["better"], "unknown": counts["cannot-tell"]}
        sentence = say("diff-headline", overall=overall, **told)
        if self._unpaired:
            sentence += say("diff-unpaired", len(self._unpaired))
        notes = []
        for letter, side in (("A", self.a), ("B", self.b)):
            origin = say.origin(side.overview)[:1] or [say("nothing")]
            judged = say.judging(side.overview) if self.a.overview.judged or self.b.overview.judged else []
            notes.append("  ".join([f"{letter}: {side.name}", *origin, *judged]))
        notes += [say("diff-key"), *[say("diff-dropped")] * self._drops]
        word = say(("result-pass", "result-fail", "result-incomplete")[self.status])
        return Headline(word, sentence, "bad" if self.status else "good", notes)

    def _cells(self, key: str, test: Difference, say: Phrases) -> list[str]:
        change = self.change({key: test})
        is_open = change == "cannot-tell"
        verdict = say("diff-runs", test.cases_to_tell(self._comparisons)) if is_open else say(f"diff-{change}")
        return [*("{}/{} ({:.0%}–{:.0%})".format(*rate, *rate.interval) for rate in (test.a, test.b)), verdict]

    def _counts(self, name: str) -> list[str]:
        before, after = self._before.get(name), self._after.get(name)
        return [name, *(f"{_figure(before, key)} → {_figure(after, key)}" for key in _COUNTS)]


def _is_a_drop(key: str, test: Difference) -> bool:
    return test.excess < 0 if key == "passes" else test.excess > 0


def _troubles(overview: Overview, say: Phrases) -> Iterator[Block]:
    for error in overview.errors:
        yield Item(error.name, tone="bad", body=say.text(error.message))
    for problem in overview.problems.ranked("problems"):
        if problem.kind.code in UNGRADED:
            where = problem.worst.title
            if problem.sessions > 1:
                where += say("and-more", problem.sessions - 1)
            yield Item(where, say("ungraded"), "warn", say.sentence(problem.worst))


def _figure(counts: Counts | None, key: str) -> str:
    if not counts:
        return "—"
    if key == "tokens":
        return str(round(counts["tokens"] / counts["runs"]))
    return f"{counts[key]}/{counts['runs']}"
