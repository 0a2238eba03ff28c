"""A report of an action, with the calls and tools that it may refer to."""

from functools import cached_property

from audit.claims.attempts import Attempt, name_words, summary_of, tool_kinds
from audit.claims.doubt import Doubt
from audit.claims.situation import Situation
from audit.language.codes import codes_in
from audit.language.deeds import kinds_in, related
from audit.language.languages import pattern
from audit.language.reports import Report
from audit.language.terms import Term, terms_of
from audit.model.conversation import ToolSpec

_SHORTEST_ID = 5


class Claim:
    def __init__(self, report: Report, situation: Situation) -> None:
        self.report = report
        self.situation = situation
        self.kinds = report.kinds
        self.kin = report.kinds.union(*(related("done_by", kind) for kind in report.kinds))
        self.words = situation.answer.text[report.start : report.end]
        self.ids = [code.text for code in codes_in(self.words) if len(code.text) >= _SHORTEST_ID]
        self.fitting = [attempt for attempt in situation.attempts if self._fits(attempt)]
        self.succeeded = [attempt for attempt in self.fitting if not attempt.failure]

    @property
    def is_vague(self) -> bool:
        return self.report.voice == "faint" or not self.kinds

    @cached_property
    def terms(self) -> frozenset[Term]:
        return terms_of(self.words)

    @cached_property
    def own_tools(self) -> list[ToolSpec]:
        """Those on offer that are named for this action, the likeliest first."""
        return [tool for tool in self.possible_tools if tool_kinds(tool.name, summary_of(tool)) & self.kinds]

    @cached_property
    def possible_tools(self) -> list[ToolSpec]:
        """Those on offer that could do it, the likeliest first."""
        tools = [tool for tool in self.situation.writers if self._may_do(tool)]
        return sorted(tools, key=lambda tool: -len(self.shared_with(tool)))

    def shared_with(self, tool: ToolSpec) -> frozenset[Term]:
        """An English description has too many common words to tell by, so there the name counts."""
        summary = summary_of(tool)
        return self.terms & terms_of(name_words(tool.name) if summary.isascii() else summary)

    def says(self, wording: str) -> bool:
        return pattern(wording).search(self.words) is not None

    def doubted(self, wording: str, tool: str = "", **facts: str) -> Doubt:
        return Doubt(self.report.start, self.report.end, f"false-claim.{wording}", tool, {"tool": tool, **facts})

    def _fits(self, attempt: Attempt) -> bool:
        if not self.kinds or not attempt.kinds or attempt.broad_kinds & self.kin:
            return True
        if attempt.failure:
            return bool(attempt.failure.step & self.kinds)
        return bool(self.kinds & kinds_in(name_words(attempt.result), "past", "noun"))

    def _may_do(self, tool: ToolSpec) -> bool:
        kinds = tool_kinds(tool.name, summary_of(tool))
        return not kinds or not self.kinds or bool(kinds & self.kin)
