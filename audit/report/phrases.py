"""The reports' own words, in the reader's language, and the sentences that several formats share."""

from collections import Counter
from typing import Any

from audit.language.wording import Language, catalogue
from audit.model.findings import Finding, Guess
from audit.model.values import brief
from audit.report.overview import Group, Overview, Row

MAX_SKIPPED = 20  # files that are named outside the JSON report


class _Count(int):
    """In a catalogue, `{n}` is the number, and `{n:guess}` is the English noun that agrees with it."""

    def __format__(self, noun: str) -> str:
        if not noun:
            return f"{int(self):,}"
        if self == 1:
            return noun
        return f"{noun}es" if noun.endswith("s") else f"{noun}s"


class Phrases:
    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, key: str, n: int = 0, **facts: Any) -> str:
        return catalogue(self.language, "report")[key].format(n=_Count(n), **facts)

    def guess_title(self, guess: Guess) -> str:
        argument = f"{guess.argument} = {brief(guess.value)}"
        if guess.objection is None:
            return self("guess-title", tool=guess.tool, argument=argument)
        return self("guess-objected", tool=guess.tool, argument=argument, objection=guess.objection.in_(self.language))

    def gate(self, name: str) -> str:
        """A gate that the catalogue does not list goes by its own name."""
        return catalogue(self.language, "report").get(f"gate-{name}", name)

    def headline(self, overview: Overview) -> str:
        sentences = []
        if overview.sessions and not overview.checked["calls"]:
            sentences.append(self("no-calls"))
        if overview.sessions:
            sentences.append(self("sessions", overview.sessions) + self._verdicts(overview))
            sentences.append(self("n-guesses", overview.guesses) if overview.guesses else self("no-guesses"))
            counts = {name: self(f"n-{name}", count) for name, count in overview.checked.items()}
            sentences.append(self("checked", 0, **counts))
        elif not overview.errors:
            sentences.append(self("nothing"))
        others = {"errors": len(overview.errors), "gone": len(overview.gone), "skipped": overview.skipped}
        sentences += self._counted(others)
        return "".join(sentence + self("stop") for sentence in sentences).strip()

    def _verdicts(self, overview: Overview) -> str:
        expected = sum(row.expected for row in overview.rows.values())
        tolerated = sum(row.tolerated for row in overview.rows.values())
        excused = "accepted" if overview.accept_command else "expected"
        counts = {
            "pass": overview.verdicts["pass"],
            "fail": overview.verdicts["fail"] - expected - tolerated,
            excused: expected,
            "tolerated": tolerated,
            "ungraded": overview.verdicts["ungraded"],
        }
        return self("comma").join(self._counted(counts))

    def _counted(self, counts: dict[str, int]) -> list[str]:
        return [self(f"n-{name}", count) for name, count in counts.items() if count]

    def origin(self, overview: Overview) -> list[str]:
        parts = [self(f"origin-{origin}", n) + self("stop") for origin, n in sorted(overview.origins.items())]
        lines = [self("origin") + "".join(parts).strip()] if parts else []
        lines += [about.in_(self.language) for about in overview.about]
        return lines + self.left_out(overview)

    def left_out(self, overview: Overview) -> list[str]:
        lines = []
        if overview.unrecorded:
            lines.append(self.unrecorded(overview))
        if overview.skipped_files:
            names = self("comma").join(skipped.file for skipped in overview.skipped_files[:MAX_SKIPPED])
            if overview.skipped > MAX_SKIPPED:
                names += self("and-more", overview.skipped - MAX_SKIPPED)
            lines.append(self("skipped-files", files=names))
        if overview.falls_short:
            lines.append(self("falls-short"))
        return lines

    def unrecorded(self, overview: Overview) -> str:
        runs = (self("runs-here", asked, scenario=name, here=here) for name, here, asked in overview.unrecorded)
        return self("unrecorded", scenarios=self("comma").join(runs))

    def where(self, group: Group) -> str:
        text = group.first
        if group.sessions > 1:
            text += self("and-more", group.sessions - 1)
        if group.times > group.sessions:
            text += self("times", group.times)
        elif group.sessions == 1 and group.finding.place:
            turn, _ = group.finding.place
            text += self("at-turn", turn)
        return text

    def look(self, found: Finding) -> str:
        return self("look", at=self(f"look-{found.look}"))

    def accept_commands(self, group: Group, start: str | None) -> list[str]:
        if not start:
            return []
        return [f'{start} --accept {name} --reason "..."' for name in group.ids]

    def named_rows(self, overview: Overview) -> list[tuple[str, Row]]:
        """A scenario's name is enough unless several folders have it."""
        rows = overview.rows.values()
        times = Counter(row.scenario for row in rows)
        named = []
        for row in rows:
            if row.scenario and times[row.scenario] == 1:
                named.append((row.scenario, row))
            else:
                named.append((row.place, row))
        return sorted(named, key=lambda pair: pair[0])

    def row_result(self, row: Row) -> str:
        result = self(_result_key(row))
        if row.quorum is None:
            return result
        needed, out_of = row.quorum
        return f"{result} ({self('row-needs', needed, of=out_of)})"


def _result_key(row: Row) -> str:
    if not row.holds:
        return "fail"
    if row.runs != row.passes + row.expected + row.failures:
        return "ungraded"
    if row.expected:
        return "expected"
    return "pass"
