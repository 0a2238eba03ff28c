"""Prose and code are the model's to compose. The literals in them are not."""

import re
from collections.abc import Iterator

from audit.checks.values.answers import Objection, RuleAnswer
from audit.checks.values.support import paths
from audit.checks.values.support.identifiers import written
from audit.checks.values.support.wording import said
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.passage import BY_VALUE
from audit.evidence.sources import Support
from audit.text.lazy import lazy

_SQL = lazy(r"\A\s*(?:select|update|delete|insert|with)\b")
_COMPARED = lazy(r"""(?<!\w)(\w++)[`"\]]?\s*(?:=|in\s*\()\s*(?:['"]([^'"\n%]{1,80})['"]|([0-9]{2,})(?![0-9.]))""")
_NAMES_SOMEONE = lazy(r"(?:^|_)(?:id|no|name|email|phone|number|account|user|username|sku)$")
# An e-mail address, an IP address, or a long number or code.
_IDENTIFIER = lazy(
    r"(?<![\w./-])(?:[\w.+-]{1,64}@[a-z0-9-]+(?:\.[a-z]{2,})+|(?:[0-9]{1,3}\.){3}[0-9]{1,3}|[a-z]{0,4}-?[0-9]{7,})"
    r"(?![\w-]|\.[0-9])",
    re.ASCII,
)
_EVERYONES = lazy(r"127\.0\.0\.1|0\.0\.0\.0|255\..*|8\.8\.[48]\.[48]|1\.1\.1\.1|git@.*|[0-9]+0000|20[0-9]{6}")
_DESTROYED = lazy(r"(?:^|[;&] ?|sudo )(?:rm|rmdir|chmod [0-7ugoa+rwx-]+|shred)(?: -\w+)* ([\w~./-]*[./][\w./-]+)")
_LONGEST = 1000  # characters; in a longer text, such as a program, a literal is as likely an example


def literals(value: Value) -> RuleAnswer:
    if len(value.text) > _LONGEST or (value.slot.has("program") and not _is_a_command(value)):
        return None
    for literal in list(_literals(value))[: limits.MOST_SIBLINGS]:
        if not _is_given(value, literal):
            return Objection("invented-literal")
    for path in _DESTROYED.findall(value.text)[: limits.MOST_SIBLINGS]:
        if not isinstance(
            paths.assembled(Value(path, value.path, value.slot, value.hint, value.call, value.group)), Support
        ):
            return Objection("invented-literal")
    return None


def _is_a_command(value: Value) -> bool:
    return value.slot.is_named("command") or bool(_SQL.match(value.text))


def _literals(value: Value) -> Iterator[str]:
    text = value.text
    if _SQL.match(text):
        for column, quoted, number in _COMPARED.findall(text):
            if _NAMES_SOMEONE.search(column) and "information_schema" not in text and "sqlite_" not in text:
                yield quoted or number
    for found in _IDENTIFIER.findall(text):
        if not _EVERYONES.fullmatch(found):
            yield found


def _is_given(value: Value, literal: str) -> bool:
    if literal.isdigit() and len(literal) < 19 and any(value.sources.find(BY_VALUE, int(literal))):
        return True
    if any(map(str.isdigit, literal)) or "@" in literal:
        return written(value, literal) is not None
    return said(value, literal) is not None
