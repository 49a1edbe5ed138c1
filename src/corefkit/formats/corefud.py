"""The `Entity`, `Bridge` and `SplitAnte` attributes of CorefUD, read into entities.

Nedoluzhko et al. (2022), "CorefUD 1.0: Coreference Meets Universal Dependencies". Brackets pair up
from left to right, and a mention holds every node between them, empty nodes included.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from corefkit.document import Entity, Mention, Node, Span
from corefkit.formats.conll_reader import entity_id
from corefkit.formats.source import Source
from corefkit.formats.tokens import in_text_order, token_mention

DEFAULT_FIELDS = ("eid", "etype", "head", "other")
ID_FIELDS = ("eid", "GRP")
LINKS = ("Bridge", "SplitAnte")
_CHUNK = re.compile(r"\([^()]+\)?|[^()]+\)")
_PART = re.compile(r"(.+)\[(\d{1,9})/(\d{1,9})\]")


@dataclass(slots=True)
class _Draft:
    label: str
    values: dict[str, Any]
    offset: int
    part_count: int
    parts: list[list[Node]]  # each is [first, last] once closed


class EntityDecoder:
    """Takes a document's annotated nodes in order, then gives its entities."""

    def __init__(self, source: Source, fields: Sequence[str]) -> None:
        self._error, self._fields = source.error, fields
        # What follows the id repeats from mention to mention, so it is worth remembering.
        self._fields_after_id = tuple(fields[1:]) if fields[0] in ID_FIELDS else ()
        self._drafts: dict[str, list[_Draft]] = defaultdict(list)
        self._open: dict[str, list[_Draft]] = defaultdict(list)
        self._awaiting_parts: dict[str, list[_Draft]] = {}
        self._links: dict[str, dict[str, list[str]]] = {}

    def add(self, node: Node, attributes: dict[str, str], offset: int) -> None:
        """Read the coreference attributes of one node."""
        self.add_brackets(node, attributes.get("Entity", ""), offset)
        for kind in LINKS:
            for link in filter(None, attributes.get(kind, "").split(",")):
                self._add_link(kind, link)

    def add_brackets(self, node: Node, value: str, offset: int) -> None:
        """Read the value of one node's `Entity`."""
        chunks = _CHUNK.findall(value)
        if "".join(chunks) != value:
            raise self._error(f"Entity={value[:60]} is malformed. Write (e1-…, e1) or both", offset)
        for chunk in chunks:
            if chunk[0] != "(":
                self._close(chunk[:-1], node, offset)
            elif (label := self._start(chunk.strip("()"), node, offset)) and chunk[-1] == ")":
                self._close(label, node, offset)

    def entities(self, text: str, tokens: Sequence[Span], empty: list[Node]) -> tuple[Entity, ...]:
        """All entities, in the order of their first brackets."""
        for label, drafts in self._open.items():
            if drafts:
                cause = f"a mention of {label} is never closed. Add '{label})' to its last word"
                raise self._error(cause, drafts[0].offset)
        for label, drafts in self._awaiting_parts.items():
            if drafts:
                cause = f"a mention of {label} lacks some of its {drafts[0].part_count} parts"
                raise self._error(f"{cause}. Add them or renumber it", drafts[0].offset)
        for label in self._links.keys() - self._drafts.keys():
            raise self._error(f"a link names {label!r}, which has no mention. Remove the link", 0)
        return tuple(self._entity(label, text, tokens, empty) for label in self._drafts)

    def _start(self, chunk: str, node: Node, offset: int) -> str:
        written: str | None
        if self._fields_after_id:
            written, _, rest = chunk.partition("-")
            values = _known_values(self._fields_after_id, rest).copy()
        else:
            values = _values(self._fields, chunk)
            written = values.pop("eid", None) or values.pop("GRP", None)
        if not written:
            raise self._error(f"'({chunk}' names no entity. Check '# global.Entity'", offset)
        if written[-1] == "]" and (numbered := _PART.fullmatch(written)):
            draft = self._start_part(numbered, values, offset)
        else:
            draft = _Draft(written, values, offset, 1, [])
            self._drafts[written].append(draft)
        draft.parts.append([node])
        self._open[written].append(draft)
        return written

    def _start_part(self, numbered: re.Match[str], values: dict[str, Any], offset: int) -> _Draft:
        label, part, count = numbered[1], int(numbered[2]), int(numbered[3])
        waiting = self._awaiting_parts.setdefault(label, [])
        if part == 1:
            draft = _Draft(label, values, offset, count, [])
            self._drafts[label].append(draft)
            waiting.append(draft)
        else:
            fitting = [d for d in waiting if (len(d.parts) + 1, d.part_count) == (part, count)]
            if not fitting:
                raise self._error(f"{numbered[0]} follows no part {part - 1}. Renumber it", offset)
            draft = fitting[-1]
            draft.values = values | draft.values
        if part == count:
            waiting[:] = [other for other in waiting if other is not draft]
        return draft

    def _close(self, written: str, node: Node, offset: int) -> None:
        if not self._open.get(written):
            cause = f"'{written})' closes a mention that was never opened. Open or remove it"
            raise self._error(cause, offset)
        for part in reversed(self._open[written].pop().parts):
            if len(part) == 1:
                part.append(node)
                break

    def _add_link(self, kind: str, link: str) -> None:
        """`e1<e2:part` becomes `e1:part` on e2: on its mention here, for a bridge."""
        antecedent, _, anaphor = link.partition("<")
        label, colon, relation = anaphor.partition(":")
        drafts = self._drafts.get(label, [])
        if kind == "Bridge" and drafts:
            links = drafts[-1].values
        else:
            links = self._links.setdefault(label, {})
        links.setdefault(kind, []).append(antecedent + colon + relation)

    def _entity(self, label: str, text: str, tokens: Sequence[Span], empty: list[Node]) -> Entity:
        drafts = self._drafts[label]
        types = [draft.values.pop("etype", None) for draft in drafts]
        entity_type = next(filter(None, types), None)
        for draft, own_type in zip(drafts, types, strict=True):
            if own_type not in (None, entity_type):
                draft.values["etype"] = own_type
        mentions = in_text_order(self._mention(draft, text, tokens, empty) for draft in drafts)
        return Entity(entity_id(label), mentions, None, entity_type, self._links.get(label, {}))

    def _mention(
        self, draft: _Draft, text: str, tokens: Sequence[Span], empty: list[Node]
    ) -> Mention:
        opening, closing = draft.parts[0]
        if len(draft.parts) == 1 and not (empty and _empty_between(opening, closing, empty)):
            number = self._head_number(draft, closing.token - opening.token + 1)
            span = tokens[opening.token + number - 1] if number else None
            return token_mention(text, tokens, opening.token, closing.token + 1, span, draft.values)
        nodes = sorted({node for part in draft.parts for node in nodes_between(*part, empty=empty)})
        number = self._head_number(draft, len(nodes))
        head = nodes[number - 1] if number else None
        words = [node.token for node in nodes if not node.empty]
        if words:
            first, stop = words[0], words[-1] + 1
            start, end = tokens[first][0], tokens[stop - 1][1]
        else:
            first = stop = nodes[0].token + 1
            start = end = tokens[first - 1][1] if first else 0
        plain = len(nodes) == len(words) == stop - first
        return Mention(
            start,
            end,
            text[start:end],
            head=tokens[head.token] if head and not head.empty else None,
            token_start=first,
            token_end=stop,
            nodes=() if plain else tuple(nodes),
            head_node=None if plain else head,
            extra=draft.values,
        )

    def _head_number(self, draft: _Draft, size: int) -> int | None:
        number = draft.values.pop("head", None)
        if number and not (number.isdecimal() and len(number) < 10 and 1 <= int(number) <= size):
            raise self._error(
                f"the head of a mention of {draft.label} is {number!r}, but it has "
                f"{size} words. Count from 1, and check '# global.Entity'",
                draft.offset,
            )
        return int(number) if number else None


