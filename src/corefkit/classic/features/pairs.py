"""What a feature is, and the pairs that it is computed on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from corefkit.classic.arrays import Array, Bools, Ints
from corefkit.classic.markables.markable import Markable
from corefkit.classic.markables.table import Markables

Side = Literal["i", "j"]
Function = Callable[["Pairs"], Array]
# Names for false, true and unknown: Soon et al.'s two, then Ng and Cardie's.
SIGNS, DIGITS = ("-", "+"), ("0", "1", "2")
NO_YES, COMPATIBLE, COMPATIBLE_OR_NA = ("N", "Y"), ("I", "C"), ("I", "C", "NA")
FALSE, TRUE, UNKNOWN = 0, 1, 2


@dataclass(frozen=True, eq=False)
class Feature:
    """Nominal if it has `values`, lexical if it has `words`, and otherwise a count from 0."""

    name: str
    compute: Function
    values: tuple[str, ...] = ()
    words: tuple[tuple[Side, str], ...] = ()  # the attributes that its value is a hash of

    def spell(self, value: int, antecedent: Markable, anaphor: Markable) -> str:
        if self.words:
            sides = {"i": antecedent, "j": anaphor}
            return "/".join(str(getattr(sides[side], name)) for side, name in self.words)
        return self.values[value] if self.values else str(value)


class Pairs:
    """Parallel arrays of candidate antecedents `i` and anaphors `j`.

    A feature of one markable reads only `j`. Methods take the names of a markable's attributes.
    """

    def __init__(self, markables: Markables, i: Ints, j: Ints) -> None:
        self.markables, self.i, self.j = markables, i, j
        self._computed: dict[Feature, Array] = {}

    def __len__(self) -> int:
        return len(self.j)

    def __getitem__(self, feature: Feature) -> Array:
        if feature not in self._computed:
            self._computed[feature] = feature.compute(self) if len(self) else np.zeros(0, bool)
        return self._computed[feature]

    def where(self, rows: Bools | Ints) -> "Pairs":
        return Pairs(self.markables, self.i[rows], self.j[rows])

    def matrix(self, features: Sequence[Feature]) -> Ints:
        """features × pairs"""
        values = np.empty((len(features), len(self)), np.int32)
        for row, feature in enumerate(features):
            values[row] = self[feature]
        return values

    def side(self, side: Side) -> Ints:
        return self.i if side == "i" else self.j

    def of(self, side: Side, name: str) -> Array:
        return self.markables[name][self.side(side)]

    def has(self, side: Side, name: str, *values: str) -> Bools:
        return self.markables.coded(name, values)[self.side(side)] < len(values)

    def same(self, name: str) -> Bools:
        return np.asarray(self.of("i", name) == self.of("j", name))

    def both(self, name: str) -> Bools:
        return np.asarray(self.of("i", name) & self.of("j", name))

    def neither(self, name: str) -> Bools:
        return np.asarray(~(self.of("i", name) | self.of("j", name)))

    def distance(self, name: str) -> Ints:
        return np.asarray(np.abs(self.of("j", name) - self.of("i", name)))

    def agree(self, name: str) -> Ints:
        """FALSE, TRUE, or UNKNOWN if either value is."""
        unknown = self.has("i", name, "unknown") | self.has("j", name, "unknown")
        return np.where(unknown, UNKNOWN, self.same(name))

    def size(self, side: Side, name: str) -> Ints:
        return row_sizes(self.markables.sets(name))[self.side(side)]

    def shared(self, name: str, name_in_j: str | None = None) -> Ints:
        """How many members a set of `i` has in common with a set of `j`."""
        of_i, of_j = self.markables.sets(name), self.markables.sets(name_in_j or name)
        return row_sizes(products(of_i, self.i, of_j, self.j))


def row_sizes(matrix: csr_array) -> Ints:
    return np.asarray(np.diff(matrix.indptr))


def products(left: csr_array, left_rows: Ints, right: csr_array, right_rows: Ints) -> csr_array:
    return csr_array(left[left_rows].multiply(right[right_rows]))


def feature(name: str, values: tuple[str, ...] = ()) -> Callable[[Function], Feature]:
    return lambda compute: Feature(name, compute, values)


def flag(name: str, side: Side, attribute: str, values: tuple[str, ...] = NO_YES) -> Feature:
    return Feature(name, lambda p: p.of(side, attribute), values)


def category(name: str, side: Side, attribute: str, values: tuple[str, ...]) -> Feature:
    return Feature(name, lambda p: p.markables.coded(attribute, values)[p.side(side)], values)


def lexical(name: str, *words: tuple[Side, str]) -> Feature:
    def compute(p: Pairs) -> Ints:
        mixed: Ints = np.zeros(len(p), np.int64)
        for side, attribute in words:
            mixed = (mixed * 1_000_003 + p.markables.hashed(attribute)[p.side(side)]) % (2**31 - 1)
        return mixed

    return Feature(name, compute, words=words)
