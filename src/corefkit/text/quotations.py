"""Finding quotations among words.

A straight mark does not say whether it opens or closes, and real texts lose marks, so counting
them goes wrong for good after the first slip. Instead each mark gets a cost for each reading
from its neighbours, and a Viterbi search over the depth of nesting takes the cheapest
reading of them all. A lost mark then costs one penalty and spoils one quotation.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from corefkit.document import Span
from corefkit.text.abbreviations import word_set
from corefkit.text.sentences import find_block_starts

# Each family of marks, with how strongly a mark's shape says that it opens.
_DOUBLE = {'"': 0, "“": 8, "”": -8, "``": 8, "''": -2, "«": 8, "»": -8, "“‘": 8, "’”": -8}
_SINGLE = {"'": 0, "‘": 8, "’": -8, "`": 8}
QUOTATION_MARKS = frozenset(_DOUBLE | _SINGLE)

_STOPS = word_set(". ! ? ... …")
_PAUSES = word_set(", ; -- — - –")
_NEVER_LAST = word_set("the a an of as called said says word words his their")
_ELIDED = word_set("tis twas twere twill twould em im er ere n un til cause bout ee s t d")
_SPEECH_VERBS = word_set("said says asked cried replied answered added exclaimed continued")

_UNCLOSED = 4.0
_NESTED = 2.5
_STARTS_INSIDE = 3.0
_LONGEST_UNCLOSED = 400  # words; beyond this an unmatched mark is taken for a slip
_LONGEST_PHRASE = 30  # words between single marks that open in the middle of a clause


class _Mark(NamedTuple):
    word: int
    opens: float  # evidence that it opens, or below zero that it closes
    skip: float  # the cost of reading it as no quotation mark at all


class _Step(NamedTuple):
    cost: float
    previous_depth: int
    unclosed: bool  # the quotation that was open ended before this mark, with no mark of its own


class _Layout(NamedTuple):
    forms: Sequence[str]
    sentence_starts: Sequence[int]
    paragraph_starts: Sequence[int]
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
    positions = [index for index, form in enumerate(forms) if form in QUOTATION_MARKS]
    if spans and not any(_touches(spans, i) or _touches(spans, i + 1) for i in positions):
        spans = None  # given tokens, joined by spaces
    paragraphs = find_paragraph_starts(text, spans) if text and spans else [0]
    layout = _Layout(forms, sentence_starts, paragraphs, spans or None)
    doubles, singles = (
        list(_pair(layout, [_weigh(layout, i) for i in positions if forms[i] in family]))
        for family in (_DOUBLE, _SINGLE)
    )
    singles = [single for single in singles if _is_credible(layout, single, doubles)]
    outermost: list[tuple[int, int]] = []
    for start, end in sorted(doubles + singles, key=lambda pair: (pair[0], -pair[1])):
        if not outermost or start >= outermost[-1][1]:
            outermost.append((start, end))
    return outermost


def find_paragraph_starts(text: str, spans: Sequence[Span]) -> list[int]:
    """The index of each paragraph's first word, in text that keeps its own line breaks."""
    ends = [end for _, end in spans]
    starts = {bisect_right(ends, offset) for offset in (0, *find_block_starts(text))}
    return sorted(starts - {len(spans)})


def _touches(spans: Sequence[Span], index: int) -> bool:
    return 0 < index < len(spans) and spans[index - 1][1] == spans[index][0]


def _next_start(starts: Sequence[int], word: int, default: int) -> int:
    position = bisect_right(starts, word)
    return starts[position] if position < len(starts) else default


def _starts_at(starts: Sequence[int], word: int) -> bool:
    return _next_start(starts, word - 1, -1) == word


