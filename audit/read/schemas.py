"""Follows a `$ref` inside a tool's schema. A schema is untrusted, so the registry is empty and nothing is fetched."""

from collections.abc import Mapping
from typing import Any


def referenced(node: Mapping[str, Any], root: Any) -> Any:
    """What the node's `$ref` points at. None if it has none, or it leads nowhere in `root`."""
    reference = node.get("$ref")
    if not isinstance(reference, str):
        return None
    from referencing import Registry, Specification, exceptions  # slow to import, and few schemas need it

    # Opaque, because the schema may be of any dialect, or invalid: only pointers are followed.
    resolver = Registry().resolver_with_root(Specification.OPAQUE.create_resource(root))
    try:
        return resolver.lookup(reference).contents
    except (exceptions.Unresolvable, TypeError, ValueError):  # also a pointer into a number, or a word into a list
        return None
