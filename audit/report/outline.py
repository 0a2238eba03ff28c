"""What the terminal and Markdown reports say, in order, with no layout."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from audit.model.session import Session
from audit.report.blocks import Block, Field, Heading, Headline, Item, Table, Tone, clipped, masked_block
from audit.report.commands import accept_command, mute_command, shell_line
from audit.report.overview import Overview
from audit.report.phrases import Phrases
from audit.report.problems import Problem
from audit.report.sightings import Section, Sighting, sightings_in

T = TypeVar("T")
_TONES: dict[str, Tone] = {"pass": "good", "review": "warn", "fail": "bad", "incomplete": "warn"}
_SEVERITIES: dict[str, Tone] = {"error": "bad", "warning": "warn", "note": "plain"}
# What the short report has room for, which keeps it to two screens.
_IN_FULL = 4  # problems
_ROWS = 10
_FEW = 3
_LONGEST_COMMAND = 400
_LONGEST_MUTE = 200


def outline(overview: Overview, say: Phrases, findings: Iterable[Sighting] | None = None) -> Iterator[Block]:
    """With `findings`, nothing is left out, and each of them is listed at the end."""
    writer = _Writer(overview, say, is_short=findings is None)
    for block in writer.blocks():
        shown = masked_block(block) if say.masks else block
        yield clipped(shown) if writer.is_short else shown
    for number, seen in enumerate(findings or ()):
        if number == 0:
            yield Heading(say("section-findings"))
        item = finding_item(seen, overview.accept_command, say)
        yield masked_block(item) if say.masks else item


def findings_of(
    session: Session, say: Phrases, accept_command: str | None = None, failing_only: bool = True
) -> list[Block]:
    """One session's findings, for a failed test or a transcript."""
    wants_all = not failing_only or session.verdict == "ungraded"
    wanted = (seen for seen in sightings_in(session) if wants_all or seen.finding.severity == "error")
    return [finding_item(seen, accept_command, say) for seen in wanted]


def finding_item(seen: Sighting, command_start: str | None, say: Phrases, is_short: bool = False) -> Item:
    """Its title is its code, which is what the docs and a suite call it."""
    found = seen.finding
    fields = []
    if guess := found.guess:
        fields += [Field(say("user-said"), words) for words in (guess.said[-1:] if is_short else guess.said)]
        fields.append(Field(say("call"), guess.call, code=True))
        fields.append(Field(say("answer"), say("was-stopped" if guess.stopped else f"admitted-{guess.admitted}")))
    if found.judgement and (said := say.judgement(found.judgement)):
        fields.append(Field(say("judge-said"), said))
    fields.append(Field(say("where"), say.where(seen), whole=True))
    if found.command:
        fields.append(Field(say("record-again"), found.command, code=True, whole=True))
    if found.add and found.accepted is None:
        fields.append(Field(say("add"), shell_line(found.add), code=True, whole=True))
    if found.accepted:
        fields.append(Field(say("reason"), found.accepted))
    if command_start and found.id and seen.can_be_accepted:
        fields.append(Field(say("accept"), accept_command(command_start, found.id), code=True, whole=True))
    tone = _SEVERITIES[found.severity] if seen.section == "problems" else "plain"
    title = found.code if say.language == "en" else say(f"kind.{found.code}") + say("aside", aside=found.code)
    return Item(title, say("comma").join(say.tags(seen)), tone, say.sentence(seen), fields)


