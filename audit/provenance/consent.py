"""Decides whether a user's reply took up what the assistant had just put forward."""

from audit.provenance.reading.text import SENTENCE_END, fold, is_chinese
from audit.provenance.redaction import redact_proposal
from audit.provenance.tables import lexicon

_OPENING = 40  # characters of a reply in which it agrees or objects
_LONGEST_PICK = 60


def accepted(offer: str, reply: str) -> str | None:
    """The offer, folded, with all that the reply left open blanked out. None if it accepted nothing."""
    opening = fold(reply[:_OPENING]).lstrip()
    if lexicon("dialogue", "objections").occurs_in(opening):
        return None
    if len(reply) <= _LONGEST_PICK and lexicon("dialogue", "picks").occurs_in(fold(reply)):
        return fold(offer)
    if _agrees(opening) and _proposes(text := fold(offer)):
        return redact_proposal(text)
    return None


def _agrees(opening: str) -> bool:
    for start in (0, len(lexicon("dialogue", "hesitation").at(opening, 0))):
        rest = opening[start:].lstrip(" ,，.。…")
        word = lexicon("dialogue", "agreement").at(rest, 0)
        if not word or lexicon("dialogue", "false_agreement").at(rest, 0):
            continue
        following = rest[len(word) : len(word) + 1]
        is_bare = not is_chinese(following) or following in lexicon("dialogue", "particles")
        if word not in lexicon("dialogue", "bare_agreement") or (is_bare and not following.isdigit()):
            return True
    return False


def _proposes(text: str) -> bool:
    start = 0
    for end in [*(found.end() for found in SENTENCE_END.finditer(text)), len(text)]:
        sentence, start = text[start:end], end
        if lexicon("dialogue", "proposals").occurs_in(sentence) and not lexicon("dialogue", "closers").occurs_in(
            sentence
        ):
            return True
    return False
