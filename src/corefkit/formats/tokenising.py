"""Putting any document on tokens, for the formats that know nothing finer."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from corefkit.document import Document, Entity, Mention, Span
from corefkit.formats.tokens import TokenFinder, join_tokens


def on_tokens(document: Document, lost: set[str], *, keeps_spacing: bool) -> Document:
    """The document with tokens, and with every mention's `token_start` and `token_end`.

    Given tokens stay as they are. Raw text is split so that every mention is a run of tokens.
    """
    if document.tokens is None:
        document = _split(document)
    text, tokens = document.text, document.tokens or ()
    if document.turns and not document.speakers:
        document = replace(document, speakers=_turn_speakers(document))
    if not keeps_spacing:
        words = [text[start:end] for start, end in tokens]
        if join_tokens(words, document.sentence_starts)[0] != text:
            lost.add("the spacing of the text")
    finder = TokenFinder(tokens)

    def place(mention: Mention) -> Mention:
        first, stop = finder.covering(mention.start, mention.end)
        if first < stop and (tokens[first][0], tokens[stop - 1][1]) != (mention.start, mention.end):
            lost.add("mention boundaries that are not token boundaries")
        if (first, stop) == (mention.token_start, mention.token_end):
            return mention
        return replace(mention, token_start=first, token_end=stop)

    entities = (replace(one, mentions=tuple(map(place, one.mentions))) for one in document.entities)
    return replace(document, entities=tuple(entities))


def token_spans(entity: Entity, lost: set[str]) -> list[Span]:
    """The token range of each mention that has any tokens, after `on_tokens`."""
    spans = [(mention.token_start or 0, mention.token_end or 0) for mention in entity.mentions]
    kept = [(first, stop) for first, stop in spans if first < stop]
    if len(kept) < len(spans):
        lost.add("mentions without words")
    return kept


def outside_mentions(sentence_starts: Sequence[int], spans: Iterable[Span]) -> tuple[int, ...]:
    """The sentence starts that cut none of these token ranges in two."""
    cutting: set[int] = set()
    for first, stop in spans:
        inside = slice(bisect_right(sentence_starts, first), bisect_left(sentence_starts, stop))
        cutting.update(sentence_starts[inside])
    return tuple(start for start in sentence_starts if start not in cutting)


def _split(document: Document) -> Document:
    text, mentions = document.text, document.mentions
    if document.words is not None:
        words = list(zip(document.words.starts, document.words.ends, strict=True))
        word_starts = document.words.sentence_starts
    else:
        from corefkit.text.words import split_words

        words, word_starts = split_words(text, breaks=[turn.start for turn in document.turns])
    cuts = sorted({offset for mention in mentions for offset in (mention.start, mention.end)})
    tokens = tuple(
        (int(left), int(right))
        for start, end in words
        for left, right in pairwise(
            [start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end]
        )
    )
    finder = TokenFinder(tokens)
    starts = [finder.covering(*words[word])[0] for word in word_starts if word < len(words)]
    spans = (finder.covering(mention.start, mention.end) for mention in mentions)
    return replace(document, tokens=tokens, sentence_starts=outside_mentions(starts, spans))


def _turn_speakers(document: Document) -> tuple[str | None, ...]:
    tokens = document.tokens or ()
    finder = TokenFinder(tokens)
    speakers: list[str | None] = [None] * len(tokens)
    for turn in document.turns:
        first, stop = finder.covering(turn.start, turn.end)
        speakers[first:stop] = [turn.speaker] * (stop - first)
    return tuple(speakers)
