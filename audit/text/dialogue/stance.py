"""Whether a speaker stands by the words in a span, turns them down, or goes on to correct them."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import accumulate

from audit.text.folding import Span, between_marks, skip_spaces, skip_spaces_back
from audit.text.languages import is_unspaced, pattern
from audit.text.lazy import lazy
from audit.text.vocabulary import cues, lexicon

_CLAUSE_END = lazy(  # every branch opens with a literal, which makes the search several times quicker
    r"(，|。|;|!|\?|\n|\||、|…|~|\.(?!\w)|,(?![0-9])| but "
    r"| (?<=[^\x00-\x7f] )(?=[^\x00-\x7f]))"  # in a script without spaces, people part their clauses with one
)
_CLAUSE_REACH = 120
_MOST_FILLERS = 3
_LONGEST_REPLY = 500
_words = partial(lexicon, "stance")


def clause_around(text: str, start: int, end: int) -> Span:
    return between_marks(_CLAUSE_END, text, start, end, _CLAUSE_REACH)


@lru_cache(maxsize=64)  # several readers ask of each turn
def clauses_of(reply: str) -> list[Span]:
    """Of a long one, the first."""
    edges = [0, *accumulate(map(len, _CLAUSE_END.split(reply[:_LONGEST_REPLY])))]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def is_denied(text: str, start: int, end: int) -> bool:
    """`not the blue one`, 别退支付宝, 保价不用了."""
    return is_dismissed(text, end) or _follows_a_denial(text, start, "denials")


def is_kept(text: str, start: int, end: int) -> bool:
    """`keep the blue one`, 短的留着, and `not that order`: what a removal is to leave alone."""
    return bool(_words("keeps_after").at(text, skip_spaces(text, end))) or _follows_a_denial(text, start, "keeps")


def _follows_a_denial(text: str, position: int, entry: str) -> bool:
    for _ in range(_MOST_FILLERS + 1):
        position = skip_spaces_back(text, position)
        if denial := _words(entry).before(text, position):
            return not _is_no_denial(text, position - len(denial), position)
        if not (filler := _words("fillers").before(text, position)):
            break
        position -= len(filler)
    return False


def is_dismissed(text: str, end: int) -> bool:
    """Whether what follows turns it down: 押金啊，那算了."""
    after = skip_spaces(text, end)
    return bool(_words("denials_after").at(text, after) or pattern("dismissal").match(text, after))


def is_negative(text: str, clause: Span) -> bool:
    words = text[slice(*clause)].replace("n't", " not")
    return any(not _is_no_denial(words, start, end) for start, end, _ in _words("negations").find_all(words))


def is_question(text: str, clause: Span) -> bool:
    start, end = clause
    return text.startswith("?", end) or text.endswith(cues("question_endings"), start, end)


def shared_characters(reply: str, words: Iterable[str]) -> set[str]:
    """Those of a script without spaces, but for the ones that any two texts share."""
    shared = set("".join(words)).intersection(reply[:_LONGEST_REPLY])
    return {character for character in shared if is_unspaced(character) and character not in _words("empty_characters")}


def picks_another(reply: str) -> bool:
    """`the other one`, 那张, 说反了."""
    return _words("another").occurs_in(reply[:_LONGEST_REPLY])


@lru_cache(maxsize=64)  # asked of the same few turns for each value
def corrections_in(text: str) -> list[Span]:
    """The words with which a speaker takes something back, such as `sorry` and 不对."""
    return [(start, end) for start, end, _ in _words("corrections").find_all(text)]


@lru_cache(maxsize=64)
def changes_something(text: str) -> bool:
    """Whether a reply corrects or amends what went before. 改吧, "go on and change it", amends nothing."""
    opening = text[:_LONGEST_REPLY]
    return _words("corrections").occurs_in(opening) or any(
        word[0].isascii() or not _ends_its_clause(opening, end) for _, end, word in _words("changes").find_all(opening)
    )


def _ends_its_clause(text: str, position: int) -> bool:
    _, end = clause_around(text, position, position)
    return not text[position:end].strip("".join(cues("closing_particles")) + " ")


def _is_no_denial(text: str, start: int, end: int) -> bool:
    """是不是, 不错 and `why not` deny nothing."""
    floor = max(start - 4, 0)
    if any(found.start <= start - floor < found.end for found in _words("no_denials").find_all(text[floor : end + 8])):
        return True
    return end - start == 1 and start > 0 and text[start - 1] == text[end : end + 1]
