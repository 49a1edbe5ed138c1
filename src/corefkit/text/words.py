"""Splitting text into words, after the conventions of the GUM corpus (Zeldes 2017).

One regular expression reads the text from left to right. Each of its alternatives either looks
a bounded way ahead or scans a run that is then consumed, so time is linear in the text.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from corefkit.document import Span
from corefkit.text.abbreviations import BEFORE_NUMBER, LEADING, OPENERS, TRAILING, word_set
from corefkit.text.sentences import find_sentence_starts

# `re` has no classes for these kinds of character, so one member stands in for each kind.
_MARK = "\u0301"
_IDEOGRAPH = "\u4e00"
_FLAG_HALF = "\U0001f1e6"
_JOINER = "\u200d"
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA", "IDEOGRAPHIC")

# GUM splits at hyphens, except after these.
_BOUND_PREFIXES = word_set("""
    anti co counter cross e ex inter intra mid mini multi neo non pan post pre pro proto pseudo re
    semi socio sub super trans ultra un
""")


def split_words(text: str, *, breaks: Iterable[int] = ()) -> tuple[list[Span], list[int]]:
    """The span of each word, and the index of each sentence's first word.

    Every character that is not white space lies in exactly one word. No word or sentence runs
    across an offset in `breaks`.
    """
    cuts = sorted({offset for offset in breaks if 0 < offset < len(text)})
    simple = _with_stand_ins(text)
    find = _word_pattern().finditer
    spans = [
        word.span()
        for start, end in pairwise([0, *cuts, len(text)])
        for word in find(simple, start, end)
    ]
    return spans, find_sentence_starts(text, spans, cuts)


def _with_stand_ins(text: str) -> str:
    """A string as long as `text`, in the smaller alphabet that the word pattern knows."""
    if text.isascii():
        return text
    return text.translate({ord(character): _stand_in(character) for character in set(text)})


def _stand_in(character: str) -> str:
    if character.isascii() or character == _JOINER:
        return character
    if character in "’ʼ":
        return "'"
    if character in "‐‑":
        return "-"
    if _FLAG_HALF <= character <= "\U0001f1ff":
        return _FLAG_HALF
    category = unicodedata.category(character)
    is_skin_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
    if category[0] == "M" or category == "Cf" or is_skin_tone or character in "ﾞﾟ":
        return _MARK
    if category[0] == "L" and unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS):
        return _IDEOGRAPH
    return character


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(words, key=lambda w: (-len(w), w)))) + ")"


@cache
def _word_pattern() -> re.Pattern[str]:
    marks = f"[{_MARK}{_JOINER}]"
    alnum = rf"[^\W_{_IDEOGRAPH}]"
    letter = rf"[^\W\d_{_IDEOGRAPH}]"
    end = f"(?!{alnum}|{marks})"
    gap = r"[^\S\r\n]{0,2}+(?:\r?\n[^\S\r\n]{0,8}+)?+"  # never a blank line
    clitic = f"'(?i:s|ll|d|re|ve|m){end}"
    negation = f"(?i:n't){end}"
    stem = f"{alnum}(?:(?!{negation}){alnum}|{marks})*+"
    inner = rf"(?:_{{1,2}}|(?!{clitic})(?<={letter})'(?={letter})|(?<=[A-Z])&(?=[A-Z]))"
    in_url = rf"[^\s<>()\[\]\"'`*“”‘«»—…。，、{_IDEOGRAPH}.,;:!?]"
    url_tail = rf"(?:[.,;:!?]{{0,3}}(?:{in_url}|\({in_url}{{1,60}}\)))"
    alternatives = [
        f"(?i:can(?=not{end})|gon(?=na{end})|wan(?=na{end})|got(?=ta{end}))",
        r"[A-Za-z]++(?=[\s,])|,",  # most words, so tried early
        rf"(?:(?:https?|ftp|file)://|www\.|doi:){url_tail}++",
        r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}+@[A-Za-z0-9-]{1,63}+(?:\.[A-Za-z0-9-]{1,63}+)++",
        rf"(?=[A-Za-z]{{1,6}}+\.)(?:{_any_of(LEADING | TRAILING)}\.(?![a-z]|\.\.)"
        rf"|{_any_of(BEFORE_NUMBER)}\.(?={gap}\d)"
        rf"|(?:[A-Za-z]\.){{2,8}}(?!\.\.)(?:[A-Z]{end})?|[A-Z]\.[A-Z]{end}"
        rf"|I\.(?={gap}[A-Z]\.)|[bcdm]\.(?={gap}\d)|v\.(?={gap}[A-Z]))",
        rf"(?<![\w°'])[A-HJ-ZÀ-ÖØ-Þ]\.(?={gap}[\w(,])(?!{gap}{_any_of(OPENERS)}[\s,'])",
        rf"(?<!\S)(?:(?:[a-z]{{1,12}}+|[A-Z])-(?= )|\.\d++|s/he{end})",
        r"(?:[A-Za-z0-9-]{1,30}+\.){1,4}(?<!-\.)(?<![A-Z]\.)"
        r"(?:com|org|net|edu|gov|io|ai|uk|js|py|txt|md|pdf|html|json|csv)"
        rf"{end}(?:/{url_tail}*+)?",
        rf"\d{{1,3}}-\d{{3}}-\d{{4}}{end}|\d{{4}}-\d\d-\d\d{end}",
        rf"v?\d++(?:[.:/]\d++|,\d{{3}}(?!\d))++(?:(?:st|nd|rd|th|s){end})?",
        rf"\d++(?=(?:[ap]m|km|kg|cm|mm|mg|ml|ft|mph){end})",
        rf"{clitic}|(?<!\w)'(?:\d\ds?|em|til){end}(?!')",
        negation,
        rf"C\+\+|[CF]\#|(?<!\w)[@\#](?={letter}){stem}(?:_{stem})*+",
        rf"(?:(?i:{_any_of(_BOUND_PREFIXES)})-(?={alnum}))?{stem}(?:{inner}{stem})*+",
        r"\.{2,}+|[!?]++|-++|\*++|_++|\#++|`++|=++|~++|—++|''",
        f"{_FLAG_HALF}{{2}}",
        r"\x1b\[[\d;]{0,40}+[A-Za-z]",  # a terminal's colour code, in a pasted log
        rf"\S(?:{_MARK}*+{_JOINER}[^\w\s\x00-\x7f])*+",
    ]
    return re.compile(rf"(?=\S)(?:{'|'.join(alternatives)}){marks}*+")
