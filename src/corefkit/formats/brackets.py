"""Spans as brackets on the positions where they open and close: what the writers share."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corefkit.document import Span

_LINE_BREAK_OR_TAB = re.compile("[\t\n\r]")


class Bracket(NamedTuple):
    """A span of positions, both inclusive, and what is written after "(" and before ")"."""

    first: int
    last: int
    opening: str
    closing: str


def bracket_cells(brackets: Iterable[Bracket], separator: str) -> dict[int, str]:
    """What to write at each position, in an order that reads as proper nesting."""
    opens: dict[int, list[str]] = defaultdict(list)
    closes: dict[int, list[str]] = defaultdict(list)
    wholes: dict[int, list[str]] = defaultdict(list)
    for first, last, opening, closing in sorted(brackets, key=lambda b: (b.first, -b.last)):
        if first == last:
            wholes[first].append(f"({opening})")
        else:
            opens[first].append(f"({opening}")
            closes[last].append(f"{closing})")
    return {
        at: separator.join(
            closes[at][::-1] + opens[at] + wholes[at]
            if opens[at]
            else wholes[at] + closes[at][::-1]
        )
        for at in {*opens, *closes, *wholes}
    }


def crossing(spans: Sequence[Span]) -> set[int]:
    """The indices of the spans (end exclusive) to leave out so that the others nest."""
    dropped = set()
    enclosing_ends: list[int] = []
    for index in sorted(range(len(spans)), key=lambda i: (spans[i][0], -spans[i][1])):
        start, end = spans[index]
        while enclosing_ends and enclosing_ends[-1] <= start:
            enclosing_ends.pop()
        if enclosing_ends and enclosing_ends[-1] < end:
            dropped.add(index)
        else:
            enclosing_ends.append(end)
    return dropped


def as_cell(value: object, lost: set[str]) -> str:
    """A value that fits between tabs on one line."""
    cell, replaced = _LINE_BREAK_OR_TAB.subn("_", str(value))
    if replaced or not cell.strip():
        lost.add("tabs, line breaks and blanks as words or names")
    return cell if cell.strip() else "_"
