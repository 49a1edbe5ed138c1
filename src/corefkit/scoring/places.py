"""One scale of positions for a key and its response, so that their mentions can be compared.

The unit is the token where both have the same tokens. Otherwise it is the character, white space
not counted, which no tokenizer changes. An empty node lies at a fraction between two units.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise, zip_longest
from typing import Literal, NamedTuple

from corefkit.document import Document, EmptyNode, Mention, Node, Span
from corefkit.scoring.pairing import fault, label, warn
from corefkit.scoring.settings import source_format

# "offsets" counts white space too, for texts of one length that differ in their words.
Unit = Literal["tokens", "characters", "offsets"]
_EMPTY_NODE_STEP = 2.0**-20


class Place(NamedTuple):
    """What makes two mentions the same. Sorts in the CorefUD scorer's order."""

    first: float
    last: float
    size: int
    scattered: tuple[float, ...] = ()  # every unit, if there are gaps or empty nodes
    head: float | None = None  # only under head matching

    def units(self) -> Sequence[float]:
        return self.scattered or range(int(self.first), int(self.last) + 1)

    def overlap(self, other: "Place") -> int:
        """The number of units in both."""
        if self.scattered or other.scattered:
            return len(set(self.units()).intersection(other.units()))
        if self.first == other.first and self.last == other.last:
            return self.size
        return max(0, int(min(self.last, other.last) - max(self.first, other.first)) + 1)


@dataclass
class Ruler:
    """Measures the mentions of one document."""

    document: Document
    unit: Unit
    # False when the other side's format cannot say that a phrase holds an empty node.
    counts_empty_nodes: bool = True

    def place(self, mention: Mention, head: float | None = None) -> Place:
        if mention.nodes:
            nodes: Sequence[Node] = mention.nodes
            if not self.counts_empty_nodes and self.zero(mention) is None:
                nodes = [node for node in nodes if not node.empty]
            return _scattered([unit for node in nodes for unit in self._node_units(node)], head)
        if self.unit == "tokens":
            start, end = mention.token_start or 0, mention.token_end or 0
        else:
            start, end = self.extent((mention.start, mention.end))
        if self.document.empty_nodes and self.counts_empty_nodes:
            empty = self._empty_positions
            if inside := empty[bisect_left(empty, start) : bisect_left(empty, end - 1)]:
                return _scattered([*range(start, end), *inside], head)
        return Place(start, end - 1, end - start, (), head)

    def head(self, mention: Mention) -> float:
        """Where the head starts. Without one the first word serves, as in the CorefUD scorer."""
        if mention.head and not mention.head_node:
            if self.unit == "tokens":
                return bisect_right(self._token_edges[1], mention.head[0])
            return self.extent(mention.head)[0]
        return self.core(mention, None).first

    def core(self, mention: Mention, minimal: Span | None) -> Place:
        """The minimal span, or else the head."""
        if span := minimal or (None if mention.head_node else mention.head):
            start, end = self.extent(span)
            return Place(start, end - 1, end - start)
        if mention.nodes:
            return _scattered(self._node_units(mention.head_node or mention.nodes[0]), None)
        first = self.place(mention).first
        return Place(first, first, 1)

    def zero(self, mention: Mention) -> EmptyNode | None:
        """The empty node that heads the mention, if one does."""
        if not mention.nodes or (mention.head and not mention.head_node):
            return None
        node = mention.head_node or mention.nodes[0]
        return self._empty_node(node) if node.empty else None

    def offsets(self, extent: Span) -> Span:
        """The inverse of `extent`."""
        start, end = extent
        if self.unit == "tokens":
            starts, ends = self._token_edges
            return starts[min(start, end - 1)], ends[end - 1]
        if self.unit == "characters":
            before = self._characters_before
            return bisect_right(before, start) - 1, bisect_left(before, end)
        return extent

    def extent(self, span: Span) -> Span:
        """The units that a span of the text touches, end exclusive."""
        if self.unit == "tokens":
            starts, ends = self._token_edges
            return bisect_right(ends, span[0]), bisect_left(starts, span[1])
        if self.unit == "characters":
            return self._characters_before[span[0]], self._characters_before[span[1]]
        return span

    def _node_units(self, node: Node) -> Sequence[float]:
        start, end = node.token, node.token + 1
        if self.unit != "tokens" and self.document.tokens and node.token >= 0:
            start, end = self.extent(self.document.tokens[node.token])
        if not node.empty:
            return range(start, end)
        word, _, number = self._empty_node(node).label.partition(".")
        opens_sentence = word == "0"  # so it comes after those that close the sentence before
        return [end - 1 + 0.5 * opens_sentence + int(number or node.empty) * _EMPTY_NODE_STEP]

    def _empty_node(self, node: Node) -> EmptyNode:
        return self._empty_nodes.get(node) or EmptyNode(node, -1, "")

    @cached_property
    def _empty_nodes(self) -> dict[Node, EmptyNode]:
        return {empty.node: empty for empty in self.document.empty_nodes}

    @cached_property
    def _empty_positions(self) -> list[float]:
        return sorted(self._node_units(node)[0] for node in self._empty_nodes)

    @cached_property
    def _token_edges(self) -> tuple[list[int], list[int]]:
        tokens = self.document.tokens or ()
        return [start for start, _ in tokens], [end for _, end in tokens]

    @cached_property
    def _characters_before(self) -> list[int]:
        return list(accumulate((not each.isspace() for each in self.document.text), initial=0))


