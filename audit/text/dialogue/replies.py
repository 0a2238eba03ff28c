"""How a user's reply answers a proposal: yes, no, later, or something else. Text is folded."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Literal, NamedTuple

from audit.text.dialogue.deeds import ANY, Kinds, deeds_in, verb_at
from audit.text.dialogue.stance import changes_something, clauses_of, corrections_in, is_negative, is_question
from audit.text.folding import Span
from audit.text.languages import find, pattern
from audit.text.lazy import lazy
from audit.text.phrases import Lexicon, has_phrase
from audit.text.units.table import units_named
from audit.text.vocabulary import cues, lexicon

Answer = Literal["yes", "no", "later", "other"]
_WORD = lazy(r"[a-z0-9']+|.", re.DOTALL)
_LONGEST_ORDER = 48  # characters of a clause that may be one verb and its padding
_words = partial(lexicon, "consent")
_dialogue = partial(lexicon, "dialogue")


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
        if clause and _overrides(clause, response, offer, reply):
            response = clause
    end = min(len(reply), 400)
    if response.answer != "yes" and (order := find("closing_order", reply, end - _LONGEST_ORDER, end)):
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
    return response.is_mere and ("?" in rest or not _is_only(reply[:start], "padding"))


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
            position = _past(clause, negator.end, _words("padding"))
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
    """The words that are in none of these lists of `consent.toml`, with a space wherever something was passed over."""
    words, left, position = _words(*entries), [], 0
    while word := _WORD.match(text, _past(text, position, words)):
        left.append(f" {word[0]}" if word.start() > position else word[0])
        position = word.end()
    return "".join(left).strip()


def _is_only(text: str, *entries: str) -> bool:
    return _past(text, 0, _words(*entries)) == len(text)


def _read_clause(reply: str, span: Span, offer: str) -> Response | None:
    clause = reply[slice(*span)].strip()
    opening, is_asked = without_hesitation(clause), is_question(reply, span)
    is_an_order = not is_asked and (_repeats_the_verb(opening, offer) or find("urgent_order", clause))
    if not _answering().occurs_in(clause):  # most clauses are only content
        return Response("yes", span) if is_an_order else _delay_in(clause, span)
    start = _past(clause, 0, _words("padding"))
    is_mere = start == len(clause)
    if _dialogue("no_objections").at(clause, start) or has_word(clause, "assent"):
        return Response("yes", span, is_firm=has_word(clause, "choosing"))
    is_plain = _words("plain_yes").at(opening, 0) and not _dialogue("false_agreement").at(opening, 0)
    if is_an_order or (is_plain and not is_asked):
        return Response("yes", span)
    if delay := _delay_in(clause, span):
        return delay
    if is_asked:
        return None
    if (is_mere and has_word(clause, "choosing")) or _goes_ahead(clause, offer):
        return Response("yes", span, is_firm=not is_mere or has_word(clause, "choosing"))
    if _refuses(clause, offer) or _gives_up(clause, offer):
        return Response("no", span)
    return Response("yes", span, is_firm=False, is_mere=is_mere) if _agrees(opening) else None


@cache
def _answering() -> Lexicon:
    """Every phrase by which a clause may agree or refuse."""
    phrases = _words("assent", "plain_yes", "choosing", "refusals", "bare_refusals", "negators")
    return Lexicon(phrases | _dialogue("no_objections", "agreement", "approval") | lexicon("stance", "go_aheads"))


def _delay_in(clause: str, span: Span) -> Response | None:
    """To want to think is firm. A word of time is firm only by itself: 发票以后再说 is about the invoice."""
    pondering = find("pondering", clause)
    if not (found := pondering or find("delay", clause)) or is_negative(clause, (0, found.start())):
        return None
    rest = f"{clause[: found.start()]} {clause[found.end() :]}"
    return Response("later", span, is_firm=bool(pondering) or _is_only(rest, "padding", "undertakings"))


def _overrides(clause: Response, earlier: Response, offer: str, reply: str) -> bool:
    if earlier.answer == "other":
        return True
    if clause.answer == "yes":
        return clause.is_firm  # not the "that's fine" of "no, that's fine"
    if earlier.answer == "yes" and clause.answer == "no":
        # Otherwise it answers a second question, or gives the reason: 对，不要了.
        takes_it_back = bool(corrections_in(reply[earlier.span[1] : clause.span[1]]))
        both = f"{reply[slice(*earlier.span)].strip()} {reply[slice(*clause.span)].strip()}"
        is_bare = earlier.is_mere or both in _dialogue("false_agreement")  # "yeah, no"
        return takes_it_back or (is_bare and offer.count("?") < 2)
    return clause.is_firm and earlier.answer == "yes"


def _refuses(clause: str, offer: str) -> bool:
    """`no thanks`, "I'd rather not", 那就不用了. Not "no insurance" or "I don't need a receipt"."""
    if not has_word(clause, "refusals", "bare_refusals", "negators"):
        return False
    if _words("refusals").at(clause, 0) not in ("", "no"):
        return True
    if _is_only(clause, "padding", "undertakings", "refusals", "bare_refusals", "negators"):
        said = without(clause, "padding", "undertakings")
        if has_word(said, "bare_refusals") and (has_phrase(offer, said) or _words("negators").at(said, 0)):
            return False  # "cancel" may be what was asked, and 不贵 is no complaint
        return bool(said)
    start = _past(clause, 0, _words("padding"))
    if any(each.start < start < each.end for each in _words("refusals").find_all(clause)):
        return True  # it opens with a word of padding
    refusal = _words("refusals").at(clause, start)
    if not refusal or _words("negators").at(clause, start).startswith("no "):
        return False
    after = start + len(refusal)
    if refusal != "no" or _past(clause, after, _words("padding", "negators")) > after + 1:
        return True
    noun = without(clause[after:], "padding")  # "no refund" refuses if that was offered
    return any(deeds_in(noun, "plain")) and has_phrase(offer, noun)


def _gives_up(clause: str, offer: str) -> bool:
    """The offer's own verb, denied: 不合 after 要合并吗. Or any verb with 了, as in 不吃了."""
    if not (found := find("giving_up", clause)):
        return False
    verb, has_ended = found.groups()
    return verb in offer or (len(verb) == 1 and bool(has_ended) and not has_word(verb, "redirections"))


