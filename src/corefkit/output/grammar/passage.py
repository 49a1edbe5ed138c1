"""A stretch of a document as words, with the model's tags where there are any."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from corefkit.document import Document, Mention, Span
from corefkit.output.grammar.english import is_adverb
from corefkit.text.words import split_words

_CONTEXT = 48  # characters on each side of a mention
_LONGEST_MENTION = 400  # characters that are read; a short name lies near the start


class Word(NamedTuple):
    """`lower` has straight apostrophes. `tag` is empty when it is not known."""

    form: str
    lower: str
    tag: str
    start: int
    end: int

    @property
    def is_capitalised(self) -> bool:
        """True of "eBay" and "3M" too."""
        return self.form != self.form.lower()

    @property
    def is_punctuation(self) -> bool:
        """True of the empty word beyond either end of a passage too."""
        return not any(map(str.isalnum, self.form))


NO_WORD = Word("", "", "", -1, -1)


class Passage:
    """Words in order, without emphasis marks and colour codes. Any index may be asked for."""

    def __init__(self, words: Iterable[Word]) -> None:
        self.words = [word for word in words if word.form.strip("*_") and word.form[0] != "\x1b"]

    def __getitem__(self, index: int) -> Word:
        return self.words[index] if 0 <= index < len(self.words) else NO_WORD

    def __len__(self) -> int:
        return len(self.words)

    def range_of(self, start: int, end: int) -> tuple[int, int]:
        """The words that the characters from `start` to `end` touch, end exclusive."""
        first = bisect_right(self.words, start, key=attrgetter("end"))
        return first, max(first, bisect_left(self.words, end, key=attrgetter("start")))

    def past_adverbs(self, index: int, step: int = 1) -> int:
        """The first index from `index` on that holds no adverb."""
        for _ in range(5):
            if not is_adverb(self[index].lower):
                break
            index += step
        return index

    def opens_sentence(self, index: int) -> bool:
        """Whether a capital here may be owed to the word's position alone."""
        before = self[index - 1]
        return before.is_punctuation and before.form not in (",", ";", "&", "-", "/")


def tagged_words(document: Document, spans: Iterable[Span]) -> Iterator[Word]:
    """The words at `spans`, each with the tag of the model's word that starts where it does."""
    known = document.words
    starts: Sequence[int] = known.starts if known and len(known.tags) else ()
    for start, end in spans:
        index = bisect_left(starts, start)
        tag = known.tags[index] if known and index < len(starts) and starts[index] == start else ""
        form = document.text[start:end]
        yield Word(form, form.lower().replace("’", "'").replace("ʼ", "'"), tag, start, end)


def passage_around(document: Document, mention: Mention) -> Passage:
    """A mention's words and a few on each side, in time that the document's size doesn't affect."""
    start = max(mention.start - _CONTEXT, 0)
    end = min(mention.end, mention.start + _LONGEST_MENTION) + _CONTEXT
    known = document.words
    # Given tokens may follow other conventions, such as "Ada's" in one piece.
    if known is not None and document.tokens is None:
        indices = range(bisect_left(known.starts, start), bisect_left(known.starts, end))
        spans = [(known.starts[index], known.ends[index]) for index in indices]
    else:
        edges = mention.start - start, mention.end - start
        found, _ = split_words(document.text[start:end], breaks=edges)
        spans = [(start + first, start + last) for first, last in found]
    words = list(tagged_words(document, spans))
    for index in range(len(words) - 1, 0, -1):
        # What stands before a heading's end or a blank line says nothing about the mention.
        gap = document.text[words[index - 1].end : words[index].start]
        if words[index].start <= mention.start and gap.count("\n") > 1:
            return Passage(words[index:])
    return Passage(words)
