"""What a learner learns from, and the samplers that pick it from gold.

A sampler takes candidate pairs (by anaphor, nearest first) with whether each corefers, and says
which to keep.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from corefkit.classic.arrays import Bools, Floats, Ints, first_in_group
from corefkit.classic.features.pairs import Feature, Pairs


class Choices(NamedTuple):
    """Options in groups, such as each anaphor's candidates. A right option costs nothing."""

    features: Sequence[Feature]
    values: Ints  # features × options
    groups: Ints
    costs: Floats

    @property
    def right(self) -> Bools:
        return np.asarray(self.costs == 0)


def joined(features: Sequence[Feature], parts: Sequence[tuple[Pairs, Bools]]) -> Choices:
    """Choices from sets of pairs, each with whether its pairs are right."""
    values = np.empty((len(features), sum(len(pairs) for pairs, _ in parts)), np.int32)
    groups, costs = np.empty(values.shape[1], np.int64), np.empty(values.shape[1], np.float32)
    done = numbered = 0
    for pairs, right in parts:
        rows = slice(done, done + len(pairs))
        # A copy, so that each part's intermediate results are freed.
        values[:, rows] = Pairs(pairs.markables, pairs.i, pairs.j).matrix(features)
        groups[rows], costs[rows] = numbered + pairs.j, ~right
        done, numbered = rows.stop, numbered + len(pairs.markables)
    return Choices(features, values, groups, costs)


Sampler = Callable[[Pairs, Bools], Bools]


def adjacent(pairs: Pairs, corefer: Bools) -> Bools:
    """Soon et al.: the closest antecedent, and the markables after it."""
    return pairs.i >= _closest(pairs, corefer)


def confident(pairs: Pairs, corefer: Bools) -> Bools:
    """Ng and Cardie: as `adjacent`, but a noun's antecedent is the closest that is no pronoun."""
    suitable = corefer & (pairs.of("j", "pronoun") | ~pairs.of("i", "pronoun"))
    return np.where(corefer, pairs.i == _closest(pairs, suitable), adjacent(pairs, corefer))


def all_pairs(pairs: Pairs, corefer: Bools) -> Bools:
    """McCarthy and Lehnert: every pair."""
    return np.ones(len(pairs), bool)


def chains(pairs: Pairs, corefer: Bools) -> Bools:
    """Aone and Bennett: every candidate of each markable that has an antecedent."""
    return np.isin(pairs.j, pairs.j[corefer])


def closest_against_all(pairs: Pairs, corefer: Bools) -> Bools:
    """Bengtson and Roth: the closest antecedent, and every candidate that does not corefer."""
    return np.asarray(~corefer | (pairs.i == _closest(pairs, corefer)))


def _closest(pairs: Pairs, wanted: Bools) -> Ints:
    """For each pair, its anaphor's closest wanted candidate; past the last markable if none."""
    closest = np.full(len(pairs.markables), len(pairs.markables))
    rows = first_in_group(pairs.j, wanted)
    closest[pairs.j[rows]] = pairs.i[rows]
    return closest[pairs.j]


SAMPLERS: dict[str, Sampler] = {
    "adjacent": adjacent,
    "confident": confident,
    "all-pairs": all_pairs,
    "chains": chains,
    "closest-against-all": closest_against_all,
}