def _goes_ahead(clause: str, offer: str) -> bool:
    """`The door number is 1401, the rest is fine.`"""
    found = lexicon("stance", "go_aheads").find_all(clause)
    return any(not is_negative(clause, (0, start)) and not _refuses(clause[end:], offer) for start, end, _ in found)


def _agrees(clause: str) -> bool:
    word = _dialogue("agreement").at(clause, 0)
    rest = clause[len(word) :].lstrip()
    opens = word and (word not in _dialogue("bare_agreement") or not rest or _dialogue("particles").at(rest, 0))
    ending = clause.rstrip("".join(cues("closing_particles")))
    if not (opens or _dialogue("approval").before(ending, len(ending))) or clause.endswith(cues("doubting_endings")):
        return False
    return not _dialogue("false_agreement").at(clause, 0) and not _dialogue("objections").occurs_in(clause)


def _repeats_the_verb(clause: str, offer: str) -> bool:
    """`Send it` after "shall I send $20?", and 退吧 after 给您退15元. Or a bare "do it", 办吧."""
    if len(clause) > _LONGEST_ORDER:
        return False
    start = _past(clause, 0, _words("padding", "urging"))
    is_an_order = pattern("imperative").fullmatch(clause)
    if not (is_an_order or verb_at(clause, start) or _words("undertakings").at(clause, start)):
        return False
    said = without(clause, "padding", "urging")
    if not said or " " in said or has_word(clause, "negators", "refusals") or units_named(said):
        return False
    return said in _words("undertakings") or (bool(is_an_order or verb_at(said, 0) == said) and has_phrase(offer, said))


def without_hesitation(clause: str) -> str:
    while word := _dialogue("hesitation").at(clause, 0):
        clause = clause[len(word) :].lstrip()
    return clause


def _past(text: str, position: int, words: Lexicon) -> int:
    """Past punctuation and these words."""
    while position < len(text):
        if not text[position].isalnum():
            position += 1
        elif not (word := words.at(text, position)):
            break
        elif word.isascii() and text[position + len(word) : position + len(word) + 1].isdigit():
            break  # not the `a` of A17
        else:
            position += len(word)
    return position
