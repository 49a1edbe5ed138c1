"""An ordered list of rules as a scorer: the first rule that holds decides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from corefkit.classic.arrays import Bools, Floats, Ints
from corefkit.classic.choices import Choices
from corefkit.classic.features.pairs import TRUE, Feature
from corefkit.classic.learners.cases import Condition, smoothed

Conditions = tuple[Condition, ...]


def covered(conditions: Conditions, values: Ints) -> Bools:
    holds = np.ones(values.shape[1], bool)
    for condition in conditions:
        holds &= condition.holds(values[condition.feature])
    return holds


class Rule(NamedTuple):
    conditions: Conditions
    wrong: int  # the training cases that it decided
    right: int


@dataclass(frozen=True)
class RuleList:
    """The last rule has no conditions."""

    kind: ClassVar[str] = "rules"
    features: Sequence[Feature]
    rules: Sequence[Rule]

    def score(self, values: Ints) -> Floats:
        scores = np.empty(values.shape[1])
        for rule in reversed(self.rules):
            scores[covered(rule.conditions, values)] = smoothed(rule.wrong, rule.right)
        return scores

    def reasons(self, values: Ints, spelled: Sequence[str]) -> list[str]:
        rule = next(rule for rule in self.rules if covered(rule.conditions, values[:, None])[0])
        return [self._spell(rule)]

    def __str__(self) -> str:
        return "\n".join(map(self._spell, self.rules))

    def _spell(self, rule: Rule) -> str:
        test = " and ".join(condition.spell(self.features) for condition in rule.conditions)
        sign, errors = ("+", rule.wrong) if rule.right > rule.wrong else ("-", rule.right)
        counts = f" ({rule.wrong + rule.right}/{errors})" if rule.wrong + rule.right > 1 else ""
        return f"{f'if {test}' if test else 'otherwise'}: {sign}{counts}"

    def to_record(self) -> Mapping[str, Any]:
        return {"rules": self.rules}

    @classmethod
    def from_record(cls, features: Sequence[Feature], record: Mapping[str, Any]) -> "RuleList":
        rules = [
            Rule(tuple(Condition(*condition) for condition in conditions), wrong, right)
            for conditions, wrong, right in record["rules"]
        ]
        return cls(features, rules)


@dataclass(frozen=True)
class FixedRule:
    """Learns nothing: an option is right if all its features are true."""

    lexical: ClassVar[bool] = False

    def fit(self, choices: Choices, seed: int) -> RuleList:
        conditions = tuple(Condition(row, "=", TRUE) for row in range(len(choices.features)))
        otherwise = [Rule((), 1, 0)] if conditions else []
        return RuleList(choices.features, [Rule(conditions, 0, 1), *otherwise])
