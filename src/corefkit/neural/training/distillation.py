"""Unlabelled text, labelled by a teacher for a student to learn from."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from corefkit.corpora import CORPORA, load_corpus
from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.formats import read
from corefkit.neural.training.examples import Example
from corefkit.neural.training.sampling import Source
from corefkit.neural.training.teacher import Teacher

_SHARE = 1.1  # of all taught text: about as much as the gold corpora together
_PASSAGE_CHARACTERS = 20_000
_BLANK_LINE = re.compile(r"\n\s*\n")


def with_taught_sources(
    gold: Mapping[str, Source],
    teacher: Teacher,
    names: Sequence[str],
    *,
    commercial: bool,
    cache: Path,
    report: Callable[[str], None],
) -> list[Source]:
    """`names` are corpora or paths. A partly labelled corpus in `gold` keeps its own labels too."""
    sources, taught = dict(gold), list[Source]()
    cache.mkdir(parents=True, exist_ok=True)
    for name in dict.fromkeys(names):
        report(f"Labelling {name} with {teacher.name}")
        examples = [teacher.label(document, cache) for document in _documents(name, commercial)]
        share = 0.0
        if name in sources and name in CORPORA and CORPORA[name].partial:
            share = sources[name].share
            examples = [
                replace(example, annotations=[*example.annotations, *own.annotations])
                for example, own in zip(examples, sources.pop(name).examples, strict=True)
            ]
        examples = [each for each in examples if any(own.labels for own in each.annotations)]
        if not examples:
            raise InputError(f"the teacher found no mentions in {name}")
        taught.append(Source(examples, share))
    # By the square root, a small source is heard without being learnt by heart.
    sizes = [_words(source.examples) ** 0.5 for source in taught]
    return [*sources.values()] + [
        replace(source, share=source.share + _SHARE * size / sum(sizes))
        for source, size in zip(taught, sizes, strict=True)
    ]


def _documents(name: str, commercial: bool) -> Iterator[Document]:
    if name in CORPORA:
        yield from load_corpus(name, "train", commercial=commercial)
        return
    for document in read(name):
        if document.tokens or document.turns:
            yield document
        else:
            yield from map(Document, _passages(document.text))


def _passages(text: str) -> Iterator[str]:
    """A book is labelled in parts, which bounds the memory and lets a run resume inside it."""
    start = 0
    while gap := _BLANK_LINE.search(text, start + _PASSAGE_CHARACTERS):
        yield text[start : gap.start()]
        start = gap.end()
    yield text[start:]


def _words(examples: Sequence[Example]) -> int:
    return sum(len(example.layout.forms) for example in examples)
