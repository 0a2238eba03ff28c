"""What a tool's schema says about each leaf of a call. A schema is untrusted: nothing in it is fetched or run."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from audit.leaves import LeafPath
from audit.provenance.reading.text import fold, has_chinese, split_name
from audit.provenance.tables import Lexicon, phrases, table

Node = Mapping[str, Any]

_MOST_NODES = 256  # branches and references followed for one step of a path
_LONGEST_DESCRIPTION = 2000
_WORD = re.compile("[a-z]+")


@dataclass(frozen=True, slots=True)
class Slot:
    """The place of one leaf in a tool's parameters."""

    name: str
    description: str = ""  # folded
    members: tuple[Any, ...] = ()  # of its enum
    defaults: tuple[Any, ...] = ()
    parent: str = ""

    def has(self, trait: str) -> bool:
        """Whether its name or its description gives it one of the traits in `arguments.toml`."""
        return trait in trait_names(self.name) or _is_described(trait, self.description)

    def is_named(self, trait: str) -> bool:
        return trait in trait_names(self.name)


@lru_cache(maxsize=2048)
def name_words(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(split_name(name)))


@lru_cache(maxsize=2048)
def trait_names(name: str) -> frozenset[str]:
    """The traits that an argument's name gives it."""
    by_word = _traits_by_word()
    words = [word for word in by_word if not word.isascii() and word in name] if has_chinese(name) else []
    return frozenset(trait for word in (*name_words(name), *words) for trait in by_word.get(word, ()))


@cache
def _traits_by_word() -> dict[str, list[str]]:
    traits: dict[str, list[str]] = {}
    for trait, entry in table("arguments").items():
        for word in phrases(entry["names"]) if isinstance(entry, dict) else ():
            traits.setdefault(word, []).append(trait)
    return traits


@cache
def _descriptive_phrases(trait: str) -> Lexicon:
    return Lexicon(phrases(table("arguments")[trait].get("described", "")))


@lru_cache(maxsize=8192)
def _is_described(trait: str, description: str) -> bool:
    return bool(description) and _descriptive_phrases(trait).occurs_in(description)


def leaves_of(arguments: Any, schema: Any = None) -> Iterator[tuple[LeafPath, Any, list[Node]]]:
    """Each leaf in order, with its path and the schema nodes that describe it. No depth of nesting overflows it."""
    root = _as_object(schema)
    waiting: list[tuple[LeafPath, Any, list[Node]]] = [((), arguments, _expanded([root], root))]
    while waiting:
        path, value, nodes = waiting.pop()
        if isinstance(value, str | int | float) or value is None:
            yield path, value, nodes
        elif isinstance(value, Mapping):
            members = [((*path, str(key)), item, _property(nodes, key, root)) for key, item in value.items()]
            waiting += reversed(members)
        elif isinstance(value, list | tuple):
            waiting += reversed([((*path, at), item, _item(nodes, at, root)) for at, item in enumerate(value)])
        else:
            yield path, value, nodes


def slot_of(path: LeafPath, nodes: list[Node]) -> Slot:
    names = [step for step in path if isinstance(step, str)]
    descriptions: list[str] = []
    members: list[Any] = []
    defaults: list[Any] = []
    for node in nodes:
        description = node.get("description")
        if "const" in node:
            members.append(node["const"])
            description = f"{node['const']}={node.get('title', '')} {description or ''};"
        if isinstance(description, str):
            descriptions.append(description)
        if isinstance(enum := node.get("enum"), list):
            members += enum
        if "default" in node:
            defaults += node["default"] if isinstance(node["default"], list) else [node["default"]]
    description = _folded(" ".join(descriptions)[:_LONGEST_DESCRIPTION])
    return Slot(names[-1] if names else "", description, tuple(members), tuple(defaults), "".join(names[-2:-1]))


_folded = lru_cache(maxsize=2048)(fold)


def _as_object(schema: Any) -> Node:
    if isinstance(schema, list):  # Qwen-Agent lists its parameters
        return {"properties": {str(entry.get("name")): entry for entry in schema if isinstance(entry, Mapping)}}
    return schema if isinstance(schema, Mapping) else {}


def _property(nodes: list[Node], key: Any, root: Node) -> list[Node]:
    found = [listed[key] for node in nodes if isinstance(listed := node.get("properties"), Mapping) and key in listed]
    found += [
        {"default": default[key]}
        for node in nodes
        if isinstance(default := node.get("default"), Mapping) and key in default
    ]
    return _expanded(found or [node.get("additionalProperties") for node in nodes], root)


def _item(nodes: list[Node], position: int, root: Node) -> list[Node]:
    found: list[Any] = []
    for node in nodes:
        items = node.get("prefixItems", node.get("items"))
        found += items[position : position + 1] if isinstance(items, list) else [items]
        # What is said of a list holds for its items.
        found.append({key: node[key] for key in ("description", "default", "enum") if key in node})
    return _expanded(found, root)


def _expanded(candidates: list[Any], root: Node) -> list[Node]:
    """The nodes themselves, and all that they reach through references and branches."""
    nodes: dict[int, Node] = {}
    for node in candidates:  # the list grows as it is read
        if node and isinstance(node, dict | Mapping) and id(node) not in nodes and len(nodes) < _MOST_NODES:
            nodes[id(node)] = node
            if isinstance(reference := node.get("$ref"), str):
                candidates.append(_resolved(reference, root))
            for keyword in ("allOf", "anyOf", "oneOf"):
                if isinstance(branches := node.get(keyword), list):
                    candidates += branches
    return list(nodes.values())


def _resolved(reference: str, root: Node) -> Any:
    if not reference.startswith("#"):
        return None
    target: Any = root
    for step in reference.split("/")[1:]:
        key = step.replace("~1", "/").replace("~0", "~")
        if isinstance(target, list):
            target = {str(position): item for position, item in enumerate(target)}
        target = target.get(key) if isinstance(target, Mapping) else None
    return target
