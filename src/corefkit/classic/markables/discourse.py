"""Each markable's sentence and paragraph, who says it, and whom "I" and "you" stand for."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from corefkit.classic.markables.markable import Markable
from corefkit.classic.parsing import Parse
from corefkit.text.attribution import attribute_quotations

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def place_in_discourse(parse: Parse, markables: Sequence[Markable]) -> None:
    layout = parse.layout
    turns = [w for w in range(1, len(parse)) if layout.speakers[w] != layout.speakers[w - 1]]
    blank_lines = (layout.words_of(*gap.span())[0] for gap in _BLANK_LINE.finditer(parse.text))
    paragraphs = sorted({*turns, *blank_lines} - {0})
    quotation_at = {w: n for n, span in enumerate(layout.quotations) for w in range(*span)}
    quoted_by = _quoted_by(parse, markables)
    speakers = [layout.speakers[word] for word in (0, *turns)] if markables else []
    addressees = _addressees(speakers)
    named: dict[str, int] = {}
    for index, markable in enumerate(markables):
        head = markable.head
        markable.sentence = bisect_right(layout.sentence_starts, head) - 1
        markable.paragraph = bisect_right(paragraphs, head)
        markable.quoted = head in quotation_at
        speaker, addressee = layout.speakers[head], addressees[bisect_right(turns, head)]
        if speaker:
            markable.voice, markable.spoken_by = speaker, named.get(speaker.lower(), -1)
        elif markable.quoted:
            source = markable.spoken_by = quoted_by[quotation_at[head]]
            called = markables[source].head_word if source >= 0 else quotation_at[head]
            markable.voice, addressee = f"quoting {called}", None
        else:
            markable.voice, addressee = "the writer", None
        markable.participant = {
            "i": markable.voice,
            "we": f"{markable.voice} and others",
            "you": addressee or f"the audience of {markable.voice}",
        }.get(markable.family, "")
        if not markable.pronoun:
            named[markable.text] = index


def _addressees(speakers: Sequence[str | None]) -> list[str | None]:
    """For each turn, the speaker before it; for the first, the one after it."""
    return [*speakers[1:2], *(before for before, _ in pairwise(speakers))] or [None]


def _quoted_by(parse: Parse, markables: Sequence[Markable]) -> list[int]:
    layout = parse.layout
    people = [
        index
        for index, markable in enumerate(markables)
        if markable.type in ("person", "unknown", "organization") and not markable.embedded
    ]
    spans = [(markables[index].first, markables[index].end) for index in people]
    found = attribute_quotations(layout.forms, layout.sentence_starts, layout.quotations, spans)
    return [-1 if each.speaker is None else people[each.speaker] for each in found]
