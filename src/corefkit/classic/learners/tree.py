"""A decision tree as a scorer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from corefkit.classic.arrays import Floats, Ints
from corefkit.classic.features.pairs import Feature
from corefkit.classic.learners.cases import Condition, smoothed


@dataclass
class Node:
    """How many wrong and right training cases came here, and where they went next."""

    wrong: float
    right: float
    branches: list[tuple[Condition, "Node"]] = field(default_factory=list)

    def route(self, values: Ints, rows: Ints) -> Iterator[tuple["Node", Ints]]:
        tested = values[self.branches[0][0].feature, rows]
        return ((child, rows[condition.holds(tested)]) for condition, child in self.branches)

    def deciding(self, child: "Node") -> "Node":
        """A branch that no training case took answers as this node would."""
        return child if child.wrong + child.right else Node(self.wrong, self.right)

    def verdict(self) -> str:
        sign, errors = ("+", self.wrong) if self.right > self.wrong else ("-", self.right)
        return f"{sign} ({self.wrong + self.right:.0f}/{errors:.0f})"


@dataclass(frozen=True)
class Tree:
    """Printed as C4.5 does: a leaf shows its class, its training cases and the errors in them."""

    kind: ClassVar[str] = "tree"
    features: Sequence[Feature]
    root: Node

    def score(self, values: Ints) -> Floats:
        scores = np.empty(values.shape[1])
        waiting: list[tuple[Node, Ints]] = [(self.root, np.arange(len(scores)))]
        while waiting:
            node, rows = waiting.pop()
            if not node.branches:
                scores[rows] = smoothed(node.wrong, node.right)
            elif len(rows):
                waiting += [
                    (node.deciding(child), some) for child, some in node.route(values, rows)
                ]
        return scores

    def reasons(self, values: Ints, spelled: Sequence[str]) -> list[str]:
        path, node = [], self.root
        while node.branches:
            condition, child = next(b for b in node.branches if b[0].holds(values[b[0].feature]))
            path.append(condition.spell(self.features))
            node = node.deciding(child)
        return [*path, f"leaf {node.verdict()}"]

    def __str__(self) -> str:
        def lines(node: Node, indent: str) -> Iterator[str]:
            for condition, child in node.branches:
                verdict = "" if child.branches else " " + node.deciding(child).verdict()
                yield f"{indent}{condition.spell(self.features)}:{verdict}"
                yield from lines(child, indent + "|   ")

        return "\n".join(lines(self.root, "")) or self.root.verdict()

    def to_record(self) -> Mapping[str, Any]:
        def nested(node: Node) -> list[Any]:
            branches = ([*condition, nested(child)] for condition, child in node.branches)
            return [round(node.wrong), round(node.right), *branches]

        return {"root": nested(self.root)}

    @classmethod
    def from_record(cls, features: Sequence[Feature], record: Mapping[str, Any]) -> "Tree":
        def node(wrong: int, right: int, *branches: list[Any]) -> Node:
            return Node(wrong, right, [(Condition(*b[:3]), node(*b[3])) for b in branches])

        return cls(features, node(*record["root"]))
