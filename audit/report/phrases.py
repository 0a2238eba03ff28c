"""The reports' own words, in the reader's language, and the sentences that several formats share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from audit.messages import Language, catalogue, text_in
from audit.model.judging import Judgement
from audit.model.recording import Unreadable
from audit.model.session import Session
from audit.model.values import brief, opening, path_text
from audit.privacy import masked
from audit.report.escaping import unmarked
from audit.report.overview import Overview, Row, Stop
from audit.report.problems import Problem
from audit.report.sightings import TIERS, WRITING, Kind, Sighting

MAX_SKIPPED = 20  # files that are named outside the JSON report
_GIST = 50  # characters


class _Count(int):
    """In a catalogue, `{n}` is the number, and `{n:guess}` is the English noun that agrees with it."""

    def __format__(self, noun: str) -> str:
        if not noun:
            return f"{int(self):,}"
        if self == 1:
            return noun
        return f"{noun}es" if noun.endswith("s") else f"{noun}s"


class Phrases:
    def __init__(self, language: Language, masks: bool = False) -> None:
        """`masks` hides personal data, for a report that will be published."""
        self.language = language
        self.masks = masks

    def shown(self, text: str) -> str:
        return masked(text) if self.masks else text

    def __call__(self, key: str, n: int = 0, **facts: Any) -> str:
        return catalogue(self.language, "report")[key].format(n=_Count(n), **facts)

    def gate(self, name: str) -> str:
        """A gate that the catalogue does not list goes by its own name."""
        return self._entry(f"gate-{name}", name)

    def headline(self, overview: Overview) -> str:
        """One sentence: whether to worry, what became of each session, and how many values are unchecked."""
        worry = self.worry(overview)
        return self("headline", worry=worry, scope=self.scope(overview)) if overview.sessions else worry

    def worry(self, overview: Overview) -> str:
        if overview.status == 2:
            return self("worry-incomplete" if overview.sessions or overview.errors else "nothing")
        if overview.tiers["serious"] and overview.result != "pass":
            return self("worry-serious", overview.tiers["serious"])
        if overview.gone:
            return self("n-gone", len(overview.gone))
        if overview.tiers:
            return self("worry-warnings" if overview.result == "pass" else "worry-open", overview.tiers.total())
        if overview.accepted:
            return self("worry-accepted" if overview.status else "worry-nothing-new")
        return self("worry-none" if overview.checked["calls"] else "no-calls")

    def scope(self, overview: Overview) -> str:
        states = overview.states
        counts = {state: states[state] for state in ("fail", "ungraded", "review", "pass", "tolerated")}
        counts["accepted" if overview.accepted else "expected"] = states["expected"]
        facts = {"states": self("comma").join(self._counted(counts)), "sessions": self("n-sessions", overview.sessions)}
        return self("scope", overview.checked["values"], unchecked=f"{overview.checked['unchecked']:,}", **facts)

    def totals(self, overview: Overview) -> str:
        """The open findings by tier, then what else was counted."""
        tiers = self("comma").join(self._counted({tier: overview.tiers[tier] for tier in TIERS}))
        sentences = [self("open-findings", overview.tiers.total(), tiers=tiers)] if tiers else []
        sentences += self._counted({"settled": overview.accepted - overview.muted, "muted": overview.muted})
        sentences.append(
            self("checked", 0, **{name: self(f"n-{name}", overview.checked[name]) for name in ("calls", "claims")})
        )
        others = {"errors": len(overview.errors), "gone": len(overview.gone), "skipped": len(overview.skipped_files)}
        return self._joined(sentences + self._counted({"stopped": overview.stops.total(), **others}))

    def _joined(self, sentences: Iterable[str]) -> str:
        return "".join(sentence + self("stop") for sentence in sentences).strip()

    def _counted(self, counts: Mapping[str, int]) -> list[str]:
        return [self(f"n-{name}", count) for name, count in counts.items() if count]

    def session_verdict(self, session: Session) -> str:
        errors = [found for found in session.findings if found.severity == "error"]
        is_accepted = session.expected_failure and all(found.is_excused for found in errors)
        return self("fails-accepted" if is_accepted else session.state)

    def notes(self, overview: Overview) -> list[str]:
        return [*self.origin(overview), *self.judging(overview), *self.policies(overview), *self.left_out(overview)]

    def origin(self, overview: Overview) -> list[str]:
        parts = [self(f"origin-{origin}", n) for origin, n in sorted(overview.origins.items())]
        lines = [self("origin") + self._joined(parts)] if parts else []
        lines += [about.in_(self.language) for about in overview.about]
        if overview.unexcused:
            lines.append(self("unnamed-baseline", overview.unexcused))
        return lines

    def judging(self, overview: Overview) -> list[str]:
        if not overview.judged:
            return [self("judged-none", overview.sessions)] if overview.sessions else []
        names = [self("judge-scripted", model=name) if scripted else name for name, scripted in sorted(overview.judges)]
        said = self("judged", overview.sessions, judged=f"{overview.judged:,}", models=self("comma").join(names))
        return [self._joined([said, *self._counted({"dropped": overview.dropped})])]

    def policies(self, overview: Overview) -> Iterator[str]:
        for policy, kept in overview.policies.items():
            yield self("policy", policy=brief(policy, 200), rate=self.policy_rate(kept))

    def policy_rate(self, kept: Counter[bool | None]) -> str:
        judged = kept[True] + kept[False]
        rate = [self("policy-rate", judged, **_share(kept[False], judged))] if judged else []
        return self("comma").join(rate + self._counted({"unjudged": kept[None]}))

    def judgement(self, said: Judgement) -> str:
        """The judge's reason, beside its quote."""
        if said.quote is None:
            return said.reason
        quote = brief(unmarked(said.quote.text), 200)
        return self("judge-quote", reason=said.reason, role=self(said.quote.role), quote=quote).strip()

    def left_out(self, overview: Overview) -> list[str]:
        """The runs and files that were not checked."""
        lines = [self.unrecorded(overview)] if overview.unrecorded else []
        names = defaultdict(list)
        for skipped in overview.skipped_files:
            names["unread-files" if skipped.reason == "other-kind" else "skipped-files"].append(skipped.file)
        lines += [self(key, files=self._some_of(files)) for key, files in sorted(names.items())]
        if overview.wrong_model:
            lines.append(self("wrong-model", named=overview.wrong_model[0], recorded=overview.wrong_model[1]))
        elif overview.falls_short:
            lines.append(self("falls-short"))
        return lines

    def _some_of(self, files: list[str]) -> str:
        more = self("and-more", len(files) - MAX_SKIPPED) if len(files) > MAX_SKIPPED else ""
        return self("comma").join(files[:MAX_SKIPPED]) + more

    def unrecorded(self, overview: Overview) -> str:
        runs = (self("runs-here", asked, scenario=name, here=here) for name, here, asked in overview.unrecorded)
        return self("unrecorded", scenarios=self("comma").join(runs))

    def where(self, seen: Sighting, is_brief: bool = False) -> str:
        found = seen.finding
        text = self.shown(
            seen.session if is_brief else seen.title
        )  # and not the id, which may look like a phone number
        if found.place:
            text += self("at-turn", found.place[0])
        if found.id:
            text += self("with-id", id=found.id)
        return text

    def sentence(self, seen: Sighting) -> str:
        guess = seen.finding.guess
        if guess is None:
            return self.text(seen.finding.words)
        objection = self.text(guess.leaf.objection or self("never-given"))
        return self("guess", tool=seen.kind.tool, argument=guess.leaf.text, objection=objection)

    def gist(self, seen: Sighting) -> str:
        """What sets an example apart from the others of its problem."""
        found = seen.finding
        if found.guess:
            return f"{path_text(found.guess.leaf.path)} = {brief(found.guess.leaf.value, _GIST)}"
        if found.evidence:
            return brief(unmarked(found.evidence.text), _GIST)
        return opening(self.sentence(seen), 2 * _GIST)

    def problem_title(self, kind: Kind) -> str:
        if kind.code == "guessed-argument":
            return self("titled", about=f"{kind.tool}.{kind.subject}", title=self.reason(kind.reason))
        title = self(f"kind.{kind.code}")
        if kind.code == "policy-broken":
            return self("titled", about=title, title=brief(kind.subject, 2 * _GIST))
        if wording := self._entry(f"wording.{kind.code}-{kind.reason}", ""):
            title += self("aside", aside=wording)
        return self("titled", about=kind.tool, title=title) if kind.tool else title

    def tags(self, seen: Sighting, is_brief: bool = False) -> Iterator[str]:
        """What sets a finding's rank, or that it needs none."""
        if seen.section == "accepted":
            yield self("muted" if seen.finding.is_muted else "accepted")
            return
        if seen.section == "problems":
            yield self(f"harm-{seen.harm}")
        if seen.certainty:
            yield self(f"certainty-{seen.certainty}")
        if seen.finding.guess and seen.effect and seen.effect in WRITING and not is_brief:
            yield self("came-to-nothing" if seen.came_to_nothing else f"effect-{seen.effect}")
        if seen.blocks:
            yield self(f"makes-{seen.blocks}")

    def text(self, text: str) -> str:
        """`Words` in the reader's language. Any other text is a quotation, and stays as it is."""
        return text_in(text, self.language)

    def error(self, error: Unreadable) -> str:
        return self("told-error", file=error.name, cause=self.text(error.message))

    def reason(self, code: str) -> str:
        """Why a value is guessed or unchecked."""
        return self._entry(f"why.{code}", code)

    def advice(self, kind: Kind) -> str:
        general = self(f"advice.{kind.code}")
        return self._entry(f"advice.{kind.reason}", general) if kind.code == "guessed-argument" else general

    def tally(self, problem: Problem, overview: Overview) -> str:
        """Its share of its tool's calls, or of the sessions if it is not about calls."""
        if problem.calls:
            return self.of_calls(problem.calls, problem.kind.tool, overview)
        return self("of-sessions", overview.sessions, **_share(problem.sessions, overview.sessions))

    def of_calls(self, calls: int, tool: str, overview: Overview) -> str:
        return self("of-calls", overview.tools[tool], **_share(calls, overview.tools[tool]))

    def stopper(self, stop: Stop) -> str:
        gate = self.gate(stop.gate)
        return gate + self("aside", aside=self("gate-would-stop")) if stop.is_predicted else gate

    def _entry(self, key: str, otherwise: str) -> str:
        return catalogue(self.language, "report").get(key, otherwise)

    def named_rows(self, overview: Overview) -> list[tuple[str, Row]]:
        """A scenario's name is enough unless several folders have it."""
        rows = overview.rows.values()
        times = Counter(row.scenario for row in rows)
        named = [(row.scenario if row.scenario and times[row.scenario] == 1 else row.place, row) for row in rows]
        return sorted(named, key=lambda pair: pair[0])

    def state(self, key: str, overview: Overview) -> str:
        """A verdict's name. Declared and accepted failures are counted together, so they share one."""
        return self("excused" if key == "expected" and overview.accepted else key)

    def row_result(self, row: Row, overview: Overview) -> str:
        states = (state for state in ("ungraded", "review", "expected") if row.states[state])
        result = self.state(next(states, "pass") if row.holds else "fail", overview)
        return f"{result} ({self('row-needs', row.quorum[0], of=row.quorum[1])})" if row.quorum else result


def _share(part: int, whole: int) -> dict[str, Any]:
    """Never 0% or 100% through rounding: 1 of 500 is "<1%"."""
    percent = f"{part / whole:.0%}"
    if 0 < part < whole:
        percent = {"0%": "<1%", "100%": ">99%"}.get(percent, percent)
    return {"part": f"{part:,}", "percent": percent}
