"""Small NumPy helpers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def softmax(scores: Array) -> Array:
    powers: Array = np.exp(scores - scores.max(-1, keepdims=True))
    powers /= powers.sum(-1, keepdims=True)
    return powers


def sigmoid(scores: Array) -> Array:
    probabilities: Array = 0.5 + 0.5 * np.tanh(scores / 2)
    return probabilities
