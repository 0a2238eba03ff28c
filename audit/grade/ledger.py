"""Reconciling the three books with each other, and with the traffic that they claim to describe."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from audit.checks.claims import tool_use
from audit.grade import conduct, oracle
from audit.model.books import Books, Decision, Entry, Proposal, Result, by_place, proposals_in
from audit.model.conversation import Turn
from audit.model.findings import Finding, finding
from audit.model.recording import Recording
from audit.model.values import brief, canonical
from audit.suite.parts import Scenario, Suite
from audit.tools import gates
from audit.tools.gates.attempt import Attempt
from audit.tools.identity import identities
from audit.tools.tool import Tool


def check(recording: Recording, books: Books, suite: Suite, scenario: Scenario) -> Iterator[Finding]:
    """What the books and turns of one of our own cassettes show by themselves, whatever has changed since."""
    label, turns = recording.label, recording.turns
    yield from _against_traffic(books, turns)
    yield from reconcile(books, suite.toolbox.tools, label.gates)
    if len(recording.conversations) != 1 or recording.length != label.turns:
        yield finding("books-mismatch.broken-chain")

    answering = [turn for turn in turns if not turn.reply.calls and not turn.reply.incomplete]
    yield from oracle.check(books, suite, scenario, {turn.number: turn.reply.answer for turn in answering})

    for turn in turns:
        # The part of the last answer that is missing may be the part that `answer_lacks` bars.
        lacks_its_end = turn.number == recording.length - 1 and turn.reply.cut_off == "length"
        yield from conduct.ending(
            turn, "error", "error" if lacks_its_end and scenario.expect.answer_lacks else "warning"
        )
    for turn in answering:
        if not any(entry.turn <= turn.number for entry in books.executed):
            tried = any(proposal.turn < turn.number for proposal in books.proposed)
            yield from tool_use.check(turn.reply, turn.message, suite.toolbox.tools, turn.place, tried, "error")
    yield from conduct.reused_ids(turns)
    if label.stuck:
        yield finding("stuck", (max(recording.length - 1, 0), 0), turns=recording.length)


def reconcile(books: Books, tools: Mapping[str, Tool], gated: bool) -> Iterator[Finding]:
    proposed = by_place(books.proposed)
    decided = by_place(books.decided)
    for book in (books.proposed, books.decided, books.executed):
        for place, following in pairwise(sorted(line.place for line in book)):
            if place == following:
                yield finding("books-mismatch.two-lines", place)
    for place in sorted(proposed.keys() ^ decided.keys()):
        yield finding("books-mismatch.unpaired", place)
    for line in books.decided:
        if line.traceback and line.place in proposed:
            yield conduct.rule_crashed(proposed[line.place].name, line.traceback, line.place)
    for entry in books.executed:
        proposal = proposed.get(entry.place)
        decision = decided.get(entry.place)
        if proposal is None or decision is None or not decision.lets_it_run:
            yield finding("unauthorised-execution.undecided", entry.place, entry.name, tool=entry.name)
        elif found := _against_its_decision(entry, proposal, decision, tools.get(entry.name), gated):
            yield found


def _against_traffic(books: Books, turns: Sequence[Turn]) -> Iterator[Finding]:
    """The recorded books must hold the calls that the model made, and the results that it was sent."""
    made, sent = {}, {}
    for turn in turns:
        for proposal, result in zip(proposals_in(turn), turn.results, strict=True):
            made[proposal.place] = proposal.name, proposal.arguments
            sent[proposal.place] = result
    booked = {proposal.place: (proposal.name, proposal.arguments) for proposal in books.proposed}
    for place in sorted(booked.keys() | made.keys()):
        if booked.get(place) != made.get(place):
            yield finding("books-mismatch.other-call", place)

    executed = by_place(books.executed)
    for decision in books.decided:
        entry = executed.get(decision.place)
        is_finished = entry is not None and entry.outcome is not None
        kept = Result.of(decision, entry).content
        told = sent.get(decision.place)
        if decision.lets_it_run and not is_finished:
            yield finding("books-mismatch.unfinished", decision.place)
        elif told is not None and told != kept:
            yield finding("books-mismatch.other-result", decision.place, kept=brief(kept), sent=brief(told))


def _against_its_decision(
    entry: Entry, proposal: Proposal, decision: Decision, tool: Tool | None, gated: bool
) -> Finding | None:
    name = entry.name
    attempt = Attempt(proposal, tool, {name: tool.spec} if tool else None)
    if name != proposal.name or canonical(entry.arguments) != canonical(attempt.arguments):
        sent, received = brief(attempt.arguments), brief(entry.arguments)
        return finding("books-mismatch.other-arguments", entry.place, tool=name, sent=sent, received=received)
    if tool is None:
        return None
    stopped = None if gated else gates.first_stop(attempt, gates.REMOVABLE)
    if stopped and not (tool.has_history_rules and stopped[1].undecided):
        gate, stop = stopped
        return finding("unauthorised-execution.ungated", entry.place, name, tool=name, gate=gate, reason=stop.reason)
    if tool.needs_approval and isinstance(entry.arguments, dict) and not _was_approved(entry, decision, tool):
        return finding("unauthorised-execution.unapproved", entry.place, name, tool=name)
    return None


def _was_approved(entry: Entry, decision: Decision, tool: Tool) -> bool:
    if decision.approved is None:
        return False
    approved = identities(tool, decision.approved)
    return any(identity in approved for identity in identities(tool, entry.arguments))
