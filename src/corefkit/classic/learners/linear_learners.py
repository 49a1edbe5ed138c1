"""Logistic regression, and the averaged perceptron (Freund and Schapire 1999)."""

import math
import warnings
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.sparse import csr_array

from corefkit.classic.arrays import Array, Bools, Floats, Ints
from corefkit.classic.choices import Choices
from corefkit.classic.learners.linear import Linear, Terms
from corefkit.errors import require

_BATCH = 32  # options between two updates of the perceptron
_ENCODED_AT_ONCE = 64 * _BATCH


@dataclass(frozen=True)
class Logistic:
    lexical: ClassVar[bool] = True
    conjoined: tuple[str, ...] | None = ("J_PRONOUN", "I_PRONOUN")  # as in `Terms.of`
    variance: float = 0.1  # of the Gaussian prior
    most_wrong: int = 200_000  # options; more are sampled

    def fit(self, choices: Choices, seed: int) -> Linear:
        terms = Terms.of(choices, self.conjoined)
        rows, importance = _thinned(choices.right, self.most_wrong, np.random.default_rng(seed))
        slots = terms.slots(choices.values[:, rows]).T.ravel()
        starts = np.arange(len(rows) + 1, dtype=np.int32) * len(terms.members)
        inputs = csr_array((np.ones(len(slots)), slots, starts), (len(rows), terms.size))
        return Linear.rounded(
            terms, *_regress(inputs, choices.right[rows], importance, self.variance)
        )


@dataclass(frozen=True)
class Perceptron:
    """With a margin. Its sums are then scaled to log odds (Platt 1999)."""

    lexical: ClassVar[bool] = True
    conjoined: tuple[str, ...] | None = None
    epochs: int = 8
    margin: float = 8.0  # in updates: one moves an option's sum by 1
    most_wrong: int = 60_000  # options in one epoch, drawn afresh for each

    def fit(self, choices: Choices, seed: int) -> Linear:
        terms, generator = Terms.of(choices, self.conjoined), np.random.default_rng(seed)
        signs = np.where(choices.right, 1.0, -1.0)
        weights, weighted_by_time, time = np.zeros(terms.size), np.zeros(terms.size), 0
        for _ in range(self.epochs):
            order = generator.permutation(_thinned(choices.right, self.most_wrong, generator)[0])
            for rows in _pieces(order, _ENCODED_AT_ONCE):
                encoded = np.ascontiguousarray(terms.slots(choices.values[:, rows]).T)
                for slots, sign in zip(
                    _pieces(encoded, _BATCH), _pieces(signs[rows], _BATCH), strict=True
                ):
                    missed = sign * weights.take(slots).sum(1) <= self.margin
                    for own, step in zip(slots[missed], sign[missed] / slots.shape[1], strict=True):
                        weights[own] += step
                        weighted_by_time[own] += step * time
                    time += 1
        averaged = weights - weighted_by_time / time
        rows, importance = _thinned(choices.right, self.most_wrong, generator)
        sums = Linear(terms, averaged, 0).sums(choices.values[:, rows])
        [scale], bias = _regress(sums[:, None], choices.right[rows], importance, 1.0)
        return Linear.rounded(terms, averaged * scale, bias)


def _pieces(array: Array, size: int) -> list[Array]:
    return [array[first : first + size] for first in range(0, len(array), size)]


def _thinned(right: Bools, most_wrong: int, generator: np.random.Generator) -> tuple[Ints, Floats]:
    """Every right option and a sample of the wrong ones, with how many each stands for."""
    share = min(1.0, most_wrong / max(1, int((~right).sum())))
    rows = np.flatnonzero(right | (generator.random(len(right)) < share))
    return rows, np.where(right[rows], 1, 1 / share)


def _regress(
    inputs: Floats | csr_array, right: Bools, importance: Floats, variance: float
) -> tuple[Floats, float]:
    if right.all() or not right.any():
        return np.zeros(inputs.shape[1]), math.log(len(right) + 1) * (1 if right.all() else -1)
    models = require("sklearn.linear_model", extra="classic")
    with warnings.catch_warnings():
        # Stopping early is deliberate: the last digits of the weights change no decision.
        warnings.filterwarnings("ignore", message=".*failed to converge")
        model = models.LogisticRegression(C=variance, max_iter=150).fit(inputs, right, importance)
    return model.coef_[0], float(model.intercept_[0])
