"""RIPPER (Cohen 1995), learning rules for the right options.

Each rule is grown by FOIL's gain on two thirds of the cases that no rule covers, and pruned on the
rest. Description length says when to stop, and chooses between each rule, a replacement and a
revision when the list is optimised.
"""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from corefkit.classic.arrays import Bools, Floats, Ints
from corefkit.classic.choices import Choices
from corefkit.classic.learners.cases import Cases, Condition
from corefkit.classic.learners.rule_list import Conditions, Rule, RuleList, covered

_SLACK = 64  # bits by which the list may outgrow the shortest description so far
_FEWEST = 2  # right cases that a rule must cover


@dataclass(frozen=True)
class Ripper:
    lexical: ClassVar[bool] = False
    optimisations: int = 2

    def fit(self, choices: Choices, seed: int) -> RuleList:
        search = _Search(Cases(choices), np.random.default_rng(seed))
        rules = search.extend([])
        for _ in range(self.optimisations):
            rules = search.extend(search.optimise(rules))
        counted = []
        for index, rule in enumerate([*rules, ()]):
            decided = search.covers(rule) & ~search.any_covers(rules[:index])
            counted.append(Rule(rule, *map(round, search.cases.count(decided, search.weights))))
        return RuleList(choices.features, counted)


class _Search:
    def __init__(self, cases: Cases, generator: np.random.Generator) -> None:
        self.cases, self.weights, self._generator = cases, cases.weights, generator
        self._right_weights = cases.weights * cases.right
        self._covers: dict[Conditions, Bools] = {}
        self._tests = [
            Condition(row, operator, int(value))
            for row, feature in enumerate(cases.features)
            for operator in (("=",) if feature.values else ("<=", ">"))
            for value in cases.bin_value[cases.bins(row)]
        ]

    def covers(self, rule: Conditions) -> Bools:
        if rule not in self._covers:
            self._covers[rule] = covered(rule, self.cases.values)
        return self._covers[rule]

    def any_covers(self, rules: list[Conditions]) -> Bools:
        union = np.zeros(len(self.cases), bool)
        for rule in rules:
            union |= self.covers(rule)
        return union

    def extend(self, rules: list[Conditions]) -> list[Conditions]:
        """Add rules for the right cases left over, then drop the rules that don't pay."""
        shortest = self._length(rules)
        while True:
            left = ~self.any_covers(rules)
            growing, pruning = self._split(left)
            rule = self._prune(self._grow((), growing), pruning, by_accuracy=False)
            wrong, right = self.cases.count(self.covers(rule) & left, self.weights)
            if not rule or right <= wrong:
                break
            rules = [*rules, rule]
            shortest = min(shortest, length := self._length(rules))
            if length > shortest + _SLACK:
                break
        for index in reversed(range(len(rules))):
            rules = min(rules, rules[:index] + rules[index + 1 :], key=self._length)
        return rules

    def optimise(self, rules: list[Conditions]) -> list[Conditions]:
        for index in range(len(rules)):
            before, rule, after = rules[:index], rules[index], rules[index + 1 :]
            growing, pruning = self._split(~self.any_covers(before))
            pruning = pruning * ~self.any_covers(after)  # no change here affects those cases
            rivals = (self._prune(self._grow(start, growing), pruning) for start in ((), rule))
            lists = [[*before, each, *after] for each in (rule, *rivals) if each]
            rules = min(lists, key=self._length)
        return rules

    def _split(self, rows: Bools) -> tuple[Floats, Floats]:
        weights = self.weights * rows
        growing = self._generator.binomial(weights.astype(int), 2 / 3).astype(float)
        return growing, weights - growing

    def _grow(self, rule: Conditions, weights: Floats) -> Conditions:
        rows: Ints = np.flatnonzero(self.covers(rule) & (weights > 0))
        while True:
            wrong, right = self.cases.count(rows, weights)
            if not wrong or not right:
                return rule
            wrongs, rights = self._counts_of_tests(rows, weights).T
            precision = (rights + 1) / (rights + wrongs + 1)
            gains = rights * np.log2(precision * (right + wrong + 1) / (right + 1))
            gains[(rights < _FEWEST) | (wrongs == wrong)] = 0
            if gains.max() <= 0:
                return rule
            test = self._tests[int(gains.argmax())]
            rule, rows = (*rule, test), rows[test.holds(self.cases.values[test.feature, rows])]

    def _counts_of_tests(self, rows: Ints, weights: Floats) -> Floats:
        histogram = self.cases.histogram(rows, weights)
        counts: list[Floats] = []
        for row, feature in enumerate(self.cases.features):
            own = histogram[self.cases.bins(row)]
            counts += [own] if feature.values else [own.cumsum(0), own.sum(0) - own.cumsum(0)]
        return np.concatenate(counts)

    def _prune(self, rule: Conditions, weights: Floats, *, by_accuracy: bool = True) -> Conditions:
        """The rule's best beginning: alone by its precision, in a list by the list's errors."""
        rows, worth = np.flatnonzero(weights), []
        for test in rule:
            rows = rows[test.holds(self.cases.values[test.feature, rows])]
            wrong, right = self.cases.count(rows, weights)
            worth.append(right - wrong if by_accuracy else (right - wrong) / (right + wrong + 2))
        return rule[: int(np.argmax(worth)) + 1] if rule else rule

    def _length(self, rules: list[Conditions]) -> float:
        """Bits to send the rules, halved for their redundancy, and then their exceptions."""
        tests, covers = len(self._tests), self.any_covers(rules).astype(float)
        theory = sum(
            math.log2(len(rule) + 1) + _subset_bits(max(tests, len(rule)), len(rule))
            for rule in rules
        )
        inside, found = self.weights @ covers, self._right_weights @ covers
        outside, missed = self.weights.sum() - inside, self._right_weights.sum() - found
        return theory / 2 + _subset_bits(inside, inside - found) + _subset_bits(outside, missed)


def _subset_bits(size: float, chosen: float) -> float:
    """Bits to say how many of a set are chosen, and which."""
    ways = math.lgamma(size + 1) - math.lgamma(chosen + 1) - math.lgamma(size - chosen + 1)
    return math.log2(size + 1) + ways / math.log(2)
