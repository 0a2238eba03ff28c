"""Which of a list's options a reply picks by their position: "the last one", 第二个."""

import re
from itertools import pairwise

from audit.text.dialogue.stance import is_denied
from audit.text.folding import Span, skip_spaces
from audit.text.lazy import lazy
from audit.text.vocabulary import lexicon, meant

_NUMBERED = lazy(r"^[ #*|]{0,8}(?:[^\W\d]{2,6} ?)?([1-9])(?:[.)、:](?![0-9])|\**\s*\||\ufe0f)", re.MULTILINE)
_BULLET = lazy(r"^[-*•] ", re.MULTILINE)
_END_OF_LIST = lazy(r"\n\s*\n(?=[^\s*•-]|\*\*|---)")
_BARE_NUMBER = lazy(r"\W{0,8}([1-9])\W{0,8}")
_LONGEST_REPLY = 400


def options_in(text: str) -> list[Span]:
    """The items of the text's one list. With several lists, nobody can say which "the second" is."""
    marks = list(_NUMBERED.finditer(text))
    if [int(mark[1]) for mark in marks] != list(range(1, len(marks) + 1)):
        return []
    marks = marks or list(_BULLET.finditer(text))
    if len(marks) < 2:
        return []
    ending = _END_OF_LIST.search(text, marks[-1].end())
    starts = [mark.start() for mark in marks]
    return list(pairwise([*starts, ending.start() if ending else len(text)]))


def positions_picked(reply: str) -> list[int]:
    """From 0, and -1 for the last."""
    reply = reply[:_LONGEST_REPLY]
    if bare := _BARE_NUMBER.fullmatch(reply):
        return [int(bare[1]) - 1]
    positions = []
    for position, start, end in meant("stance", "picks", reply):
        after = skip_spaces(reply, end)  # `the first one` picks, and `the first name` does not
        noun = lexicon("stance", "after_a_pick").at(reply, after)
        stands_alone = noun or not reply[after : after + 1].isalnum()
        if stands_alone and not is_denied(reply, start, end) and not is_denied(reply, start, after + len(noun)):
            positions.append(-1 if position == "last" else int(position) - 1)
    return positions
