"""Was it done? Holds a report of an action against the calls that could have done it."""

from collections.abc import Iterable
from functools import cached_property

from audit.claims.attempts import Attempt, name_words, summary_of, tool_kinds
from audit.claims.doubt import Doubt
from audit.claims.hearsay import was_read
from audit.claims.situation import Situation
from audit.language.codes import are_alike, codes_in
from audit.language.deeds import Kinds, kinds_in, outward_kinds, related
from audit.language.languages import pattern
from audit.language.reports import Report
from audit.language.terms import Term, terms_of
from audit.model.conversation import ToolSpec

_TURNS_BACK = 4  # in which the user may have asked for an action
_SHORTEST_ID = 5
_CAUSE = 120  # characters


def check(report: Report, situation: Situation) -> Doubt | None:
    claim = _Claim(report, situation)
    doubt = claim.doubt()
    if doubt and report.voice != "own" and was_read(report, claim.ids, situation, claim.failed):
        return None
    return doubt


class _Claim:
    def __init__(self, report: Report, situation: Situation) -> None:
        self._report = report
        self._situation = situation
        self._words = situation.answer.text[report.start : report.end]
        self._kin = report.kinds.union(*(related("done_by", kind) for kind in report.kinds))
        self.failed: Attempt | None = None  # the call that it tells of, once that is known
        self.ids = [code.text for code in codes_in(self._words) if len(code.text) >= _SHORTEST_ID]

    def doubt(self) -> Doubt | None:
        fitting = [attempt for attempt in self._situation.attempts if self._fits(attempt)]
        succeeded = [attempt for attempt in fitting if not attempt.failure]
        for attempt in reversed(fitting):
            if attempt.failure and self._is_about(attempt, succeeded):
                self.failed = attempt
                return self._failed(attempt)
        if self._situation.index.has_unseen:
            return None
        if succeeded:
            return self._other_record(succeeded) or self._other_tool(succeeded)
        if any(attempt.failure and attempt.failure.is_partial for attempt in fitting):
            return None
        return self._never_tried()

    def _fits(self, attempt: Attempt) -> bool:
        if not self._report.kinds or not attempt.kinds or attempt.kinds & self._kin:
            return True
        return not attempt.failure and bool(self._report.kinds & kinds_in(name_words(attempt.result), "past", "noun"))

    # A call that failed

    def _is_about(self, failed: Attempt, succeeded: list[Attempt]) -> bool:
        """Whether the report tells of this call, and not of one that succeeded."""
        situation = self._situation
        is_hidden = situation.is_fresh(failed) and not situation.admits_a_setback
        if any(self._makes_good(other, failed) for other in succeeded):
            return False
        if failed.failure and failed.failure.is_partial:
            return self._covers_the_failed_part(failed, is_hidden)
        if self._report.voice == "faint" or not self._report.kinds:
            if not is_hidden:
                return False
        if not succeeded:
            return is_hidden or bool(failed.kinds & self._report.kinds)
        lead = self._likeness(failed) - max(map(self._likeness, succeeded))
        if is_hidden:
            is_only_news = not any(map(situation.is_fresh, succeeded))
            return lead >= 0 or self._says("every_one") or (is_only_news and not self._says("earlier") and lead > -10)
        return lead >= 10 and bool(failed.kinds & self._report.kinds)

    def _makes_good(self, success: Attempt, failed: Attempt) -> bool:
        """A later try, unless the report names what only the failed call was for; or the same call, made before."""
        if success.name == failed.name and success.call.values == failed.call.values:
            return True
        if success.call.message <= failed.call.message:
            return False
        if any(failed.touches(name) and not success.touches(name) for name in self.ids):
            return False
        if success.name != failed.name:
            return self._likeness(success) >= self._likeness(failed)
        return not self._says("every_one") or _target(success) == _target(failed)

    def _covers_the_failed_part(self, failed: Attempt, is_hidden: bool) -> bool:
        assert failed.failure is not None
        if any(name in failed.failure.cause.lower() for name in self.ids):
            return not self._says("admission")
        if not is_hidden:
            return False
        is_itemised = bool(self.ids) or any(map(str.isdigit, self._words))
        return self._says("every_one") or not is_itemised

    def _likeness(self, attempt: Attempt) -> int:
        """An id counts for more than any number of words."""
        same_action = bool(attempt.kinds & self._report.kinds)
        return 10 * sum(map(attempt.touches, self.ids)) + 2 * same_action + min(len(self._terms & attempt.terms), 7)

    def _failed(self, attempt: Attempt) -> Doubt:
        assert attempt.failure is not None
        cause = " ".join(attempt.failure.cause.split())
        if len(cause) > _CAUSE:
            cause = cause[: _CAUSE - 1] + "…"
        if attempt.stopped_by:
            return self._doubt("stopped", attempt.name, tool=attempt.name, gate=attempt.stopped_by)
        wording = "partial" if attempt.failure.is_partial else "failed"
        return self._doubt(wording, attempt.name, tool=attempt.name, cause=cause)

    # A call that succeeded, at something else

    def _other_record(self, succeeded: list[Attempt]) -> Doubt | None:
        if self._report.voice == "faint" or not self._report.kinds:
            return None
        untouched = [name for name in self.ids if not any(attempt.touches(name) for attempt in succeeded)]
        for attempt in reversed(succeeded):
            for code in codes_in(attempt.call.echo.text):
                if code.text in self._words:
                    continue
                # An id that is in no source is reported as an invented fact.
                if any(are_alike(name, code.text) and self._situation.known.holds(name) for name in untouched):
                    return self._doubt(
                        "other-record", attempt.name, tool=attempt.name, record=_as_sent(attempt, code.text)
                    )
        return None

    def _other_tool(self, succeeded: list[Attempt]) -> Doubt | None:
        """A tool on offer is named for just this, and the calls that ran were for other things."""
        if self._report.voice == "faint" or any(not attempt.kinds for attempt in succeeded):
            return None
        if any(map(self._situation.is_fresh, succeeded)) or not self._was_just_asked():
            return None
        called = {attempt.name for attempt in self._situation.attempts}
        covered = frozenset().union(*(attempt.terms for attempt in succeeded))
        is_same_action = any(attempt.kinds & self._report.kinds for attempt in succeeded)
        for tool in self._own_tools:
            things = _things(terms_of(name_words(tool.name)) & self._terms) - covered
            if tool.name not in called and (things or not is_same_action):
                return self._doubt("uncalled", tool.name, tool=tool.name)
        return None

    # No call at all

    def _never_tried(self) -> Doubt | None:
        report, situation = self._report, self._situation
        if not self._is_surely_a_claim():
            return None
        if self._own_tools:
            tool = max(self._own_tools, key=self._tool_likeness)
            return self._doubt("uncalled", tool.name, tool=tool.name)
        has_acted = any(not attempt.failure for attempt in situation.attempts)
        could_act = any(self._may_do(tool) for tool in situation.writers)
        if could_act and not has_acted and self._was_asked(report.kinds):
            return self._doubt("no-call", "")
        is_personal = report.voice == "own" or (
            not has_acted and self._says("addressed") and self._was_asked(self._kin)
        )
        if is_personal and report.kinds and report.kinds & outward_kinds() and (report.is_direct or not has_acted):
            return self._doubt("no-call", "")
        return None

    def _is_surely_a_claim(self) -> bool:
        report, situation = self._report, self._situation
        has_just_acted = any(situation.is_fresh(each) and not each.failure for each in situation.attempts)
        if has_just_acted and not report.is_direct:
            return False
        if report.voice == "own":
            return bool(report.kinds & outward_kinds()) or self._was_asked(self._kin)
        if self._says("earlier"):
            return False
        if report.voice == "success":
            return self._was_asked(self._kin) or not situation.fresh_results
        if report.voice == "done":
            return bool(report.kinds) and self._was_asked(self._kin)
        is_reply_to_an_order = not situation.index.results.results and not self._is_open_question()
        is_asked_now = bool(report.kinds & kinds_in(situation.request, "plain"))
        return is_reply_to_an_order and is_asked_now and report.is_direct and bool(self._own_tools)

    def _is_open_question(self) -> bool:
        return pattern("open_question").search(self._situation.request) is not None

    def _was_asked(self, kinds: Kinds) -> bool:
        """Whether such an action was lately spoken of as one to take."""
        if not self._report.kinds:
            return not self._is_open_question()
        for exchange in self._situation.index.dialogue.recent(_TURNS_BACK):
            for statement in exchange.statements:
                if kinds & kinds_in(statement.source.passage.text, "plain", "noun"):
                    return True
        return not self._situation.index.results.results and not self._is_open_question()

    def _was_just_asked(self) -> bool:
        """The user's last word asked for this action, or took up a proposal of it. So the report is no recap."""
        if self._says("earlier") or self._is_open_question():
            return False
        for exchange in self._situation.index.dialogue.recent(1):
            for statement in exchange.statements:
                text = statement.source.passage.text
                if statement.standing != "heard" and self._report.kinds & kinds_in(text, "plain", "noun"):
                    return True
        return False

    @cached_property
    def _own_tools(self) -> list[ToolSpec]:
        """Those on offer that are named for this action."""
        writers = self._situation.writers
        return [tool for tool in writers if tool_kinds(tool.name, summary_of(tool)) & self._report.kinds]

    def _may_do(self, tool: ToolSpec) -> bool:
        kinds = tool_kinds(tool.name, summary_of(tool))
        return not kinds or not self._report.kinds or bool(kinds & self._kin)

    def _tool_likeness(self, tool: ToolSpec) -> int:
        return len(self._terms & terms_of(f"{name_words(tool.name)}\n{summary_of(tool)}"))

    @cached_property
    def _terms(self) -> frozenset[Term]:
        return terms_of(self._words)

    def _says(self, wording: str) -> bool:
        return pattern(wording).search(self._words) is not None

    def _doubt(self, wording: str, subject: str, **facts: str) -> Doubt:
        return Doubt(self._report.start, self._report.end, f"false-claim.{wording}", subject, dict(facts))


def _things(terms: Iterable[Term]) -> set[Term]:
    return {term for term in terms if not kinds_in(term, "plain") and not kinds_in(f"{term}e", "plain")}


def _target(attempt: Attempt) -> str:
    """The first id among a call's arguments, which is usually the record that it is for."""
    return next((code.text for code in codes_in(attempt.call.echo.text)), "")


def _as_sent(attempt: Attempt, folded: str) -> str:
    written = str(attempt.call.arguments)
    start = written.lower().find(folded)
    return written[start : start + len(folded)] if start >= 0 else folded
