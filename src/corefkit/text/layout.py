"""A document as a model sees it: words, sentences, speakers and quotations, and no gold."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from corefkit.document import Document, Span, Turn
from corefkit.text.quotations import find_paragraph_starts, find_quotations
from corefkit.text.transcripts import find_turns
from corefkit.text.words import split_words


@dataclass(frozen=True)
class Layout:
    """Parallel lists over a text's words, and ranges of those words (end exclusive)."""

    forms: Sequence[str]
    spans: Sequence[Span]
    speakers: Sequence[str | None]
    sentence_starts: Sequence[int]
    quotations: Sequence[tuple[int, int]]
    speaker_labels: Sequence[tuple[int, int]] = ()  # the names that open a transcript's turns
    has_turns: bool = False
    paragraph_starts: Sequence[int] | None = None  # not known of given tokens

    def words_of(self, start: int, end: int) -> tuple[int, int]:
        """The range of words that the characters from `start` to `end` touch."""
        return _words_of(self.spans, start, end)

    def crop(self, first: int, end: int) -> "Layout":
        """The words from `first`, which starts a sentence, to `end`, numbered from 0."""
        return Layout(
            self.forms[first:end],
            self.spans[first:end],
            self.speakers[first:end],
            [start - first for start in self.sentence_starts if first <= start < end],
            [
                (max(opening, first) - first, min(closing, end) - first)
                for opening, closing in self.quotations
                if opening < end and closing > first
            ],
        )


def lay_out(document: Document) -> Layout:
    """Keep the document's tokens, sentences and speakers, and find those that it lacks."""
    text, turns = document.text, document.turns
    spans: Sequence[Span]
    labelled = [] if turns or document.tokens is not None else find_turns(text)
    if document.tokens is None:
        turns = turns or tuple(Turn(t.speaker.title(), t.label[0], t.said[1]) for t in labelled)
        spans, sentence_starts = split_words(text, breaks=[turn.start for turn in turns])
    else:
        spans = document.tokens
        sentence_starts = sorted({0, *document.sentence_starts} - {len(spans)})
    forms = [text[start:end] for start, end in spans]
    speakers = list(document.speakers) or [None] * len(spans)
    if not document.speakers:
        for turn in turns:
            first, end = _words_of(spans, turn.start, turn.end)
            speakers[first:end] = [turn.speaker] * (end - first)
    quotations = find_quotations(forms, sentence_starts, spans=spans, text=text)
    labels = [_words_of(spans, *turn.name) for turn in labelled]
    paragraphs = find_paragraph_starts(text, spans) if document.tokens is None else None
    return Layout(
        forms, spans, speakers, sentence_starts, quotations, labels, bool(turns), paragraphs
    )


def _words_of(spans: Sequence[Span], start: int, end: int) -> tuple[int, int]:
    first = bisect_right(spans, start, key=itemgetter(1))
    return first, max(first, bisect_left(spans, end, key=itemgetter(0)))
