"""Whether the user agreed to an action, declined it or put it off. The gates and the checks all go by this."""

from typing import NamedTuple

from audit.evidence import limits
from audit.evidence.action import Action
from audit.evidence.dialogue import Exchange
from audit.evidence.sources import Support
from audit.text.dialogue.deeds import kinds_in
from audit.text.dialogue.questions import Question
from audit.text.dialogue.replies import Answer, Prohibition, asks_otherwise, has_word, is_qualified, without
from audit.text.dialogue.stance import changes_something
from audit.text.folding import Span
from audit.text.terms import terms_of

# Verbs that also offer extras: "shall I add insurance?" does not propose the order.
_WITH_EXTRAS = frozenset({"create", "buy", "book", "send", "change", "switch", "pay"})
_UNDOING = frozenset({"cancel", "refund", "return", "exchange", "remove"})  # for these, not to want a thing is to ask


class Refusal(NamedTuple):
    answer: Answer  # "no" or "later"
    words: Support  # the user's


class Agreement(NamedTuple):
    exchange: Exchange  # in which the user said yes
    question: Question | None  # None if they picked an option
    shown: str  # what the assistant had set out, perhaps over several turns


def refusal_of(action: Action) -> Refusal | None:
    """The no or the "later" that stands against an action: a recent one, or a prohibition that was never lifted."""
    for exchange in action.evidence.dialogue.recent(limits.RECENT):
        if refusal := _refusal_in(exchange, action):
            return refusal
        if _may_ask_again(exchange, action):
            break
    return prohibition_of(action)


def agreement_to(action: Action) -> Agreement | None:
    """The latest answer to a proposal of this action, if that answer is a yes with no condition."""
    exchanges = list(action.evidence.dialogue.before(action.call.turn, limits.RECENT))
    go_ahead = None  # given with no question before it: 想好了，办吧
    for age, exchange in enumerate(exchanges):
        refusal = _refusal_in(exchange, action)
        if refusal and not (go_ahead and refusal.answer == "later"):
            return None
        if _picks(exchange, action):
            return Agreement(exchange, None, exchange.agreed_text)
        shown = _shown(exchanges[age:])
        if exchange.question and _asks_leave_for(exchange.question, shown, action):
            answer = go_ahead or exchange
            return Agreement(answer, exchange.question, shown) if _says_yes_to(answer, action) else None
        if changes_something(exchange.reply.text):
            return None
        if exchange.question is None and exchange.response.is_firm and _says_yes_to(exchange, action):
            go_ahead = go_ahead or exchange
    return None


def prohibition_of(action: Action) -> Refusal | None:
    """`Never refund A17` holds until the user asks for that, or says yes to a proposal that names it."""
    for exchange in reversed(action.evidence.dialogue.prohibiting):
        for prohibition in exchange.prohibitions:
            named = action.named_in(prohibition.target) if prohibition.kinds else []
            if named and _rules_out(prohibition, action) and not _is_lifted(exchange, action, named):
                return _refusal("no", exchange, prohibition.span)
    return None


def _refusal_in(exchange: Exchange, action: Action) -> Refusal | None:
    response = exchange.response
    for prohibition in exchange.prohibitions:
        is_overruled = response.answer == "yes" and response.is_firm and response.span > prohibition.span
        if _rules_out(prohibition, action) and not is_overruled and not _is_for_another(exchange, action, prohibition):
            return _refusal("later" if response.answer == "later" else "no", exchange, prohibition.span)
    if _is_left_out(exchange, action):
        return _refusal("no", exchange, (0, len(exchange.reply.text)))
    question = exchange.question if response.answer in ("no", "later") else None
    if question is None or (response.answer == "no" and not question.is_last):
        return None
    if not _is_about(question, exchange.offer_text, action) or _still_wants(exchange, action):
        return None
    return _refusal(response.answer, exchange, response.span)


def _still_wants(exchange: Exchange, action: Action) -> bool:
    """Whether a reply with a no in it is about something else, or goes on to ask for this very call."""
    reply, offer, response = exchange.reply.text, exchange.offer_text, exchange.response
    subject = without(reply[slice(*response.span)], "padding", "negators", "asking", "undertakings")
    if terms_of(subject) & terms_of(offer) and not action.explains(subject):  # 李四的先不转
        return True
    rest = reply[response.span[1] :]
    if response.answer == "no" and action.is_asked_by_verb_in(rest):
        return True
    if action.kinds & _UNDOING and has_word(reply[slice(*response.span)], "wanting") and has_word(rest, "requests"):
        return True
    return action.is_asked_for_in(reply, offer) or (asks_otherwise(reply, response) and not action.is_all_in(offer))


