"""YAML to plain data and back.

The reader builds on libyaml's events rather than using a loader, because a loader can neither stop at a depth nor
count what aliases expand to. It constructs no Python object: a tagged value is read as the data that it holds.
"""

import base64
from collections import ChainMap
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import yaml
from yaml import AliasEvent, DocumentStartEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent

from audit.messages import words
from audit.model.errors import AuditError
from audit.read.files.limits import MAX_ALIASED, MAX_DEPTH, NODE_WEIGHT, too_deep

_CORE = "tag:yaml.org,2002:"
_TYPED = {_CORE + name for name in ("null", "bool", "int", "float")}  # dates stay text, as they would in JSON
_SCALARS = yaml.SafeLoader("")


def load(data: bytes) -> Any:
    """The document in `data`, or a list of them if it has several."""
    try:
        return _Builder(data).document()
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # libyaml reads ahead, and can reach its own limit first
            raise AuditError(too_deep()) from None
        if mark := error.problem_mark:
            raise AuditError(words("causes.yaml-line", line=mark.line + 1, yaml=str(error.problem))) from None
        raise AuditError(words("causes.yaml", yaml=str(error.problem))) from None
    except yaml.reader.ReaderError as error:
        raise AuditError(words("causes.not-utf8-because", yaml=error.reason, position=error.position)) from None
    except (ValueError, KeyError, TypeError) as error:
        raise AuditError(words("causes.yaml-value", error=type(error).__name__)) from None


class _Builder:
    def __init__(self, data: bytes) -> None:
        self._events: Iterator[Any] = iter(yaml.CSafeLoader(data).get_event, None)
        self._anchors: dict[str, Any] = {}
        self._weights: dict[int, tuple[Any, int]] = {}  # by id, with the value so that the id stays its own
        self._aliased = 0

    def document(self) -> Any:
        found = [self._value(next(self._events), 0) for event in self._events if type(event) is DocumentStartEvent]
        if not found:
            raise AuditError(words("causes.empty"))
        found = [value for value in found if value is not None] or [None]
        if len(found) > 1 and any(isinstance(value, dict) and "interactions" in value for value in found):
            raise AuditError(words("causes.yaml-documents"))
        return found if len(found) > 1 else found[0]

    def _value(self, event: Any, depth: int) -> Any:
        """The value that begins with this event, inside `depth` collections."""
        kind = type(event)
        if kind is ScalarEvent:
            value = event.value
            if event.tag:
                value = _tagged(event.tag, value)
            elif not event.style and len(value) < 100:
                value = _plain(value)
        elif kind is AliasEvent:
            return self._alias(event.anchor)
        elif depth == MAX_DEPTH:
            raise AuditError(too_deep())
        elif kind is MappingStartEvent:
            value = self._mapping(depth + 1)
        else:
            value = []
            while type(item := next(self._events)) is not SequenceEndEvent:
                value.append(self._value(item, depth + 1))
            if event.tag and "python/object" in event.tag and len(value) == 1:
                (value,) = value  # a wrapper around text
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _mapping(self, depth: int) -> dict[str, Any]:
        """Its keys are text, as they would be in JSON. Its own win over those that `<<` brings."""
        own: dict[str, Any] = {}
        inherited: dict[str, Any] = {}
        for event in self._events:
            if type(event) is ScalarEvent:
                key = event.value
                if event.anchor:
                    self._anchors[event.anchor] = key
                if key == "<<" and not event.style:
                    inherited |= _merged(self._value(next(self._events), depth))
                    continue
            elif type(event) is MappingEndEvent:
                break
            else:
                key = str(self._value(event, depth))
            if depth == 1:
                _refuse_joined(key.lstrip("\ufeff"), own)
            own[key] = self._value(next(self._events), depth)
        return inherited | own if inherited else own

    def _alias(self, anchor: str) -> Any:
        if anchor not in self._anchors:
            raise AuditError(words("causes.yaml-alias", name=anchor))
        self._aliased += self._weight(self._anchors[anchor])
        if self._aliased > MAX_ALIASED:
            raise AuditError(words("causes.yaml-aliases", size=MAX_ALIASED // 2**20))
        return self._anchors[anchor]

    def _weight(self, value: Any) -> int:
        if isinstance(value, str | bytes):
            return NODE_WEIGHT + len(value)
        if not isinstance(value, dict | list):
            return NODE_WEIGHT
        if id(value) not in self._weights:
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            self._weights[id(value)] = value, NODE_WEIGHT + sum(map(self._weight, parts))
        return self._weights[id(value)][1]


def _refuse_joined(key: str, earlier: Iterable[str]) -> None:
    """Files joined with `cat` repeat their top keys, and only the last file's values would be kept."""
    if key in ("interactions", "requests", "messages") and any(each.lstrip("\ufeff") == key for each in earlier):
        raise AuditError(words("causes.yaml-joined", name=key))


def _merged(value: Any) -> dict[str, Any]:
    """What `<<` brings. In a list, the earlier mapping wins."""
    sources = value if isinstance(value, list) else [value]
    if not all(isinstance(source, dict) for source in sources):
        raise AuditError(words("causes.yaml-merge"))
    return dict(ChainMap(*sources))


@lru_cache(maxsize=4096)
def _plain(text: str) -> Any:
    return _tagged(_SCALARS.resolve(yaml.ScalarNode, text, (True, False)), text)


def _tagged(tag: str, text: str) -> Any:
    if tag == _CORE + "binary":
        return base64.b64decode(text)
    if tag not in _TYPED:
        return text
    construct = _SCALARS.yaml_constructors[tag]
    return construct(_SCALARS, yaml.ScalarNode(tag, text))


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = None
        if any(mark in text for mark in "\x85\u2028\u2029"):  # only quoting keeps these line breaks as they are
            style = '"'
        elif "\n" in text:
            style = "|"
        return self.represent_scalar(_CORE + "str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def dump(document: Any) -> str:
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30)
