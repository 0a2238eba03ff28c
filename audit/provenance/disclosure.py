"""Whether a final answer told the user that a value was assumed."""

from audit.leaves import Leaf
from audit.provenance.reading.text import fold, sentences, split_name
from audit.provenance.schema import name_words
from audit.provenance.tables import lexicon
from audit.provenance.tracer import Tracer
from audit.session import Message


def admitted(leaf: Leaf, answer: str) -> bool:
    """Naming the value is not enough: one sentence must own the assumption, and name the value or its argument."""
    return any(
        _owns_an_assumption(sentence) and (_names_argument(leaf, sentence) or _names_value(leaf, sentence))
        for sentence in sentences(fold(answer))
    )


def _owns_an_assumption(sentence: str) -> bool:
    denies = lexicon("dialogue", "no_assumption").occurs_in(sentence.replace("n't", " not"))
    return not denies and lexicon("dialogue", "assumptions").occurs_in(sentence)


def _names_argument(leaf: Leaf, sentence: str) -> bool:
    if leaf.is_unit:
        return lexicon("dialogue", "unit_words").occurs_in(sentence)
    words = name_words(leaf.argument.rpartition(".")[2])
    return bool(words) and f" {' '.join(words)}" in split_name(sentence)


def _names_value(leaf: Leaf, sentence: str) -> bool:
    """The sentence names the value if it would have supported it, had the user said it."""
    tracer = Tracer({})
    tracer.add(Message("user", sentence))
    name = "unit" if leaf.is_unit else leaf.argument.rpartition(".")[2]
    return any(found.status == "stated" for found in tracer.trace("", {name: leaf.value}))
