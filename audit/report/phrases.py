"""The reports' own words, in the reader's language, and the sentences that several formats share."""

from collections import Counter
from typing import Any

from audit.language.wording import Language, catalogue
from audit.model.findings import Finding
from audit.report.overview import Group, Overview, Row


class _Count(int):
    def __format__(self, noun: str) -> str:
        if not noun:
            return f"{int(self):,}"
        return noun if self == 1 else noun + ("es" if noun.endswith("s") else "s")


class Phrases:
    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, key: str, n: int = 0, **facts: Any) -> str:
        return catalogue(self.language, "report")[key].format(n=_Count(n), **facts)

    def gate(self, name: str) -> str:
        """A gate that the catalogue does not list goes by its own name."""
        return catalogue(self.language, "report").get(f"gate-{name}", name)

    def headline(self, overview: Overview) -> str:
        rows, verdicts = overview.rows.values(), overview.verdicts
        expected, tolerated = sum(row.expected for row in rows), sum(row.tolerated for row in rows)
        failed = verdicts["fail"] - expected - tolerated
        excused = "accepted" if overview.accept_command else "expected"
        counts = {"pass": verdicts["pass"], "fail": failed, excused: expected, "tolerated": tolerated}
        parts = [self(f"n-{name}", n) for name, n in (counts | {"ungraded": verdicts["ungraded"]}).items() if n]
        sentences = [self("nothing")] if not overview.errors else []
        if overview.sessions:
            guesses = self("n-guesses", overview.guesses) if overview.guesses else self("no-guesses")
            sentences = [self("sessions", overview.sessions) + self("comma").join(parts), guesses]
        others = {"errors": len(overview.errors), "gone": len(overview.gone), "skipped": overview.skipped}
        sentences += [self(f"n-{name}", n) for name, n in others.items() if n]
        return "".join(sentence + self("stop") for sentence in sentences).strip()

    def origin(self, overview: Overview) -> list[str]:
        parts = [self(f"origin-{origin}", n) + self("stop") for origin, n in sorted(overview.origins.items())]
        lines = [self("origin") + "".join(parts).strip()] if parts else []
        lines += [about.in_(self.language) for about in overview.about]
        return lines + [self.unrecorded(overview)] * bool(overview.unrecorded)

    def unrecorded(self, overview: Overview) -> str:
        runs = (self("runs-here", asked, scenario=name, here=here) for name, here, asked in overview.unrecorded)
        return self("unrecorded", scenarios=self("comma").join(runs))

    def where(self, group: Group) -> str:
        place, more = group.finding.place, group.sessions - 1
        text = group.first + (self("and-more", more) if more else "")
        if group.times > group.sessions:
            return text + self("times", group.times)
        return text + (self("at-turn", place[0]) if place and group.sessions == 1 else "")

    def look(self, found: Finding) -> str:
        return self("look", at=self(f"look-{found.look}"))

    def accept_commands(self, group: Group, start: str | None) -> list[str]:
        return [f'{start} --accept {name} --reason "..."' for name in group.ids] if start else []

    def named_rows(self, overview: Overview) -> list[tuple[str, Row]]:
        """A scenario's name is enough unless several folders have it."""
        rows = overview.rows.values()
        times = Counter(row.scenario for row in rows)
        named = [(row.scenario if row.scenario and times[row.scenario] == 1 else row.place, row) for row in rows]
        return sorted(named, key=lambda pair: pair[0])

    def row_result(self, row: Row) -> str:
        unjudged = row.runs - row.passes - row.expected - row.failures
        word = "fail" if not row.holds else "ungraded" if unjudged else "expected" if row.expected else "pass"
        return self(word) + (f" ({self('row-needs', row.quorum[0], of=row.quorum[1])})" if row.quorum else "")
