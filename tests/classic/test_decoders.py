from itertools import combinations, product

import numpy as np
import pytest

from corefkit.classic.decoders.catalogue import find_decoder
from corefkit.classic.decoders.links import Links
from corefkit.classic.decoders.partition import Partition
from corefkit.errors import CorefkitWarning


def links_of(size, probability, anaphoricity=0.5):
    pairs = [(i, j) for j in range(size) for i in reversed(range(j))]
    scores = np.array([probability(*pair) for pair in pairs])
    return Links(*np.array(pairs).T, scores, np.broadcast_to(anaphoricity, size))


THREE_RIVALS = links_of(4, lambda i, j: [0.7, 0.9, 0.6][i] if j == 3 else 0.1)


@pytest.mark.parametrize(
    ("name", "free", "constrained"),
    [
        ("closest-first", [2, 3], [0, 3]),
        ("best-first", [1, 3], [0, 3]),
        ("aggressive", [0, 1, 2, 3], [0, 3]),
        ("ilp", [0, 1, 2, 3], [0, 3]),
    ],
)
def test_clustering_with_and_without_constraints(name, free, constrained):
    for rivals, expected in [((), free), ((1, 2, 3), constrained)]:
        partition = Partition(4)
        for member in rivals:
            partition.claim(member, {"who": member})
        find_decoder(name)(THREE_RIVALS, 0.5, partition)
        assert [group for group in partition.groups() if 3 in group] == [expected]


@pytest.mark.parametrize("name", ["ilp", "ilp-transitive"])
@pytest.mark.parametrize("seed", range(8))
def test_the_integer_program_finds_what_brute_force_finds(name, seed):
    generator = np.random.default_rng(seed)
    links = links_of(5, lambda i, j: generator.random(), generator.random(5))
    pairs = list(zip(links.i.tolist(), links.j.tolist(), strict=True))
    odds = dict(zip(pairs, np.log(links.probabilities / (1 - links.probabilities)), strict=True))
    anaphoric = np.log(links.anaphoricity / (1 - links.anaphoricity))

    def allowed(made):
        triangles = (set(combinations(three, 2)) for three in combinations(range(5), 3))
        return name == "ilp" or all(len(made & sides) != 2 for sides in triangles)

    def worth(made):
        return sum(odds[pair] for pair in made) + sum(anaphoric[j] for j in {j for _, j in made})

    subsets = (
        {pair for pair, bit in zip(pairs, bits, strict=True) if bit}
        for bits in product((0, 1), repeat=len(pairs))
    )
    rows = find_decoder(name)(links, 0.5, Partition(5))
    assert {pairs[row] for row in rows} == max(filter(allowed, subsets), key=worth)


@pytest.mark.parametrize("name", ["ilp:0", "ilp-transitive:0"])
def test_out_of_time_it_warns_and_links_best_first(name):
    partition = Partition(4)
    with pytest.warns(CorefkitWarning, match="time limit"):
        find_decoder(name)(THREE_RIVALS, 0.5, partition)
    assert partition.groups() == [[0], [1, 3], [2]]
