"""C4.5 (Quinlan 1993, with release 8's charge for thresholds).

It splits by gain ratio, one branch for each value of a nominal feature, and prunes by a
pessimistic estimate of errors, replacing a subtree with a leaf or with its largest branch.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import ClassVar

import numpy as np

from corefkit.classic.arrays import Floats, Ints
from corefkit.classic.choices import Choices
from corefkit.classic.learners.cases import Cases, Condition
from corefkit.classic.learners.tree import Node, Tree

_DEEPEST = 150  # well inside Python's limit on recursion
_TOLERANCE = 0.1  # errors that a simpler tree may add


@dataclass(frozen=True)
class C45:
    lexical: ClassVar[bool] = False
    min_instances: int = 2  # a test needs two branches with this many cases
    confidence: float = 0.25  # lower prunes more

    def fit(self, choices: Choices, seed: int) -> Tree:
        cases = Cases(choices)
        rows = np.arange(len(cases))
        root, _ = self._grow(cases, rows, 0)
        self._prune(cases, root, rows)
        return Tree(choices.features, root)

    def _grow(self, cases: Cases, rows: Ints, depth: int) -> tuple[Node, float]:
        """A subtree, and its errors on the training cases."""
        node = Node(*cases.count(rows, cases.weights))
        as_leaf = min(node.wrong, node.right)
        if not as_leaf or node.wrong + node.right < 2 * self.min_instances or depth == _DEEPEST:
            return node, as_leaf
        errors = 0.0
        for condition in self._best_test(cases, rows):
            taken = rows[condition.holds(cases.values[condition.feature, rows])]
            child, its_errors = self._grow(cases, taken, depth + 1)
            node.branches.append((condition, child))
            errors += its_errors
        if not node.branches or errors >= as_leaf:
            return Node(node.wrong, node.right), as_leaf
        return node, errors

    def _best_test(self, cases: Cases, rows: Ints) -> list[Condition]:
        """The test with the best gain ratio among those with at least average gain."""
        counts = cases.histogram(rows, cases.weights)
        whole, sizes, starts = counts[cases.bins(0)].sum(0), counts.sum(1), cases.starts[:-1]
        # Information is in bits, summed over the cases.
        gains = _information(whole) - np.add.reduceat(_information(counts), starts)
        split_information = _bits(whole.sum()) - np.add.reduceat(_bits(sizes), starts)
        possible = np.add.reduceat((sizes >= self.min_instances).astype(int), starts) >= 2
        thresholds = {}
        for feature in cases.numeric:
            cut, gains[feature], split_information[feature] = self._cut(counts[cases.bins(feature)])
            thresholds[feature] = int(cases.bin_value[cases.bins(feature)][cut])
            possible[feature] = gains[feature] > 0
        possible &= gains > 1e-9
        if not possible.any():
            return []
        possible &= gains >= gains[possible].mean() - 1e-9
        best = int(np.argmax(np.where(possible, gains / np.maximum(split_information, 1e-9), -1)))
        if best in thresholds:
            return [Condition(best, operator, thresholds[best]) for operator in ("<=", ">")]
        return [Condition(best, "=", value) for value in range(len(cases.features[best].values))]

    def _cut(self, counts: Floats) -> tuple[int, float, float]:
        """A numeric feature's best last bin below the threshold, its gain and split information."""
        below = counts.cumsum(0)
        whole, total, sizes = below[-1], below[-1].sum(), below.sum(1)
        fewest = max(self.min_instances, min(25, total / 20))
        cuts = np.flatnonzero((counts.sum(1) > 0) & (sizes >= fewest) & (total - sizes >= fewest))
        if not len(cuts):
            return 0, 0.0, 0.0
        gains = _information(whole) - _information(below[cuts]) - _information(whole - below[cuts])
        cut = int(cuts[gains.argmax()])
        split = _information(np.array([sizes[cut], total - sizes[cut]]))
        return cut, float(gains.max()) - math.log2(len(cuts)), float(split)

    def _prune(self, cases: Cases, node: Node, rows: Ints) -> float:
        """Prune in place, from the leaves up. Returns the estimated errors."""
        node.wrong, node.right = cases.count(rows, cases.weights)
        as_leaf = estimated_errors(node.wrong, node.right, self.confidence)
        if not node.branches:
            return as_leaf
        as_tree = sum(self._prune(cases, *branch) for branch in node.route(cases.values, rows))
        largest = max((child for _, child in node.branches), key=lambda n: n.wrong + n.right)
        as_branch = self._estimate(cases, largest, rows)
        if as_leaf <= min(as_tree, as_branch) + _TOLERANCE:
            node.branches = []
            return as_leaf
        if as_branch <= as_tree + _TOLERANCE:
            node.branches = largest.branches
            return self._prune(cases, node, rows)
        return as_tree

    def _estimate(self, cases: Cases, node: Node, rows: Ints) -> float:
        if not node.branches or not len(rows):
            return estimated_errors(*cases.count(rows, cases.weights), self.confidence)
        return sum(self._estimate(cases, *branch) for branch in node.route(cases.values, rows))


def estimated_errors(wrong: float, right: float, confidence: float) -> float:
    """The upper confidence limit on a leaf's errors."""
    total, errors = wrong + right, min(wrong, right)
    if not total:
        return 0.0
    if not errors:
        return total * (1 - math.pow(confidence, 1 / total))
    z, corrected = NormalDist().inv_cdf(1 - confidence), errors + 0.5
    spread = z * math.sqrt(corrected * (1 - corrected / total) + z * z / 4)
    return total * (corrected + z * z / 2 + spread) / (total + z * z)


def _bits(counts: Floats) -> Floats:
    return np.asarray(counts * np.log2(np.maximum(counts, 1)))


def _information(counts: Floats) -> Floats:
    """The entropy of the last axis, times its total."""
    return np.asarray(_bits(counts.sum(-1)) - _bits(counts).sum(-1))
