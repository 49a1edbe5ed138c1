"""The best pairing in a graph so tangled that searching from one row at a time is too slow.

The primal-dual method: one search from all unpaired rows makes more edges tight, and a largest
matching of the tight edges pairs many rows at once. SciPy's own sparse solver is quadratic here.
"""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra, maximum_bipartite_matching

# Costs are whole numbers, so that tightness is exact. The rounding is far below what is printed.
_RESOLUTION = 2**36


def best_pairs_in_phases(weights: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """The same contract as `assignment.best_pairs`."""
    row, column = np.array(list(weights), dtype=np.int32).T
    rows, size = row.max() + 1, row.max() + column.max() + 2
    gain = np.array(list(weights.values()), dtype=float)
    cost = -np.round(gain / gain.max() * _RESOLUTION)
    # A mirror image makes a perfect matching possible: an unpaired node pairs with its own image.
    every = np.arange(size, dtype=np.int32)
    left = np.concatenate([row, rows + column, every])
    right = np.concatenate([rows + column, row, every])
    slack = np.concatenate([cost, cost, np.zeros(size)])
    least = np.zeros(size)
    np.minimum.at(least, left, slack)
    slack -= least[left]

    is_turned = False
    while True:
        tight = slack == 0
        graph = csr_array((np.ones(tight.sum()), (left[tight], right[tight])), shape=(size, size))
        partner = maximum_bipartite_matching(graph, perm_type="column")
        [unpaired] = np.nonzero(partner < 0)
        if not len(unpaired):
            break
        [paired] = np.nonzero(partner >= 0)
        tails = np.concatenate([left, size + partner[paired]])
        heads = np.concatenate([size + right, paired.astype(np.int32)])
        lengths = np.concatenate([slack, np.zeros(len(paired))])
        residual = csr_array((lengths, (tails, heads)), shape=(2 * size, 2 * size))
        distance = dijkstra(residual, indices=unpaired, min_only=True)
        distance = np.minimum(distance, distance[np.isfinite(distance)].max())
        slack += distance[left] - distance[size + right]
        # Searching from each side in turn keeps one row's tree from taking in all the columns.
        left, right, is_turned = right, left, not is_turned
    chosen = np.argsort(partner) if is_turned else partner
    return [(r, int(chosen[r] - rows)) for r in range(rows) if chosen[r] != r]
