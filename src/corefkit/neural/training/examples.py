"""Gold documents as training examples: words, and the labels of one or more schemes on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from corefkit.document import Document, Syntax
from corefkit.text.layout import Layout, lay_out

_TAG_LIST = """
    CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH
    VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : `` '' -LRB- -RRB- HYPH $
    VBZ:be VBZ:have VBD:have VBD:do PRP:expletive
"""
PENN_TAGS = _TAG_LIST.split()


class Label(NamedTuple):
    """A gold mention, in words. `head` is -1 where it is not known."""

    first: int
    last: int
    entity: int
    head: int
    kind: str | None
    type: str | None


@dataclass(frozen=True)
class Annotation:
    scheme: str
    labels: Sequence[Label]
    partial: bool  # true if other spans may be mentions too
    weight: float = 1.0  # of its losses


@dataclass(frozen=True)
class Example:
    layout: Layout
    annotations: Sequence[Annotation]
    tags: Sequence[str]  # one a word ("" where unknown), or none
    parents: Sequence[int]  # one a word (a root is its own), or none

    def crop(self, first: int, end: int) -> "Example":
        annotations = [
            replace(
                annotation,
                labels=[
                    Label(a - first, b - first, entity, max(head - first, -1), kind, type_)
                    for a, b, entity, head, kind, type_ in annotation.labels
                    if first <= a and b < end
                ],
            )
            for annotation in self.annotations
        ]
        parents = [parent - first for parent in self.parents[first:end]]
        return Example(self.layout.crop(first, end), annotations, self.tags[first:end], parents)


def make_example(document: Document, scheme: str, *, partial: bool, weight: float = 1.0) -> Example:
    layout = lay_out(document)
    labels: dict[tuple[int, int], Label] = {}
    for number, entity in enumerate(document.entities):
        for mention in entity.mentions:
            first, end = layout.words_of(mention.start, mention.end)
            if first == end:  # a zero has no words to score
                continue
            head = layout.words_of(*mention.head)[0] if mention.head else -1
            head = head if first <= head < end else -1
            label = Label(first, end - 1, number, head, mention.kind, entity.type)
            labels.setdefault((first, end), label)
    tags = [_tag(word) for word in document.syntax]
    if document.words and list(document.words.starts) == [start for start, _ in layout.spans]:
        tags = tags or list(document.words.tags)
    parents = [
        word.parent if word.parent >= 0 else index for index, word in enumerate(document.syntax)
    ]
    has_tree = any(word.parent >= 0 for word in document.syntax)
    annotation = Annotation(scheme, list(labels.values()), partial, weight)
    return Example(layout, [annotation], tags, parents if has_tree else [])


def join_schemes(example: Example, other: Example) -> Example:
    """Put two annotations of the same words in one example, which the encoder then reads once.

    One that has no singletons borrows the other's. Its mention scores then mean "a phrase that
    refers", which a sentence can tell, and not "one that is mentioned again", which it can't.
    """
    annotations = [*example.annotations, *other.annotations]
    borrowed = max((_singletons(annotation) for annotation in annotations), key=len)
    for index, annotation in enumerate(annotations):
        if annotation.scheme == "ontonotes":
            taken = {(label.first, label.last) for label in annotation.labels}
            heads = {label.head for label in annotation.labels} - {-1}
            added = [
                label._replace(entity=-1 - number)
                for number, label in enumerate(borrowed)
                if (label.first, label.last) not in taken and label.head not in heads
            ]
            annotations[index] = replace(annotation, labels=[*annotation.labels, *added])
    return replace(example, annotations=annotations)


def _singletons(annotation: Annotation) -> list[Label]:
    entities: dict[int, list[Label]] = {}
    for label in annotation.labels:
        entities.setdefault(label.entity, []).append(label)
    return [labels[0] for labels in entities.values() if len(labels) == 1]


def _tag(word: Syntax) -> str:
    refined = f"{word.xpos}:{'expletive' if word.relation == 'expl' else word.lemma}"
    return next((tag for tag in (refined, word.xpos) if tag in PENN_TAGS), "")
