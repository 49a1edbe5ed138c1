"""Clustering over a fixed table of scored links."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from corefkit.classic.arrays import Bools, Floats, Ints
from corefkit.classic.decoders.partition import Partition


class Links(NamedTuple):
    """Candidate links by anaphor `j`, the nearest antecedent `i` first."""

    i: Ints
    j: Ints
    probabilities: Floats
    anaphoricity: Floats  # one for each markable

    def where(self, rows: Bools | Ints) -> "Links":
        return Links(self.i[rows], self.j[rows], self.probabilities[rows], self.anaphoricity)


# Given the probability that a link must exceed, joins entities and returns the rows that did so.
Decoder = Callable[[Links, float, Partition], list[int]]


def closest_first(links: Links, threshold: float, partition: Partition) -> list[int]:
    """Soon et al.: each anaphor takes the nearest candidate that is accepted."""
    return _one_each(links, np.flatnonzero(links.probabilities > threshold), partition)


def best_first(links: Links, threshold: float, partition: Partition) -> list[int]:
    """Ng and Cardie: each anaphor takes its most probable candidate, the nearest of equals."""
    rows = np.flatnonzero(links.probabilities > threshold)
    return _one_each(
        links, rows[np.lexsort((-links.probabilities[rows], links.j[rows]))], partition
    )


def aggressive_merge(links: Links, threshold: float, partition: Partition) -> list[int]:
    """McCarthy and Lehnert: every accepted link is made."""
    return join_all(links, np.flatnonzero(links.probabilities > threshold), partition)


def join_all(links: Links, rows: Ints, partition: Partition) -> list[int]:
    """The surest first, so that a constraint refuses the weakest link."""
    rows = rows[np.argsort(-links.probabilities[rows], kind="stable")]
    return [row for row, i, j in _listed(links, rows) if partition.join(i, j)]


def _one_each(links: Links, rows: Ints, partition: Partition) -> list[int]:
    made, resolved = [], -1
    for row, i, j in _listed(links, rows):
        if j != resolved and partition.join(i, j):
            made.append(row)
            resolved = j
    return made


def _listed(links: Links, rows: Ints) -> "zip[tuple[int, int, int]]":
    return zip(rows.tolist(), links.i[rows].tolist(), links.j[rows].tolist(), strict=True)
