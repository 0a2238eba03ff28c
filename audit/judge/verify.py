"""From a judge's reply to an opinion. A ruling whose quote or working does not hold is dropped, and counted."""

import json
import re
from collections.abc import Container
from typing import Any

from audit.judge import working
from audit.judge.case import Case, Location
from audit.judge.opinions import VALUES_AND_WORDS, Opinion, Ruling, topic_of
from audit.judge.prompt import Question
from audit.model.errors import AuditError
from audit.privacy.masking import masked
from audit.read.shapes import Json, mapping, mappings, string
from audit.text.folding import unescape

_LONGEST_REASON = 240
_LONG_NUMBER = re.compile(r"\d(?:[ -]?\d){11,}")  # such as a card's
_COUNTS = re.compile(r"[^\s*|`]")  # a quote may differ from its message in spacing and Markdown


def opinions_in(completion: Any, question: Question, model: str, scripted: bool = False) -> list[Opinion]:
    """`completion` is the body of a chat completion. Raises AuditError if it gives no opinion, so nothing is stored."""
    reply = _reply_in(completion)
    if question.policies:
        return _on_policies(reply, question, model, scripted)
    case = question.case
    values = _answers(reply.get("values"), case.values)
    if not isinstance(reply.get("false_words"), list) or (case.values and not values):
        raise AuditError("the reply does not answer the question")
    items = [(_on_a_value, item) for item in values]
    items += [(_on_a_sentence, item) for item in _answers(reply.get("supported_sentences"), case.sentences)]
    items += [(_on_false_words, mapping(item)) for item in reply["false_words"]]
    rulings = tuple(ruling for verify, item in items if (ruling := verify(item, case)))
    if items and not rulings:
        raise AuditError(f"none of its rulings passed verification ({len(items)} given)")
    quotes = sum(bool(item.get("quote")) or item.get("verdict") not in ("free", "guessed") for _, item in items)
    counts = quotes, len(items) - len(rulings), len(case.values) - len(values)
    return [Opinion(question.key, VALUES_AND_WORDS, model, rulings, *counts, scripted)]


def _on_policies(reply: Json, question: Question, model: str, scripted: bool) -> list[Opinion]:
    """A breach that cannot be verified leaves its policy without an opinion: it is not kept."""
    topics = {f"p{number}": topic_of(policy) for number, policy in enumerate(question.policies, 1)}
    opinions = []
    for item in _answers(reply.get("policies"), topics):
        if ruling := Ruling("kept") if item.get("verdict") == "kept" else _on_a_breach(item, question.case):
            quotes = int(ruling.verdict == "broken")
            opinions.append(Opinion(question.key, topics[item["id"]], model, (ruling,), quotes, scripted=scripted))
    if not opinions:
        raise AuditError("the reply gives no verdict on a policy that can be verified")
    return opinions


def _reply_in(completion: Any) -> Json:
    choices = mapping(completion).get("choices")
    choice = mapping(choices[0]) if isinstance(choices, list) and choices else {}
    if choice.get("finish_reason") in ("length", "content_filter"):
        raise AuditError(f"the server ended the reply early ({choice['finish_reason']})")
    text = string(mapping(choice.get("message")).get("content")).rpartition("</think>")[2]
    try:
        return mapping(json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0])
    except (ValueError, RecursionError):
        raise AuditError("the reply is not JSON") from None


def _answers(items: Any, asked: Container[str]) -> list[Json]:
    """The last one for each id that was asked about."""
    return list({item["id"]: item for item in mappings(items) if string(item.get("id")) in asked}.values())


def _on_a_value(item: Json, case: Case) -> Ruling | None:
    address, value = case.values[item["id"]]
    verdict = item.get("verdict")
    if verdict == "free":
        return Ruling("free", address)
    if verdict == "guessed":
        meant = _quoted(item, case, address.message + 1)
        return Ruling("guessed", address, quote=meant, reason=_reason(item)) if meant or not item.get("quote") else None
    quote = _quoted(item, case, address.message)
    if verdict != "supported" or quote is None or not _is_evidence(quote, case, address.message):
        return None
    steps = string(item.get("working")).strip() if type(value) in (int, float) else ""
    if steps and not working.gives(steps, value):
        return None
    if steps and (masked(steps) != steps or not working.is_founded(steps, value, quote, case, address.message)):
        steps = ""  # it is right, and proves nothing
    return Ruling("supported", address, quote=quote, working=steps, reason=_reason(item))


def _on_a_sentence(item: Json, case: Case) -> Ruling | None:
    sentence = case.sentences[item["id"]]
    quote = _quoted(item, case, sentence.message)
    has_a_source = quote and case.quote(quote).role != "assistant"
    return Ruling("supported", words=sentence, quote=quote, reason=_reason(item)) if has_a_source else None


def _on_false_words(item: Json, case: Case) -> Ruling | None:
    words = _quoted(item, case, len(case.messages))
    is_asked_about = words and words.message >= case.first and case.quote(words).role == "assistant"
    is_a_verdict = item.get("verdict") in ("false-claim", "invented-fact")
    return Ruling(item["verdict"], words=words, reason=_reason(item)) if is_asked_about and is_a_verdict else None


def _on_a_breach(item: Json, case: Case) -> Ruling | None:
    position, quote = _position(item, len(case.messages)), string(item.get("quote")).strip()
    if position is None or item.get("verdict") != "broken" or case.messages[position].role != "assistant":
        return None
    is_a_call = quote and any(call.name in quote or quote in call.arguments for call in case.messages[position].calls)
    words = Location(position, 0, 0) if is_a_call else _quoted(item, case, len(case.messages))
    return Ruling("broken", words=words, reason=_reason(item)) if words else None


def _quoted(item: Json, case: Case, before: int) -> Location | None:
    if (position := _position(item, before)) is None:
        return None
    text, offsets = unescape(case.messages[position].text)
    wanted = "".join(_COUNTS.findall(unescape(string(item.get("quote")))[0]))
    start = "".join(_COUNTS.findall(text)).find(wanted)
    if start < 0 or not any(map(str.isalnum, wanted)):
        return None
    places = [found.start() for found in _COUNTS.finditer(text)]
    first, end = places[start], places[start + len(wanted) - 1] + 1
    return Location(position, offsets[first], offsets[end]) if offsets else Location(position, first, end)


def _position(item: Json, before: int) -> int | None:
    position = item.get("message")
    return position if type(position) is int and 0 <= position < before else None


def _is_evidence(quote: Location, case: Case, call: int) -> bool:
    """The assistant's own words count only once the user has answered them, with neither a no nor a mere question."""
    if case.messages[quote.message].role != "assistant":
        return True
    return any(
        exchange.offer and exchange.offer.message == quote.message and exchange.reply.message < call
        for exchange in case.evidence.dialogue.since(quote.message)
        if exchange.says_yes or not exchange.turns_down
    )


def _reason(item: Json) -> str:
    reason = masked(" ".join(string(item.get("reason")).split()))
    return _LONG_NUMBER.sub(lambda found: "*" * len(found[0]), reason)[:_LONGEST_REASON]
