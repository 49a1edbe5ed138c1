"""A whole document as rewriting reads it: sentences, quotations, voices and habits of spelling."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter

from corefkit.document import Document, Span
from corefkit.output.grammar.passage import Passage, tagged_words
from corefkit.output.names import speaker_at
from corefkit.text.quotations import find_quotations
from corefkit.text.transcripts import find_turns
from corefkit.text.words import split_words

_CODE = re.compile(
    r"(?ms:^ {0,3}```[^`\n]*+\n.*?(?:^ {0,3}```|\Z))"
    r"|(?<!`)`[^`\n]{1,200}+`(?![`\w])"
)
_CAPITAL_IN_SENTENCE = re.compile(r"(?<=[a-z,] )[A-ZÀ-Þ]\w*")
_LOWER_CASE_WORD = re.compile(r"\b[a-zß-ÿ]\w*")
_BARE_POSSESSIVE = re.compile(r"\b([A-Z]\w*s)['’](?= \w)")


class Reading:
    """Each part is worked out when it is first needed."""

    def __init__(self, document: Document) -> None:
        self.document, self.text = document, document.text
        self._last_sentence = -1, Passage(())

    @cached_property
    def _words(self) -> tuple[Sequence[Span], Sequence[int]]:
        """The words' spans, and the index of each sentence's first word."""
        document, known = self.document, self.document.words
        if document.tokens is None and known is not None:
            return list(zip(known.starts, known.ends, strict=True)), known.sentence_starts
        # Given tokens may follow other conventions, such as "He's" in one piece.
        spans, found = split_words(self.text, breaks=[turn.start for turn in document.turns])
        if not document.tokens or not document.sentence_starts:
            return spans, found
        offsets = (document.tokens[first][0] for first in document.sentence_starts)
        return spans, sorted({0, *(bisect_left(spans, o, key=itemgetter(0)) for o in offsets)})

    def sentence_number(self, offset: int) -> int:
        spans, firsts = self._words
        return max(bisect_right(firsts, bisect_right(spans, offset, key=itemgetter(1))) - 1, 0)

    def sentence_at(self, offset: int) -> Passage:
        number = self.sentence_number(offset)
        if number != self._last_sentence[0]:
            spans, firsts = self._words
            end = firsts[number + 1] if number + 1 < len(firsts) else len(spans)
            own = spans[firsts[number] if number else 0 : end]
            self._last_sentence = number, Passage(tagged_words(self.document, own))
        return self._last_sentence[1]

    @cached_property
    def _quotations(self) -> list[Span]:
        spans, firsts = self._words
        forms = [self.text[start:end] for start, end in spans]
        found = find_quotations(forms, firsts, spans=spans, text=self.text)
        return [(spans[first][0], spans[end - 1][1]) for first, end in found]

    @cached_property
    def _code(self) -> list[Span]:
        return [match.span() for match in _CODE.finditer(self.text)] if "`" in self.text else []

    @cached_property
    def _labelled_turns(self) -> tuple[list[Span], list[str]]:
        turns = find_turns(self.text)
        return [turn.said for turn in turns], [turn.speaker for turn in turns]

    def is_quoted(self, offset: int) -> bool:
        return _holder(self._quotations, offset) is not None

    def is_code(self, offset: int) -> bool:
        return _holder(self._code, offset) is not None

    def voice_at(self, offset: int) -> tuple[str | None, int | None]:
        """The speaker and the quotation. Where both are the same, "my" means the same."""
        spans, speakers = self._labelled_turns
        turn = _holder(spans, offset)
        speaker = speaker_at(self.document, offset) or (None if turn is None else speakers[turn])
        return speaker, _holder(self._quotations, offset)

    @cached_property
    def apostrophe(self) -> str:
        curly, straight = (len(re.findall(rf"\w{mark}\w", self.text)) for mark in "’'")
        return "’" if curly > straight else "'"

    @cached_property
    def capitalised_words(self) -> frozenset[str]:
        """The words that have a capital in the middle of a sentence."""
        return frozenset(_CAPITAL_IN_SENTENCE.findall(self.text))

    @cached_property
    def lower_case_words(self) -> frozenset[str]:
        return frozenset(_LOWER_CASE_WORD.findall(self.text))

    @cached_property
    def bare_possessives(self) -> frozenset[str]:
        """The names that this writer spells as in "James' hat"."""
        found = _BARE_POSSESSIVE.finditer(self.text)
        return frozenset(match[1] for match in found if not self.is_quoted(match.end() - 1))


def _holder(spans: Sequence[Span], offset: int) -> int | None:
    index = bisect_right(spans, offset, key=itemgetter(0)) - 1
    return index if index >= 0 and offset < spans[index][1] else None
