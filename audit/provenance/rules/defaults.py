"""Whether a value is its schema's own default, given by the keyword or in the description."""

import re

from audit.provenance.reading.text import fold
from audit.provenance.rules.case import Case

_DESCRIBED = (
    r"(?:defaults?(?: value)?(?: is| to| of| are)?|默认值?(?:为|是|使用)?|缺省值?为?)[\s:=\"'`]{0,6}(?:set to [\"']?)?"
)


def is_default(case: Case) -> bool:
    written = _written(case.value)
    if any(_written(default) == written for default in case.slot.defaults if not isinstance(default, list | dict)):
        return True
    description = case.slot.description
    if not written or written not in description:
        return False
    value = re.escape(written) + r"(?:\.0+)?(?![a-z0-9]|\.[0-9])"
    marked = rf"(?<![a-z0-9.]){value}[\"']? ?\((?:the )?(?:default|默认)\)"
    return bool(re.search(f"{_DESCRIBED}{value}|{marked}", description))


def _written(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 256:
        return hex(value)  # too long for `str`
    return fold(str(int(value) if isinstance(value, float) and value.is_integer() else value))
