from itertools import combinations, permutations, product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from corefkit.errors import CorefkitWarning, InputError, OptionError
from corefkit.scoring import score


def grouped(entity_of):
    return [{m for m in entity_of if entity_of[m] == e} for e in sorted(set(entity_of.values()))]


partitions = st.dictionaries(st.integers(0, 11), st.integers(0, 4)).map(grouped)
with_repeats = st.lists(st.lists(st.integers(0, 6), min_size=1, max_size=4), max_size=4)


def figures(metric):
    return metric.recall, metric.precision, metric.f1


def naive_recall(key, response):
    """Each metric's recall as its paper defines it: (numerator, denominator)."""
    size = sum(map(len, key))
    found = set().union(*response)

    def best(similarity):
        rivals = response + [set()] * (len(key) - len(response))
        return max(sum(map(similarity, key, order)) for order in permutations(rivals, len(key)))

    def links(entity):
        return set(combinations(sorted(entity), 2)) or {(m, m) for m in entity}

    pieces = [len(k - found) + sum(bool(k & r) for r in response) for k in key]
    given_links = set().union(*map(links, response))
    return {
        "muc": (size - sum(pieces), size - len(key)),
        "bcub": (sum(len(k & r) / len(k) for k in key for r in response for _ in k & r), size),
        "ceafm": (best(lambda k, r: len(k & r)), size),
        "ceafe": (best(lambda k, r: 2 * len(k & r) / (len(k) + len(r))), len(key)),
        "lea": (sum(len(k) * len(links(k) & given_links) / len(links(k)) for k in key), size),
        "mentions": (len(found & set().union(*key)), size),
    }


def naive_blanc(key, response):
    def links(clusters):
        together = {frozenset(pair) for cluster in clusters for pair in combinations(cluster, 2)}
        apart = {frozenset(pair) for two in combinations(clusters, 2) for pair in product(*two)}
        return together, apart

    sides = zip(links(key), links(response), strict=True)
    return [(len(k & r), len(k), len(k & r), len(r)) for k, r in sides]


@given(partitions, partitions)
def test_counts_agree_with_the_definitions(key, response):
    metrics = score(key, response).metrics
    precision = naive_recall(response, key)
    for name, recall in naive_recall(key, response).items():
        assert metrics[name].counts == pytest.approx(recall + precision[name]), name
    assert [part.counts for part in metrics["blanc"].parts.values()] == naive_blanc(key, response)


@pytest.mark.filterwarnings("ignore::corefkit.errors.CorefkitWarning")
@given(with_repeats, with_repeats)
def test_blanc_counts_each_link_of_a_repeated_mention_once(key, response):
    in_key, seen, kept = set().union(*key), set(), []
    for cluster in response:
        kept.append([])
        for mention in cluster:
            if mention not in seen & in_key:
                kept[-1].append(mention)
            seen.add(mention)
    parts = score(key, response).metrics["blanc"].parts
    assert [part.counts for part in parts.values()] == naive_blanc(key, kept)


@given(partitions.filter(lambda clusters: any(len(each) > 1 for each in clusters)))
def test_a_key_scores_100_against_itself(key):
    for metric in score(key, key[::-1]).metrics.values():
        assert figures(metric) == pytest.approx((100, 100, 100))


@given(partitions, partitions)
def test_swapping_key_and_response_swaps_recall_and_precision(key, response):
    there, back = score(key, response, rules="corefud"), score(response, key, rules="corefud")
    for name, metric in back.metrics.items():
        swapped = metric.precision, metric.recall, metric.f1
        assert figures(there.metrics[name]) == pytest.approx(swapped)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("patience", [0, 10**9])
def test_ceaf_finds_the_best_pairing_in_a_large_tangle(seed, patience, monkeypatch):
    monkeypatch.setattr("corefkit.scoring.assignment.MOST_STEPS", patience)
    random = Random(seed)
    sides = [{m: random.randrange(random.choice([9, 90])) for m in range(400)} for _ in "kr"]
    key, response = map(grouped, sides)
    shared = np.array([[len(k & r) for r in response] for k in key])
    dice = 2 * shared / np.add.outer(shared.sum(1), shared.sum(0))
    metrics = score(key, response).metrics
    for name, matrix in ("ceafm", shared), ("ceafe", dice):
        best = matrix[linear_sum_assignment(-matrix)].sum()
        assert metrics[name].counts.recall_numerator == pytest.approx(best)


def test_the_worked_example_of_pradhan_et_al():
    scores = score([list("abc"), list("defg")], [list("ab"), list("cd"), list("fghi")])
    assert figures(scores.metrics["muc"]) == pytest.approx((40, 40, 40))
    assert figures(scores.metrics["bcub"])[:2] == pytest.approx((100 * 35 / 84, 50))
    assert figures(scores.metrics["ceafe"])[:2] == pytest.approx((65, 130 / 3))
    assert scores.conll == pytest.approx((40 + 500 / 11 + 52) / 3)


def test_nothing_and_singletons_have_defined_scores():
    assert {figures(metric) for metric in score([], []).metrics.values()} == {(0, 0, 0)}
    alone = score([[1], [2]], [[1], [2]]).metrics
    assert {name for name, metric in alone.items() if metric.f1 != 100} == {"muc"}
    assert score([[1], [2]], [[1], [2]], singletons="drop").conll == 0


def test_the_two_rules_differ_on_a_kind_of_link_that_only_the_response_has():
    key, response = [[1, 2, 3]], [[1, 2], [3]]
    assert score(key, response).metrics["blanc"].f1 == pytest.approx(50)
    assert score(key, response, rules="corefud").metrics["blanc"].f1 == pytest.approx(25)


def test_a_repeated_mention_warns_and_counts_where_the_official_scorer_puts_it():
    key, response = [[1, 2], [3, 4]], [[1, 2], [2, 3, 4]]
    with pytest.warns(CorefkitWarning, match="response repeats 1"):
        assert score(key, response).conll == 100
    with pytest.warns(CorefkitWarning):
        assert score(key, response, rules="corefud").metrics["muc"].counts == (1, 2, 2, 3)


def test_spans_may_be_lists_as_in_json():
    assert score([[[0, 1], [4, 4]]], [[(4, 4), (0, 1)], []]).conll == 100


@pytest.mark.parametrize("key", ["key.conll", None, [1, 2], [[[[0, 1], [2, 3]]]]])
def test_other_things_than_clusters_are_refused(key):
    with pytest.raises(InputError, match="clusters"):
        score(key, [[1, 2]])


@pytest.mark.parametrize("options", [{"match": "fuzzy"}, {"match": "head"}, {"per_kind": True}])
def test_options_that_cannot_apply_are_refused(options):
    with pytest.raises(OptionError):
        score([[1, 2]], [[1, 2]], **options)
