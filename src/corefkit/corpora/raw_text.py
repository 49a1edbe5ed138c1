"""Turning a tokenised document back into running text, with its labels moved along.

A reader puts a newline after each sentence and, for some formats, a space after each word. A model
that is to split the text by itself must not be given those hints.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from corefkit.document import Document, Mention, Span, Turn
from corefkit.formats.source import reusable_source

_JOINS_PREVIOUS = re.compile(r"(?i)[.,;:!?)\]}%”’']+|n['’]t|['’](?:s|d|m|ll|re|ve)")
_JOINS_NEXT = re.compile(r"[(\[{$£“‘]+")
_PARAGRAPH = re.compile(r"(?m)^#\s*newpar\b")


def as_running_text(document: Document) -> Document:
    """The same tokens and entities in a text that a person might have typed.

    Sentences are joined by a space, the paragraphs of CoNLL-U by a blank line, and each run of one
    speaker becomes a turn. Where every token stood apart, punctuation and clitics are attached.
    """
    old = document.tokens
    if not old:
        return document
    turns = _turns(document, old)
    pieces, tokens = [document.text[: old[0][0]]], []
    position = len(pieces[0])
    for (start, end), gap in zip(old, _gaps(document, old, turns), strict=True):
        tokens.append((position, position + end - start))
        pieces.append(document.text[start:end] + gap)
        position += len(pieces[-1])
    text = "".join(pieces)
    starts = [start for start, _ in old]

    def moved(start: int, end: int) -> Span:
        first, last = (max(bisect_right(starts, at) - 1, 0) for at in (start, max(start, end - 1)))
        return start + tokens[first][0] - starts[first], end + tokens[last][0] - starts[last]

    def moved_mention(mention: Mention) -> Mention:
        start, end = moved(mention.start, mention.end)
        head, minimal = (span and moved(*span) for span in (mention.head, mention.minimal))
        return replace(
            mention, start=start, end=end, text=text[start:end], head=head, minimal=minimal
        )

    return replace(
        document,
        text=text,
        tokens=tuple(tokens),
        turns=tuple(Turn(turn.speaker, *moved(turn.start, turn.end)) for turn in turns),
        entities=tuple(
            replace(entity, mentions=tuple(map(moved_mention, entity.mentions)))
            for entity in document.entities
        ),
    )


def _turns(document: Document, tokens: Sequence[Span]) -> Sequence[Turn]:
    if document.turns or not any(document.speakers):
        return document.turns
    turns = []
    for speaker, run in groupby(range(len(tokens)), key=document.speakers.__getitem__):
        indices = list(run)
        turns.append(Turn(speaker, tokens[indices[0]][0], tokens[indices[-1]][1]))
    return turns


def _gaps(document: Document, tokens: Sequence[Span], turns: Sequence[Turn]) -> Iterator[str]:
    """What follows each token."""
    words = [document.text[start:end] for start, end in tokens]
    gaps = [document.text[end:start] for (_, end), (start, _) in pairwise(tokens)]
    spaced_out = all(gap in (" ", "\n") for gap in gaps)
    sentences, paragraphs = set(document.sentence_starts), _paragraph_starts(document)
    turn_starts = {turn.start for turn in turns}
    quoting = False  # straight quotation marks open and close in turn
    for following, gap in enumerate(gaps, 1):
        word, next_word = words[following - 1], words[following]
        quoting ^= word == '"'
        joined = _JOINS_NEXT.fullmatch(word) or _JOINS_PREVIOUS.fullmatch(next_word)
        if following in paragraphs:
            yield "\n\n"
        elif tokens[following][0] in turn_starts:
            yield "\n"
        elif spaced_out and (joined or (quoting and '"' in (word, next_word))):
            yield ""
        else:
            yield " " if gap == "\n" and following in sentences else gap
    yield document.text[tokens[-1][1] :]


def _paragraph_starts(document: Document) -> set[int]:
    source = reusable_source(document, "conllu")
    blocks = re.split(r"\n\s*\n", source.raw.strip()) if source else []
    if len(blocks) != len(document.sentence_starts):
        return set()
    sentences = zip(document.sentence_starts, blocks, strict=True)
    return {start for start, block in sentences if _PARAGRAPH.search(block)}
