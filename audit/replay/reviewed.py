"""What a reviewer saw in a finding, as the text that a baseline keeps. Baselines store it, so it never changes."""

import re
from functools import lru_cache
from hashlib import sha256
from typing import Any

from audit.messages import Fact, Words
from audit.model.findings import Finding
from audit.model.session import GradedCall
from audit.model.values import canonical
from audit.privacy.masking import masked_together

_LONGEST = 200  # characters. A longer text is kept as its opening and a hash of the whole.
# Short on purpose: hundreds of phone numbers share each hash, so trying them all does not give the number back.
_HASH_LENGTH = 6
_HASH = re.compile(rf" hash:[0-9a-f]{{{_HASH_LENGTH}}}\Z")
_ABOUT_ARGUMENTS = {"call-stopped", "unauthorised-execution", "repeated-execution", "check-crashed", "not-checked"}
_ABOUT_A_RESULT = {"oracle-mismatch", "invalid-execution"}
_IN_OUR_OWN_WORDS = {"cause", "mistake", "sequel"}  # facts that a later release may put differently
_AS_ENGLISH = {"protocol", "reason"}  # facts that are kept as their sentence, not as its facts


def value_of(found: Finding, call: GradedCall | None) -> str:
    """`call` is the one at the finding's place."""
    text = canonical(_substance(found, call))
    text = text.encode("utf-8", "backslashreplace").decode()  # half a character would not survive the file
    if len(text) <= _LONGEST:
        return text
    digest = sha256(text.encode()).hexdigest()[:16]
    return f"{text[:_LONGEST]}… sha256:{digest}"


@lru_cache(4096)  # every finding is asked, for its id
def publishable(text: str, name: str = "") -> str:
    """A text with personal data or a secret is masked, and ends in a hash of the whole: `"***********" hash:5e0c1a`.

    The `name` of what it is the value of may show it to be a password.
    """
    shown, _ = masked_together([text, f"{name}={text}"])
    if shown == text or _HASH.search(text):
        return text
    return f"{shown} hash:{sha256(text.encode('utf-8', 'backslashreplace')).hexdigest()[:_HASH_LENGTH]}"


def identity(text: str) -> str:
    """What a publishable text is known by. Its masked part is only for the reader, and may change with a release."""
    return found[0] if (found := _HASH.search(text)) else text


def _substance(found: Finding, call: GradedCall | None) -> Any:
    if found.guess:
        return found.guess.leaf.value
    if found.evidence:
        return found.evidence.text
    if found.change:
        recorded, today = found.change
        return {"now": today, "was": recorded}
    if call and found.code in _ABOUT_ARGUMENTS:
        return call.arguments
    if call and found.code in _ABOUT_A_RESULT:
        return {"arguments": call.arguments, "result": call.result}
    facts = _plain(found.words)
    if call and facts.keys() & {"call", "made"}:  # the sentence cuts long arguments short
        facts["arguments"] = call.arguments
    return facts


def _plain(fact: Fact) -> Any:
    if isinstance(fact, Words):
        kept = ((name, inner) for name, inner in fact.facts if name not in _IN_OUR_OWN_WORDS)
        return {name: inner if name in _AS_ENGLISH else _plain(inner) for name, inner in kept}
    if isinstance(fact, tuple):
        return [_plain(part) for part in fact]
    return fact
