"""What the books and turns of one of our own cassettes show by themselves, whatever has changed since."""

from collections.abc import Iterator

from audit.checks.claims import tool_use
from audit.grade import conduct, ledger, oracle
from audit.model.books import Books
from audit.model.findings import Finding, finding
from audit.model.recording import Recording
from audit.suite.parts import Scenario, Suite


def check(recording: Recording, books: Books, suite: Suite, scenario: Scenario) -> Iterator[Finding]:
    label, turns = recording.label, recording.turns
    yield from ledger.against_traffic(books, turns)
    yield from ledger.reconcile(books, suite.toolbox.tools, label.gates)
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
