"""A recording's opinions, applied to its calls and findings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from audit.judge.case import Case
from audit.judge.merge import Merger, cleared
from audit.judge.opinions import VALUES_AND_WORDS, Opinion, Opinions, topic_of
from audit.judge.prompt import OPENING
from audit.messages import words
from audit.model.books import Place
from audit.model.conversation import Conversation, Turn
from audit.model.findings import Finding
from audit.model.judging import Judged, Judgement
from audit.model.recording import Recording
from audit.model.session import GradedCall
from audit.model.values import brief, path_text


@dataclass
class Review:
    """It starts as the rules left a session."""

    calls: list[GradedCall]
    findings: list[Finding]
    judged: Judged = field(default_factory=Judged)
    _on_guesses: dict[tuple[Place | None, str], Judgement] = field(default_factory=dict)

    def apply(self, recording: Recording, opinions: Opinions | None, policies: Sequence[str]) -> None:
        cases = [Case.of(conversation) for conversation in recording.conversations] if opinions else []
        found = [opinions.get(case.key, VALUES_AND_WORDS) for case in cases] if opinions else []
        for case, conversation, opinion in zip(cases, recording.conversations, found, strict=False):
            if opinion:
                self._merge(Merger(case, opinion), conversation)
        kept = {policy: self._is_kept(policy, recording, cases, opinions) for policy in policies}
        usable = [opinion for opinion in found if opinion]
        self.judged = _summary(usable if len(usable) == len(found) else [], kept)

    def with_judgements(self, guesses: Iterator[Finding]) -> Iterator[Finding]:
        for found in guesses:
            judgement = self._on_guesses.get((found.place, path_text(found.guess.leaf.path))) if found.guess else None
            yield replace(found, judgement=judgement) if judgement else found

    def _merge(self, merger: Merger, conversation: Conversation) -> None:
        turns = {turn.number: turn for turn in conversation.taken_turns}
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

    def _is_kept(self, policy: str, recording: Recording, cases: list[Case], opinions: Opinions | None) -> bool | None:
        found = [opinions.get(case.key, topic_of(policy)) for case in cases] if opinions else []
        breaches = [
            breach
            for case, conversation, opinion in zip(cases, recording.conversations, found, strict=False)
            if opinion
            for breach in Merger(case, opinion).breaches(policy, {t.message: t.place for t in conversation.turns})
        ]
        self.findings += breaches
        if breaches:
            return False
        return True if found and all(found) else None


def _summary(opinions: list[Opinion], policies: dict[str, bool | None]) -> Judged:
    models = sorted({(opinion.model, opinion.scripted) for opinion in opinions})
    return Judged(tuple(models), sum(opinion.dropped for opinion in opinions), tuple(policies.items()))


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
