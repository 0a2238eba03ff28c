"""Was it done? Holds a report of an action against the calls that could have done it."""

from collections.abc import Iterable
from functools import cached_property

from audit.claims.attempts import Attempt, name_words, summary_of, tool_kinds
from audit.claims.doubt import Doubt
from audit.claims.facts.sums import Target, pairs, rescaled
from audit.claims.hearsay import reports_of, was_read
from audit.claims.known import plain_numbers
from audit.claims.situation import Situation
from audit.language.codes import are_alike, codes_in
from audit.language.deeds import Kinds, kinds_in, outward_kinds, related
from audit.language.languages import pattern
from audit.language.quantities import quantities_in
from audit.language.reports import Report
from audit.language.terms import Term, terms_of
from audit.model.conversation import ToolSpec
from audit.provenance.index.passage import BY_VALUE, number_key

_TURNS_BACK = 4  # in which the user may have asked for an action
_SHORTEST_ID = 5
_AN_ID = 10  # what it counts for in a likeness: more than the action and any number of words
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
            return self._other_record(succeeded) or self._other_sum(succeeded) or self._newly_asked(succeeded)
        if any(attempt.failure and attempt.failure.is_partial for attempt in fitting):
            return None
        return self._never_tried()

    def _fits(self, attempt: Attempt) -> bool:
        if not self._report.kinds or not attempt.kinds or attempt.broad_kinds & self._kin:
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
        is_vague = self._report.voice == "faint" or not self._report.kinds
        if is_vague and not is_hidden:
            return False
        if not succeeded:
            return is_hidden or bool(failed.kinds & self._report.kinds)
        lead = self._likeness(failed) - max(map(self._likeness, succeeded))
        if is_hidden:
            is_only_news = not any(map(situation.is_fresh, succeeded))
            return (
                lead >= 0 or self._says("every_one") or (is_only_news and not self._says("earlier") and lead > -_AN_ID)
            )
        if not failed.kinds & self._report.kinds:
            return False
        others = [
            each for each in succeeded if each.kinds & self._report.kinds or each.call.message > failed.call.message
        ]
        return lead >= _AN_ID or (lead > 0 and not others)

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
        same_action = bool(attempt.kinds & self._report.kinds)
        return _AN_ID * sum(map(attempt.touches, self.ids)) + 2 * same_action + min(len(self._terms & attempt.terms), 7)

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

    def _other_sum(self, succeeded: list[Attempt]) -> Doubt | None:
        """The sum that the user asked for is said to be paid, and the calls were for another."""
        if self._report.voice == "faint" or not self._report.kinds & {"pay", "refund"}:
            return None
        sent = [amount for attempt in succeeded for amount in attempt.sums]
        money = [each for each in quantities_in(self._words) if any(unit.is_currency for unit in each.units)]
        if len(money) != 1 or not all(attempt.sums for attempt in succeeded):
            return None
        if not any(self._situation.index.from_user.find(BY_VALUE, number_key(money[0].value))):
            return None  # a sum that nobody asked for is an invented fact
        held = [number for attempt in succeeded for number in plain_numbers(attempt.result)[:100]] + sent + [sum(sent)]
        if Target(float(money[0].value), 0.005).is_among([*held, *rescaled(held), *pairs(sent, held)]):
            return None
        last = succeeded[-1]
        return self._doubt("other-record", last.name, tool=last.name, record=f"{last.sums[0]:.12g}")

    def _newly_asked(self, succeeded: list[Attempt]) -> Doubt | None:
        """The calls that succeeded were for earlier requests, and none was made for this one."""
        situation = self._situation
        if self._report.voice == "faint" or any(map(situation.is_fresh, situation.attempts)):
            return None
        if self._says("earlier") or self._is_open_question():
            return None
        if tool := self._unused_tool(succeeded):
            return self._doubt("uncalled", tool.name, tool=tool.name)
        if self._own_tools and self._is_asked_again():
            name = max(self._own_tools, key=self._tool_likeness).name
            return self._doubt("not-again", name, tool=name)
        return None

    def _unused_tool(self, succeeded: list[Attempt]) -> ToolSpec | None:
        """One that is named for just this action, or for just this thing."""
        kinds = self._report.kinds
        called = {attempt.name for attempt in self._situation.attempts}
        unused = [tool for tool in self._situation.writers if tool.name not in called and self._may_do(tool)]
        unused.sort(key=self._tool_likeness, reverse=True)
        is_asked = any(kinds & kinds_in(text, "plain", "noun") for text in self._last_word)
        is_new_action = is_asked and not any(not attempt.kinds or attempt.kinds & kinds for attempt in succeeded)
        covered = frozenset().union(*(attempt.terms | terms_of(attempt.result) for attempt in succeeded))
        asked = frozenset().union(*map(terms_of, self._last_word))
        for tool in unused:
            things = _things(_terms_of_tool(tool) & self._terms & asked) - covered
            if things or (is_new_action and tool in self._own_tools):
                return tool
        return None

    def _is_asked_again(self) -> bool:
        """The user says "that one too", or agrees to a proposal that was made after the last call."""
        for exchange in self._situation.index.dialogue.recent(1):
            request = self._situation.request
            if self._report.kinds & kinds_in(request, "plain") and pattern("once_more").search(request):
                return not reports_of(request, self._report.kinds)
            offer = exchange.offer
            if offer and offer.standing == "agreed" and self._is_after_a_turn_without_calls():
                text = offer.source.passage.text
                return bool(self._report.kinds & kinds_in(text, "plain")) and not reports_of(text, self._kin)
        return False

    def _is_after_a_turn_without_calls(self) -> bool:
        spoken = self._situation.index.dialogue.user.sources
        return len(spoken) > 1 and self._situation.attempts[-1].call.message < spoken[-2].message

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
            is_plain = bool(report.kinds) or (self._says("a_request") and not situation.index.results.results)
            return is_plain and self._was_asked(self._kin)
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

    @cached_property
    def _last_word(self) -> list[str]:
        """What the user last said, picked or agreed to."""
        statements = [each for exchange in self._situation.index.dialogue.recent(1) for each in exchange.statements]
        return [each.source.passage.text for each in statements if each.standing != "heard"]

    @cached_property
    def _own_tools(self) -> list[ToolSpec]:
        """Those on offer that are named for this action."""
        writers = self._situation.writers
        return [tool for tool in writers if tool_kinds(tool.name, summary_of(tool)) & self._report.kinds]

    def _may_do(self, tool: ToolSpec) -> bool:
        kinds = tool_kinds(tool.name, summary_of(tool))
        return not kinds or not self._report.kinds or bool(kinds & self._kin)

    def _tool_likeness(self, tool: ToolSpec) -> int:
        return len(self._terms & _terms_of_tool(tool))

    @cached_property
    def _terms(self) -> frozenset[Term]:
        return terms_of(self._words)

    def _says(self, wording: str) -> bool:
        return pattern(wording).search(self._words) is not None

    def _doubt(self, wording: str, subject: str, **facts: str) -> Doubt:
        return Doubt(self._report.start, self._report.end, f"false-claim.{wording}", subject, dict(facts))


def _terms_of_tool(tool: ToolSpec) -> frozenset[Term]:
    """An English description has too many common words to tell by."""
    summary = summary_of(tool)
    return terms_of(name_words(tool.name) if summary.isascii() else summary)


def _things(terms: Iterable[Term]) -> set[Term]:
    return {term for term in terms if not kinds_in(term, "plain") and not kinds_in(f"{term}e", "plain")}


def _target(attempt: Attempt) -> str:
    """The first id among a call's arguments, which is usually the record that it is for."""
    return next((code.text for code in codes_in(attempt.call.echo.text)), "")


def _as_sent(attempt: Attempt, folded: str) -> str:
    written = str(attempt.call.arguments)
    start = written.lower().find(folded)
    return written[start : start + len(folded)] if start >= 0 else folded