class _Writer(NamedTuple):
    overview: Overview
    say: Phrases
    is_short: bool

    def blocks(self) -> Iterator[Block]:
        overview, say = self.overview, self.say
        notes = [say.totals(overview), *say.notes(overview)]
        yield Headline(say(f"result-{overview.result}"), say.headline(overview), _TONES[overview.result], notes)
        yield from self._problems()
        yield from self._troubles()
        yield from self._stopped()
        yield from self._scenarios()
        for section in ("expected", "cleared", "notes", "accepted"):
            yield from self._settled(section)
        if self.is_short and overview.kinds:
            yield say("see-all")

    def _first(self, items: Sequence[T], room: int) -> Sequence[T]:
        return items[:room] if self.is_short else items

    def _more(self, items: Sequence[object], room: int) -> Iterator[Block]:
        if self.is_short and len(items) > room:
            yield self.say("more", len(items) - room)

    def _problems(self) -> Iterator[Block]:
        say, overview = self.say, self.overview
        ranked = list(enumerate(overview.problems.ranked("problems"), 1))
        # After the very worst, room goes first to what fails the run.
        worst, others = ranked[: _IN_FULL // 2], ranked[_IN_FULL // 2 :]
        by_need = worst + sorted(others, key=lambda pair: not pair[1].worst.blocks)
        in_full = dict(self._first(by_need, _IN_FULL))
        for tier, listed in groupby(sorted(self._first(by_need, _IN_FULL + _ROWS)), lambda pair: pair[1].kind.tier):
            yield Heading(say(f"tier-{tier}", overview.tiers[tier]))
            rows = []
            for number, problem in listed:
                if number in in_full:
                    yield self._problem(problem, f"{number}. ")
                else:
                    tags = say("comma").join(say.tags(problem.worst, is_brief=True))
                    rows.append([f"{number}.", say.problem_title(problem.kind), tags, say.tally(problem, overview)])
            if rows:
                yield Table(["", say("problem"), say("harm"), say("found")], rows)
        yield from self._more(ranked, _IN_FULL + _ROWS)
        yield from self._unlisted("problems")

    def _problem(self, problem: Problem, number: str = "") -> Item:
        say = self.say
        worst, *others = problem.examples
        example = finding_item(worst, None, say, is_short=self.is_short)
        fields = [field for field in example.fields if field.label != say("record-again")]
        for other in others:
            where = say.where(other, is_brief=True)
            fields.append(Field(say("also"), f"{say.shown(say.gist(other))}  ({where})", whole=True))
        found = say("n-times", problem.times) + say("comma") + say.tally(problem, self.overview)
        fields.append(Field(say("found"), found))
        if worst.section == "problems":
            fields.append(Field(say("to-do"), say.advice(problem.kind)))
        for command in self._first(list(problem.commands), _FEW):
            fields.append(Field(say("record-again"), command, code=True, whole=True))
        name = self.overview.problems.to_accept(problem)
        if name and (start := self.overview.accept_command):
            if self.is_short and len(start) > _LONGEST_COMMAND:
                start = "audit replay PATH... --baseline FILE"
            label = say("accept") if problem.times == 1 else say("accept-all", problem.times)
            fields.append(Field(label, accept_command(start, name), code=True, whole=True))
        mute = self.overview.mute_command and mute_command(self.overview.mute_command, worst.finding, worst.kind.tool)
        if mute and not (self.is_short and len(mute) > _LONGEST_MUTE):
            fields.append(Field(say("mute"), mute, code=True, whole=True))
        aside = example.aside
        if not worst.finding.guess:  # the code is what the docs and a suite call it
            aside = say("comma").join([problem.kind.code, *say.tags(worst)])
        return example._replace(title=number + say.problem_title(problem.kind), aside=aside, fields=fields)

    def _settled(self, section: Section) -> Iterator[Block]:
        """Declared failures, cleared flags, notes or accepted findings, none of which needs action."""
        say = self.say
        problems = self.overview.problems.ranked(section)
        if not problems:
            return
        yield Heading(say(f"section-{section}"))
        if self.is_short:
            problems.sort(key=lambda problem: problem.worst.finding.accepted == "")  # those with a reason first
            header = [say("problem"), say("found"), say("reason" if section == "accepted" else "example")]
            yield Table(header, [self._settled_row(problem) for problem in problems[:_FEW]])
            yield from self._more(problems, _FEW)
        else:
            yield from map(self._problem, problems)
        yield from self._unlisted(section)

    def _settled_row(self, problem: Problem) -> list[str]:
        worst = problem.worst
        about = worst.finding.accepted
        if about is None:
            about = self.say("titled", about=worst.finding.code, title=self.say.sentence(worst))
        muted = self.say("aside", aside=self.say("muted")) if worst.finding.is_muted else ""
        return [self.say.problem_title(problem.kind), f"{problem.times:,}{muted}", about]

    def _unlisted(self, section: Section) -> Iterator[Block]:
        if count := self.overview.problems.unlisted[section]:
            yield self.say("unlisted", count)

    def _troubles(self) -> Iterator[Block]:
        say, gone, errors = self.say, self.overview.gone, self.overview.errors
        if gone:
            yield Heading(say("section-gone"))
            yield Item(say("gone-advice"), tone="bad", body="\n".join(self._first(gone, _FEW)))
            yield from self._more(gone, _FEW)
        if errors:
            yield Heading(say("section-errors"))
            yield from (Item(each.name, tone="bad", body=say.text(each.message)) for each in self._first(errors, _FEW))
            yield from self._more(errors, _FEW)

    def _stopped(self) -> Iterator[Block]:
        say, overview = self.say, self.overview
        if stops := overview.stops.most_common():
            rows = [
                [stop.tool, say.stopper(stop), say.of_calls(n, stop.tool, overview), overview.first_stopped[stop][0]]
                for stop, n in self._first(stops, _FEW)
            ]
            yield Heading(say("section-stopped"))
            yield Table([say("tool"), say("gate"), say("found"), say("example")], rows)
            yield from self._more(stops, _FEW)

    def _scenarios(self) -> Iterator[Block]:
        say = self.say
        named = [(name, row) for name, row in say.named_rows(self.overview) if row.scenario]
        if self.is_short and len(named) > _ROWS:
            named.sort(key=lambda pair: (pair[1].holds, pair[1].passes == pair[1].runs, -pair[1].states["review"]))
        rows = [
            [name, f"{row.passes}/{row.runs}", str(row.guesses), say.row_result(row, self.overview)]
            for name, row in self._first(named, _ROWS)
        ]
        if rows:
            yield Heading(say("section-scenarios"))
            yield Table([say("scenario"), say("passes"), say("guesses"), say("result")], rows)
            yield from self._more(named, _ROWS)
