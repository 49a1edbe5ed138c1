"""Names that are spelt with punctuation: `load()`, config.yaml, .NET."""

from itertools import pairwise

from corefkit.output.grammar.boundaries import Words
from corefkit.output.grammar.passage import Passage, Word

_LONGEST_CODE = 12  # words


def joined_literals(passage: Passage, first: int, end: int) -> list[Word]:
    """The words from `first` to `end`, with each such name as one word."""
    if passage[first - 1].form == "`" and passage[first - 1].end == passage[first].start:
        first -= _closing_tick(passage, first - 1) is not None
    words = []
    while first < end:
        last = _closing_tick(passage, first) or _last_of_dotted(passage, first, end)
        words.append(_joined(passage.words[first : last + 1]))
        first = last + 1
    return words


def _closing_tick(passage: Passage, index: int) -> int | None:
    if passage[index].form != "`":
        return None
    ahead = range(index + 2, index + _LONGEST_CODE)
    tick = next((other for other in ahead if passage[other].form == "`"), None)
    # In old books a tick opens each quotation, and then a space stands before the next one.
    return tick if tick and passage[tick - 1].end == passage[tick].start else None


def _last_of_dotted(passage: Passage, index: int, end: int) -> int:
    def is_inner_dot(dot: int) -> bool:
        following = passage[dot + 1]
        # In "left.He", a space is missing.
        continues = following.form[:1].isalnum() and not following.form.istitle()
        touches = passage[dot].end == following.start
        return passage[dot].form == "." and dot + 1 < end and touches and continues

    index += is_inner_dot(index)
    while passage[index].end == passage[index + 1].start and is_inner_dot(index + 1):
        index += 2
    return index


def _joined(words: Words) -> Word:
    if len(words) == 1:
        return words[0]
    form = words[0].form
    for before, word in pairwise(words):
        form += " " * (before.end < word.start) + word.form
    return Word(form, form.lower(), "NNP", words[0].start, words[-1].end)
