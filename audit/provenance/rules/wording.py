"""Looks for a value's own words, or for the words that its schema describes it by."""

import re
from functools import lru_cache

from audit.language.phrases import LETTERS
from audit.language.text import DIGITS, fold, skip_spaces, skip_spaces_back, split_name
from audit.language.vocabulary import lexicon
from audit.language.words import stem, stems_of, words_of
from audit.language.zh.script import is_chinese
from audit.provenance.rules.case import Case
from audit.provenance.sources import Support

_GLOSS_AFTER = (
    r"""["'`]?\s*(?:=|:|-+ |\(|—|->|→|表示|代表|为|是|即|指|for |means |is for |if |when )\s*([^,，;。\n)=]+)"""
)
_GLOSS_BEFORE = r"""([^\s,，;。、:()=]+)\s*(?:\(|=|:|用|填|传)\s*["'`]?"""
_LIST_GOES_ON = re.compile(r"(?:, [a-z_-]+(?: [a-z]+)?){1,8},? (?:or|and) ")
_ALTERNATIVES = re.compile(r"[、/]| or |或者?|\. ")


def said(case: Case, phrase: str) -> Support | None:
    """The words of `phrase` in a row, in any inflection, and not denied."""
    for stems in _spellings(phrase):
        for support in case.sources.find_words(stems):
            if _is_meant(phrase, support) and not (case.slot.members and _is_not_chosen(case, support)):
                return support
    return None


def declined(case: Case, phrase: str) -> Support | None:
    """Where the user asked to go without it: `no colour`, 不加糖."""
    for support in case.evidence.user_wording.find_words(stems_of(split_name(phrase))):
        text = support.source.passage.text
        end = skip_spaces_back(text, support.start)
        if (cue := lexicon("words", "without").before(text, end)) and not _asks(text, end):
            return support._replace(start=end - len(cue))
    return None


@lru_cache(maxsize=4096)
def _short_spellings(phrase: str) -> tuple[tuple[str, ...], ...]:
    plain, split = fold(phrase), split_name(phrase)
    joined = "".join(words_of(plain))
    return tuple(dict.fromkeys((stems_of(plain), stems_of(split), stems_of(joined), stems_of(plain.replace("'", "")))))


def _spellings(phrase: str) -> tuple[tuple[str, ...], ...]:
    """`checkIn` may have been written `check in`, and `wi-fi` as `wifi`."""
    return _short_spellings(phrase) if len(phrase) <= 64 else (stems_of(fold(phrase)),)


def _is_meant(phrase: str, support: Support) -> bool:
    passage, start, end = support.source.passage, support.start, support.end
    text = passage.text
    if phrase.isupper() and text[start:end] in lexicon("words", "common") and not _is_all_of(text, start, end):
        return passage.quote(start, end).isupper()  # IN the state, not "in"
    greetings = lexicon("words", "greetings")
    if len(greetings.at(text, start) or greetings.before(text, end)) > end - start:
        return False
    if end - start == 1 and is_chinese(text[start]):
        compounds = lexicon("words", "compounds")
        return not (compounds.at(text, start) or compounds.before(text, end))
    if text[start - 1 : start] == "'" and text[start - 2 : start - 1] in LETTERS:
        return False  # the m of I'm
    if text[start] in DIGITS and text[start - 1 : start] == "." and text[start - 2 : start - 1] in DIGITS:
        return False
    return not (text[end - 1] in DIGITS and text[end : end + 1] == "." and text[end + 1 : end + 2] in DIGITS)


def _is_all_of(text: str, start: int, end: int) -> bool:
    return len(text) < 32 and text.strip(" .!。") == text[start:end]


def _is_not_chosen(case: Case, support: Support) -> bool:
    if support.source.role == "system":
        return _is_an_option(support)
    return support.source.role == "user" and _is_refused(support) and not case.slot.has("exclusion")


def _is_refused(support: Support) -> bool:
    text = support.source.passage.text
    end = skip_spaces_back(text, support.start)
    return bool(lexicon("words", "refusals").before(text, end)) and not _asks(text, end)


def _asks(text: str, end: int) -> bool:
    """是不是 and 急不急 deny nothing."""
    is_doubled = text[end - 1] == "不" and text[end - 2 : end - 1] == text[end : end + 1]
    return is_doubled or bool(lexicon("words", "no_refusals").before(text, end))


def _is_an_option(support: Support) -> bool:
    """A member that a system prompt merely lists with others."""
    text, marks = support.source.passage.text, lexicon("dialogue", "list_marks")
    before, after = skip_spaces_back(text, support.start), skip_spaces(text, support.end)
    return bool(marks.before(text, before) or marks.at(text, after) or _LIST_GOES_ON.match(text, after))


def is_described(case: Case, member: str) -> bool:
    return bool(_glosses(fold(member), case.slot.description))


def described_as(case: Case, member: str) -> Support | None:
    """The words that a description gives for a member, as in `original=原路退回` or `1 for economy`."""
    for gloss in _glosses(fold(member), case.slot.description):
        if support := said(case, gloss) or _distinctive_part(case, gloss):
            return support
    return None


@lru_cache(maxsize=1024)
def _glosses(member: str, description: str) -> tuple[str, ...]:
    if not member or member not in description:
        return ()
    name = rf"(?<![a-z0-9_.]){re.escape(member)}(?![a-z0-9_])"
    found = re.findall(name + _GLOSS_AFTER, description) or re.findall(_GLOSS_BEFORE + name, description)
    return tuple(gloss.strip() for listed in found for gloss in _ALTERNATIVES.split(listed) if gloss.strip())


def _distinctive_part(case: Case, gloss: str) -> Support | None:
    """A word of the gloss that the description uses for nothing else: the 余额 of 账户余额."""
    description = case.slot.description
    if any(map(is_chinese, gloss)):
        parts = [gloss[start : start + 2] for start in range(len(gloss) - 1)]
    else:
        parts = [word for word in words_of(gloss) if len(word) > 3 and word not in lexicon("words", "common")]
    for part in parts if case.slot.members else ():
        if description.count(stem(part)) == 1 and (support := said(case, part)) and support.source.role == "user":
            return support
    return None
