"""YAML to plain data and back.

The reader builds on libyaml's events rather than using a loader, because a loader can neither stop at a depth nor
count what aliases expand to. It constructs no Python object: a tagged value is read as the data that it holds.
"""

import base64
from functools import lru_cache
from typing import Any

import yaml
from yaml.events import AliasEvent, DocumentEndEvent, MappingStartEvent, ScalarEvent, SequenceStartEvent

from audit.cassette.limits import MAX_ALIASED, MAX_DEPTH, NODE_WEIGHT, TOO_DEEP
from audit.errors import AuditError

_CORE = "tag:yaml.org,2002:"
_TYPED = {_CORE + name for name in ("null", "bool", "int", "float")}  # dates stay text, as they would in JSON
_MAY_BE_TYPED = frozenset("0123456789+-.~nNtTfFyYoO") | {""}
_SCALARS = yaml.SafeLoader("")


def load(data: bytes) -> Any:
    """The first document in `data`."""
    try:
        return _Builder(data).document()
    except yaml.MarkedYAMLError as error:
        line = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise AuditError(f"not valid YAML{line}: {error.problem}") from None
    except yaml.reader.ReaderError as error:
        raise AuditError(f"not UTF-8 text ({error.reason}, at byte {error.position}): save it as UTF-8") from None
    except (ValueError, KeyError, TypeError) as error:
        raise AuditError(f"holds a YAML value that cannot be read ({type(error).__name__})") from None


class _Builder:
    def __init__(self, data: bytes) -> None:
        self._next: Any = yaml.CSafeLoader(data).get_event
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._weight = 0  # of all that was read, aliases expanded
        self._aliased = 0

    def document(self) -> Any:
        self._next()
        if not isinstance(self._next(), yaml.DocumentStartEvent):
            raise AuditError("the file is empty")
        value = self._node(self._next(), 0)
        ended = isinstance(self._next(), DocumentEndEvent) and isinstance(self._next(), yaml.StreamEndEvent)
        if not ended and isinstance(value, dict) and "interactions" in value:
            raise AuditError("holds several YAML documents: keep one cassette in a file")
        return value

    def _node(self, event: Any, depth: int) -> Any:
        kind, before = type(event), self._weight
        if kind is ScalarEvent:
            value = event.value
            self._weight += NODE_WEIGHT + len(value)
            if event.tag:
                value = _tagged(event.tag, value)
            elif not event.style and len(value) < 100 and value[:1] in _MAY_BE_TYPED:
                value = _plain(value)
        elif kind is AliasEvent:
            return self._alias(event.anchor)
        elif depth >= MAX_DEPTH:
            raise AuditError(TOO_DEEP)
        else:
            self._weight += NODE_WEIGHT
            value = self._collection(event, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._weight - before)
        return value

    def _collection(self, start: Any, depth: int) -> Any:
        items = []
        while not isinstance(event := self._next(), yaml.CollectionEndEvent):
            items.append(self._node(event, depth))
        if type(start) is MappingStartEvent:
            keys = [key if type(key) is str else str(key) for key in items[::2]]
            mapping = dict(zip(keys, items[1::2], strict=True))
            return {**mapping.pop("<<"), **mapping} if isinstance(mapping.get("<<"), dict) else mapping
        wraps_text = type(start) is SequenceStartEvent and "python/object" in (start.tag or "") and len(items) == 1
        return items[0] if wraps_text else items

    def _alias(self, anchor: str) -> Any:
        if anchor not in self._anchors:
            raise AuditError(f"the YAML alias *{anchor} refers to nothing, or to itself")
        value, weight = self._anchors[anchor]
        self._weight += weight
        self._aliased += weight
        if self._aliased > MAX_ALIASED:
            raise AuditError(f"its YAML aliases expand past the limit of {MAX_ALIASED // 2**20} MB")
        return value


@lru_cache(maxsize=4096)
def _plain(text: str) -> Any:
    return _tagged(_SCALARS.resolve(yaml.ScalarNode, text, (True, False)), text)  # type: ignore[no-untyped-call]


def _tagged(tag: str, text: str) -> Any:
    if tag == _CORE + "binary":
        return base64.b64decode(text)
    return _SCALARS.yaml_constructors[tag](_SCALARS, yaml.ScalarNode(tag, text)) if tag in _TYPED else text


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        exotic_break = any(mark in text for mark in "\x85\u2028\u2029")  # only quoting keeps these as they are
        return self.represent_scalar(_CORE + "str", text, '"' if exotic_break else "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def dump(document: Any) -> str:
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30)
