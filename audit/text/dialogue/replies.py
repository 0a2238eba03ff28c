"""How a user's reply answers a proposal: yes, no, later, or something else. Text is folded."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from audit.text.dialogue.deeds import ANY, Kinds, deeds_in
from audit.text.dialogue.stance import changes_something, clauses_of, corrections_in, is_negative, is_question
from audit.text.folding import Span
from audit.text.languages import find, pattern
from audit.text.phrases import Lexicon, has_phrase
from audit.text.units.table import units_named
from audit.text.vocabulary import cues, lexicon

Answer = Literal["yes", "no", "later", "other"]
_MARKS = re.compile(r"[\W_]*")
_WORD = re.compile(r"[a-z0-9']+|.", re.DOTALL)
_LONGEST_ORDER = 48  # characters of a clause that may be one verb and its padding


class Response(NamedTuple):
    answer: Answer = "other"
    span: Span = (0, 0)  # the clause that decides
    is_firm: bool = True  # a yes that is an order, and not only assent; a "later" with no other subject
    is_mere: bool = False  # an "ok" or 嗯, which may only say that the user has heard


class Prohibition(NamedTuple):
    """A clause that rules an action out, such as `do not refund A17` or A17 先别退."""

    span: Span
    kinds: Kinds  # none in 不要七天的
    target: str  # the rest of the clause, without padding


def response_to(offer: str, reply: str) -> Response:
    """The last clause that answers decides: 不用再问了，直接买 is a yes, and "ok, no thanks" a no."""
    response = Response()
    for span in clauses_of(reply):
        clause = _read_clause(reply, span, offer)
        if clause.answer != "other" and _overrides(clause, response, offer, reply):
            response = clause
    if response.answer != "yes" and (order := find("closing_order", reply[:400])):
        is_spent = response.answer != "other" and order.end() <= response.span[1] + 1
        return response if is_spent else Response("yes", order.span())
    return response


def asks_otherwise(reply: str, response: Response) -> bool:
    """Whether a no goes on to ask for something else: "no, the other one"."""
    rest = without(reply[:400], "refusals", "negators", "bare_refusals")
    return _words("redirections").occurs_in(rest) or any(map(str.isdigit, reply[response.span[0] : 400]))


def is_qualified(reply: str, response: Response) -> bool:
    """Whether a yes comes with a change or a condition, or is a mere "ok" beside a question or other news."""
    start, end = response.span
    rest = f"{reply[:start]}，{reply[end:400]}"
    if changes_something(f"{reply[:start]}，{reply[end : end + 40]}") or has_word(rest, "limiting"):
        return True
    return response.is_mere and ("?" in rest or any(_left_of(reply[:start], "padding")))


def has_word(text: str, *entries: str) -> bool:
    """Of these lists of `consent.toml`."""
    return _words(*entries).occurs_in(text)


def prohibitions_in(reply: str) -> Iterator[Prohibition]:
    if not _words("negators").occurs_in(reply):
        return
    for start, end in clauses_of(reply):
        clause = reply[start:end]
        if is_question(reply, (start, end)) or find("proviso", clause):
            continue
        for negator in _words("negators").find_all(clause):
            position = _past(clause, negator.end, "padding")
            deed = next((each for each in deeds_in(clause, "plain") if negator.end <= each.start <= position), None)
            if deed and is_negative(reply, (start, start + deed.end)):
                # In a script without spaces, a verb may run into its object: 退订单 is not 退订.
                kinds = deed.kinds.union(*(each.kinds for each in deeds_in(clause[deed.start], "plain")))
                target = without(f"{clause[: negator.start]} {clause[deed.end :]}", "padding", "refusals")
                yield Prohibition((start, end), kinds - {ANY}, target)
                break
            if has_word(clause, "wanting") and is_negative(reply, (start, end)):
                yield Prohibition((start, end), frozenset(), without(clause, "padding", "negators", "refusals"))
                break


def without(text: str, *entries: str) -> str:
    """The words that are in none of these lists of `consent.toml`."""
    return "".join(_left_of(text, *entries)).strip()


def _left_of(text: str, *entries: str) -> Iterator[str]:
    """Each word or character, with a space before it if something was passed over."""
    position = 0
    while (following := _past(text, position, *entries)) < len(text):
        word = _WORD.match(text, following)
        assert word is not None
        yield f" {word[0]}" if following > position else word[0]
        position = word.end()


def _read_clause(reply: str, span: Span, offer: str) -> Response:
    clause = reply[slice(*span)].strip()
    opening = without_hesitation(clause)
    start = _past(clause, 0, "padding")
    is_mere, is_asked = start == len(clause), is_question(reply, span)
    if lexicon("dialogue", "no_objections").at(clause, start) or has_word(clause, "assent"):
        return Response("yes", span, is_firm=has_word(clause, "choosing"))
    is_plain = _words("plain_yes").at(opening, 0) and not lexicon("dialogue", "false_agreement").at(opening, 0)
    if not is_asked and (is_plain or _repeats_the_verb(opening, offer) or find("urgent_order", clause)):
        return Response("yes", span)
    if delay := _delay_in(clause):
        return Response("later", span, is_firm=delay == "firm")
    if is_asked:
        return Response()
    if _goes_ahead(clause, offer) or (is_mere and has_word(clause, "choosing")):
        return Response("yes", span, is_firm=not is_mere or has_word(clause, "choosing"))
    if _refuses(clause, offer) or _gives_up(clause, offer):
        return Response("no", span)
    if _agrees(opening) and not lexicon("dialogue", "objections").occurs_in(opening):
        return Response("yes", span, is_firm=False, is_mere=is_mere)
    return Response()


def _delay_in(clause: str) -> Literal["firm", "weak"] | None:
    """To want to think is firm. A word of time is firm only by itself: 发票以后再说 is about the invoice."""
    pondering = find("pondering", clause)
    found = pondering or find("delay", clause)
    if found is None or is_negative(clause, (0, found.start())):
        return None
    rest = without(f"{clause[: found.start()]} {clause[found.end() :]}", "padding", "undertakings")
    return "firm" if pondering or not rest else "weak"


def _overrides(clause: Response, earlier: Response, offer: str, reply: str) -> bool:
    if earlier.answer == "other":
        return True
    if clause.answer == "yes":
        return clause.is_firm  # not the "that's fine" of "no, that's fine"
    if earlier.answer == "yes" and clause.answer == "no":
        # Otherwise it answers a second question, or gives the reason: 对，不要了.
        takes_it_back = bool(corrections_in(reply[earlier.span[1] : clause.span[1]]))
        both = f"{reply[slice(*earlier.span)].strip()} {reply[slice(*clause.span)].strip()}"
        is_bare = earlier.is_mere or both in lexicon("dialogue", "false_agreement")  # "yeah, no"
        return takes_it_back or (is_bare and offer.count("?") < 2)
    return clause.is_firm and earlier.answer == "yes"


def _refuses(clause: str, offer: str) -> bool:
    """`no thanks`, "I'd rather not", 那就不用了. Not "no insurance" or "I don't need a receipt"."""
    if not has_word(clause, "refusals", "bare_refusals", "negators"):
        return False
    if _words("refusals").at(clause, 0) not in ("", "no"):
        return True
    if not any(_left_of(clause, "padding", "undertakings", "refusals", "bare_refusals", "negators")):
        said = without(clause, "padding", "undertakings")
        if has_word(said, "bare_refusals") and (has_phrase(offer, said) or _words("negators").at(said, 0)):
            return False  # "cancel" may be what was asked, and 不贵 is no complaint
        return bool(said)
    start = _past(clause, 0, "padding")
    if any(each.start < start < each.end for each in _words("refusals").find_all(clause)):
        return True  # it opens with a word of padding
    refusal = _words("refusals").at(clause, start)
    if not refusal or _words("negators").at(clause, start).startswith("no "):
        return False
    after = start + len(refusal)
    if refusal != "no" or _past(clause, after, "padding", "negators") > after + 1:
        return True
    noun = without(clause[after:], "padding")  # "no refund" refuses if that was offered
    return any(deeds_in(noun, "plain")) and has_phrase(offer, noun)


def _gives_up(clause: str, offer: str) -> bool:
    """The offer's own verb, denied: 不合 after 要合并吗. Or any verb with 了, as in 不吃了."""
    found = find("giving_up", clause)
    if found is None:
        return False
    verb, has_ended = found.groups()
    return verb in offer or (len(verb) == 1 and bool(has_ended) and not has_word(verb, "redirections"))


