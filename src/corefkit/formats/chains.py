"""Entities from pairwise links, for the formats that give only those."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable


def chain_numbers(names: Iterable[str], links: Iterable[tuple[str, str]]) -> dict[str, int]:
    """A number for each name, shared by all that links connect, counted in the order of `names`."""
    neighbours: dict[str, list[str]] = defaultdict(list)
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    numbers: dict[str, int] = {}
    count = 0
    for name in names:
        if name in numbers:
            continue
        waiting = [name]
        while waiting:
            if (reached := waiting.pop()) not in numbers:
                numbers[reached] = count
                waiting += neighbours[reached]
        count += 1
    return numbers
