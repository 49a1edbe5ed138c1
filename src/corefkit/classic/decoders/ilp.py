"""Joint inference of links and anaphoricity by integer programming (Denis and Baldridge 2007).

There is a variable for each link and for each markable's being anaphoric, weighted by its log
odds. A markable is anaphoric exactly when it has a link. Transitivity (Denis and Baldridge 2009)
is added by cutting planes: only the constraints that a solution breaks.
"""

import time
import warnings
from dataclasses import dataclass

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array
from scipy.sparse.csgraph import breadth_first_order, connected_components

from corefkit.classic.arrays import Bools, Floats, Ints, best_in_group
from corefkit.classic.decoders.links import Links, best_first, join_all
from corefkit.classic.decoders.partition import Partition
from corefkit.errors import CorefkitWarning

_Constraint = tuple[list[int], int]  # rows of links that, if all made, force one more row
_BLOCK = 1000  # markables


@dataclass(frozen=True)
class Ilp:
    transitive: bool = False
    seconds: float = 10.0  # for each thousand markables, begun

    def __call__(self, links: Links, threshold: float, partition: Partition) -> list[int]:
        blocks = -(-len(links.anaphoricity) // _BLOCK)
        deadline = time.monotonic() + self.seconds * blocks
        solve = _transitive if self.transitive else _independent
        made, finished = solve(links, threshold, deadline)
        if not finished:
            name = "ilp-transitive" if self.transitive else "ilp"
            warnings.warn(
                f"the integer program reached its time limit ({self.seconds * blocks:g} s), so the "
                f"links are not its optimum. Train with a longer one: --clustering {name}:SECONDS",
                CorefkitWarning,
                stacklevel=2,
            )
        if made is None:
            return best_first(links, threshold, partition)
        return join_all(links, np.flatnonzero(made), partition)


def _independent(links: Links, threshold: float, deadline: float) -> tuple[Bools | None, bool]:
    """Without transitivity no constraint spans two anaphors, so blocks are solved apart."""
    useful = links.probabilities > threshold  # any other link is made only as an anaphor's best
    useful[best_in_group(links.j, links.probabilities, np.ones(len(useful), bool))] = True
    rows, made = np.flatnonzero(useful), np.zeros(len(useful), bool)
    for block in np.split(rows, np.flatnonzero(np.diff(links.j[rows] // _BLOCK)) + 1):
        solution = _solve(links.where(block), threshold, [], deadline)
        if solution is None:
            return None, False
        made[block] = solution
    return made, True


def _transitive(links: Links, threshold: float, deadline: float) -> tuple[Bools | None, bool]:
    constraints: list[_Constraint] = []
    latest = None
    while (made := _solve(links, threshold, constraints, deadline)) is not None:
        latest, broken = made, _broken(links, made, deadline)
        if not broken:
            return made, time.monotonic() < deadline
        constraints += broken
    return latest, False


def _broken(links: Links, made: Bools, deadline: float) -> list[_Constraint]:
    """For each link that is not made although a path joins its ends, a shortest such path."""
    size, rows = len(links.anaphoricity), np.flatnonzero(made)
    graph = coo_array((np.ones(len(rows)), (links.i[rows], links.j[rows])), (size, size)).tocsr()
    entity = connected_components(graph, directed=False)[1]
    row_of = {(int(links.i[row]), int(links.j[row])): int(row) for row in rows}
    broken, source, towards = [], -1, np.zeros(0, int)
    for row in np.flatnonzero(~made & (entity[links.i] == entity[links.j])):
        if links.j[row] != source:
            if time.monotonic() > deadline:
                break
            source = int(links.j[row])
            towards = breadth_first_order(graph, source, directed=False)[1]
        path, at = [], int(links.i[row])
        while at != source:
            path.append(row_of[min(at, towards[at]), max(at, towards[at])])
            at = int(towards[at])
        broken.append((path, int(row)))
    return broken


def _solve(
    links: Links, threshold: float, paths: list[_Constraint], deadline: float
) -> Bools | None:
    """Which links the optimum makes, or None if time runs out."""
    size = len(links.j)
    if not size:
        return np.zeros(0, bool)
    anaphors, own = np.unique(links.j, return_inverse=True)
    gains = np.concatenate(
        [
            _log_odds(links.probabilities) - _log_odds(np.array(threshold)),
            _log_odds(links.anaphoricity[anaphors]),
        ]
    )
    each_link, each_anaphor = np.arange(size), np.arange(len(anaphors))
    entries: list[tuple[Ints, Ints, int]] = [
        (each_link, each_link, 1),  # link - anaphoric <= 0
        (each_link, size + own, -1),
        (size + each_anaphor, size + each_anaphor, 1),  # anaphoric - its links <= 0
        (size + own, each_link, -1),
    ]
    for number, (path, forced) in enumerate(paths, len(gains)):  # path - forced <= length - 1
        entries.append((np.full(len(path), number), np.array(path), 1))
        entries.append((np.array([number]), np.array([forced]), -1))
    rows, columns = (
        np.concatenate([entry[k] for entry in entries]).astype(np.int32) for k in (0, 1)
    )
    signs = np.concatenate([np.full(len(where), sign) for where, _, sign in entries])
    limits = np.array([0] * len(gains) + [len(path) - 1 for path, _ in paths])
    matrix = coo_array((signs, (rows, columns)), (len(limits), len(gains)))
    if (seconds := deadline - time.monotonic()) <= 0:
        return None
    result = milp(
        -gains,
        constraints=LinearConstraint(matrix, ub=limits),
        integrality=np.ones(len(gains)),
        bounds=Bounds(0, 1),
        options={"time_limit": seconds, "mip_rel_gap": 0},
    )
    return np.asarray(result.x[:size] > 0.5) if result.success else None


def _log_odds(probabilities: Floats) -> Floats:
    probabilities = np.clip(probabilities.astype(float), 1e-9, 1 - 1e-9)
    return np.asarray(np.log(probabilities / (1 - probabilities)))
