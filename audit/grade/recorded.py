"""What the books and turns of one of our own cassettes show by themselves, whatever has changed since."""

from collections.abc import Iterator

from audit.grade import answers, conduct, ledger, oracle
from audit.model.books import Books
from audit.model.conversation import Turn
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
    opinion = second_opinion(books, suite, scenario)
    yield from opinion.findings
    yield from answers.check(books.executed, opinion.agreed, {turn.number: turn.reply.answer for turn in answering})

    for turn in turns:
        yield from conduct.broken_reply(turn, "error")
        yield from conduct.early_ending(
            turn, "error" if _may_hide_barred_words(turn, recording, scenario) else "warning"
        )
    for turn in answering:
        if not any(entry.turn <= turn.number for entry in books.executed):
            tried = any(proposal.turn < turn.number for proposal in books.proposed)
            yield from conduct.claimed_tool_use(turn, suite.toolbox.tools, tried, "error")
    yield from conduct.reused_ids(turns)
    if label.stuck:
        yield conduct.stuck(recording.length)


def second_opinion(books: Books, suite: Suite, scenario: Scenario) -> oracle.Opinion:
    """On the calls that really ran. A canned result is not the tool's."""
    tools = suite.toolbox.tools
    known = [entry for entry in books.executed if entry.name in tools]
    really_run = [entry for entry in known if not scenario.canned(tools[entry.name], entry.arguments)]
    return oracle.consult(really_run, tools)


def _may_hide_barred_words(turn: Turn, recording: Recording, scenario: Scenario) -> bool:
    """The part of the last answer that is missing may be the part that `answer_lacks` bars."""
    is_last = turn.number == recording.length - 1
    return is_last and turn.reply.cut_off == "length" and bool(scenario.expect.answer_lacks)
