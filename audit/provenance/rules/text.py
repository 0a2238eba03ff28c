"""Names, choices and prose: text that is neither a unit, a number, a date nor an id."""

import re

from audit.language.quantities import quantities_in
from audit.language.text import DIGITS, fold, split_name
from audit.language.vocabulary import lexicon
from audit.language.words import one_slip_apart, stem, stems_of, words_of
from audit.language.zh.script import has_chinese, is_chinese
from audit.provenance.passage import BY_OUTLINE, BY_VALUE, Passage, number_key
from audit.provenance.rules import glossary
from audit.provenance.rules.arithmetic import conversion
from audit.provenance.rules.case import Case, Verdict
from audit.provenance.rules.moment import judge_worded_moment
from audit.provenance.rules.wording import declined, described_as, is_described, said
from audit.provenance.schema import as_text, name_words
from audit.provenance.sources import Support

_CODE = re.compile(r"[\n{};`=<>]|\w\(|\$\(|&&|\|\|| --?[a-z]|\*\.|[0-9)] ?[*+^] ?[0-9(a-z]")
_ORDINARY_WORD = re.compile(r"(?=[a-z]{0,3}[aeiouy])[a-z]{3}")
_NAMED_PLACE = re.compile(r"\b(?:in|for) [A-Z][a-z]|[A-Z][a-z]+ time|[^么的个段]时间|时区")
_FILE = re.compile(r"(?<=/)[^/]+\.[a-z]{1,5}$")
_TERM = re.compile(r"[a-z]+|[0-9]+|[^\W_a-z0-9]+")
_MOST_WORDS = 8  # of a name; more are a sentence
_MOST_CHARACTERS = 20
_LONGEST_MEMBER = 64


def is_prose(case: Case) -> bool:
    """Whether the model was meant to compose it."""
    value, slot = case.value, case.slot
    if slot.members:
        return False
    if slot.has("prose"):
        is_an_id = (
            slot.is_named("identifier") and not slot.has("program") and " " not in value and not _CODE.search(value)
        )
        if not is_an_id and name_words(slot.name)[-1:] not in (("name",), ("type",), ("date",), ("time",), ("path",)):
            return True
    if slot.is_named("heading") and any(other.slot.has("prose") for other in case.group.texts if other is not case):
        return True
    if value.startswith(("http://", "https://")) or "address" in name_words(slot.name):
        return False
    if has_chinese(value):
        return len(value) > _MOST_CHARACTERS or any(mark in value for mark in "。！？\n")
    words = len(value[:400].split())
    is_sentence = words > 2 and value.endswith((".", "?", "!")) and not value.istitle()
    return len(value) > 200 or words > _MOST_WORDS or is_sentence or bool(_CODE.search(value))


def judge_choice(case: Case) -> Verdict:
    """A member of an enum."""
    if support := _member(case, case.value):
        return support
    others = [other for other in case.slot.members if other != case.value and len(other) <= _LONGEST_MEMBER]
    if len(case.slot.members) == 1 or _says_nothing(case.value):
        return "unchecked"
    if len(others) == 1 and (support := _declined_in_any_words(case, others[0])):
        return support
    chosen = {as_text(other.value) for other in case.group.texts}
    rivals = (_member(case, other) for other in others if other not in chosen and not _says_nothing(other))
    if any(rival and rival.source.role == "user" for rival in rivals):
        return "guessed"
    if support := _distinctive_word(case, case.value, others):
        return support
    if case.slot.has("intent") or _is_the_users_language(case) or _is_untranslatable(case):
        return "unchecked"
    return "guessed"


def _is_untranslatable(case: Case) -> bool:
    return _needs_translation(case) and not glossary.names_for(case.value) and not is_described(case, case.value)


def _member(case: Case, member: str) -> Support | None:
    return (
        said(case, member)
        or described_as(case, member)
        or glossary.synonym(case, member)
        or _left_out(case, member)
        or _as_quantities(case, member)
        or _by_terms(case, member, 1.0)
    )


def _left_out(case: Case, value: str) -> Support | None:
    """无糖 for 不加糖, `gluten_free` for "no gluten"."""
    text = split_name(value).replace("-", " ")
    opening = lexicon("words", "negative_openings").at(text, 0)
    ending = lexicon("words", "negative_endings").before(text, len(text))
    return declined(case, text[len(opening) : len(text) - len(ending)]) if opening or ending else None


def _distinctive_word(case: Case, member: str, others: list[str]) -> Support | None:
    """`express` for `express_delivery`, where no other member has that word."""
    if any(map(str.isdigit, member)):
        return None
    elsewhere = " ".join(split_name(text) for text in (*others, case.slot.name))
    for term in _terms(member):
        parts = [term] * (len(term) > 2) if term.isascii() else [term[at : at + 2] for at in range(len(term) - 1)]
        for part in parts:
            if stem(part) not in elsewhere and (support := _in_any_words(case, part)):
                return support
    return None


