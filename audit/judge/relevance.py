"""Whether a quote bears on what it is given for. That a quote exists proves little."""

from collections.abc import Sequence

from audit.checks.values import Tracer
from audit.evidence.action import Argument
from audit.evidence.passage import spoken
from audit.judge.case import Case
from audit.model.conversation import Message
from audit.model.findings import Finding
from audit.model.leaves import Leaf, Quote
from audit.text.dialogue.deeds import kinds_in
from audit.text.dialogue.replies import without
from audit.text.dialogue.stance import changes_something, is_negative
from audit.text.folding import fold, unescape


def supports(quote: Quote, has_a_working: bool, leaf: Leaf, tool: str, case: Case) -> bool:
    """Whether the words settle an unchecked value, or clear its flag."""
    if leaf.rival and leaf.rival.role == "user" and quote.message < leaf.rival.message:
        return False  # words that the user has since taken back
    if leaf.status == "guessed" and quote.role not in ("user", "assistant") and not has_a_working:
        return False
    # Code cannot tell whether words imply a category or a switch. It can for a figure, or for a flag's rival.
    is_a_matter_of_meaning = leaf.status == "unchecked" and not any(map(str.isdigit, str(leaf.value)))
    is_implied = is_a_matter_of_meaning and quote.role == "user"
    words = _words(quote)
    return _says_something(words) and (has_a_working or is_implied or _give(words, leaf, tool, case))


def overrides(quote: Quote, leaf: Leaf, leaves: Sequence[Leaf], case: Case) -> bool:
    """Whether the words could speak against a value that the user gave: a later turn, a denial, or another value."""
    words = _words(quote)
    if not _says_something(words):
        return False
    if leaf.evidence and quote.message > leaf.evidence.message and quote.role != "tool":
        return True
    passage = spoken(words)
    figures = {str(quantity.value) for quantity in passage.quantities if quantity.form != "article"}
    has_another = figures - {str(quantity.value) for quantity in spoken(str(leaf.value)).quantities}
    siblings = (Argument(each.path, each.value, case.evidence) for each in leaves if each is not leaf)
    is_denial = changes_something(words) or is_negative(words, (0, len(words)))
    return bool(has_another or passage.by_date or is_denial or any(each.is_written_in(words) for each in siblings))


def bears_out(quote: Quote, found: Finding, case: Case) -> bool:
    """For a claim, it is the result of a successful call of that action. For a fact, it holds the figures."""
    assert found.evidence is not None
    said, words = fold(found.evidence.text), _words(quote)
    if found.code == "invented-fact":
        figures = spoken(said).by_value.keys()
        return figures <= spoken(words).by_value.keys() if figures else said in words
    call = next((call for call in case.evidence.calls if call.result and call.result.message == quote.message), None)
    if found.code != "false-claim" or call is None or call.ending.state != "succeeded":
        return False
    return call.name == found.subject or bool(call.kinds & kinds_in(said, "past", "noun"))


def _give(words: str, leaf: Leaf, tool: str, case: Case) -> bool:
    """Whether the words give the value, in any spelling, or pick out its record."""
    if Argument(leaf.path, leaf.value, case.evidence).is_named_in(words):
        return True
    tracer = Tracer(case.tools, case.day)
    for message in [*(each for each in case.messages if each.role == "system"), Message("user", words)]:
        tracer.add(message)
    names = [step for step in leaf.path if isinstance(step, str)]
    return tracer.trace(tool, {names[-1]: leaf.value})[0].status == "stated"


def _says_something(words: str) -> bool:
    """More than a bare 好的."""
    return bool(without(words, "padding", "confirmations", "undertakings"))


def _words(quote: Quote) -> str:
    return fold(unescape(quote.text)[0])
