"""The one-to-one pairing of greatest total weight in a sparse bipartite graph.

Shortest augmenting paths (Jonker and Volgenant, 1987) over the edges that exist. A search never
leaves its connected component, and no matrix is built. Importing SciPy would take longer than
scoring a corpus does, so only a huge, tangled component is handed to `large_assignment`.
"""

from collections.abc import Mapping
from heapq import heappop, heappush
from itertools import count
from operator import itemgetter

Weights = Mapping[tuple[int, int], float]
MOST_STEPS = 200_000  # about the time that importing SciPy takes
_weight = itemgetter(1)


def best_pairs(weights: Weights) -> list[tuple[int, int]]:
    """The chosen (row, column) pairs. Rows and columns count from 0; weights are positive."""
    edges: dict[int, list[tuple[int, float]]] = {}
    for (row, column), weight in weights.items():
        edges.setdefault(row, []).append((column, weight))
    pairing = _Pairing(edges)
    for row in edges:
        pairing.add(row)
        if pairing.steps > MOST_STEPS:
            from corefkit.scoring.large_assignment import best_pairs_in_phases

            return best_pairs_in_phases(weights)
    return [(row, column) for column, row in pairing.owner.items() if column >= 0]


def best_total(weights: Weights) -> float:
    """The weight of the best pairing."""
    return sum(map(weights.__getitem__, sorted(best_pairs(weights))))


class _Pairing:
    """Each added row holds the column that is worth most to it, its price deducted."""

    def __init__(self, edges: dict[int, list[tuple[int, float]]]) -> None:
        self.edges = edges
        self.owner: dict[int, int] = {}
        self.held: dict[int, tuple[int, float]] = {}
        self.price: dict[int, float] = {}
        self.steps = 0

    def add(self, start: int) -> None:
        edges, owner, price = self.edges, self.owner, self.price
        favourite = max(edges[start], key=_weight)
        # A negative column, private to a row and worth nothing, stands for staying unpaired.
        edges[start].append((~start, 0))
        if favourite[0] not in owner:  # and so it has no price
            owner[favourite[0]], self.held[start] = start, favourite
            return
        settled: dict[int, tuple[float, int, float]] = {}
        # Among equal losses a free column comes first, since it ends the search.
        frontier: list[tuple[float, bool, int, int, int, float]] = []
        ticket = count()
        row, base = start, 0.0
        while True:
            for column, weight in edges[row]:
                if column not in settled:
                    loss = base - weight + price.get(column, 0)
                    heappush(frontier, (loss, column in owner, next(ticket), column, row, weight))
            loss, taken, _, column, row, weight = heappop(frontier)
            while column in settled:
                loss, taken, _, column, row, weight = heappop(frontier)
            settled[column] = (loss, row, weight)
            if not taken:
                break
            row = owner[column]
            base = loss + self.held[row][1] - price.get(column, 0)

        self.steps += next(ticket)
        for contested, (reached_at, _, _) in settled.items():
            if reached_at < loss:
                price[contested] = price.get(contested, 0) + loss - reached_at
        while True:
            _, row, weight = settled[column]
            given_up = self.held.get(row)
            owner[column], self.held[row] = row, (column, weight)
            if given_up is None:
                return
            column = given_up[0]
