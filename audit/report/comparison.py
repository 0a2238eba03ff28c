"""Two sets of recordings side by side, by scenario, with what got worse first."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from audit.report.outline import Block, Heading, Headline, Item, Table
from audit.report.overview import Overview, Summary
from audit.report.phrases import Phrases

_COUNTS = ("passes", "guesses", "questions", "refusals")
_CHANGES = ("worse", "better", "same", "one-side")


@dataclass
class Side:
    path: str
    overview: Overview = field(default_factory=Overview)
    scenarios: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, brief: Summary) -> None:
        """Sessions with no scenario pair up by their path within the set."""
        name = brief.row[1] or brief.file.removeprefix(self.path).lstrip("/") or "*"
        had = (brief.verdict == "pass", brief.guesses, brief.questions, brief.refusals)
        self.scenarios[name].update(
            dict(zip(_COUNTS, map(int, map(bool, had)), strict=True)), runs=1, tokens=brief.tokens
        )


class Comparison:
    def __init__(self, a: Side, b: Side) -> None:
        self.a, self.b = a, b
        names = sorted(a.scenarios.keys() | b.scenarios.keys(), key=lambda name: (self._shifts(name), name))
        self.changes = {change: [name for name in names if self._change(name) == change] for change in _CHANGES}

    @property
    def status(self) -> int:
        incomplete = 2 in (self.a.overview.status, self.b.overview.status)
        return (
            2
            if incomplete or not self.a.scenarios.keys() & self.b.scenarios.keys()
            else int(bool(self.changes["worse"]))
        )

    def outline(self, say: Phrases) -> Iterator[Block]:
        sides = {"A": self.a, "B": self.b}
        notes = [f"{n}: {s.path}  {''.join(say.origin(s.overview)[:1]) or say('nothing')}" for n, s in sides.items()]
        headline = say("diff-headline", **{change: len(self.changes[change]) for change in _CHANGES[:3]})
        headline += say("diff-unpaired", len(unpaired)) if (unpaired := self.changes["one-side"]) else ""
        yield Headline(
            say(f"status-{self.status}"), headline, "bad" if self.status else "good", [*notes, say("diff-key")]
        )
        for change, names in self.changes.items():
            if names:
                yield Heading(say(f"diff-{change}"))
                yield Table(
                    [say(key) for key in ("scenario", *_COUNTS, "tokens")], [self._cells(name) for name in names]
                )
        for side in sides.values():
            yield from (Item(error.name, tone="bad", body=error.message) for error in side.overview.errors)
            for group in side.overview.groups("ungraded"):
                yield Item(say.where(group), say("ungraded"), "warn", group.finding.words.in_(say.language))

    def data(self) -> dict[str, Any]:
        return {
            "format": 1,
            **{
                key: {
                    "path": side.path,
                    "origins": side.overview.origins,
                    "errors": [e.name for e in side.overview.errors],
                }
                for key, side in (("a", self.a), ("b", self.b))
            },
            "scenarios": [
                {"scenario": name, "change": change, "a": self.a.scenarios.get(name), "b": self.b.scenarios.get(name)}
                for change, names in self.changes.items()
                for name in names
            ],
        }

    def _shifts(self, name: str) -> tuple[Fraction, ...]:
        """The change in the share of runs that pass, and in the share that do not guess."""
        a, b = self.a.scenarios.get(name), self.b.scenarios.get(name)
        if not (a and b):
            return ()
        passes, guesses = (Fraction(b[key], b["runs"]) - Fraction(a[key], a["runs"]) for key in _COUNTS[:2])
        return passes, -guesses

    def _change(self, name: str) -> str:
        if not (shifts := self._shifts(name)):
            return "one-side"
        return "worse" if min(shifts) < 0 else "better" if any(shifts) else "same"

    def _cells(self, name: str) -> list[str]:
        pair = self.a.scenarios.get(name), self.b.scenarios.get(name)
        counts = (" → ".join(f"{c[key]}/{c['runs']}" if c else "—" for c in pair) for key in _COUNTS)
        return [name, *counts, " → ".join(str(round(c["tokens"] / c["runs"])) if c else "—" for c in pair)]