def _weigh(layout: _Layout, index: int) -> _Mark:
    forms, sentence_starts, _, spans = layout
    form = forms[index]
    before = forms[index - 1] if index else ""
    after = forms[index + 1] if index + 1 < len(forms) else ""
    opens = float(_DOUBLE.get(form, 0) + _SINGLE.get(form, 0))
    if spans is not None:
        opens += 4 * (_touches(spans, index + 1) - _touches(spans, index))
    if not after or after in (".", "!", "?", ",", ";", ":", ")"):
        opens -= 3
    elif not before or before in (":", "("):
        opens += 3
    elif before in _NEVER_LAST or _starts_at(sentence_starts, index):
        opens += 2
    elif _starts_at(sentence_starts, index + 1):
        opens -= 2
    elif before in _STOPS or before in _PAUSES:
        tagged = after.islower() and not _SPEECH_VERBS.isdisjoint(forms[index + 1 : index + 3])
        opens -= 3 if tagged else 0.5 if after.islower() else 0
    elif before.isalpha():
        opens += 0.5
    if form in _DOUBLE:
        return _Mark(index, opens, 1.0 if before[-1:].isdigit() else 6.0)  # inches
    elides = form in "'’" and (after.lower() in _ELIDED or after[:1].isdigit())
    ends_word = form in "'’" and before.endswith(("s", "in", "S")) and opens < 3
    if before in _STOPS or before == ",":
        elides = elides and opens >= 0
    if elides or ends_word:
        return _Mark(index, opens, 0.2)
    return _Mark(index, opens, 1.0 if before.isalpha() and form in "'’" else 6.0)


def _pair(layout: _Layout, marks: Sequence[_Mark]) -> Iterator[tuple[int, int]]:
    """The outermost quotations under the cheapest reading of one family's marks."""
    if not marks:
        return
    # The end of the text is a last mark that can only be skipped.
    marks = [*marks, _Mark(len(layout.forms), 0, 0)]
    start = 0
    for mark, (new_depth, step) in zip(marks, _search(layout, marks), strict=True):
        depth = step.previous_depth
        if step.unclosed:
            end = min(mark.word, _next_start(layout.paragraph_starts, start, mark.word))
            if end - start > _LONGEST_UNCLOSED:
                end = min(end, _next_start(layout.sentence_starts, start, end))
            if end - start > 1:
                yield start, end
            depth = 0
        if depth and not new_depth:
            yield start, mark.word + 1
        elif new_depth and not depth:
            start = mark.word


def _search(layout: _Layout, marks: Sequence[_Mark]) -> list[tuple[int, _Step]]:
    """For each mark, the depth after it and the step that led there."""
    paragraphs = layout.paragraph_starts
    may_start_inside = marks[0].word < _LONGEST_UNCLOSED and len(paragraphs) <= 1
    costs = [0.0, _STARTS_INSIDE if may_start_inside else inf, inf]
    table: list[list[_Step]] = []
    previous = 0
    for word, opens, skip in marks:
        crossed = bisect_right(paragraphs, word) - bisect_right(paragraphs, previous)
        # Of two readings, the one with less inside quotations is the likelier.
        stay = min((word - previous) / 60, 4) + 1.5 * crossed
        continues = crossed == 1 and _starts_at(paragraphs, word)
        out = min(
            _Step(costs[0], 0, False),
            _Step(costs[1] + (stay / 2 if continues else _UNCLOSED + min(stay, 1)), 1, True),
        )
        inside = _Step(costs[1] + stay, 1, False)
        nested = _Step(costs[2] + 3 * stay, 2, False)
        to_open, to_close = max(-opens, 0), max(opens, 0)
        if word == len(layout.forms):
            table.append([out])
            break
        table.append(
            [
                _cheapest((out, skip), (inside, to_close)),
                _cheapest((out, to_open), (inside, skip), (nested, to_close)),
                _cheapest((inside, to_open + _NESTED), (nested, skip)),
            ]
        )
        costs, previous = [step.cost for step in table[-1]], word
    path, depth = [], 0
    for steps in reversed(table):
        path.append((depth, steps[depth]))
        depth = steps[depth].previous_depth
    return path[::-1]


def _cheapest(*options: tuple[_Step, float]) -> _Step:
    return min([_Step(step.cost + cost, step[1], step[2]) for step, cost in options])


def _is_credible(layout: _Layout, single: tuple[int, int], doubles: Sequence[Span]) -> bool:
    """Whether single marks enclose a quotation, as against being two apostrophes."""
    start, end = single
    forms = layout.forms
    last_double = bisect_left(doubles, (end, 0)) - 1
    if last_double >= 0 and doubles[last_double][1] > end and doubles[last_double][0] > start:
        return False
    if forms[start] not in _SINGLE:  # an excerpt that starts inside it
        return not doubles and not forms[end - 2].isalnum()
    if forms[start] in "‘`":
        return True
    opens_clause = start == 0 or not forms[start - 1].isalnum()
    return opens_clause or (end - start <= _LONGEST_PHRASE and forms[end - 1] in _SINGLE)
