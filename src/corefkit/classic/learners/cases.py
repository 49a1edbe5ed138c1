"""Training cases for trees and rules. Equal cases are merged, and counted by histogram."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corefkit.classic.arrays import Bools, Floats, Ints
from corefkit.classic.choices import Choices
from corefkit.classic.features.pairs import Feature

_ROWS_AT_ONCE = 8192


class Condition(NamedTuple):
    feature: int
    operator: str  # "=", "<=" or ">"
    value: int

    def holds(self, values: Ints) -> Bools:
        """`values` are this feature's."""
        if self.operator == "=":
            return np.asarray(values == self.value)
        return values <= self.value if self.operator == "<=" else values > self.value

    def spell(self, features: Sequence[Feature]) -> str:
        feature = features[self.feature]
        value = feature.values[self.value] if feature.values else self.value
        return f"{feature.name} {self.operator} {value}"


class Cases:
    """Every value of every feature has a bin; a feature's bins are adjacent and in order."""

    def __init__(self, choices: Choices) -> None:
        self.features = choices.features
        kept, counts = _distinct(choices)
        self.values, self.right = choices.values[:, kept], choices.right[kept]
        self.weights: Floats = counts.astype(float)
        levels = [
            np.arange(len(feature.values)) if feature.values else np.unique(values)
            for feature, values in zip(self.features, self.values, strict=True)
        ]
        self.starts: Ints = np.cumsum([0, *map(len, levels)])
        self.bin_value: Ints = np.concatenate(levels)
        self.numeric = [row for row, feature in enumerate(self.features) if not feature.values]
        self._cells = np.empty(self.values.shape[::-1], np.int32)  # cases × features
        for row, level in enumerate(levels):
            bins = self.starts[row] + np.searchsorted(level, self.values[row])
            self._cells[:, row] = 2 * bins + self.right

    def __len__(self) -> int:
        return len(self.right)

    def bins(self, feature: int) -> slice:
        return slice(self.starts[feature], self.starts[feature + 1])

    def histogram(self, rows: Ints, weights: Floats) -> Floats:
        """bins × (wrong, right): the weight of the given cases."""
        counts = np.zeros(2 * self.starts[-1])
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[first : first + _ROWS_AT_ONCE]
            each = np.repeat(weights[some], len(self.features))
            counts += np.bincount(self._cells[some].ravel(), each, len(counts))
        return counts.reshape(-1, 2)

    def count(self, rows: Ints | Bools, weights: Floats) -> tuple[float, float]:
        """The weight of the wrong and of the right cases among the given ones."""
        wrong, right = np.bincount(self.right[rows], weights[rows], 2)
        return float(wrong), float(right)


def smoothed(wrong: float, right: float) -> float:
    """Laplace's estimate, which is Ng and Cardie's confidence of a leaf."""
    return (right + 1) / (wrong + right + 2)


def _distinct(choices: Choices) -> tuple[Ints, Ints]:
    """One of each kind of case, and how many there are of it."""
    keys = choices.right.astype(np.int64)
    for values in choices.values:
        size = int(values.max()) + 1
        if int(keys.max()) * size >= 2**62:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * size + values
    _, kept, counts = np.unique(keys, return_index=True, return_counts=True)
    return kept, counts
