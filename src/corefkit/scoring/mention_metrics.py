"""The metrics that look at mentions themselves: their words, their order and their kinds.

The mention overlap ratio (MOR) and the anaphor-level score, whose best-known use is the zero
score, are from Žabokrtský et al. (2022), "Findings of the Shared Task on Multilingual Coreference
Resolution".
"""

from collections import Counter
from collections.abc import Mapping, Set
from itertools import chain

from corefkit.document import KINDS
from corefkit.scoring.alignment import Alignment, Side
from corefkit.scoring.assignment import best_total
from corefkit.scoring.metrics import entity_numbers, overlaps
from corefkit.scoring.places import Place
from corefkit.scoring.results import Counts


def count_corefud_metrics(alignment: Alignment) -> dict[str, Counts]:
    """MOR and the zero score."""
    key, response = alignment.key, alignment.response
    # For the official zero score, the response mention in the same position beats the matched one.
    at_place = {place: mention for mention, place in response.places.items()}
    twins = {mention: at_place[place] for mention, place in key.places.items() if place in at_place}
    return {
        "mor": _overlap_ratio(_places(key), _places(response)),
        "zero": _anaphors(alignment, _zeros(key), _zeros(response), twins),
    }


def count_by_kind(alignment: Alignment) -> dict[str, dict[str, Counts]]:
    """For each kind: detection, its share of B³, and whether its anaphors found their entity."""
    key, response = alignment.key, alignment.response
    key_kinds, response_kinds = key.kinds(), response.kinds()
    # A matched mention has one kind, the key's, so that recall and precision count the same thing.
    response_kinds.update((m, key_kinds[m]) for m in key_kinds.keys() & response_kinds.keys())
    key_credit, response_credit = _bcub_credit(key, response), _bcub_credit(response, key)
    tallies = {}
    for kind in (*KINDS, "zero"):
        wanted = {mention for mention, its in key_kinds.items() if its == kind}
        given = {mention for mention, its in response_kinds.items() if its == kind}
        if kind in KINDS or wanted or given:
            found = [credit for mention, credit in key_credit if mention in wanted]
            right = [credit for mention, credit in response_credit if mention in given]
            matched = len(wanted & given)
            tallies[kind] = {
                "mentions": Counts(matched, len(wanted), matched, len(given)),
                "bcub": Counts(sum(found), len(found), sum(right), len(right)),
                "anaphors": _anaphors(alignment, wanted, given, {}),
            }
    return tallies


def _places(side: Side) -> list[Place]:
    return [side.places[mention] for mention in chain.from_iterable(side.clusters)]


def _zeros(side: Side) -> set[int]:
    zeros = side.located.zeros() if side.located else {}
    return {mention for mention, place in side.places.items() if place in zeros}


def _bcub_credit(side: Side, other: Side) -> list[tuple[int, float]]:
    other_entity = entity_numbers(other.clusters)
    table = overlaps(side.clusters, other_entity)
    return [
        (mention, table.get((number, other_entity.get(mention, -1)), 0) / len(cluster))
        for number, cluster in enumerate(side.clusters)
        for mention in cluster
    ]


def _overlap_ratio(key: list[Place], response: list[Place]) -> Counts:
    """Pair mentions so that they share most words, whatever the matching is."""
    # Equal mentions can be paired at once: by inclusion and exclusion, no other pairing gains.
    unpaired, unequal = Counter(key), []
    equal_words = 0
    for place in response:
        if copies := unpaired.get(place):
            unpaired[place] = copies - 1
            equal_words += place.size
        else:
            unequal.append(place)
    sweep = sorted(
        (place.first, side, number, place)
        for side, places in enumerate((unpaired.elements(), unequal))
        for number, place in enumerate(places)
    )
    still_open: list[list[tuple[int, Place]]] = [[], []]
    weights = {}
    for first, side, number, place in sweep:
        others = still_open[1 - side]
        others[:] = [other for other in others if other[1].last >= first]
        for other_number, other in others:
            if shared := place.overlap(other):
                weights[(other_number, number) if side else (number, other_number)] = shared
        still_open[side].append((number, place))
    total = equal_words + best_total(weights)
    return Counts(total, sum(p.size for p in key), total, sum(p.size for p in response))


def _anaphors(
    alignment: Alignment, wanted: Set[int], given: Set[int], twins: Mapping[int, int]
) -> Counts:
    """An anaphor is right if the response puts it with any earlier mention of its key entity."""
    if not wanted and not given:
        return Counts()
    key, response = alignment.key, alignment.response
    response_entity = entity_numbers(response.clusters)
    openers = {min(cluster, key=response.position) for cluster in response.clusters}
    right = wrong = missed = 0
    judged = set()
    for cluster in key.clusters:
        entities_so_far = set()
        for position, mention in enumerate(sorted(cluster, key=key.position)):
            twin = twins.get(mention, mention)
            entity = response_entity.get(twin)
            if position and mention in wanted:
                judged.add(twin)
                if entity is None or twin in openers:
                    missed += 1
                elif entity in entities_so_far:
                    right += 1
                else:
                    wrong += 1
            entities_so_far.add(entity)
    unjudged = set(given) - openers - judged
    invented = sum(mention in unjudged for mention in chain.from_iterable(response.clusters))
    return Counts(right, right + wrong + missed, right, right + wrong + invented)