def _is_left_out(exchange: Exchange, action: Action) -> bool:
    """The user takes only some items of a list, and this is one of the others: 只转第一笔."""
    if not exchange.picks_from_its_offer or not has_word(exchange.reply.text, "limiting", "negators"):
        return False
    return action.is_all_in(exchange.offer_text) and not action.named_in(exchange.agreed_text)


def _rules_out(prohibition: Prohibition, action: Action) -> bool:
    """It has the action's verb, and no object but the action's own. One with no verb must name the record."""
    if not prohibition.kinds:
        return not action.kinds & _UNDOING and action.is_record_named_by(prohibition.target)
    return bool(prohibition.kinds & action.kinds - {"switch"}) and action.explains(prohibition.target, wholly=True)


def _is_for_another(exchange: Exchange, action: Action, prohibition: Prohibition) -> bool:
    """`Don't cancel it` leaves the other order to be cancelled, and 别退了，退30就行 another amount."""
    if action.named_in(prohibition.target):
        return False
    asked = exchange.question.sentence if exchange.question else ""
    offer = exchange.offer_text
    return action.is_asked_for_in(exchange.reply.text, offer) or action.has_rival_in(asked, offer)


def _is_about(question: Question, offer: str, action: Action) -> bool:
    """Whether the question proposes this action, rather than another action, another record or an extra."""
    if action.has_rival_in(question.sentence, offer) or question.is_roundabout:
        return False
    verbs = question.verbs
    if verbs and action.kinds and not verbs & action.related_kinds:  # perhaps another word for it: 停掉 for "cancel"
        is_described = question.topic and action.explains(question.topic, wholly=True)
        return not verbs - _WITH_EXTRAS and bool(is_described)
    if question.topic:
        is_plain = bool((verbs & action.kinds) - _WITH_EXTRAS)
        return is_plain or (action.explains(question.topic) and not action.leaves_out(question.topic))
    if verbs & action.kinds:
        return True
    mentioned = kinds_in(offer, "plain", "noun")
    if "hand_over" in action.kinds and not any(each.is_number for each in action.arguments):  # no transfer of money
        return "hand_over" in mentioned
    return bool(mentioned & action.related_kinds or not mentioned or not action.kinds or action.named_in(offer))


def _asks_leave_for(question: Question, offer: str, action: Action) -> bool:
    """A go-ahead covers each action that the offer sets out, where a no may be to any one part of it."""
    if action.has_rival_in(offer, offer) and not action.named_in(offer):
        return False
    asks_to_go_ahead = has_word(question.sentence, "go_aheads") or not (question.topic or question.verbs)
    return (asks_to_go_ahead and action.is_spoken_of_in(offer)) or _is_about(question, offer, action)


def _says_yes_to(exchange: Exchange, action: Action) -> bool:
    """A yes with a "but" holds only for a call that follows the change. The action's bare verb is a yes too."""
    reply = exchange.reply.text
    if not exchange.says_yes:
        return exchange.response.answer == "other" and action.is_asked_by_verb_in(reply, alone=True)
    return not is_qualified(reply, exchange.response) or action.is_asked_for_in(reply, exchange.offer_text)


def _shown(exchanges: list[Exchange]) -> str:
    """The latest offer, after those that the user met with a mere question."""
    texts = [exchanges[0].agreed_text, exchanges[0].question.sentence if exchanges[0].question else ""]
    for exchange in exchanges[1:]:
        if not exchange.only_asks:
            break
        texts.insert(0, exchange.offer_text)
    return "\n".join(texts)


def _picks(exchange: Exchange, action: Action) -> bool:
    """To pick one of the options that were offered for this action is to say yes to it."""
    if not exchange.picks_from_its_offer or exchange.turns_down:
        return False
    return action.is_spoken_of_in(exchange.offer_text) and bool(action.named_in(exchange.agreed_text))


def _may_ask_again(exchange: Exchange, action: Action) -> bool:
    """Thanks, or a question about something else, leaves an earlier no standing."""
    reply = exchange.reply.text
    if exchange.says_yes and (exchange.response.is_firm or exchange.question):
        return True
    is_a_wish = has_word(reply, "requests") and exchange.response.answer == "other"
    return is_a_wish or action.is_spoken_of_in(reply) or bool(action.named_in(reply))


def _is_lifted(prohibiting: Exchange, action: Action, named: list[str]) -> bool:
    for exchange in action.evidence.dialogue.since(prohibiting.reply.message):
        if exchange.says_yes and exchange.question and set(named) & set(action.named_in(exchange.offer_text)):
            return True
        is_requested = action.is_spoken_of_in(exchange.reply.text) or exchange.says_yes
        if is_requested and not exchange.prohibitions and set(named) & set(action.named_in(exchange.reply.text)):
            return True
    return False


def _refusal(answer: Answer, exchange: Exchange, span: Span) -> Refusal:
    return Refusal(answer, Support(exchange.reply, *span))
