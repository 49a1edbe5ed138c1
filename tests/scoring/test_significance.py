from itertools import product

import numpy as np
import pytest
from scoring_samples import marked

from corefkit.errors import CorefkitWarning, InputError, OptionError
from corefkit.scoring import compare, score

RIGHT = "[1 a] [1 b] [1 c] [2 d] [2 e]"
CLOSE = "[1 a] [1 b] [2 c] [2 d] [2 e]"
WRONG = "[1 a] b [2 c] [1 d] e"


def corpus(*markups):
    return [marked(markup, number) for number, markup in enumerate(markups)]


def test_a_response_does_not_differ_from_itself():
    response = corpus(*[CLOSE, WRONG] * 5)
    result = compare(corpus(*[RIGHT] * 10), response, response, trials=200).conll
    assert (result.interval, result.p_bootstrap, result.p_randomisation) == ((0, 0), 1, 1)
    assert result.a_interval[0] < result.a < result.a_interval[1]


def test_a_steady_gain_is_significant_and_the_seed_fixes_the_result():
    key, worse = corpus(*[RIGHT] * 12), corpus(*[CLOSE, WRONG] * 6)
    result = compare(iter(key), worse, key, trials=500)
    assert result.conll.interval[0] > 0
    assert max(result.conll.p_bootstrap, result.conll.p_randomisation) < 0.01
    assert result == compare(key, worse, key, trials=500)
    assert len({compare(key, worse, key, trials=9, seed=seed).conll for seed in range(3)}) == 3


@pytest.mark.parametrize("rules", ["conll", "corefud"])
def test_both_tests_approach_what_trying_every_sample_gives(rules):
    key = [RIGHT, "[1 a] [1 b] [1 c] d e", RIGHT]
    a, b = [WRONG, CLOSE, CLOSE], [RIGHT, RIGHT, WRONG]
    with pytest.warns(CorefkitWarning, match="only 3 documents"):
        result = compare(corpus(*key), corpus(*a), corpus(*b), trials=40_000, rules=rules)

    def gains(key, a, b):
        first, second = (score(corpus(*key), corpus(*each), rules=rules) for each in (a, b))
        metrics = (second.metrics[name].f1 - first.metrics[name].f1 for name in first.metrics)
        return np.array([second.conll - first.conll, *metrics])

    observed = gains(key, a, b)
    swaps = product(*[[(x, y), (y, x)] for x, y in zip(a, b, strict=True)])
    swapped = np.array([gains(key, *zip(*swap, strict=True)) for swap in swaps])
    draws = product(zip(key, a, b, strict=True), repeat=3)
    drawn = np.array([gains(*zip(*draw, strict=True)) for draw in draws])
    found = [result.conll, *result.metrics.values()]
    for name, by_chance in ("p_randomisation", swapped), ("p_bootstrap", drawn - observed):
        exact = (abs(by_chance) >= abs(observed) - 1e-9).mean(0)
        assert [getattr(each, name) for each in found] == pytest.approx(exact, abs=0.01)
    extremes = np.stack([drawn.min(0), drawn.max(0)], 1)
    assert np.array([each.interval for each in found]) == pytest.approx(extremes)


def test_one_document_or_no_trials_cannot_be_tested():
    with pytest.raises(InputError, match="at least two"):
        compare(corpus(RIGHT), corpus(RIGHT), corpus(WRONG))
    with pytest.raises(OptionError):
        compare(corpus(RIGHT), corpus(RIGHT), corpus(WRONG), trials=0)