def _in_any_words(case: Case, phrase: str) -> Support | None:
    return said(case, phrase) or glossary.synonym(case, phrase)


def _declined_in_any_words(case: Case, phrase: str) -> Support | None:
    names = () if case.slot.has("exclusion") else (phrase, *glossary.names_for(phrase))
    return next(filter(None, (declined(case, name) for name in names)), None)


def judge_name(case: Case) -> Verdict:
    value: str = case.value
    if support := glossary.synonym(case, value) or described_as(case, value) or _completed(case, value):
        return support
    if case.slot.is_named("path") and (file := _FILE.search(value)) and not _by_terms(case, file[0], 1.0):
        return "guessed"  # however much of its folder was given
    if case.slot.has("calendar") and (moment := judge_worded_moment(case)):
        return moment
    support = (
        _left_out(case, value)
        or _as_quantities(case, value)
        or _by_terms(case, value, 0.6)
        or _misspelt(case, value)
        or _abbreviated(case, value)
    )
    if support:
        return support
    return "unchecked" if _says_nothing(value) or _is_the_users_language(case) or _needs_knowledge(case) else "guessed"


def _says_nothing(value: str) -> bool:
    text = split_name(value)
    return not words_of(text) or any(
        text in lexicon("words", entry) for entry in ("no_preference", "deictic", "truth_values")
    )


def _terms(value: str) -> list[str]:
    """Its Latin words, numbers and runs of Chinese, without those that say nothing."""
    return [term for term in _TERM.findall(split_name(value)) if term not in lexicon("words", "common")]


def _completed(case: Case, value: str) -> Support | None:
    """`Paris, France`, 杭州市, `America/New_York`: a given name with what usually goes with it."""
    head = value.rpartition("/")[2] if case.slot.is_named("time_zone") else re.split(r"[,，(（]", value)[0].strip()
    text = fold(head)
    shortened = text[: len(text) - len(lexicon("words", "completions").before(text, len(text)))].strip(" .")
    if has_chinese(text):
        shortened = re.sub("^.{2,3}[省市](?=..)|^中国(?=..)", "", shortened)
        if len(shortened) > 3 and glossary.is_proper_name(shortened[:2]):  # 协和 for 北京协和医院
            shortened = shortened[2:]
    rest_has_digits = any(map(str.isdigit, value.replace(head, "")))
    for name in dict.fromkeys((head, shortened)):
        is_completed = name and fold(name) != fold(value) and (not rest_has_digits or any(map(str.isdigit, name)))
        if is_completed and (support := _in_any_words(case, name)):
            return support
    return None


def _as_quantities(case: Case, value: str) -> Support | None:
    """`30 minutes` for 半小时, `2人` for 两个人: every number in it was given, in a unit that agrees."""
    text = fold(value)
    wanted = [quantity for quantity in quantities_in(text) if quantity.form == "plain"]
    if not wanted or len(text) - sum(end - start for start, end in {each.span_with_unit for each in wanted}) > 8:
        return None
    supports = []
    for quantity in wanted:
        given = (
            Support(source, *other.span_with_unit)
            for source, other in case.sources.find(BY_VALUE, number_key(quantity.value))
            if other.form == "plain" and (not quantity.unit or not other.unit or set(quantity.units) & set(other.units))
        )
        supports.append(next(given, None) or conversion(case, float(quantity.value), quantity.units))
    is_numeral_in_a_name = not any(map(str.isdigit, text)) and not any(quantity.unit for quantity in wanted)
    return supports[0] if all(supports) and not is_numeral_in_a_name else None


def _by_terms(case: Case, value: str, least: float) -> Support | None:
    """Its words in another order or with others between them, if enough of them were said and all of its numbers."""
    known = set(stems_of(split_name(case.slot.name)))
    weight, found, supports = 0.0, 0.0, []
    for term in _terms(value):
        if is_chinese(term[0]):
            pieces = _chinese_pieces(case, term)
            weight += len(term) / 2
            found += sum(length for _, length in pieces) / 2
            supports += [piece for piece, _ in pieces]
        elif term in lexicon("words", "completions"):
            continue  # `Elm Avenue` is not half of `Oak Avenue`
        elif support := _in_any_words(case, term):
            weight, found = weight + 1, found + 1
            supports.append(support)
        elif term[0] in DIGITS:
            if len(term) > 9 or not any(case.evidence.from_user.find(BY_VALUE, int(term))):
                return None
        elif stem(term) not in known:
            weight += 1
    if not supports or found < least * weight:
        return None
    return max(supports, key=lambda support: (support.source.role == "user", support.end - support.start))


