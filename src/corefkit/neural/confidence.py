"""How sure a decision is: that the span is a mention, and that it went to the right entity."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

_SURE = 0.999
How = Literal["new", "link", "rule"]


class Decision(NamedTuple):
    how: How
    probability: float  # the network's, for that choice
    detection: float  # the network's, that the span is a mention
    pronoun: bool


def evidence(decision: Decision) -> list[float]:
    """The inputs of the logistic regression that calibrates confidence (Platt 1999)."""
    how, probability, detection, pronoun = decision
    choice, link = _logit(probability), how == "link"
    joint = _logit(probability * detection)
    both = [1, joint, choice, _logit(detection), pronoun]
    return [*both, link, link * joint, link * pronoun, how == "rule", (how == "rule") * joint]


def confidence(decision: Decision, calibration: Sequence[float] | None) -> float:
    if calibration is None:
        return decision.detection * (1.0 if decision.how == "rule" else decision.probability)
    total = sum(w * value for w, value in zip(calibration, evidence(decision), strict=True))
    return 0.5 + 0.5 * math.tanh(total / 2)


def _logit(probability: float) -> float:
    probability = min(max(probability, 1 - _SURE), _SURE)
    return math.log(probability / (1 - probability))
