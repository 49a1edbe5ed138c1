import json
import math
from collections import Counter

import numpy as np
import pytest

from corefkit.classic.choices import Choices
from corefkit.classic.features.catalogue import named
from corefkit.classic.learners.c45 import C45, estimated_errors
from corefkit.classic.learners.catalogue import LEARNERS, scorer_from_record, scorer_to_record
from corefkit.classic.learners.linear_learners import Logistic
from corefkit.classic.learners.ripper import Ripper

FEATURES = named("GENDER ALIAS NUMBER DIST")


def choices_of(values, right, features=FEATURES):
    return Choices(features, np.array(values), np.arange(len(right)), 1.0 - np.array(right))


def noisy_concept(seed, size=3000, noise=0.03):
    generator = np.random.default_rng(seed)
    values = np.stack([generator.integers(levels, size=size) for levels in (3, 2, 2, 8)])
    gender, alias, number, distance = values
    truth = ((gender == 1) & (distance <= 2)) | ((alias == 1) & (number == 1))
    return choices_of(values, truth ^ (generator.random(size) < noise)), truth


@pytest.mark.parametrize(
    "learner", [C45(), Ripper(), Logistic(conjoined=None), LEARNERS["perceptron"]]
)
def test_learners_find_a_concept_through_noise_and_survive_saving(learner):
    scorer = learner.fit(noisy_concept(0)[0], seed=0)
    fresh, truth = noisy_concept(1)
    scores = scorer.score(fresh.values)
    assert ((scores > 0.5) == truth).mean() > 0.98
    again = scorer_from_record(json.loads(json.dumps(scorer_to_record(scorer))))
    assert (again.score(fresh.values) == scores).all()
    assert str(again) == str(learner.fit(noisy_concept(0)[0], seed=0))


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.parametrize("right", [True, False])
def test_learners_take_data_of_one_class(name, right):
    choices = choices_of(np.zeros((4, 5), int), [right] * 5)
    assert ((LEARNERS[name].fit(choices, 0).score(choices.values) > 0.5) == right).all()


def test_c45_grows_quinlans_weather_tree():
    # Outlook (sunny, overcast, rain), high humidity and wind; then whether to play.
    days = "010- 011- 110+ 210+ 200+ 201- 101+ 010- 000+ 200+ 001+ 111+ 100+ 211-"
    values = np.array([list(map(int, day[:3])) for day in days.split()]).T
    tree = C45().fit(choices_of(values, [day[3] == "+" for day in days.split()], FEATURES[:3]), 0)
    assert str(tree).splitlines() == [
        "GENDER = 0:",
        "|   ALIAS = -: + (2/0)",
        "|   ALIAS = +: - (3/0)",
        "GENDER = 1: + (4/0)",
        "GENDER = 2:",
        "|   NUMBER = -: + (3/0)",
        "|   NUMBER = +: - (2/0)",
    ]
    assert tree.score(values)[2] == (4 + 1) / (4 + 2)
    assert tree.reasons(values[:, 0], []) == ["GENDER = 0", "ALIAS = +", "leaf - (3/0)"]


def entropy(items):
    return -sum(n / len(items) * math.log2(n / len(items)) for n in Counter(items).values())


@pytest.mark.parametrize("seed", range(10))
def test_c45_takes_the_best_gain_ratio_of_at_least_average_gain(seed, monkeypatch):
    monkeypatch.setattr(C45, "_prune", lambda *arguments: 0)
    generator, features = np.random.default_rng(seed), named("ROLE_1 GENDER ALIAS NUMBER")
    values = np.stack([generator.integers(len(each.values), size=120) for each in features])
    right = generator.random(120) < 0.5
    gains = [
        entropy(right) + entropy(row) - entropy(list(zip(row, right, strict=True)))
        for row in values
    ]
    ratios = [
        g / entropy(row) * (g >= np.mean(gains)) for g, row in zip(gains, values, strict=True)
    ]
    tree = C45().fit(choices_of(values, right, features), 0)
    assert str(tree).split()[0] == features[np.argmax(ratios)].name


def test_c45_estimates_errors_as_its_book_does():
    assert estimated_errors(6, 0, 0.25) == pytest.approx(6 * 0.206, abs=0.01)
    assert estimated_errors(9, 0, 0.25) == pytest.approx(9 * 0.143, abs=0.01)
    assert estimated_errors(15, 1, 0.25) == pytest.approx(16 * 0.157, abs=0.05)


def test_confidence_and_minimum_instances_shrink_a_tree():
    choices, _ = noisy_concept(0, size=400, noise=0.3)

    def size(*settings):
        return len(str(C45(*settings).fit(choices, 0)).splitlines())

    assert size(1, 0.9) > size(1, 0.05)
    assert size(1, 0.9) > size(30, 0.9)


def test_ripper_prints_the_concepts_two_rules():
    *rules, last = str(Ripper().fit(noisy_concept(0)[0], 0)).splitlines()
    tests = {frozenset(rule.removeprefix("if ").split(":")[0].split(" and ")) for rule in rules}
    assert tests == {frozenset({"ALIAS = +", "NUMBER = +"}), frozenset({"GENDER = 1", "DIST <= 2"})}
    assert last.startswith("otherwise: -")


def test_a_linear_scorers_reasons_add_up_to_its_score():
    choices, _ = noisy_concept(0)
    scorer = Logistic(conjoined=None).fit(choices, 0)
    total = sum(float(line.split()[0]) for line in scorer.reasons(choices.values[:, 0], "abcd"))
    assert total == pytest.approx(scorer.sums(choices.values)[0], abs=0.04)
