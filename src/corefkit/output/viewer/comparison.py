"""The error analysis of a document, pinned to the marks on its text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from corefkit.document import Document, Entity, Span
from corefkit.output.viewer.marks import Mark, pieces_of
from corefkit.scoring.error_analysis import Excerpt, Mistake, analyse_errors
from corefkit.scoring.pairing import paired
from corefkit.scoring.places import Ruler, Unit
from corefkit.scoring.settings import Settings, Singletons


class Comparison(NamedTuple):
    marks: list[Mark]  # the response's, then those of the mentions that it lacks
    mistakes: list[Mistake]  # in text order
    signature: str


def with_keys(
    documents: Sequence[Document], key: Iterable[Document]
) -> list[tuple[Document, Document]]:
    """Each document and its key. The key may hold more documents than are looked at."""
    keys, ids = list(key), {document.id for document in documents}
    if None not in ids and ids <= {each.id for each in keys}:
        keys = [each for each in keys if each.id in ids]
    pairs = paired(keys, documents, Settings(missing="empty"))
    return [(document, its_key) for _, its_key, document in pairs]


def compare(
    document: Document, marks: Sequence[Mark], key: Document, singletons: Singletons | None
) -> Comparison:
    analysis = analyse_errors(key, replace(document, id=key.id), singletons=singletons)
    finder = _MarkFinder(document, marks, key, analysis.mistakes)
    placed = [(finder.marks_of(mistake), mistake) for mistake in analysis.mistakes]
    placed.sort(key=lambda each: _text_order(each[0][0]))
    for number, (faulty, _) in enumerate(placed):
        for mark in faulty:
            mark.errors.append(number)
    mistakes = [mistake for _, mistake in placed]
    return Comparison([*marks, *finder.missed.values()], mistakes, analysis.signature)


class _MarkFinder:
    def __init__(
        self, document: Document, marks: Sequence[Mark], key: Document, mistakes: Iterable[Mistake]
    ) -> None:
        self.missed: dict[Span, Mark] = {}
        self._document, self._key = document, key
        self._marks = {(mark.mention.start, mark.mention.end): mark for mark in marks}
        self._mended = {
            _span(each.other): _span(each.mention)
            for each in mistakes
            if each.type == "span" and each.other
        }
        self._in_key = {(m.start, m.end): (m, e) for e in key.entities for m in e.mentions}
        unit = _shared_unit(key, document)
        self._key_ruler, self._ruler = Ruler(key, unit), Ruler(document, unit)

    def marks_of(self, mistake: Mistake) -> list[Mark]:
        """An error of a whole entity lies on all of its mentions."""
        span = _span(mistake.mention)
        if mistake.type == "missing_entity":
            return [self._missed(each) for each in _spans(self._in_key[span][1])]
        if mistake.type == "missing_mention":
            return [self._missed(span)]
        if mistake.type == "divided":
            found = self._marks.get(self._mended.get(span) or self._moved(span))
            return [found or self._missed(span)]
        mark = self._marks[span]
        if mistake.type == "extra_entity" and mark.entity is not None:
            return [self._marks[each] for each in _spans(self._document.entities[mark.entity])]
        return [mark]

    def _missed(self, span: Span) -> Mark:
        if span not in self.missed:
            mention = self._in_key[span][0]
            pieces = [self._moved(piece) for piece in pieces_of(mention, self._key)]
            self.missed[span] = Mark(mention, pieces, None)
        return self.missed[span]

    def _moved(self, span: Span) -> Span:
        """From the key's text to the document's, which may be spaced differently."""
        if span == (0, 0):
            return span
        start, end = self._ruler.offsets(self._key_ruler.extent(span))
        return (end, end) if span[0] == span[1] else (start, end)


def _shared_unit(key: Document, document: Document) -> Unit:
    """The analysis has already refused texts that have none."""
    if key.text == document.text:
        return "offsets"
    if "".join(key.text.split()) == "".join(document.text.split()):
        return "characters"
    return "tokens" if key.tokens and document.tokens else "offsets"


def _text_order(mark: Mark) -> Span:
    return mark.pieces[0][0], -mark.pieces[-1][1]


def _span(excerpt: Excerpt) -> Span:
    return excerpt.start, excerpt.end


def _spans(entity: Entity) -> list[Span]:
    return list(dict.fromkeys((mention.start, mention.end) for mention in entity.mentions))
