"""Finding quotations among words.

A straight mark does not say whether it opens or closes, and real texts lose marks, so counting
them goes wrong for good after the first slip. Instead each mark gets a cost for each reading
from its neighbours, and a Viterbi search over two states, inside and outside, takes the
cheapest reading of them all. A lost mark then costs one penalty and spoils one quotation.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from corefkit.document import Span
from corefkit.text.abbreviations import word_set

_Reading = Literal["open", "close", "skip"]

# Each family of marks, with how strongly a mark's shape says that it opens.
_DOUBLE = {'"': 0, "“": 8, "”": -8, "``": 8, "''": -2, "„": 8, "«": 8, "»": -8, "＂": 0}
_SINGLE = {"'": 0, "‘": 8, "’": -8, "`": 8}
_MARKS = frozenset(_DOUBLE | _SINGLE)
_STOPS = word_set(". ! ? ... …")
_PAUSES = word_set(", ; -- — - –")
_ELIDED = word_set("tis twas twere twill twould em im er ere n un til cause bout ee s t d")
_SPEECH_VERBS = word_set("said says asked cried replied answered added exclaimed continued")
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*+\n|\u2029")

_UNBALANCED = 5.0
_LONGEST_UNCLOSED = 400  # words; beyond this an unmatched mark is taken for a slip


class _Mark(NamedTuple):
    word: int
    opens: float  # evidence that it opens, or below zero that it closes
    skip: float  # the cost of reading it as no quotation mark at all


class _Layout(NamedTuple):
    forms: Sequence[str]
    sentence_starts: frozenset[int]
    spans: Sequence[Span] | None  # None unless the spacing means something


def find_quotations(
    forms: Sequence[str],
    sentence_starts: Sequence[int],
    *,
    spans: Sequence[Span] | None = None,
    text: str | None = None,
) -> list[tuple[int, int]]:
    """The outermost quotations as ranges of words, marks included and end exclusive.

    `spans` and `text` add spacing and paragraphs as evidence. Speech that runs over several
    paragraphs, each with its own opening mark, gives one quotation a paragraph.
    """
    positions = [index for index, form in enumerate(forms) if form in _MARKS]
    if not positions:
        return []
    spaced = spans is not None and any(
        _touches(spans, i) or _touches(spans, i + 1) for i in positions
    )
    layout = _Layout(forms, frozenset(sentence_starts), spans if spaced else None)
    paragraphs = find_paragraph_starts(text, spans) if text and spans else [0]
    found: list[tuple[int, int]] = []
    for family in (_DOUBLE, _SINGLE):
        marks = [_weigh(layout, index) for index in positions if forms[index] in family]
        found += _ranges(_read(marks), len(forms), sentence_starts, paragraphs, family is _DOUBLE)
    outermost: list[tuple[int, int]] = []
    for start, end in sorted(found, key=lambda pair: (pair[0], -pair[1])):
        if not outermost or start >= outermost[-1][1]:
            outermost.append((start, end))
    return outermost


def find_paragraph_starts(text: str, spans: Sequence[Span]) -> list[int]:
    """The index of the first word, and of each word that follows a blank line."""
    ends = [end for _, end in spans]
    starts = {bisect_right(ends, gap.start()) for gap in _PARAGRAPH_BREAK.finditer(text)}
    return sorted((starts | {0}) - {len(spans)})


def _touches(spans: Sequence[Span], index: int) -> bool:
    return 0 < index < len(spans) and spans[index - 1][1] == spans[index][0]


def _weigh(layout: _Layout, index: int) -> _Mark:
    forms, sentence_starts, spans = layout
    form = forms[index]
    before = forms[index - 1] if index else ""
    after = forms[index + 1] if index + 1 < len(forms) else ""
    opens = float(_DOUBLE.get(form, 0) + _SINGLE.get(form, 0))
    if spans is not None:
        opens += 4 * (_touches(spans, index + 1) - _touches(spans, index))
    if not after or after in _STOPS or after in (",", ";", ":", ")"):
        opens -= 3
    elif not before or before in (":", "("):
        opens += 3
    elif index in sentence_starts:
        opens += 2
    elif index + 1 in sentence_starts:
        opens -= 2
    elif before in _STOPS or before in _PAUSES:
        opens -= 2 if after in _SPEECH_VERBS else 0.5 if after.islower() else 0
    elif before.isalpha():
        opens += 1
    if form in _DOUBLE:
        return _Mark(index, opens, 1.0 if before[-1:].isdigit() else _UNBALANCED + 1)
    elides = form in "'’" and (after.lower() in _ELIDED or after[:1].isdigit())
    ends_word = form in "'’" and before.endswith(("s", "in", "S")) and opens < 3
    return _Mark(index, opens, 0.2 if elides or ends_word else 1.5 if before.isalpha() else 3.0)


def _read(marks: Sequence[_Mark]) -> list[tuple[int, _Reading]]:
    """The cheapest reading of every mark."""
    outside, inside = 0.0, 2.5  # an excerpt may start inside a quotation
    steps: list[tuple[tuple[float, bool, _Reading], ...]] = []
    for mark in marks:
        to_open, to_close = max(-mark.opens, 0), max(mark.opens, 0)
        # Each option is (total cost, whether it comes from inside, reading).
        leave: list[tuple[float, bool, _Reading]] = [
            (inside + to_close, True, "close"),
            (outside + mark.skip, False, "skip"),
        ]
        enter: list[tuple[float, bool, _Reading]] = [
            (outside + to_open, False, "open"),
            (inside + to_open + _UNBALANCED - 1, True, "open"),
            (inside + mark.skip, True, "skip"),
        ]
        steps.append((min(leave), min(enter)))
        outside, inside = steps[-1][0][0], steps[-1][1][0]
    is_inside = inside + 2.5 < outside
    readings: list[tuple[int, _Reading]] = []
    for mark, step in zip(reversed(marks), reversed(steps), strict=True):
        _, is_inside, reading = step[is_inside]
        if reading != "skip":
            readings.append((mark.word, reading))
    return readings[::-1]


def _ranges(
    readings: Sequence[tuple[int, _Reading]],
    length: int,
    sentence_starts: Sequence[int],
    paragraph_starts: Sequence[int],
    double: bool,
) -> Iterator[tuple[int, int]]:
    def next_of(starts: Sequence[int], word: int) -> int:
        position = bisect_right(starts, word)
        return starts[position] if position < len(starts) else length

    if readings and readings[0][1] == "close" and readings[0][0] < _LONGEST_UNCLOSED and double:
        yield 0, readings[0][0] + 1
    for (start, reading), (following, closes) in zip(
        readings, [*readings[1:], (length, "open")], strict=False
    ):
        if reading != "open":
            continue
        if closes == "close":
            yield start, following + 1
            continue
        end = min(following, next_of(paragraph_starts, start))
        if end - start > _LONGEST_UNCLOSED:
            end = min(end, next_of(sentence_starts, start))
        yield start, end
