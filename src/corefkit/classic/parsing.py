"""Tags, dependencies and named entities from spaCy, over corefkit's own words and sentences."""

import threading
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

from corefkit.errors import MissingExtraError, require
from corefkit.text.layout import Layout
from corefkit.text.pronouns import PRONOUN_FAMILY

PIPELINE = "en_core_web_sm"
_PIECE_WORDS = 1000
# The pipeline was trained on straight quotation marks.
_STRAIGHT = str.maketrans("’‘“”", "''\"\"")
_LOCK = threading.Lock()  # spaCy adds to its vocabulary as it reads


@dataclass(frozen=True)
class Analysis:
    """What spaCy predicts. A root is its own parent."""

    tags: list[str] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    entities: list[tuple[int, int, str]] = field(default_factory=list)  # first, end, label


class Parse:
    """A text's words with their analysis, as parallel lists."""

    def __init__(self, text: str, layout: Layout, analysis: Analysis) -> None:
        self.text, self.layout = text, layout
        self.forms = [form.translate(_STRAIGHT) for form in layout.forms]
        self.lower = [form.lower() for form in self.forms]
        self.tags, self.relations = analysis.tags, analysis.relations
        self.parents, self.entities = analysis.parents, analysis.entities

    def __len__(self) -> int:
        return len(self.forms)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.parents]
        for word, parent in enumerate(self.parents):
            if parent != word:
                children[parent].append(word)
        return children

    @cached_property
    def extents(self) -> list[tuple[int, int]]:
        """The range of words that each word's subtree covers."""
        order = [word for word, parent in enumerate(self.parents) if parent == word]
        for word in order:
            order.extend(self.children[word])
        extents = [(word, word + 1) for word in range(len(self))]
        for word in reversed(order):
            (first, end), parent = extents[word], self.parents[word]
            extents[parent] = min(first, extents[parent][0]), max(end, extents[parent][1])
        return extents

    @cached_property
    def entity_at(self) -> dict[int, tuple[int, int, str]]:
        return {word: entity for entity in self.entities for word in range(*entity[:2])}

    def family(self, word: int) -> str:
        """A personal pronoun's subject form; "" for other words, "the US" and "a mine" too."""
        if self.tags[word].startswith("NN") and (self.children[word] or self.forms[word].isupper()):
            return ""
        return PRONOUN_FAMILY.get(self.lower[word], "")

    def label(self, word: int) -> str:
        """The type of the named entity that a word lies in, or ""."""
        return self.entity_at[word][2] if word in self.entity_at else ""

    def dependents(self, word: int, *relations: str) -> list[int]:
        return [child for child in self.children[word] if self.relations[child] in relations]

    def text_of(self, first: int, end: int) -> str:
        return self.text[self.layout.spans[first][0] : self.layout.spans[end - 1][1]]


@cache
def pipeline() -> Any:
    spacy = require("spacy", extra="classic")
    try:
        # Lemmas would take a third of the time, and WordNet gives those of nouns.
        nlp = spacy.load(PIPELINE, exclude=["attribute_ruler", "lemmatizer", "senter"])
    except OSError as error:
        raise MissingExtraError(
            f"this needs spaCy's English pipeline. Run: python -m spacy download {PIPELINE} "
            f"(or install spacy-model-{PIPELINE} from conda-forge)"
        ) from error
    # NumPy multiplies matrices up to three times as fast as the BLIS that spaCy comes with.
    ops = require("thinc.api", extra="classic").NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        for layer in component.model.walk():
            layer.ops = ops
    return nlp


@cache
def _thread_pools() -> Any:
    return require("threadpoolctl", extra="classic").ThreadpoolController()


def analyse(layout: Layout, progress: Callable[[int, int], None] | None = None) -> Analysis:
    """Run spaCy piece by piece, so that its memory does not grow with the text."""
    nlp, tokens = pipeline(), require("spacy.tokens", extra="classic")
    analysis, starts = Analysis(), set(layout.sentence_starts)
    for first, end in _pieces(layout.sentence_starts, len(layout.forms)):
        words = [_readable(form) for form in layout.forms[first:end]]
        opens = [word == first or word in starts for word in range(first, end)]
        with _LOCK, _thread_pools().limit(limits=1):  # more only contend on such small matrices
            piece = nlp(tokens.Doc(nlp.vocab, words=words, sent_starts=opens))
            for token in piece:
                analysis.tags.append(token.tag_)
                analysis.relations.append(token.dep_)
                analysis.parents.append(first + token.head.i)
            analysis.entities.extend((first + e.start, first + e.end, e.label_) for e in piece.ents)
        if progress:
            progress(end, len(layout.forms))
    return analysis


def _pieces(sentence_starts: Sequence[int], size: int) -> Iterator[tuple[int, int]]:
    """Ranges of whole sentences; only a sentence longer than a piece is cut."""
    cuts = [0]
    while size - cuts[-1] > _PIECE_WORDS:
        limit = cuts[-1] + _PIECE_WORDS
        last_start = sentence_starts[bisect_left(sentence_starts, limit) - 1]
        cuts.append(last_start if last_start > cuts[-1] else limit)
    return pairwise([*cuts, size] if size else [])


def _readable(form: str) -> str:
    """spaCy refuses empty words and lone surrogates."""
    return form.translate(_STRAIGHT).encode(errors="replace").decode() or "_"
