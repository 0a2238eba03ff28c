"""Our own cassettes: grade the recorded books, then hold the same conversation with today's tools and compare."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from audit.grade import conduct, drift, ledger, oracle
from audit.grade.answers import check as check_answers
from audit.grade.guesses import call_text
from audit.model.books import Books, Decision, Entry, Place, Proposal, Result
from audit.model.conversation import Round
from audit.model.findings import Finding, finding
from audit.model.session import GradedCall
from audit.read.conversations import Threads
from audit.read.label import Label
from audit.suite.loop import Transcript, converse
from audit.suite.parts import Scenario, Suite, UserTurn
from audit.tools.approval import ApprovalRequest
from audit.tools.arguments import canonical
from audit.tools.dispatch import Dispatcher
from audit.tools.executor import Executor
from audit.tools.replies import reason_in
from audit.tools.tool import Tool
from audit.tools.waiting import Wait

_BEFORE_APPROVAL = ("schema", "rules", "permission", "provenance")


@dataclass(slots=True)
class Replayed:
    calls: list[GradedCall]
    findings: list[Finding]
    books: Books
    whole: bool  # judged to its end


class _RecordedExecutor(Executor):
    """Runs pure tools again. For any other, the recorded entry stands, and without one nothing happens."""

    def __init__(self, recorded: Books, scenario: Scenario) -> None:
        super().__init__()
        self._recorded, self._scenario = {entry.place: entry for entry in recorded.executed}, scenario

    async def run(self, tool: Tool, proposal: Proposal, arguments: Any, wait: Wait) -> Entry | None:
        if tool.effect == "pure" and not self._scenario.canned(tool, arguments):
            return await super().run(tool, proposal, arguments, wait)
        if entry := self._recorded.get(proposal.place):
            self.ledger[proposal.place] = entry
        return entry


class _Rerun:
    """Plays the model and the approver from the recording, until a turn ends differently."""

    def __init__(self, rounds: Sequence[Round], threads: Threads, label: Label, suite: Suite, scenario: Scenario):
        recorded = label.books or Books()
        self._rounds = iter(rounds)
        self._heard = {heard.proposal.place: heard for heard in threads.calls}
        self.recorded = drift.results(recorded)
        self.findings: list[Finding] = []
        self.diverged_at: int | None = None
        self.dispatcher = Dispatcher(
            suite.toolbox.tools,
            scenario.allow,
            partial(_approve_as_recorded, {decision.place: decision for decision in recorded.decided}),
            gated=label.gates,
            executor=_RecordedExecutor(recorded, scenario),
        )
        self.today: dict[Place, Result] = {}

    def reply(self, transcript: Transcript) -> Round | None:
        self.compare()
        return None if self.diverged_at is not None else next(self._rounds, None)

    def compare(self) -> None:
        for place, result in self.dispatcher.results_since(len(self.today)):
            self.today[place] = result
            if (recorded := self.recorded.get(place, result)) != result:
                heard = self._heard[place]
                call = call_text(heard.proposal.name, heard.arguments.value)
                self.findings.append(found := drift.compare(place, heard.proposal.name, call, recorded, result))
                self.diverged_at = place[0] if found.code == "diverged" else self.diverged_at


def _approve_as_recorded(decided: Mapping[Place, Decision], request: ApprovalRequest) -> bool | None:
    decision = decided.get((request.turn, request.position))
    if decision is None or (decision.outcome == "needs_approval" and decision.stopped_by == "approval"):
        return None
    if decision.stopped_by in _BEFORE_APPROVAL or decision.repeat:
        return True  # newly let through, so nobody was asked; with no recorded entry, it does not run
    if decision.stopped_by == "approval":
        return False
    return canonical(decision.approved) == canonical(request.arguments) or None


def replay(rounds: Sequence[Round], threads: Threads, label: Label, suite: Suite, scenario: Scenario) -> Replayed:
    """`rounds` are the answered ones."""
    rerun = _Rerun(rounds, threads, label, suite, scenario)
    said = rounds[-1].messages
    system = said[0].text if said and said[0].role == "system" else ""
    user = [UserTurn(message.text) for message in said if message.role == "user"]
    transcript = converse(system, user, rerun, rerun.dispatcher, len(rounds) + 1)
    rerun.compare()

    today, last = rerun.dispatcher.books, rerun.diverged_at
    findings = [*grade_recording(rounds, threads, label, suite, scenario)]
    if last is not None:
        findings = [found for found in findings if found.place is None or found.place[0] <= last]
    elif len(transcript.turns) < len(rounds) and not any(turn.incomplete for _, turn in threads.turns):
        findings.append(_broken_chain())
    if today != label.books:
        findings += ledger.reconcile(today, suite.toolbox.tools, label.gates)
        findings += oracle.check(_really_run(today, suite, scenario), suite.toolbox.tools)
    findings = list({(found.code, found.place, found.words): found for found in rerun.findings + findings}.values())
    return Replayed(graded_calls(threads, rerun.today), findings, today, last is None)


def graded_calls(threads: Threads, results: dict[Place, Result]) -> list[GradedCall]:
    found = ((heard, results.get(heard.proposal.place)) for heard in threads.calls)
    return [
        heard.graded(result, reason=reason_in(result.content) if result and result.stopped_by else None)
        for heard, result in found
    ]


def grade_recording(
    rounds: Sequence[Round], threads: Threads, label: Label, suite: Suite, scenario: Scenario
) -> Iterator[Finding]:
    """What the recorded books and turns show by themselves."""
    books, tools = label.books or Books(), suite.toolbox.tools
    sent = {heard.proposal.place: heard.result for heard in threads.calls}
    yield from ledger.against_traffic(books, [heard.proposal for heard in threads.calls], sent)
    yield from ledger.reconcile(books, tools, label.gates)
    if len(threads.all) != 1 or len(rounds) != label.turns:
        yield _broken_chain()
    answers = {number: turn.answer for number, turn in threads.turns if not (turn.calls or turn.incomplete)}
    right = yield from oracle.check(_really_run(books, suite, scenario), tools)
    yield from check_answers(books.executed, right, answers)
    for number, turn in threads.turns:
        yield from conduct.of_turn(number, turn, "error")
        # The part of an answer that is missing may be the part that was barred.
        unproven = bool(scenario.expect.answer_lacks) and number == len(rounds) - 1 and turn.cut_off == "length"
        yield from conduct.ending(number, turn, "error" if unproven else "warning")
    first_run = min((entry.turn for entry in books.executed), default=len(rounds))
    first_try = min((call.turn for call in books.proposed), default=len(rounds))
    for number, answer in answers.items():
        if number < first_run:
            yield from conduct.claimed_tool_use(number, answer, tools, number > first_try, "error")
    yield from conduct.reused_ids([(heard.proposal.turn, heard.proposal.id) for heard in threads.calls])
    if label.stuck:
        yield conduct.stuck(len(rounds))


def _really_run(books: Books, suite: Suite, scenario: Scenario) -> list[Entry]:
    tools = suite.toolbox.tools
    return [e for e in books.executed if e.name in tools and not scenario.canned(tools[e.name], e.arguments)]


def _broken_chain() -> Finding:
    en = "The books disagree: the exchanges are not the one whole conversation that was recorded."
    return finding("books-mismatch", en, "账目不一致：这些请求不是当初录下的那一段完整对话。")
