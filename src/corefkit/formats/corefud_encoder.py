"""Entities as CorefUD's `Entity`, `Bridge` and `SplitAnte` attributes."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from corefkit.document import Document, Entity, Mention, Node, Span
from corefkit.formats.brackets import Bracket, bracket_cells, crossing
from corefkit.formats.corefud import ID_FIELDS, LINKS, nodes_between
from corefkit.formats.tokens import TokenFinder

_LABEL = re.compile(r"[\w.]+")
_RESERVED = re.compile(r"[-()|=%\s]")
_RESERVED_IN_OTHER = re.compile(r"[-()|=%\s,]")


def entity_labels(entities: Sequence[Entity], taken: set[str], number: int) -> list[str]:
    """An id for each entity of the `number`-th document. CorefUD's ids hold for a whole file."""
    labels = [f"e{one.id}" if isinstance(one.id, int) else one.id for one in entities]
    if len(set(labels)) < len(labels) or not all(map(_LABEL.fullmatch, labels)):
        labels = [f"e{index}" for index in range(len(labels))]
    while not taken.isdisjoint(labels):
        labels = [f"d{number}.{label}" for label in labels]
    return labels


class EntityEncoder:
    """Makes the coreference attributes of a document that is on tokens."""

    def __init__(
        self, document: Document, fields: Sequence[str], labels: list[str], lost: set[str]
    ) -> None:
        tokens = document.tokens or ()
        self._entities = list(zip(labels, document.entities, strict=True))
        self._labels = {str(entity.id): label for label, entity in self._entities}
        self._fields, self._lost = fields, lost
        self._finder = TokenFinder(tokens)
        self._empty = sorted(empty.node for empty in document.empty_nodes)
        self._nodes = sorted([*map(Node, range(len(tokens))), *self._empty])
        self._positions = {node: position for position, node in enumerate(self._nodes)}

    def attributes(self) -> dict[Node, list[str]]:
        """The `Name=value` items of each node that has any."""
        brackets: list[Bracket] = []
        links: dict[tuple[str, int], list[str]] = defaultdict(list)
        for label, entity in self._entities:
            for index, (mention, nodes, parts) in enumerate(self._writable(entity)):
                values = self._values(entity, mention, nodes, has_gaps=len(parts) > 1)
                for part, (first, last) in enumerate(parts, 1):
                    name = f"{label}[{part}/{len(parts)}]" if len(parts) > 1 else label
                    cells = (name if key in ID_FIELDS else values[key] for key in self._fields)
                    brackets.append(Bracket(first, last, "-".join(cells).rstrip("-"), name))
                for extra in (mention.extra, entity.extra) if index == 0 else (mention.extra,):
                    for kind, link in self._links(extra, label):
                        links[kind, parts[0][0]].append(link)
        found = {at: [f"Entity={cell}"] for at, cell in bracket_cells(brackets, "").items()}
        for (kind, at), items in links.items():
            found[at].append(f"{kind}={','.join(items)}")
        if any(entity.extra.keys() - set(LINKS) for _, entity in self._entities):
            self._lost.add("other fields of entities")
        return {self._nodes[at]: sorted(items) for at, items in found.items()}

    def _writable(self, entity: Entity) -> list[tuple[Mention, list[Node], list[Span]]]:
        """The mentions that brackets can spell, with their nodes and their unbroken parts."""
        placed = []
        for mention in entity.mentions:
            first, stop = mention.token_start or 0, mention.token_end or 0
            nodes = [node for node in mention.nodes if node in self._positions]
            if not nodes and first < stop:
                nodes = nodes_between(Node(first), Node(stop - 1), empty=self._empty)
            if nodes:
                placed.append((mention, nodes, _runs([self._positions[node] for node in nodes])))
            else:
                self._lost.add("mentions without words")
        # Closing brackets come first, so one mention may end on the node where the next begins.
        unbroken = [item for item in placed if len(item[2]) == 1]
        dropped = crossing([parts[0] for _, _, parts in unbroken])
        kept = [item for index, item in enumerate(unbroken) if index not in dropped]
        broken: list[tuple[Mention, list[Node], list[Span]]] = []
        for item in placed:
            if len(item[2]) > 1 and not any(_interleave(item[2], other[2]) for other in broken):
                broken.append(item)
        if len(kept) + len(broken) < len(placed):
            self._lost.add("mentions that cross another of the same entity")
        return sorted(kept + broken, key=lambda item: item[2][0][0])

    def _values(
        self, entity: Entity, mention: Mention, nodes: list[Node], *, has_gaps: bool
    ) -> dict[str, str]:
        given = {"etype": entity.type or ""} | dict(mention.extra)
        values = dict.fromkeys(self._fields, "")
        others = []
        for key, value in given.items():
            if key in LINKS or value == "":
                continue
            if isinstance(value, str) and key in values and key not in ("head", *ID_FIELDS):
                values[key] = _quote(value, _RESERVED)
            elif isinstance(value, str) and "other" in values and _LABEL.fullmatch(key):
                others.append(f"{key}:{_quote(value, _RESERVED_IN_OTHER)}")
            else:
                self._lost.add("entity types" if key == "etype" else "other fields of mentions")
        if others:
            values["other"] = ",".join(filter(None, [values["other"], *others]))
        head = self._head(mention, nodes)
        if "head" in values:
            # The official scorer takes a missing head for the first word, but refuses a blank one.
            later = self._fields[self._fields.index("head") + 1 :]
            needed = has_gaps or any(key in ID_FIELDS or values[key] for key in later)
            values["head"] = str(head or 1) if head or needed else ""
        elif head:
            self._lost.add("heads")
        return values

    def _head(self, mention: Mention, nodes: list[Node]) -> int | None:
        head = mention.head_node
        if head is None and mention.head:
            head = Node(self._finder.covering(*mention.head)[1] - 1)
        return nodes.index(head) + 1 if head is not None and head in nodes else None

    def _links(self, extra: Mapping[str, Any], label: str) -> Iterator[tuple[str, str]]:
        for kind in LINKS:
            links = extra.get(kind, [])
            for link in links if isinstance(links, list) else [links]:
                antecedent, colon, relation = str(link).partition(":")
                if antecedent in self._labels:
                    relation = _quote(relation, _RESERVED_IN_OTHER)
                    yield kind, f"{self._labels[antecedent]}<{label}{colon}{relation}"
                else:
                    self._lost.add("links to entities that are gone")


def _quote(value: str, reserved: re.Pattern[str]) -> str:
    return reserved.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), value)


def _runs(positions: list[int]) -> list[Span]:
    """The first and last of each run of consecutive numbers."""
    runs: list[Span] = []
    for position in positions:
        if runs and runs[-1][1] == position - 1:
            runs[-1] = (runs[-1][0], position)
        else:
            runs.append((position, position))
    return runs


def _interleave(one: list[Span], other: list[Span]) -> bool:
    """Would a reader give a part of one mention to the other? Parts pair up like brackets."""
    outer, inner = sorted([one, other], key=lambda parts: (parts[0][0], -parts[0][1]))
    if len(outer) != len(inner) or outer[-1][1] < inner[0][0]:
        return False
    overlap = any(crossing([left, right]) for left, right in zip(outer, inner, strict=True))
    return overlap or any(inner[0][0] <= first <= inner[-1][0] for first, _ in outer[1:])
