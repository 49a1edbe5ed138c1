"""Finding where sentences start, from punctuation and from the shape of lines.

A line break alone ends nothing, since books and e-mail are wrapped by hand. It ends a sentence
when a line is blank, is marked up as a block of its own, or stops well short of the margin.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from corefkit.document import Span
from corefkit.text.abbreviations import LEADING, OPENERS, word_set

_STOP = re.compile(r"[.!?…。！？؟۔।]++")
# Closing marks and citations such as [12] stay with the sentence that they follow.
_CLOSERS = re.compile(
    r"""(?:["'”’»)\]*_`」』）]|\s{0,2}\[\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]){0,12}+"""
)
_NEXT_WORD = re.compile(r"""(\s*+)(?:["'“‘«(\[*_`¿¡—–#@$£€-] ?){0,6}+(\w{0,20})""")
_SPEECH_TAG = re.compile(
    r"(?!He |She |They |The )(?:[A-Z][\w.]{0,20}\s{1,2}){1,3}"
    r"(?:sa(?:id|ys?)|ask(?:ed|s)?|cried|replied|(?:shout|exclaim|whisper|yell|demand)(?:ed|s))"
    r"(?:[.,;]|\s{1,2}\w{2,20}ly\b)"
)

_LINE = re.compile(r"([^\n\r\v\f\x85\u2028\u2029]*+)(?:\r\n|[\s\S]|\Z)")
_BULLET = re.compile(r"(?:[-*+•◦▪‣]|\(?\d{1,3}[.)]|\(?[a-z]\))\s")
_OWN_LINE = re.compile(r"\#{1,6}\s|\||```|~~~|[-=*_]{3,}+$")
_LABEL = re.compile(
    r"(?:[\[(]?\d\d?:\d\d[\d:.]{0,8}(?: ?[AaPp][Mm])?[\])]?[ -]{1,3})?[*_]{0,2}"
    r"[A-ZÀ-Þ][\w.'’-]{0,24}(?: [A-ZÀ-Þ\d][\w.'’-]{0,24}){0,3}(?: ?[\[(][^\])]{1,30}[\])])?"
    r"[*_]{0,2}:[*_]{0,2}(?:\s|$)"
)
_UNFINISHED = word_set("a an the of to in on at by for from with and or but that as is was")
_SUBJECTS = word_set("i he she we they you it my")
_WIDEST_WRAP = 135


def find_sentence_starts(text: str, words: Sequence[Span], breaks: Iterable[int] = ()) -> list[int]:
    """The index in `words` of each sentence's first word. One starts at each of `breaks`."""
    starts = [start for start, _ in words]
    blocks = {bisect_left(starts, offset) for offset in (0, *breaks, *find_block_starts(text))}
    after_stops = {
        bisect_left(starts, offset) for offset in _sentence_ends(text, words, starts, blocks)
    }
    return sorted((blocks | after_stops) - {len(words)})


def find_block_starts(text: str) -> Iterator[int]:
    """The offset of each line that does not continue the sentence of the line before."""
    earlier = previous = ""
    for match in _LINE.finditer(text):
        line = match[1].strip()
        if line and (not previous or _starts_block(earlier, previous, line)):
            yield match.start()
        earlier, previous = previous, line


def _starts_block(earlier: str, previous: str, line: str) -> bool:
    if _OWN_LINE.match(previous) or _OWN_LINE.match(line):
        return True
    last_word = previous[-12:].rpartition(" ")[2]
    unfinished = last_word in _UNFINISHED or last_word.removesuffix(".") in LEADING
    if _BULLET.match(line):
        return not (unfinished and line[0].isdigit())
    if unfinished:
        return False
    if _LABEL.match(line):
        return len(previous) < 55 or not previous[-1].islower() or bool(_LABEL.match(previous))
    if line[0].islower():
        return False
    if previous[-1] in ",;":
        return len(previous) < 30 and previous.startswith(("Dear ", "Hi", "Hello"))
    if len(previous) > _WIDEST_WRAP:
        return True
    # Had the text been wrapped, the next word would have fitted on this line.
    margin = min(max(len(earlier), len(line)), _WIDEST_WRAP)
    return len(previous) + len(line[:30].partition(" ")[0]) < 0.7 * margin


def _sentence_ends(
    text: str, words: Sequence[Span], starts: Sequence[int], blocks: set[int]
) -> Iterator[int]:
    uncased = text.islower()
    for stop in _STOP.finditer(text):
        index = bisect_left(starts, stop.end()) - 1
        start, end = words[index]
        if end != stop.end():
            continue
        closers = _CLOSERS.match(text, end)
        following = closers and _NEXT_WORD.match(text, closers.end())
        if not closers or not following:
            continue
        gap, word = following.groups()
        if stop[0][-1] in "。！？":
            yield closers.end()
        elif not gap or not word:
            continue
        elif word.islower() and word[0].islower():
            plain = start == stop.start() and not closers[0] and stop[0] in (".", "?", "!")
            if plain and (uncased or (stop[0] == "." and word in _SUBJECTS)):
                yield end
        elif start < stop.start():
            if word in OPENERS and _may_end_sentence(text[start : end - 1]):
                yield closers.end()
        elif stop[0] == ".":
            numbers_an_item = index - 1 in blocks and text[starts[index - 1] : start].isdigit()
            if not numbers_an_item:
                yield closers.end()
        elif not (closers[0] and _SPEECH_TAG.match(text, following.start(2))):
            yield closers.end()


def _may_end_sentence(abbreviation: str) -> bool:
    return len(abbreviation) > 1 and not (
        abbreviation in LEADING or abbreviation.lower() in ("e.g", "i.e", "p.s")
    )
