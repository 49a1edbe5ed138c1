"""Which response mention stands for which key mention, as the CorefUD scorer defines it.

Žabokrtský et al. (2023), "Findings of the Second Shared Task on Multilingual Coreference
Resolution". Zeros are matched first, by their dependencies; then equal mentions; then the rest, by
head or by minimal span, so that the key mentions are covered as fully as they can be.
"""

import re
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from corefkit.document import EmptyNode, Mention, Span
from corefkit.scoring.assignment import Weights, best_pairs
from corefkit.scoring.places import Place, Ruler
from corefkit.scoring.settings import Settings, source_format

_LARGEST_MATRIX = 4_000_000
_LABELLED_DEPENDENCY_WEIGHT = 10
_ARTICLE = re.compile(r"(?:(?i:the|an?)\s+(?=\S))?")


class Located(NamedTuple):
    """One side's distinct mentions."""

    mentions: Mapping[Place, Mention]
    ruler: Ruler

    def zeros(self) -> dict[Place, EmptyNode]:
        found = ((p, self.ruler.zero(m)) for p, m in self.mentions.items() if m.nodes)
        return {place: empty for place, empty in found if empty}


def match_mentions(key: Located, response: Located, settings: Settings) -> dict[Place, Place]:
    """The key mention of each response mention that has one."""
    matches = {}
    if settings.zeros == "dependencies" and response.ruler.document.empty_nodes:
        matches = _match_zeros(key.zeros(), response.zeros())
    unmatched = key.mentions.keys() - matches.values()
    equal = unmatched & (response.mentions.keys() - matches.keys())
    matches.update(zip(equal, equal, strict=True))
    if settings.match == "exact":
        return matches
    wanted, given = sorted(unmatched - equal), sorted(response.mentions.keys() - matches.keys())
    if settings.match == "head":
        weights = _by_head(wanted, given)
    else:
        weights = _by_minimal_span(wanted, given, key)
    return matches | _choose(wanted, given, weights)


def _by_head(wanted: list[Place], given: list[Place]) -> Weights:
    headed = _index(place.head for place in given)
    return {
        (row, column): place.overlap(given[column]) / place.size
        for row, place in enumerate(wanted)
        for column in headed.get(place.head, ())
        if place.overlap(given[column])
    }


def _by_minimal_span(wanted: list[Place], given: list[Place], key: Located) -> Weights:
    """A response must lie inside the key mention and hold its minimal span, or else its head."""
    starting = _index(place.first for place in given)
    is_muc = source_format(key.ruler.document) == "muc"
    weights = {}
    for row, place in enumerate(wanted):
        mention = key.mentions[place]
        cores = [key.ruler.core(mention, span) for span in _minimal_spans(mention, is_muc=is_muc)]
        for column in (column for unit in place.units() for column in starting.get(unit, ())):
            part = given[column]
            inside = 0 < part.size == part.overlap(place)
            if inside and any(part.overlap(core) == core.size for core in cores):
                weights[row, column] = part.size / place.size
    return weights


def _minimal_spans(mention: Mention, *, is_muc: bool) -> list[Span | None]:
    """Any one of these will do. None stands for the head."""
    if is_muc and not (mention.minimal or mention.head):
        # MUC leaves MIN out where the head is the whole mention, or all of it but an article.
        return [(mention.end - len(_ARTICLE.sub("", mention.text, count=1)), mention.end)]
    spans = [mention.minimal]
    if isinstance(choices := mention.extra.get("MIN"), str):
        from corefkit.formats.muc_reader import find_minimal

        found = filter(None, (find_minimal(mention.text, one) for one in choices.split("|")))
        spans += [(mention.start + start, mention.start + end) for start, end in found]
    return spans


def _match_zeros(
    key: Mapping[Place, EmptyNode], response: Mapping[Place, EmptyNode]
) -> dict[Place, Place]:
    wanted, given = sorted(key), sorted(response)
    in_sentence = _index(response[place].sentence for place in given)
    weights = {
        (row, column): weight
        for row, place in enumerate(wanted)
        for column in in_sentence.get(key[place].sentence, ())
        if (weight := _likeness(key[place], response[given[column]]))
    }
    return _choose(wanted, given, weights)


def _likeness(one: EmptyNode, other: EmptyNode) -> float:
    parents = [{parent for parent, _ in empty.dependencies} for empty in (one, other)]
    labelled = _dice(set(one.dependencies), set(other.dependencies))
    return _LABELLED_DEPENDENCY_WEIGHT * labelled + _dice(*parents)


def _dice(one: Set[object], other: Set[object]) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one else 0


def _index(values: Iterable[float | None]) -> dict[float | None, list[int]]:
    positions: dict[float | None, list[int]] = {}
    for position, value in enumerate(values):
        positions.setdefault(value, []).append(position)
    return positions


def _choose(wanted: list[Place], given: list[Place], weights: Weights) -> dict[Place, Place]:
    rows, columns = {row for row, _ in weights}, {column for _, column in weights}
    pairs: Iterable[tuple[int, int]]
    if len(rows) == len(columns) == len(weights):
        pairs = weights
    elif len(wanted) * len(given) > _LARGEST_MATRIX:
        pairs = best_pairs(weights)
    else:
        # Equally good matchings give different scores, and the official scorer's choice among them
        # is SciPy's on the whole matrix. Only the same call makes the same choice.
        import numpy as np
        from scipy.optimize import linear_sum_assignment

        matrix = np.zeros((len(wanted), len(given)))
        for cell, weight in weights.items():
            matrix[cell] = weight
        chosen = zip(*linear_sum_assignment(-matrix), strict=True)
        pairs = [pair for pair in chosen if pair in weights]
    return {given[column]: wanted[row] for row, column in pairs}
