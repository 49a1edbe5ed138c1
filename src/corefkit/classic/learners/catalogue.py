"""The learners by name, and scorers as JSON."""

from collections.abc import Mapping
from typing import Any

from corefkit.classic.features.catalogue import FEATURES
from corefkit.classic.learners.c45 import C45
from corefkit.classic.learners.linear import Linear
from corefkit.classic.learners.linear_learners import Logistic, Perceptron
from corefkit.classic.learners.ripper import Ripper
from corefkit.classic.learners.rule_list import RuleList
from corefkit.classic.learners.scorer import Learner, Scorer
from corefkit.classic.learners.tree import Tree

LEARNERS: dict[str, Learner] = {
    "c45": C45(),
    "ripper": Ripper(),
    "logistic": Logistic(),
    "perceptron": Perceptron(),
}
_READERS = {each.kind: each.from_record for each in (Tree, RuleList, Linear)}


def scorer_to_record(scorer: Scorer) -> dict[str, Any]:
    features = {feature.name: feature.values for feature in scorer.features}
    return {"kind": scorer.kind, "features": features, **scorer.to_record()}


def scorer_from_record(record: Mapping[str, Any]) -> Scorer:
    for name, values in record["features"].items():
        if name not in FEATURES or FEATURES[name].values != tuple(values):
            raise ValueError(f"this version of corefkit has no feature {name} with those values")
    return _READERS[record["kind"]]([FEATURES[name] for name in record["features"]], record)