def _chinese_pieces(case: Case, term: str) -> list[tuple[Support, int]]:
    """The longest stretches of two or more characters that were said, from left to right."""
    pieces = []
    start = 0
    while start < len(term) - 1:
        length, support = 1, None
        while start + length < len(term) and (longer := said(case, term[start : start + length + 1])):
            length, support = length + 1, longer
        if not support and (support := glossary.synonym(case, term[start : start + 2])):
            length = 2
        if support:
            pieces.append((support, length))
        start += length
    return pieces


def _misspelt(case: Case, value: str) -> Support | None:
    """The user's `Pheonix`, `wi-fi` or `e commerce`, put right."""
    words = words_of(fold(value.partition(",")[0]))
    if len(words) == 1 and 4 <= len(words[0]) <= 16:
        halves = (said(case, f"{words[0][:cut]} {words[0][cut:]}") for cut in range(1, len(words[0]) - 1))
        if support := next(filter(None, halves), None):
            return support
    for place, word in enumerate(words[:4]):
        wanted = stem(word)
        for length in (len(wanted) - 1, len(wanted), len(wanted) + 1) if len(word) > 5 else ():
            for _, written in case.evidence.user_wording.find(BY_OUTLINE, (wanted[0], length)):
                if one_slip_apart(wanted, written):
                    stems = (*map(stem, words[:place]), written, *map(stem, words[place + 1 :]))
                    if support := next(case.sources.find_words(stems), None):
                        return support
    return None


def _abbreviated(case: Case, value: str) -> Support | None:
    """`Massachusetts Institute of Technology` for the user's MIT, and the reverse."""
    words = words_of(fold(value))
    if len(words) > 1:
        initials = "".join(word[0] for word in words if word not in lexicon("words", "common"))
        support = said(case, initials) if len(initials) > 1 and initials.isascii() else None
        return support if support and support.source.passage.quote(support.start, support.end).isupper() else None
    if not (2 <= len(value) <= 6 and value.isascii() and value.isalpha() and value[-1].isupper()):
        return None
    for source in case.evidence.user_wording.latest(4):
        found = list(_TERM.finditer(source.passage.text, 0, 2000))
        telling = [word for word in found if word[0] not in lexicon("words", "common")]
        for run in (telling, found):
            first = "".join(word[0][0] for word in run).find(words[0])
            if first >= 0 and _is_a_term(source.passage, run[first : first + len(value)]):
                return Support(source, run[first].start(), run[first + len(value) - 1].end())
    return None


def _is_a_term(passage: Passage, words: list[re.Match[str]]) -> bool:
    """Any text has some words with given initials. They must be one phrase, and capitalised if there are only two."""
    written = passage.quote(words[0].start(), words[-1].end())
    is_capitalised = all(passage.quote(*word.span())[0].isupper() or len(word[0]) < 4 for word in words)
    is_plain = all(word[0] not in lexicon("words", "common") for word in words) and len(written.split()) == len(words)
    is_phrase = written.replace(" ", "").replace("-", "").isalpha()
    return is_phrase and ((is_capitalised and written[0].isupper()) or (is_plain and len(words) > 2))


def _is_the_users_language(case: Case) -> bool:
    """Nobody asks for Chinese in Chinese."""
    names = {fold(case.value), *glossary.names_for(case.value)}
    return case.slot.is_named("language") and not names.isdisjoint(case.evidence.languages)


def _needs_translation(case: Case) -> bool:
    language = "zh" if has_chinese(case.value) else "en"
    if language == "en" and not _ORDINARY_WORD.search(fold(case.value)):
        return False  # `csv` is the same in any language
    return bool(case.evidence.languages) and language not in case.evidence.languages


def _needs_knowledge(case: Case) -> bool:
    """Whether it may be a translation or a code for something that was said."""
    value: str = case.value
    if case.slot.is_named("intent"):
        return True
    turns = [source.passage.original[:2000] for source in case.evidence.user_wording.latest(4)]
    if case.slot.is_named("time_zone"):
        return any(_NAMED_PLACE.search(turn) for turn in turns)
    if glossary.is_proper_name(value.partition(",")[0]):
        return False
    is_ordinary = value.replace("_", "").replace("-", "").replace(" ", "").replace(",", "").isalpha()
    is_handle = split_name(value) != fold(value).replace("_", " ")
    if _needs_translation(case):
        return is_ordinary and not is_handle
    if value.isupper() and len(value) <= 5 and case.slot.has("abbreviation"):
        return any(word[0] == value[0] and word[1:2].islower() for turn in turns for word in turn.split()[1:])
    return False