def _scattered(units: Sequence[float], head: float | None) -> Place:
    ordered = tuple(sorted(units))
    first, last = ordered[0], ordered[-1]
    plain = last - first + 1 == len(ordered) and all(unit % 1 == 0 for unit in ordered)
    return Place(first, last, len(ordered), () if plain else ordered, head)


def rulers(key: Document, response: Document, unit: Unit) -> tuple[Ruler, Ruler]:
    """A ruler for each side."""
    counted = all(each.empty_nodes or source_format(each) == "conllu" for each in (key, response))
    return Ruler(key, unit, counted), Ruler(response, unit, counted)


def common_unit(key: Document, response: Document) -> Unit:
    """The unit in which both can be measured. It is an error if they aren't the same text."""
    on_tokens = _on_tokens(key) and _on_tokens(response)
    if key.text == response.text and key.tokens == response.tokens:
        return "tokens" if on_tokens else "characters"
    same_characters = _squeezed(key) == _squeezed(response)
    if key.tokens is None or response.tokens is None:
        return "characters" if same_characters else _despite_other_characters(key, response)

    wanted, given = _words(key), _words(response)
    differing = [index for index, (a, b) in enumerate(zip(wanted, given, strict=False)) if a != b]
    if len(wanted) != len(given):
        if same_characters and (_has_own_spacing(key) or _has_own_spacing(response)):
            return "characters"
        index = differing[0] if differing else min(len(wanted), len(given))
        raise fault(
            response,
            f"{label(key)} has {len(given)} tokens in the response and {len(wanted)} in the key"
            f"{_first_difference(wanted, given, index) if differing else ''}. "
            "Resolve the key's own tokens",
            index,
        )
    if same_characters:
        return "tokens" if on_tokens and not differing else "characters"
    if differing:
        where = _first_difference(wanted, given, differing[0])
        cause = f"in {label(key)}, {len(differing)} of the words differ from the key's{where}"
        warn(str(fault(response, cause, differing[0])))
    return "tokens" if on_tokens else _despite_other_characters(key, response)


def _despite_other_characters(key: Document, response: Document) -> Unit:
    characters = enumerate(zip_longest(key.text, response.text))
    offset = next(position for position, (wanted, given) in characters if wanted != given)
    cause = (
        f"the text of {label(key)} differs from the key's at character {offset}: "
        f"{response.text[offset : offset + 20]!r} for {key.text[offset : offset + 20]!r}"
    )
    if len(key.text) != len(response.text):
        raise fault(response, f"{cause}. Resolve the key's own text: corefkit resolve KEY")
    warn(str(fault(response, cause)))
    return "offsets"


def _first_difference(wanted: list[str], given: list[str], index: int) -> str:
    return f"; token {index + 1} is {given[index][:40]!r} instead of {wanted[index][:40]!r}"


def _on_tokens(document: Document) -> bool:
    return document.tokens is not None and all(
        mention.token_end is not None for entity in document.entities for mention in entity.mentions
    )


def _has_own_spacing(document: Document) -> bool:
    """Is the text more than tokens joined by spaces? Only then do its offsets mean anything."""
    return any(left[1] == right[0] for left, right in pairwise(document.tokens or ()))


def _squeezed(document: Document) -> str:
    return "".join(document.text.split())


def _words(document: Document) -> list[str]:
    return [document.text[start:end] for start, end in document.tokens or ()]
