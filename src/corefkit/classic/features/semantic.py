"""Relations in WordNet between the heads of two markables, and between their modifiers."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corefkit.classic.arrays import Array, Ints
from corefkit.classic.features.pairs import (
    COMPATIBLE,
    NO_YES,
    Feature,
    Pairs,
    feature,
    products,
    row_sizes,
)
from corefkit.classic.knowledge.lexicon import ancestors, antonyms, senses
from corefkit.classic.markables.table import Markables, sparse_rows

UNRELATED = 99  # stands for Ng and Cardie's infinity
_NEARNESS = 100  # a sparse matrix holds this minus a distance, so that the nearest is the largest


class _Nouns(NamedTuple):
    """Matrices of a document's distinct lemmas × synsets."""

    of_markable: Ints
    first_sense: csr_array
    above_first_sense: csr_array  # by distance
    all_senses: csr_array  # by sense number
    above_any_sense: csr_array


def _nouns(markables: Markables) -> _Nouns:
    numbers: dict[str, int] = {}
    lemmas = ("" if row.label == "PERSON" else row.lemma for row in markables.rows)
    of_markable = np.array([numbers.setdefault(lemma, len(numbers)) for lemma in lemmas])
    found = [senses(lemma) for lemma in numbers]
    return _Nouns(
        of_markable,
        sparse_rows(dict.fromkeys(each[:1], 1) for each in found),
        sparse_rows(
            {up: _NEARNESS - steps for first in each[:1] for up, steps in ancestors(first).items()}
            for each in found
        ),
        sparse_rows({s: _NEARNESS - rank for rank, s in enumerate(each, 1)} for each in found),
        sparse_rows({up: 1 for sense in each for up in ancestors(sense)} for each in found),
    )


def _nearest(p: Pairs, choose: Callable[[_Nouns], tuple[csr_array, csr_array]]) -> Ints:
    """The least distance on which the two matrices meet, either way round, for different heads."""
    nouns = p.markables.derived(_nouns)
    (left, right), result = choose(nouns), np.full(len(p), UNRELATED)
    known = row_sizes(nouns.first_sense) > 0
    i, j = nouns.of_markable[p.i], nouns.of_markable[p.j]
    rows = np.flatnonzero(known[i] & known[j] & (i != j))
    for one, other in ((i[rows], j[rows]), (j[rows], i[rows])):
        met = products(left, one, right, other)
        np.minimum.at(result, np.repeat(rows, row_sizes(met)), _NEARNESS - met.data)
    return result


WNDIST = Feature("WNDIST", lambda p: _nearest(p, lambda n: (n.first_sense, n.above_first_sense)))
WNSENSE = Feature("WNSENSE", lambda p: _nearest(p, lambda n: (n.all_senses, n.above_any_sense)))
SUBCLASS = Feature("SUBCLASS", lambda p: p[WNSENSE] < UNRELATED, COMPATIBLE)
HYPERNYMS = Feature("HYPERNYMS", lambda p: p[WNDIST] < UNRELATED, NO_YES)
SYNONYMS = Feature(
    "SYNONYMS",
    lambda p: _nearest(p, lambda n: (n.all_senses, n.all_senses.sign())) < UNRELATED,
    NO_YES,
)


def _opposites(markables: Markables) -> tuple[csr_array, csr_array]:
    numbers: dict[str, int] = {}
    words = [row.modifiers | {row.lemma} for row in markables.rows]
    own = sparse_rows({numbers.setdefault(w, len(numbers)): 1 for w in each} for each in words)
    return own, sparse_rows(
        {numbers[other]: 1 for word in each for other in antonyms(word) if other in numbers}
        for each in words
    )


@feature("ANTONYMS", NO_YES)
def ANTONYMS(p: Pairs) -> Array:
    """The heads are opposites, or two modifiers are."""
    own, opposite = p.markables.derived(_opposites)
    return row_sizes(products(own, p.i, opposite, p.j)) > 0
