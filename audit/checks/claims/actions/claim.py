"""A report of an action, with the calls and tools that it may refer to."""

from typing import TYPE_CHECKING

from audit.checks.claims.verdict import Refuted
from audit.checks.claims.writes import Write
from audit.evidence import limits
from audit.evidence.effects import leading_kinds, summary_of, tool_kinds
from audit.model.conversation import ToolSpec
from audit.model.leaves import Certainty
from audit.text.codes import codes_in
from audit.text.dialogue.deeds import kinds_in, related
from audit.text.dialogue.reports import Report
from audit.text.folding import spaced_name
from audit.text.languages import find
from audit.text.lazy import cached_property
from audit.text.terms import Term, terms_of

if TYPE_CHECKING:
    from audit.checks.claims.answer import Answer

_SHORTEST_ID = 5


class Claim:
    def __init__(self, report: Report, answer: "Answer") -> None:
        self.answer = answer
        self.span = report.start, report.end
        self.voice = report.voice
        self.is_direct = report.is_direct
        self.kinds = report.kinds
        self.kin = report.kinds.union(*(related("done_by", kind) for kind in report.kinds))  # what could do it too
        self.words = answer.text[report.start : report.end]
        self.terms = terms_of(self.words)

    @cached_property
    def ids(self) -> list[str]:
        return [code.text for code in codes_in(self.words) if len(code.text) >= _SHORTEST_ID]

    @property
    def is_plain(self) -> bool:
        """It can only be of a deed ("I cancelled it", "cancelled successfully"), and not of how things stand."""
        return self.voice in ("own", "success")

    @cached_property
    def is_news(self) -> bool:
        """Whether it is put as what has just been done, and not as a look back."""
        answer = self.answer
        return not (self.says("earlier") or answer.answers_a_question or find("farewell", answer.request))

    @cached_property
    def is_just_asked(self) -> bool:
        """The user's last message orders this action, or agrees to a proposal of it."""
        return bool(self.kinds & (self.answer.ordered | kinds_in(self.answer.go_ahead, "plain", "noun")))

    @property
    def may_be_an_obstacle(self) -> bool:
        """It names no doer or record, in an answer that regrets or asks: "That slot has been booked. Will 3 do?"."""
        is_of_the_user = self.is_plain or self.says("addressed") or self.ids
        return not is_of_the_user and (self.answer.admits_a_setback or self.answer.asks_something)

    @cached_property
    def fitting(self) -> list[Write]:
        """The writes that could have done it."""
        return list(filter(self._fits, self.answer.writes))

    @cached_property
    def succeeded(self) -> list[Write]:
        return [write for write in self.fitting if not write.failure]

    @cached_property
    def own_tools(self) -> list[ToolSpec]:
        """The tools on offer that are named for this action, the likeliest first."""
        tools = [tool for tool in self.answer.writers if tool_kinds(tool.name, summary_of(tool)) & self.kinds]
        return sorted(tools, key=lambda tool: -len(self.shared_with(tool)))

    def shared_with(self, tool: ToolSpec) -> frozenset[Term]:
        """An English description has too many common words to tell by, so there the name counts."""
        summary = summary_of(tool)
        return self.terms & terms_of(spaced_name(tool.name) if summary.isascii() else summary)

    def says(self, wording: str) -> bool:
        return find(wording, self.words) is not None

    def told_of(self, write: Write) -> str:
        """The assistant's last words in that call's turn, folded."""
        exchanges = self.answer.evidence.dialogue.exchanges[-limits.RECENT_ANSWERS :]
        later = (each for each in exchanges if each.offer and each.offer.message > write.call.message)
        return next((each.offer_text for each in later), "")

    def refuted(self, wording: str, tool: str = "", is_exact: bool = False, **facts: str) -> Refuted:
        certainty: Certainty = "exact" if is_exact else "inferred"
        return Refuted(self.span, f"false-claim.{wording}", tool, certainty, {"tool": tool, **facts})

    def _fits(self, write: Write) -> bool:
        """An action that has no kind that we know may be any."""
        if not self.kinds or not write.kinds or self.kin & (write.kinds | leading_kinds(spaced_name(write.name))):
            return True
        if write.failure:
            return bool(write.failure.step & self.kinds)
        return bool(self.kinds & write.kinds_in_result)
