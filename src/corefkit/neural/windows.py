"""Cutting a text of any length into windows of whole sentences that fit the encoder."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np

from corefkit.neural.arrays import Array
from corefkit.neural.settings import Settings
from corefkit.neural.subwords import Subwords
from corefkit.text.layout import Layout

# A subword's marks tell the encoder what its vocabulary may hide: the word's case (1-5), the
# subword's place (6-9: inside a word, or opening a word, a sentence or a turn), and quotation (10).
MARK_COUNT = 11
_INSIDE_WORD, _OPENS_WORD, _OPENS_SENTENCE, _OPENS_TURN, _QUOTED = range(6, 11)

# The encoder reads this much of a word. Offsets always cover all of it.
_WORD_CHARACTERS, _WORD_PIECES = 64, 8
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"'} | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "?")
)
_CLINGS_LEFT = re.compile(r"[.,;:!?%)\]]+|'(s|d|ll|re|ve|m)?|n't", re.IGNORECASE)


@dataclass(frozen=True)
class Window:
    first_word: int
    ids: Array  # [subwords]
    marks: Array  # [subwords, 3]
    boundaries: Array  # [words + 1] where each word starts among the subwords
    opens_sentence: Array  # [words] bool

    @property
    def word_count(self) -> int:
        return len(self.opens_sentence)


class WindowCutter:
    def __init__(self, tokenizer: Subwords, settings: Settings) -> None:
        self._tokenizer, self._settings = tokenizer, settings
        self._describe = lru_cache(maxsize=1 << 16)(self._describe_word)

    def cut(self, layout: Layout) -> Iterator[Window]:
        words = [self._describe(form[:_WORD_CHARACTERS]) for form in layout.forms]
        places = np.full(len(words), _OPENS_WORD)
        speakers = layout.speakers
        for start in layout.sentence_starts:
            new_turn = start > 0 and speakers[start] != speakers[start - 1]
            places[start] = _OPENS_TURN if new_turn else _OPENS_SENTENCE
        quoted = np.zeros(len(words), dtype=np.int64)
        for opening, closing in layout.quotations:
            quoted[opening:closing] = _QUOTED
        offsets = np.cumsum([0, *(len(pieces) for pieces, _ in words)])
        for first, end in pairwise(self._cuts(offsets, np.array(layout.sentence_starts))):
            yield self._window(first, words[first:end], places[first:end], quoted[first:end])

    def _cuts(self, offsets: Array, sentence_starts: Array) -> Iterator[int]:
        settings, word_count = self._settings, len(offsets) - 1
        room = settings.window - len(settings.prefix) - len(settings.suffix)
        first = 0
        yield first
        while first < word_count:
            left = offsets[-1] - offsets[first]
            # The last two windows share what is left, so that no scrap is read without context.
            wanted = min(room, left * 0.6) if left > room else room
            end = max(
                first + 1, int(np.searchsorted(offsets, offsets[first] + wanted, "right")) - 1
            )
            if end < word_count:
                following = int(np.searchsorted(sentence_starts, end, "right"))
                if sentence_starts[following - 1] > first:
                    end = int(sentence_starts[following - 1])
                else:
                    whole = [*sentence_starts[following : following + 1], word_count][0]
                    end = int(whole) if offsets[whole] - offsets[first] <= room else end
            yield (first := end)

    def _window(
        self, first: int, words: Sequence[tuple[list[int], int]], places: Array, quoted: Array
    ) -> Window:
        prefix, suffix = self._settings.prefix, self._settings.suffix
        ids = np.array([*prefix, *chain.from_iterable(pieces for pieces, _ in words), *suffix])
        lengths = [len(pieces) for pieces, _ in words]
        boundaries = np.cumsum([len(prefix), *lengths])
        marks = np.zeros((len(ids), 3), dtype=np.int64)
        inner = marks[boundaries[0] : boundaries[-1]]
        inner[:, 0] = np.repeat([case for _, case in words], lengths)
        inner[:, 1] = _INSIDE_WORD
        inner[:, 2] = np.repeat(quoted, lengths)
        marks[boundaries[:-1], 1] = places
        opens_sentence = places > _OPENS_WORD
        opens_sentence[0] = True
        return Window(first, ids, marks, boundaries, opens_sentence)

    def _describe_word(self, form: str) -> tuple[list[int], int]:
        # Given tokens have lost their spacing, so it is guessed from the word for raw text too.
        form = form.translate(_PLAIN)
        spaced = form if _CLINGS_LEFT.fullmatch(form) else " " + form
        pieces = self._tokenizer.ids(spaced)
        return pieces[:_WORD_PIECES] or [self._settings.unknown], _case(form)


def _case(form: str) -> int:
    if form.islower():
        return 1
    if form.isupper() and len(form) > 1:
        return 2
    if form[:1].isupper():
        return 3
    return 4 if form[:1].isalnum() else 5


def candidate_spans(opens_sentence: Array, widest: int) -> tuple[Array, Array]:
    """The first and last word of every span inside a sentence, ordered by first, then last."""
    words = np.arange(len(opens_sentence))
    sentence_ends = np.append(np.flatnonzero(opens_sentence)[1:], len(words))
    counts = np.minimum(sentence_ends[np.cumsum(opens_sentence) - 1] - words, widest)
    firsts = np.repeat(words, counts)
    return firsts, firsts + np.arange(len(firsts)) - np.repeat(np.cumsum(counts) - counts, counts)