def _values(fields: Sequence[str], chunk: str) -> dict[str, Any]:
    """The fields of an opening bracket, with the `name:value` pairs in `other` unpacked."""
    cells = chunk.split("-", len(fields) - 1)
    values = {name: cell for name, cell in zip(fields, cells, strict=False) if cell}
    if "other" in values:
        pairs = [pair.partition(":") for pair in values["other"].split(",")]
        if all(colon and name not in LINKS for name, colon, _ in pairs):
            del values["other"]
            values = {name: value for name, _, value in pairs} | values
    if "entity" in values and "etype" not in fields:  # its name in early releases of GUM
        values["etype"] = values.pop("entity")
    if "%" in chunk:
        return {name: cell if name in ID_FIELDS else unquote(cell) for name, cell in values.items()}
    return values


_known_values = lru_cache(maxsize=4096)(_values)


def nodes_between(first: Node, last: Node, *, empty: Sequence[Node]) -> list[Node]:
    """All nodes from `first` to `last` inclusive, given the document's sorted empty nodes."""
    words = [Node(token) for token in range(first.token + bool(first.empty), last.token + 1)]
    inside = _empty_between(first, last, empty)
    return sorted([*words, *inside]) if inside else words


def _empty_between(first: Node, last: Node, empty: Sequence[Node]) -> Sequence[Node]:
    return empty[bisect_left(empty, first) : bisect_right(empty, last)]
