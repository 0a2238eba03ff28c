"""Blanks out what is in a text but is no evidence: lists of options, examples of a format, masked values."""

import re
from collections.abc import Iterator
from functools import lru_cache

from audit.text.folding import SENTENCE_END, Span, between_marks, split_name
from audit.text.languages import alternatives, find, pattern
from audit.text.lazy import lazy
from audit.text.units.table import unit_at, unit_table
from audit.text.vocabulary import cues, lexicon

_BLANK = "\n"  # parts the words on either side, as the end of a line does
_SHORTEST_REDACTED = 5
_REACH = 300  # characters that a list or an example may run for
_MASK = lazy(r"[*•x](?:[*•x]{2,19}[0-9]+|(?<!x)[*•]{1,19}[a-z]{0,3}@)")
_MASKED_HEAD = lazy(r"[0-9a-z]{1,20}$")
_IN_A_WORD = r"(?:[^。!?;)，.,\s]|[.,](?=\S))"
_EXAMPLE = lazy(  # to the end of its clause, and on through short items of a list
    rf"(?s:..)?(?:{_IN_A_WORD}| ){{0,{_REACH}}}"
    rf"(?:, {_IN_A_WORD}{{1,22}}(?: {_IN_A_WORD}{{1,20}})?(?! |{_IN_A_WORD})){{0,40}}"
)
_NUMBERING = lazy(r"(?:^|[\n:;。]) {0,8}([0-9]{1,2})[.)、](?![0-9]) ?[^\s0-9]")  # of a list of rules
_BULLETS = lazy(r":[ \t]*(?:\n[ \t]*(?:[-*•]|[0-9]{1,2}[.)、])[^\n]{0,200}){1,40}")
_OR = alternatives("or")
_EITHER_AMOUNT = lazy(rf"[0-9][0-9.,]{{0,12}}[^0-9,，.。]{{0,8}}?(?:{_OR}) ?[$£€¥]?[0-9][0-9.,]{{0,12}}")
_SEPARATOR = lazy(rf"""["']?(?: ?[、/|,，] ?(?:{alternatives("last_item")})?|{_OR}|{alternatives("asking_or")})["']?""")


def redact_instructions(text: str) -> str:
    """For a system prompt, and for an application's refusal."""
    spans = [*_options(text, "strict_options"), *_options(text, "options"), *_unit_lists(text), *_examples(text)]
    return blanked(text, [*spans, *_masked(text), *(found.span(1) for found in _NUMBERING.finditer(text))])


def redact_proposal(text: str) -> str:
    """A yes to "kilometres or miles?" settles neither."""
    spans = [*_examples(text), *_masked(text)]
    for word in lexicon("dialogue", "alternatives").find_all(text):
        start, end = between_marks(SENTENCE_END, text, word.start, word.end, _REACH)
        if text.startswith("?", end) or find("asking_or", text, start, end):
            spans.append((start, end))
        spans += (amounts.span() for amounts in _EITHER_AMOUNT.finditer(text, word.start - 22, word.end + 16))
    return blanked(text, spans)


def redact_result(text: str) -> str:
    """A tool's lists are data to choose from, unless it says that they are the only ones allowed."""
    if len(text) < _SHORTEST_REDACTED or text.isalpha():
        return text
    return blanked(text, [*_options(text, "strict_options"), *_masked(text)])


@lru_cache(maxsize=1024)  # asked of every item of every list
def lists_options(key: str) -> bool:
    """`valid_values`."""
    return lexicon("dialogue", "strict_options").occurs_in(split_name(key))


def blanked(text: str, spans: list[Span]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if end > done:
            pieces += text[done:start], _BLANK * (end - max(start, done))
            done = end
    return "".join(pieces) + text[done:]


def _options(text: str, entry: str) -> Iterator[Span]:
    done = 0
    for _, start, _ in lexicon("dialogue", entry).find_all(text):
        if start <= done:
            continue
        done = between_marks(SENTENCE_END, text, start, start, _REACH)[1]
        if bullets := _BULLETS.match(text, done - 1):
            if entry == "strict_options" or len(bullets[0]) < 24 * bullets[0].count("\n"):
                yield bullets.span()
            continue
        defaults = lexicon("dialogue", "defaults").find_all(text[start:done])
        end = start + defaults[0].start if defaults else done
        if _is_list(text[start:end]):
            yield start, end


def _is_list(text: str) -> bool:
    """Short items in a row, and not merely clauses with commas between them."""
    items = [item for item in _SEPARATOR.split(pattern("and").sub(", ", text)) if item.strip()]
    short = [len(item.split()) <= 2 and len(item) <= (20 if item.isascii() else 6) for item in items[1:]]
    if any(mark in text for mark in ("、", "/", "|", ":", *cues("or"))):
        is_one_amount = len(_SEPARATOR.findall(text)) == 1 and re.search(r"[0-9],[0-9]{3}|[0-9].?/", text)
        return any(short) and not is_one_amount  # the comma of 1,500 and the slash of 5元/斤 list nothing
    return all(short) and len(short) >= (2 if "," in text or "，" in text else 1)


def _unit_lists(text: str) -> Iterator[Span]:
    """`km, m or mi` needs no cue to be a list."""
    for separator in _SEPARATOR.finditer(text):
        right = unit_at(text, separator.end())
        if not right or text[right.end : right.end + 1].isdigit():
            continue
        left = unit_table().names.before(text, separator.start())
        start = separator.start() - len(left)
        kinds = {unit.kind for unit in unit_table().by_name.get(left, ())}
        if right.units[0].kind in kinds and not text[max(start - 2, 0) : start].strip()[-1:].isdigit():
            yield start, right.end


def _examples(text: str) -> Iterator[Span]:
    for _, start, _ in lexicon("dialogue", "examples").find_all(text):
        if not text.startswith(cues("after_if"), start) and (example := _EXAMPLE.match(text, start)):  # 如果 is "if"
            yield example.span()


def _masked(text: str) -> Iterator[Span]:
    """138****5678 gives no part of a phone number."""
    for mask in _MASK.finditer(text):
        if head := _MASKED_HEAD.search(text, max(mask.start() - 20, 0), mask.start()):
            yield head.start(), mask.end()
