"""Reads what an argument's description says of its values: which there are, and what each means."""

import re
from collections.abc import Sequence
from functools import lru_cache

from audit.text.languages import alternatives, pattern
from audit.text.lazy import lazy

_AFTER = rf"""["'`]?\s*(?:=|:|-+ |\(|—|->|→|{alternatives("means")}|(?=[^\x00-\x7f，。、]))\s*([^,，;。\n)=]+)"""
_BEFORE = rf"""([^\s,，;。、:()=]+)\s*(?:\(|=|:|{alternatives("is_written_as")})\s*["'`]?"""
_ALTERNATIVES = lazy(rf"[、/]|{alternatives('or')}|\. ")
_CLOSING_GLOSSES = lazy(r"(?:^|[:(] ?)((?:[^\x00-\x7f，。、]{1,8}[/、，]){1,12}[^\x00-\x7f，。、]{1,8})[)。 ]*$")
_CLOSING_LIST = lazy(
    r"[:：(（] ?\w{1,12}(?:(?:, ?|[、/])\w{1,12})*,? ?"
    rf"(?:{alternatives('last_value')}|[、/])"
    r" ?\w{1,12}[.。)）]?$",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def glosses_of(member: str, members: Sequence[str], description: str) -> tuple[str, ...]:
    """The words that explain one value, as in `original=原路退回`. `member` and `description` are folded."""
    if not member:
        return ()
    if member not in description:
        return _by_position(member, members, description)
    name = rf"(?<![a-z0-9_.]){re.escape(member)}(?![a-z0-9_])"
    found = re.findall(name + _AFTER, description) or re.findall(_BEFORE + name, description)
    glosses = [gloss.strip() for listed in found for gloss in _ALTERNATIVES.split(listed)]
    return tuple(filter(None, glosses))


def _by_position(member: str, members: Sequence[str], description: str) -> tuple[str, ...]:
    """A description that ends with as many words as there are members lists them in their order."""
    listing = _CLOSING_GLOSSES.search(description)
    glosses = re.split("[/、，]", listing[1]) if listing else []
    if len(glosses) != len(members):
        return ()
    return tuple(gloss for gloss, other in zip(glosses, members, strict=True) if other.lower() == member)


def lists_its_values(description: str) -> bool:
    if pattern("example", re.IGNORECASE).search(description):
        return False
    return bool(pattern("listed_values", re.IGNORECASE).search(description) or _CLOSING_LIST.search(description))
