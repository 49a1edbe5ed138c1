"""LitBank (Bamman, Lewke and Mansoor 2020), fold 0, and its quotations (Sims and Bamman 2020).

The CoNLL files give the entities; the TSV files add kinds, types and the labels by which
quotations name their speakers.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from corefkit.corpora.catalogue import corpus_file, corpus_lines, find_corpus
from corefkit.document import Document, Entity, Kind, Span
from corefkit.formats import read

_KINDS: dict[str, Kind] = {"PROP": "name", "NOM": "nominal", "PRON": "pronoun"}
_TYPES = {
    "PER": "person",
    "FAC": "place",
    "GPE": "place",
    "LOC": "place",
    "ORG": "organization",
    "VEH": "object",
}


class Quotation(NamedTuple):
    """Direct speech with its quotation marks, and the id of the entity that speaks."""

    start: int
    end: int
    speaker: int | str | None  # None when the speaker is none of the document's entities


def read_litbank(split: str) -> Iterator[Document]:
    """One split, with each mention's kind and each entity's type."""
    for document, rows in _documents(split):
        labels = {_span(document, row[2:6]): row[7:9] for row in rows if row[0] == "MENTION"}
        yield replace(document, entities=tuple(_typed(e, labels) for e in document.entities))


def litbank_quotations(split: str) -> dict[str, list[Quotation]]:
    """Each document's quotations in text order, by the id that `load_corpus` gives it."""
    find_corpus("litbank", split)
    quotations = {}
    for document, rows in _documents(split):
        entity_at = {(m.start, m.end): e.id for e in document.entities for m in e.mentions}
        spans = {row[1]: _span(document, row[2:6]) for row in rows if row[0] == "MENTION"}
        entity_of = {row[2]: entity_at.get(spans[row[1]]) for row in rows if row[0] == "COREF"}
        quoted = _rows(f"quotations/tsv/{document.id}.ann")
        speakers = {row[1]: entity_of.get(row[2]) for row in quoted if row[0] == "ATTRIB"}
        found = [
            Quotation(*_span(document, row[2:6]), speakers.get(row[1]))
            for row in quoted
            if row[0] == "QUOTE"
        ]
        quotations[str(document.id)] = sorted(found, key=lambda quotation: quotation[:2])
    return quotations


def _documents(split: str) -> Iterator[tuple[Document, list[list[str]]]]:
    for line in corpus_lines("litbank", f"litbank_tenfold_splits/0/{split}.ids"):
        if stem := line.strip().removesuffix(".tsv"):
            for document in read(corpus_file("litbank", f"coref/conll/{stem}.conll")):
                yield replace(document, id=stem), _rows(f"coref/tsv/{stem}.ann")


def _rows(relative: str) -> list[list[str]]:
    return [line.split("\t") for line in corpus_lines("litbank", relative)]


def _span(document: Document, position: Sequence[str]) -> Span:
    first_sentence, first, last_sentence, last = map(int, position)
    tokens, sentences = document.tokens or (), document.sentence_starts
    return tokens[sentences[first_sentence] + first][0], tokens[sentences[last_sentence] + last][1]


def _typed(entity: Entity, labels: dict[Span, list[str]]) -> Entity:
    types: Counter[str] = Counter()
    mentions = []
    for mention in entity.mentions:
        category, kind = labels[mention.start, mention.end]
        types[_TYPES[category]] += 1
        mentions.append(replace(mention, kind=_KINDS[kind]))
    return replace(entity, mentions=tuple(mentions), type=types.most_common(1)[0][0])
