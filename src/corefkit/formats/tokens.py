"""Text and offsets for formats that give only tokens."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import fields, make_dataclass
from itertools import accumulate, pairwise
from operator import add
from typing import Any, cast

from corefkit.document import Mention, Span

# A frozen dataclass takes a call for each field it sets, a quarter of the time to read a corpus.
# This twin has the same slots, so an instance can be filled quickly and then become a Mention.
_Unfrozen = make_dataclass(
    "_Unfrozen",
    [(one.name, one.type, copy(one)) for one in fields(Mention)],
    slots=True,
    repr=False,
    eq=False,
)


def join_tokens(
    words: Sequence[str], sentence_starts: Sequence[int]
) -> tuple[str, tuple[Span, ...]]:
    """The text, with spaces between words and newlines between sentences, and each word's span."""
    sentences = sentence_ranges(sentence_starts, len(words))
    text = "\n".join([" ".join(words[first:last]) for first, last in sentences])
    lengths = list(map(len, words))
    starts = list(accumulate([length + 1 for length in lengths], initial=0))
    return text, tuple(zip(starts, map(add, starts, lengths), strict=False))


def sentence_ranges(sentence_starts: Sequence[int], token_count: int) -> list[Span]:
    """Each sentence's tokens, end exclusive. Without any starts, all tokens are one sentence."""
    return list(pairwise(sorted({0, *sentence_starts, token_count})))


def token_mention(
    text: str,
    tokens: Sequence[Span],
    first: int,
    stop: int,
    head: Span | None = None,
    extra: Mapping[str, Any] | None = None,
) -> Mention:
    """The mention of `tokens[first:stop]`."""
    start, end = tokens[first][0], tokens[stop - 1][1]
    mention = _Unfrozen(start, end, text[start:end], head, None, None, first, stop)
    if extra:
        mention.extra = extra
    mention.__class__ = Mention
    return cast(Mention, mention)


def in_text_order(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    """Sorted with an outer mention before those inside it. Repeated mentions all stay."""
    return tuple(sorted(mentions, key=lambda mention: (mention.start, -mention.end)))


class TokenFinder:
    """Finds tokens by character offsets."""

    def __init__(self, tokens: Sequence[Span]) -> None:
        self._starts = [start for start, _ in tokens]
        self._ends = [end for _, end in tokens]

    def covering(self, start: int, end: int) -> Span:
        """The tokens that overlap a span of text, end exclusive; an empty range if none does."""
        first = bisect_right(self._ends, start)
        return first, max(first, bisect_left(self._starts, end)) if end > start else first
