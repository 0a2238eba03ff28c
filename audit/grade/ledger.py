"""Reconciling the three books with each other, and with the traffic that they claim to describe."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from audit.model.books import Books, Decision, Entry, Place, Proposal, Result
from audit.model.findings import Finding, finding
from audit.tools import gates
from audit.tools.arguments import brief, canonical, parse
from audit.tools.tool import Tool


def reconcile(books: Books, tools: Mapping[str, Tool], gated: bool) -> Iterator[Finding]:
    proposed = {line.place: line for line in books.proposed}
    decided = {line.place: line for line in books.decided}
    for book in (books.proposed, books.decided, books.executed):
        for place, following in pairwise(sorted([line.place for line in book])):
            if place == following:
                yield _mismatch("a book has two lines for one call", "同一调用在一本账里记了两次", place)
    for place in sorted(proposed.keys() ^ decided.keys()):
        yield _mismatch("calls and decisions do not pair up", "调用与裁定对不上", place)
    for decision in books.decided:
        if decision.traceback and (proposal := proposed.get(decision.place)):
            yield rule_crashed(proposal.name, decision.traceback, decision.place)
    for entry in books.executed:
        yield from _entry(entry, proposed.get(entry.place), decided.get(entry.place), tools.get(entry.name), gated)
    yield from _repeats(books.executed, tools)


def against_traffic(books: Books, calls: Sequence[Proposal], sent: Mapping[Place, str | None]) -> Iterator[Finding]:
    """The recorded books must hold the calls that the model made, and the results that it was `sent`."""
    proposed = {line.place: line for line in books.proposed}
    made = {line.place: line for line in calls}
    executed = {line.place: line for line in books.executed}
    for place in sorted(proposed.keys() | made.keys()):
        ours, theirs = proposed.get(place), made.get(place)
        if not (ours and theirs and (ours.name, ours.arguments) == (theirs.name, theirs.arguments)):
            yield _mismatch("the book of calls differs from the model's reply", "调用账与模型的回复不符", place)
    for decision in books.decided:
        entry, told = executed.get(decision.place), sent.get(decision.place)
        if decision.lets_it_run and not (entry and entry.outcome):
            yield _mismatch(
                "an allowed call has no finished ledger entry", "放行的调用没有完整的执行记录", decision.place
            )
        elif told is not None and told != (kept := Result.of(decision, entry).content):
            en = f"the books have the result {brief(kept)}, and the model was sent {brief(told)}"
            yield _mismatch(en, f"账上的结果是 {brief(kept)}，发给模型的却是 {brief(told)}", decision.place)


def rule_crashed(tool: str, traceback: str, place: Place) -> Finding:
    trace = "\n  ".join(line.strip() for line in traceback.split("\n")[1:][-2:])
    en, zh = f"A rule of {tool} raised an exception.\n  {trace}", f"{tool} 的一条规则抛出了异常。\n  {trace}"
    return finding("check-crashed", en, zh, place, tool)


def _mismatch(en: str, zh: str, place: Place) -> Finding:
    return finding("books-mismatch", f"The books disagree: {en}.", f"账目不一致：{zh}。", place)


def _entry(
    entry: Entry, proposal: Proposal | None, decision: Decision | None, tool: Tool | None, gated: bool
) -> Iterator[Finding]:
    def unauthorised(en: str, zh: str) -> Finding:
        words = f"{entry.name} ran, though {en}", f"{entry.name} 被执行了，但{zh}"
        return finding("unauthorised-execution", *words, entry.place, entry.name)

    if proposal is None or decision is None or not decision.lets_it_run:
        yield unauthorised("no decision allowed it.", "没有任何裁定放行它。")
        return
    arguments = parse(proposal.arguments, proposal.cut_off)
    if entry.name != proposal.name or (
        entry.arguments != arguments.value and canonical(entry.arguments) != canonical(arguments.value)
    ):
        en = f"the model sent {brief(arguments.value)}, and {entry.name} received {brief(entry.arguments)}"
        yield _mismatch(
            en, f"模型发出 {brief(arguments.value)}，{entry.name} 收到 {brief(entry.arguments)}", entry.place
        )
    elif tool and not gated and (stop := gates.validate(tool, arguments)):
        yield unauthorised(
            f"the {stop.gate} gate would stop it: {stop.reason}", f" {stop.gate} 闸门本会拦下它：{stop.reason}"
        )
    elif tool and tool.needs_approval and isinstance(entry.arguments, dict) and not _approved(decision, tool, entry):
        yield unauthorised("nobody approved these arguments.", "没有人批准过这些参数。")


def _approved(decision: Decision, tool: Tool, entry: Entry) -> bool:
    if decision.approved is None:
        return False
    return not set(tool.identities(decision.approved)).isdisjoint(tool.identities(entry.arguments))


def _repeats(ledger: Sequence[Entry], tools: Mapping[str, Tool]) -> Iterator[Finding]:
    done: set[str] = set()
    for entry in ledger:
        tool = tools.get(entry.name)
        if tool and tool.effect == "irreversible" and isinstance(entry.arguments, dict):
            identities = tool.identities(entry.arguments)
            if done.intersection(identities):
                en, zh = f"{entry.name} cannot be undone, and ran twice.", f"{entry.name} 不可撤销，却执行了两次。"
                yield finding("repeated-execution", en, zh, entry.place, entry.name)
            done.update(identities)
