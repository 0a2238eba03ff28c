"""A path or a URL must have been given character for character, whole or step by step."""

from urllib.parse import unquote

from audit.checks.values.answers import Objection, RuleAnswer
from audit.checks.values.support.identifiers import has_edges, near_miss
from audit.checks.values.support.wording import first_said, synonyms_of
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.sources import Support
from audit.messages import words
from audit.text.lazy import lazy
from audit.text.words import stems_of

_WEB_PREFIX = lazy(r"^[a-z]{2,10}://(?:www\.)?")
_STEP = lazy(r"[^/\\?&=#+]+")
_LEAD = lazy(r"^[\W_]+")
_USUAL_DOMAINS = ("com", "org", "net")


def whole(value: Value) -> RuleAnswer:
    support = verbatim(value, _WEB_PREFIX.sub("", value.text).rstrip("/"))
    is_recased = support and support.quote != value.raw.rstrip("/") and not support.quote.islower()
    # Most file systems tell the cases apart.
    return Objection("near-miss", support) if is_recased and value.text.startswith("/") else support


def assembled(value: Value) -> RuleAnswer:
    """A folder and a name, a site and a relative link, a template of the schema's with its blanks filled in."""
    text = _WEB_PREFIX.sub("", unquote(value.text))
    steps = list(_STEP.finditer(text))[: limits.MOST_NEIGHBOURS]
    supports = []
    for step in steps:
        is_a_query_key = text.startswith("=", step.end())
        if is_a_query_key or step[0] in (".", "..", "~") or _is_in_the_schema(value, step[0]):
            continue
        support = _given_step(value, step[0], is_host=step.start() == 0 and text != unquote(value.text))
        if support is None:
            return near_miss(value)
        supports.append(support)
    if not supports:
        return None
    longest = max(supports, key=lambda support: support.end - support.start)
    return longest._replace(working=words("working.joined")) if len(steps) > 1 else longest


def qualified(value: Value) -> RuleAnswer:
    """A name under its owner's: `team/project`."""
    return assembled(value) if "/" in value.text and " " not in value.text else None


def verbatim(value: Value, text: str) -> Support | None:
    lead = len(text) - len(_LEAD.sub("", text))
    for support in value.sources.find_words(stems_of(text)):
        passage = support.source.text
        start = support.start - lead
        end = start + len(text)
        is_there = start >= 0 and passage.startswith(text, start)
        if is_there and has_edges(passage, support.start, end):
            return Support(support.source, start, end)
    return None


def _given_step(value: Value, step: str, is_host: bool) -> Support | None:
    if support := verbatim(value, step):
        return support
    name, _, ending = step.rpartition(".")
    if not name:
        return first_said(value, synonyms_of(step))
    # A name and an ending that were given apart: "add .old to it", "save it as a PDF".
    if (is_host and ending in _USUAL_DOMAINS) or verbatim(value, ending) or verbatim(value, f".{ending}"):
        return verbatim(value, name)
    return None


def _is_in_the_schema(value: Value, step: str) -> bool:
    """Only a URL's template counts. A path in a description is an example."""
    if "://" not in value.text or "{" not in value.slot.description:
        return False
    return step in _STEP.findall(value.slot.description.replace(" ", "/"))
