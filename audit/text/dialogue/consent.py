"""Decides how much of what the assistant had just put forward a user's reply took up."""

from functools import partial

from audit.text.dialogue.non_evidence import blanked, redact_proposal
from audit.text.dialogue.questions import question_in
from audit.text.dialogue.replies import Answer, without_hesitation
from audit.text.dialogue.stance import clauses_of
from audit.text.folding import sentences
from audit.text.numbers.quantities import quantities_in
from audit.text.numbers.spellings import numerals_in
from audit.text.units.mentions import mentions_in
from audit.text.vocabulary import cues, lexicon

_OPENING = 80  # characters of a reply in which it agrees or objects
_LONGEST_QUESTION = 200
_words = partial(lexicon, "dialogue")


def accepted(offer: str, reply: str, answer: Answer) -> str | None:
    """The offer with all that the reply left open blanked out, or None if it accepted nothing. Both are folded."""
    opening = reply[:_OPENING]
    if answer == "yes" and proposes(offer) and not _ends_by_asking_how_much(offer):
        return _as_amended(redact_proposal(offer), opening)
    if turns_down(reply, answer):
        return None
    if _picks(opening):
        return offer
    if len(offer) <= _LONGEST_QUESTION and numerals_in(opening):
        return _unit_asked_in(offer)
    return None


def turns_down(reply: str, answer: Answer) -> bool:
    """Whether it objects, hesitates or only asks, and so takes nothing up."""
    return answer in ("no", "later") or _objects(reply) or leaves_open(reply)


def leaves_open(reply: str) -> bool:
    """Whether it only asks something, so that the offer still stands once that is answered."""
    return reply[:_OPENING].strip().endswith(("?", *cues("question_endings"))) and not _objects(reply)


def proposes(text: str) -> bool:
    """Whether an assistant's words put something to the user."""
    return any(
        _words("proposals").occurs_in(sentence) and not _words("closers").occurs_in(sentence)
        for sentence in reversed(sentences(text))
    )


def _ends_by_asking_how_much(offer: str) -> bool:
    """A yes does not answer "how much?", and so takes up none of the figures before it."""
    last = [sentence for sentence in sentences(offer[-_LONGEST_QUESTION:]) if sentence.strip()][-1:]
    is_asked = any(each.endswith("?") and _words("asks_how_much").occurs_in(each) for each in last)
    return is_asked and question_in(offer) is None


def _as_amended(offer: str, reply: str) -> str:
    """`Yes, but make it $30` does not accept the offer's one amount."""
    if _words("amendments").occurs_in(reply):
        offered, wanted = ([q for q in quantities_in(text) if q.form == "plain"] for text in (offer, reply))
        if len(offered) == len(wanted) == 1 and wanted[0].units in ((), offered[0].units):
            return blanked(offer, [(offered[0].start, offered[0].end)])
    return offer


def _objects(reply: str) -> bool:
    first = _first_clause(reply)
    return _words("objections").occurs_in(first) and not _words("no_objections").at(first, 0)


def _picks(reply: str) -> bool:
    """`the second one`, 就第一个吧; not `first tell me the price`."""
    clause = _first_clause(reply)
    rests = (clause[pick.end :].lstrip() for pick in _words("picks").find_all(clause))
    return any(not rest or _words("after_a_pick").at(rest, 0) for rest in rests)


def _first_clause(reply: str) -> str:
    clauses = (without_hesitation(reply[start:end].strip()) for start, end in clauses_of(reply))
    return next(filter(None, clauses), "")


def _unit_asked_in(question: str) -> str | None:
    """A number that answers "how many kilos?" is in kilos."""
    if not _words("asks_how_much").occurs_in(question):
        return None
    text = redact_proposal(question)
    asked = [mention.word for mention in mentions_in(text, quantities_in(text)) if mention.part in ("target", "free")]
    return blanked(text, [(0, asked[0].start), (asked[0].end, len(text))]) if len(asked) == 1 else None
