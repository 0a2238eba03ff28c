"""Whether a value is its schema's own default, given by the keyword or in the description."""

import re

from audit.language.text import fold
from audit.provenance.schema import Slot, as_text

_BEFORE = (
    r"(?:defaults?(?: value)?(?: is| to| of| are)?|默认值?(?:为|是|使用)?|缺省值?为?)[\s:=\"'`]{0,6}(?:set to [\"']?)?"
)
_AFTER = r"[\"']? ?\((?:the )?(?:default|默认)\)"


def is_default(value: object, slot: Slot) -> bool:
    written = fold(as_text(value))
    if written in map(fold, slot.defaults):
        return True
    if not written or written not in slot.description:
        return False
    whole = re.escape(written) + r"(?:\.0+)?(?![a-z0-9]|\.[0-9])"
    return bool(re.search(f"{_BEFORE}{whole}|(?<![a-z0-9.]){whole}{_AFTER}", slot.description))
