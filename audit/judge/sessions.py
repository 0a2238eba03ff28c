"""A recording's opinions, applied to its calls and findings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from audit.judge.case import Case
from audit.judge.merge import Merger, cleared
from audit.judge.opinions import VALUES_AND_WORDS, Opinions, topic_of
from audit.judge.prompt import OPENING
from audit.messages import words
from audit.model.books import Place
from audit.model.conversation import Turn
from audit.model.findings import Finding
from audit.model.judging import Judged, Judgement
from audit.model.recording import Recording
from audit.model.session import GradedCall
from audit.model.values import brief, path_text


class Review:
    """It starts as the rules left a session."""

    def __init__(self, calls: list[GradedCall], findings: list[Finding]) -> None:
        self.calls = calls
        self.findings = findings
        self.judged = Judged()
        self._on_guesses: dict[tuple[Place | None, str], Judgement] = {}

    def apply(self, recording: Recording, opinions: Opinions | None, policies: Sequence[str]) -> None:
        cases = [Case.of(conversation) for conversation in recording.conversations]
        on_values = _mergers(cases, opinions, VALUES_AND_WORDS)
        for merger in on_values:
            self._merge(merger)
        kept = {policy: self._is_kept(policy, cases, opinions) for policy in policies}
        usable = [merger.opinion for merger in on_values] if len(on_values) == len(cases) else []
        models = sorted({(opinion.model, opinion.scripted) for opinion in usable})
        self.judged = Judged(tuple(models), sum(opinion.dropped for opinion in usable), tuple(kept.items()))

    def with_judgements(self, guesses: Iterator[Finding]) -> Iterator[Finding]:
        for found in guesses:
            judgement = self._on_guesses.get((found.place, path_text(found.guess.leaf.path))) if found.guess else None
            yield replace(found, judgement=judgement) if judgement else found

    def _merge(self, merger: Merger) -> None:
        turns = {turn.number: turn for turn in merger.case.turns}
        self.calls = [self._call(call, turns.get(call.turn), merger) for call in self.calls]
        on_words: defaultdict[int, list[Finding]] = defaultdict(list)
        others: list[Finding] = []
        for found in self.findings:
            is_on_a_turn = found.evidence and found.place and found.place[0] in turns
            (on_words[found.place[0]] if is_on_a_turn and found.place else others).append(found)
        for number, turn in turns.items():
            others += merger.words(on_words[number], turn.reply, turn.message, turn.place)
        self.findings = others

    def _call(self, call: GradedCall, turn: Turn | None, merger: Merger) -> GradedCall:
        if turn is None or call.position >= len(turn.reply.calls):  # another conversation's, or another choice's
            return call
        merged = list(merger.leaves(call.name, call.provenance, turn.message, call.position))
        for before, (leaf, judgement) in zip(call.provenance, merged, strict=True):
            argument = path_text(leaf.path)
            if judgement and leaf.status == "guessed":
                self._on_guesses[call.place, argument] = judgement
            elif judgement:
                flag = words("cleared.value", tool=call.name, value=f"{argument} = {brief(before.value)}")
                self.findings.append(cleared(flag, call.place, f"{call.name}.{leaf.argument}", judgement))
        return replace(call, provenance=tuple(leaf for leaf, _ in merged))

    def _is_kept(self, policy: str, cases: Sequence[Case], opinions: Opinions | None) -> bool | None:
        mergers = _mergers(cases, opinions, topic_of(policy))
        breaches = [found for merger in mergers for found in merger.breaches(policy)]
        self.findings += breaches
        if breaches:
            return False
        return True if 0 < len(mergers) == len(cases) else None


def _mergers(cases: Sequence[Case], opinions: Opinions | None, topic: str) -> list[Merger]:
    return [Merger(case, opinion) for case in cases if opinions and (opinion := opinions.get(case.key, topic))]


def without_the_judge(recording: Recording) -> Recording:
    """A recording of an agent that asks a judge holds that traffic too. It is no part of the agent's conversation."""
    own = [each for each in recording.conversations if not each.system_prompt.startswith(OPENING)]
    if len(own) in (0, len(recording.conversations)):
        return recording
    conversations = [
        replace(each, turns=tuple(replace(turn, conversation=number) for turn in each.turns))
        for number, each in enumerate(own)
    ]
    turns = sorted((turn for each in conversations for turn in each.turns), key=lambda turn: turn.number)
    return replace(recording, conversations=tuple(conversations), turns=tuple(turns))
