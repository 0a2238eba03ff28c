"""Our own cassettes: hold the same conversation with today's gates and tools, and compare."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from audit.grade import conduct, divergence, ledger, oracle
from audit.model.books import Books, Decision, Entry, Place, Proposal, Result, by_place
from audit.model.conversation import Reply
from audit.model.findings import Finding, finding
from audit.model.recording import Recording
from audit.model.session import GradedCall
from audit.model.values import canonical
from audit.privacy.blur import Blur
from audit.privacy.tokens import holds_a_pseudonym
from audit.replay.follow import Examination, follow
from audit.replay.observe import observe
from audit.suite.loop import Transcript, converse
from audit.suite.parts import Scenario, Suite, UserTurn
from audit.tools import gates
from audit.tools.dispatch import Dispatcher
from audit.tools.executor import Executor
from audit.tools.gates.approval import ApprovalRequest
from audit.tools.replies import reason_of
from audit.tools.tool import Tool
from audit.tools.waiting import Wait


def as_recorded(recording: Recording, books: Books, suite: Suite, scenario: Scenario) -> Examination:
    """Grades the recorded books alone."""
    followed = _followed(recording, books, suite, scenario)
    calls = _with_books(followed.calls, books, books.results(), suite, recording.label.gates)
    # The conversation shows a declined call, whether or not it was recorded with the gate that stops one.
    observed = observe(recording, suite.declared, scenario.allow).findings
    declined = [found for found in observed if found.code == "declined-call"]
    return replace(followed, calls=calls, findings=followed.findings + declined, books=books)


def rerun(recording: Recording, books: Books, suite: Suite, scenario: Scenario) -> Examination:
    followed = _followed(recording, books, suite, scenario)
    gated = recording.label.gates
    told = books.results()
    approve = partial(_approve_as_recorded, by_place(books.decided))
    executor = _RecordedExecutor(books, scenario)
    dispatcher = Dispatcher(suite.toolbox.tools, scenario.allow, approve, gated=gated, executor=executor)
    model = _RecordedModel(recording, told, followed.calls, dispatcher)

    last = recording.turns[-1]
    system = recording.conversations[last.conversation].system_prompt
    user = [UserTurn(message.text) for message in recording.before(last) if message.role == "user"]
    transcript = converse(system, user, model, dispatcher, recording.length + 1)
    model.compare_new_results()

    findings = followed.findings
    if model.diverged_at is not None:
        findings = [found for found in findings if found.place is None or found.place[0] <= model.diverged_at]
    elif len(transcript.replies) < recording.length and not any(turn.reply.incomplete for turn in recording.turns):
        findings.append(finding("books-mismatch.broken-chain"))
    today = dispatcher.books
    if today != books:
        findings += ledger.reconcile(today, suite.toolbox.tools, gated)
        findings += oracle.check(today, suite, scenario, {})
    calls = _with_books(followed.calls, today, told, suite, gated)
    findings += [conduct.declined(call, call.reason or "") for call in calls if call.stopped_by == "consent"]
    # The recorded books and today's often show the same thing.
    distinct = {(found.code, found.place, found.words): found for found in model.findings + findings}
    return Examination(calls, list(distinct.values()), followed.claims, books=today, is_whole=model.diverged_at is None)


def _followed(recording: Recording, books: Books, suite: Suite, scenario: Scenario) -> Examination:
    """With all that the recording shows by itself."""
    followed = follow(recording, suite.declared)
    barred = [entry for entry in books.executed if entry.place in followed.barred]
    repeated = [conduct.repeated(entry.name, entry.place, followed.barred[entry.place][1]) for entry in barred]
    followed.findings[:0] = [*ledger.check(recording, books, suite, scenario), *repeated]
    return followed


class _RecordedModel:
    """Gives the recorded replies, until a call ends differently."""

    def __init__(
        self, recording: Recording, told: Mapping[Place, Result], calls: list[GradedCall], dispatcher: Dispatcher
    ) -> None:
        self.findings: list[Finding] = []
        self.diverged_at: int | None = None  # a turn
        self._replies = (turn.reply for turn in recording.turns if turn.choice == 0)
        self._told = told
        self._calls = by_place(calls)
        self._dispatcher = dispatcher
        self._compared = 0

    def reply(self, transcript: Transcript) -> Reply | None:
        self.compare_new_results()
        return next(self._replies, None) if self.diverged_at is None else None

    def compare_new_results(self) -> None:
        for place, today in self._dispatcher.results_since(self._compared):
            self._compared += 1
            if self._told.get(place, today) != today:
                self.findings.append(divergence.compare(self._calls[place], self._told[place], today))
                if self.findings[-1].code == "diverged":
                    self.diverged_at = place[0]


class _RecordedExecutor(Executor):
    """Runs pure tools again. For any other, the recorded entry stands, and without one nothing happens."""

    def __init__(self, books: Books, scenario: Scenario) -> None:
        super().__init__()
        self._recorded = by_place(books.executed)
        self._scenario = scenario

    async def run(self, tool: Tool, proposal: Proposal, arguments: Any, wait: Wait) -> Entry | None:
        entry = self._recorded.get(proposal.place)
        if tool.effect == "pure" and not self._scenario.canned(tool, arguments):
            today = await super().run(tool, proposal, arguments, wait)
            if not (today and entry and _differs_by_secrets(today, entry)):
                return today
        if entry:
            self.ledger[proposal.place] = entry
        return entry


def _differs_by_secrets(today: Entry, entry: Entry) -> bool:
    """The recording has pseudonyms for secrets: the tool gave the real one today, or could not work without it."""
    if today.result == entry.result:
        return False
    return Blur().same(today.result, entry.result) or holds_a_pseudonym(canonical(entry.arguments))


def _approve_as_recorded(decided: Mapping[Place, Decision], request: ApprovalRequest) -> bool | None:
    decision = decided.get((request.turn, request.position))
    if decision is None:
        return None
    if decision.stopped_by == "approval":
        return None if decision.outcome == "needs_approval" else False
    if not decision.lets_it_run:
        return True  # newly let through, so nobody was asked; with no recorded entry, it does not run
    return True if canonical(decision.approved) == canonical(request.arguments) else None


def _with_books(
    calls: list[GradedCall], books: Books, told: Mapping[Place, Result], suite: Suite, gated: bool
) -> list[GradedCall]:
    """A call that the books lack, as after a divergence, stays unjudged. `told` has the recorded results."""
    decided, results = by_place(books.decided), books.results()

    def judged(call: GradedCall) -> GradedCall:
        result, earlier = results[call.place], told.get(call.place)
        if earlier and earlier != result and divergence.are_both_repeats(earlier, result):
            result = earlier  # a repeat is shown with the words that the model answered to
        approved = decided[call.place].approved is not None
        return replace(
            call,
            outcome=result.outcome,
            stopped_by=result.stopped_by,
            executed=result.executed,
            result=result.content or (call.result if result.executed else None),
            reason=reason_of(result.content) if result.stopped_by else None,
            gates=tuple(gates.course(suite.declared.get(call.name), result.stopped_by, gated=gated, approved=approved)),
        )

    return [judged(call) if call.place in decided else call for call in calls]
