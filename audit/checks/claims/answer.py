"""An answer, with all that had happened when it was given. Each part is worked out when a check first asks."""

import json

from audit.checks.claims.actions.claim import Claim
from audit.checks.claims.given import Given
from audit.checks.claims.writes import Write, Writes
from audit.evidence import Evidence, limits
from audit.evidence.effects import summary_of
from audit.evidence.passage import Passage
from audit.evidence.records import Field
from audit.evidence.results import Result
from audit.model.conversation import Reply, ToolSpec
from audit.text.dialogue.deeds import Kinds, kinds_in
from audit.text.dialogue.prose import Prose
from audit.text.dialogue.reports import reported_kinds, reports_in
from audit.text.folding import Span
from audit.text.languages import find, pattern
from audit.text.lazy import cached_property
from audit.text.numbers.in_digits import digit_runs


class Answer:
    """What came after the user's last message is called fresh."""

    def __init__(self, reply: Reply, evidence: Evidence, given: Given, writes: Writes) -> None:
        self.reply = reply
        self.evidence = evidence
        self.prose = Prose(reply.answer)
        self.text = self.prose.text  # folded, without code blocks or the marks of Markdown
        self.passage = Passage(self.prose.original, self.text)
        spoken = evidence.dialogue.user
        self.request = spoken[-1].text if spoken else ""  # the user's last message, folded
        self.turn_start = spoken[-1].message if spoken else -1
        self._given = given
        self._writes = writes

    @cached_property
    def given(self) -> Given:
        self._given.catch_up()
        return self._given

    @cached_property
    def claims(self) -> list[Claim]:
        """The clauses that report an action as done."""
        reports = reports_in(self.prose, "\n".join(map(summary_of, self.writers)))
        return [Claim(report, self) for report in reports]

    @cached_property
    def numbers(self) -> set[float]:
        return digit_runs(self.text)

    @cached_property
    def writers(self) -> list[ToolSpec]:
        """The tools on offer that may change something."""
        return self._writes.tools()

    @cached_property
    def writes(self) -> list[Write]:
        return self._writes.latest(self.reply.calls)

    @cached_property
    def fresh_writes(self) -> list[Write]:
        return [write for write in self.writes if write.call.message > self.turn_start]

    @cached_property
    def results(self) -> list[Result]:
        """The latest, newest first."""
        return self.evidence.results.results[: -limits.RECENT_RESULTS - 1 : -1]

    @cached_property
    def fresh_results(self) -> list[Result]:
        return [result for result in self.results if result.message > self.turn_start]

    @cached_property
    def fields(self) -> list[Field]:
        return _fields_of(self.results)

    @cached_property
    def fresh_fields(self) -> list[Field]:
        """Of the fresh results, then of the arguments of the fresh writes that succeeded: "ok" confirms them."""
        calls = [write.call for write in self.fresh_writes if write.call.result and not write.failure]
        sent = [Result(call.message, json.dumps(call.arguments, ensure_ascii=False), call) for call in calls]
        return _fields_of([*self.fresh_results, *sent])

    @property
    def has_all_sources(self) -> bool:
        """A model without tools answers from what it knows, and one that was shown an image from what it saw."""
        return bool(self.evidence.tools or self.evidence.calls) and not self.evidence.has_unseen

    @cached_property
    def answers_a_question(self) -> bool:
        """The user asked how things stand, and gave no order."""
        return find("open_question", self.request) is not None

    @cached_property
    def ordered(self) -> Kinds:
        """The actions that the user's last message asks for."""
        asked = frozenset() if self.answers_a_question else kinds_in(self.request, "plain")
        return asked - reported_kinds(self.request)

    @cached_property
    def go_ahead(self) -> str:
        """The assistant's last words, folded, if they asked for a yes and met no refusal, change or question."""
        for turn in self.evidence.dialogue.recent(1):
            is_amended = turn.offer is not None and turn.offer.standing == "amended"
            if turn.question and not (turn.turns_down or is_amended or "?" in self.request):
                return turn.offer_text
        return ""

    @cached_property
    def admits_a_setback(self) -> bool:
        return any(find(wording, self.text) for wording in ("admission", "failure"))

    @cached_property
    def asks_something(self) -> bool:
        """More than "anything else?"."""
        return "?" in pattern("pleasantry").sub("", self.text) or bool(find("asks_to_confirm", self.text))

    def asserts(self, span: Span) -> bool:
        """Whether a figure is given as a fact, and not in a question, a condition, an example or a piece of advice."""
        is_advice = find("advice", self.text, *self.prose.clause(*span))
        return not (is_advice or self.prose.is_asked(*span) or self.prose.is_supposed(*span))


def _fields_of(results: list[Result]) -> list[Field]:
    return [field for result in results for field in result.fields[: limits.RESULT_FIELDS]]
