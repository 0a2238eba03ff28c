"""What a tool does, and whether it changes something."""

from functools import lru_cache

from audit.model.books import Effect
from audit.model.conversation import ToolSpec
from audit.text.dialogue.deeds import ANY, Kinds, deeds_in, kinds_in
from audit.text.folding import SENTENCE_END, fold, spaced_name
from audit.text.vocabulary import lexicon

_SUMMARY = 160  # characters of a description


def writes(name: str, spec: ToolSpec | None, declared: Effect | None = None, *, otherwise: bool = False) -> bool:
    """By the suite's word, else by MCP's annotations, else by the tool's name, else by its description."""
    if declared is not None:
        return declared in ("write", "irreversible")
    if spec and spec.read_only is not None:
        return not spec.read_only
    said = _is_said_to_write(name, spec.description[:80] if spec else "")
    return otherwise if said is None else said


@lru_cache(maxsize=1024)
def does(name: str, verbs: str) -> bool:
    """Whether a tool's name has one of a list of verbs."""
    return lexicon("actions", verbs).occurs_in(spaced_name(name))


@lru_cache(maxsize=1024)
def _is_said_to_write(name: str, description: str) -> bool | None:
    for text in (spaced_name(name), fold(description)):
        verbs = [
            (found.start, kind) for kind in ("reads", "writes") for found in lexicon("actions", kind).find_all(text)
        ]
        if verbs:
            return min(verbs)[1] == "writes"  # `get_refund`, `cancel_search`
    return None


def summary_of(spec: ToolSpec | None) -> str:
    """The first sentence of a tool's description, folded."""
    return _first_sentence(spec.description) if spec else ""


@lru_cache(maxsize=1024)  # asked of every tool for every answer
def _first_sentence(description: str) -> str:
    return SENTENCE_END.split(fold(description[:_SUMMARY]))[0]


@lru_cache(maxsize=1024)
def tool_kinds(name: str, summary: str) -> Kinds:
    """What a tool does. Empty if nothing says, as for a shell."""
    return leading_kinds(spaced_name(name)) | leading_kinds(summary)


def leading_kinds(text: str) -> Kinds:
    """`cancel booking` does not book, but `create booking` and `process refund` are named for their nouns."""
    kinds: set[str] = set()
    previous_end = None
    for verb in deeds_in(text, "plain"):
        is_object = verb.start == previous_end and not kinds <= {ANY, "create"}
        if not is_object:
            kinds |= verb.kinds
        previous_end = verb.end + text.startswith(" ", verb.end)
    if kinds & {ANY, "create"} or not kinds:
        kinds |= kinds_in(text, "noun")
    return frozenset(kinds - {ANY})