def _goes_ahead(clause: str, offer: str) -> bool:
    """`The door number is 1401, the rest is fine.`"""
    found = lexicon("stance", "go_aheads").find_all(clause)
    return any(not is_negative(clause, (0, start)) and not _refuses(clause[end:], offer) for start, end, _ in found)


def _agrees(clause: str) -> bool:
    if clause.endswith(cues("doubting_endings")) or lexicon("dialogue", "false_agreement").at(clause, 0):
        return False
    word = lexicon("dialogue", "agreement").at(clause, 0)
    if word in lexicon("dialogue", "bare_agreement"):
        rest = clause[len(word) :].lstrip()
        if not rest or lexicon("dialogue", "particles").at(rest, 0):
            return True
    elif word:
        return True
    ending = clause.rstrip("".join(cues("closing_particles")))
    return bool(lexicon("dialogue", "approval").before(ending, len(ending)))


def _repeats_the_verb(clause: str, offer: str) -> bool:
    """`Send it` after "shall I send $20?", and 退吧 after 给您退15元. Or a bare "do it", 办吧."""
    said = without(clause, "padding", "urging") if len(clause) <= _LONGEST_ORDER else ""
    if not said or " " in said or has_word(clause, "negators", "refusals") or units_named(said):
        return False
    if said in _words("undertakings"):
        return True
    is_a_verb = any(deed.end - deed.start == len(said) for deed in deeds_in(said, "plain"))
    is_an_order = pattern("imperative").fullmatch(clause) is not None
    return (is_a_verb or is_an_order) and has_phrase(offer, said)


def without_hesitation(clause: str) -> str:
    while word := lexicon("dialogue", "hesitation").at(clause, 0):
        clause = clause[len(word) :].lstrip()
    return clause


def _past(text: str, position: int, *entries: str) -> int:
    """Past punctuation and the words of these lists."""
    words = _words(*entries)
    while True:
        marks = _MARKS.match(text, position)
        assert marks is not None
        word = words.at(text, marks.end())
        position = marks.end() + len(word)
        if not word or (word.isascii() and text[position : position + 1].isdigit()):  # not the `a` of A17
            return marks.end()


@cache
def _words(*entries: str) -> Lexicon:
    return Lexicon(phrase for entry in entries for phrase in lexicon("consent", entry))
