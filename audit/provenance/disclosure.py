"""Whether a final answer told the user that a value was assumed."""

from collections.abc import Iterator
from itertools import chain, pairwise

from audit.model.conversation import Message
from audit.model.leaves import Leaf
from audit.provenance.lazy import regex
from audit.provenance.reading.text import fold, sentences, split_name
from audit.provenance.schema import name_words
from audit.provenance.tables import lexicon
from audit.provenance.tracer import Tracer

_HEADED_LIST = regex(r":\**(?:\n{1,2} {0,8}(?:[-*•]|[0-9]\.) [^\n]{0,300}){1,12}")
_ITEM_MARK = regex(r"[.。;]?\n+ *(?:[-*•]|[0-9]\.) ")
_BASIS = regex(r"按照?([^,，]{1,12}?)来?(?:计算|(?<!换)算|理解|处理)")  # 按公里算: "taking it as kilometres"
_CLAUSE = regex(r"[^,，]{0,40}")


def admitted(leaf: Leaf, answer: str) -> bool:
    """Naming the value is not enough: one sentence must own the assumption, and name the value or its argument."""
    # The items under "Assumptions:" belong to its sentence.
    text = _HEADED_LIST.sub(lambda found: _ITEM_MARK.sub(" ", found[0]).replace(". ", ", "), fold(answer))
    return any(_names_argument(leaf, words) or _names_value(leaf, words) for words in _assumptions(text))


def _assumptions(text: str) -> Iterator[str]:
    for previous, sentence in pairwise(chain([""], sentences(text))):
        if lexicon("dialogue", "no_assumption").occurs_in(sentence.replace("n't", " not")):
            continue
        if lexicon("dialogue", "assumptions").occurs_in(sentence):
            yield sentence
            if lexicon("dialogue", "invitations").occurs_in(sentence):
                yield previous
            continue
        yield from _BASIS.findall(sentence)
        # A hedge covers only what follows it: "18°C and likely to rain" admits nothing about Celsius.
        for hedge in lexicon("dialogue", "hedges").find_all(sentence):
            if clause := _CLAUSE.match(sentence, hedge.end):
                yield clause[0]


def _names_argument(leaf: Leaf, words: str) -> bool:
    if leaf.is_unit:
        return lexicon("dialogue", "unit_words").occurs_in(words)
    name = name_words(leaf.argument.rpartition(".")[2])
    return bool(name) and f" {' '.join(name)}" in split_name(words)


def _names_value(leaf: Leaf, words: str) -> bool:
    """The words name the value if they would have supported it, had the user said them."""
    tracer = Tracer({})
    tracer.add(Message("user", words))
    name = "unit" if leaf.is_unit else leaf.argument.rpartition(".")[2]
    return any(found.status == "stated" for found in tracer.trace("", {name: leaf.value}))
