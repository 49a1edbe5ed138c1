"""The partition metrics, all read off one sparse table of how entities overlap.

MUC (Vilain et al., 1995), B³ (Bagga and Baldwin, 1998), CEAF (Luo, 2005), BLANC for predicted
mentions (Luo et al., 2014) and LEA (Moosavi and Strube, 2016), with mentions that only one side
has treated as in Pradhan et al. (2014). Mentions are numbers here; matched ones share a number.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain

from corefkit.scoring.assignment import best_total
from corefkit.scoring.results import Counts, Rules

Clusters = Sequence[Sequence[int]]
# (one side's entity, the other side's entity) -> the number of mentions in both
Table = Mapping[tuple[int, int], int]


def count_metrics(key: Clusters, response: Clusters, rules: Rules) -> dict[str, Counts]:
    """The counts of every partition metric for one document."""
    key_sizes, response_sizes = [len(each) for each in key], [len(each) for each in response]
    key_total, response_total = sum(key_sizes), sum(response_sizes)
    in_key, in_response = entity_numbers(key), entity_numbers(response)
    # These three are one table, unless a mention is repeated.
    forward, backward = overlaps(key, in_response), overlaps(response, in_key)
    shared = forward if len(in_response) == response_total else _shared(key, response)

    found_links, right_links = _spanning_links(forward), _spanning_links(backward)
    bcub_found, bcub_right = _bcub(forward, key_sizes), _bcub(backward, response_sizes)
    coreference, non_coreference = _blanc(forward, key_sizes, response_sizes)
    if rules == "conll" and (len(in_key) < key_total or len(in_response) < response_total):
        found_links = right_links
        bcub_found, bcub_right = _bcub_as_perl(key, response, backward)
        coreference, non_coreference = _blanc_as_perl(key, response)

    aligned_mentions = best_total(shared)
    aligned_entities = best_total(
        {(k, r): 2 * size / (key_sizes[k] + response_sizes[r]) for (k, r), size in shared.items()}
    )
    lea_found = _lea(forward, key_sizes, response_sizes)
    lea_right = _lea(backward, response_sizes, key_sizes)
    matched = len(in_key.keys() & in_response.keys())
    return {
        "muc": Counts(
            found_links, key_total - len(key), right_links, response_total - len(response)
        ),
        "bcub": Counts(bcub_found, key_total, bcub_right, response_total),
        "ceafm": Counts(aligned_mentions, key_total, aligned_mentions, response_total),
        "ceafe": Counts(aligned_entities, len(key), aligned_entities, len(response)),
        "coreference": coreference,
        "non_coreference": non_coreference,
        "lea": Counts(lea_found, key_total, lea_right, response_total),
        "mentions": Counts(matched, len(in_key), matched, len(in_response)),
    }


def entity_numbers(clusters: Clusters) -> dict[int, int]:
    """Each mention's entity. Both official scorers put a repeated mention in its last."""
    return {mention: number for number, cluster in enumerate(clusters) for mention in cluster}


def overlaps(clusters: Clusters, other_entity: Mapping[int, int]) -> Table:
    """How the other side divides each of these entities."""
    return Counter(
        [
            (number, other_entity[mention])
            for number, cluster in enumerate(clusters)
            for mention in cluster
            if mention in other_entity
        ]
    )


def _memberships(clusters: Clusters) -> dict[int, list[int]]:
    entities: dict[int, list[int]] = {}
    for number, cluster in enumerate(clusters):
        for mention in cluster:
            entities.setdefault(mention, []).append(number)
    return entities


def _shared(key: Clusters, response: Clusters) -> Table:
    in_response = _memberships(response)
    return Counter(
        (k, r)
        for k, cluster in enumerate(key)
        for mention in cluster
        for r in in_response.get(mention, ())
    )


def _pairs(sizes: Iterable[int]) -> int:
    return sum([size * (size - 1) for size in sizes]) // 2


def _spanning_links(table: Table) -> int:
    return sum(table.values()) - len(table)


def _bcub(table: Table, sizes: Sequence[int]) -> float:
    return sum([size * size / sizes[entity] for (entity, _), size in table.items()])


def _lea(table: Table, sizes: Sequence[int], other_sizes: Sequence[int]) -> float:
    total = 0.0
    for (entity, other), size in table.items():
        if sizes[entity] > 1:
            total += size * (size - 1) / (sizes[entity] - 1)
        elif other_sizes[other] == 1:  # A singleton's one link is to itself.
            total += 1
    return total


def _pairs_apart_on_both_sides(table: Table) -> int:
    rows: Counter[int] = Counter()
    columns: Counter[int] = Counter()
    for (row, column), size in table.items():
        rows[row] += size
        columns[column] += size
    together = _pairs(rows.values()) + _pairs(columns.values()) - _pairs(table.values())
    return _pairs([rows.total()]) - together


def _blanc(
    table: Table, key_sizes: Sequence[int], response_sizes: Sequence[int]
) -> tuple[Counts, Counts]:
    together, apart = _pairs(table.values()), _pairs_apart_on_both_sides(table)
    key_links, response_links = _pairs(key_sizes), _pairs(response_sizes)
    key_pairs, response_pairs = _pairs([sum(key_sizes)]), _pairs([sum(response_sizes)])
    return (
        Counts(together, key_links, together, response_links),
        Counts(apart, key_pairs - key_links, apart, response_pairs - response_links),
    )


def _bcub_as_perl(key: Clusters, response: Clusters, backward: Table) -> tuple[float, float]:
    """With repeated mentions: each response mention is compared with its last key entity."""
    common = _shared([list(set(cluster)) for cluster in key], response)
    credit = [(k, r, size * common[k, r]) for (r, k), size in backward.items()]
    return (
        sum(amount / len(key[k]) for k, _, amount in credit),
        sum(amount / len(response[r]) for _, r, amount in credit),
    )


def _blanc_as_perl(key: Clusters, response: Clusters) -> tuple[Counts, Counts]:
    """With repeated mentions: a link counts once, and a mention's copies link it to itself."""
    in_key, in_response = _memberships(key), _memberships(response)
    matched = in_key.keys() & in_response.keys()

    def links(entities: Mapping[int, list[int]]) -> tuple[int, int]:
        sets = [frozenset(numbers) for numbers in entities.values()]
        twice_in_one = sum(len(set(numbers)) < len(numbers) for numbers in entities.values())
        confined = Counter(numbers for numbers in sets if len(numbers) == 1)
        in_several = len(sets) - confined.total()
        apart = _pairs([len(sets)]) - _pairs(confined.values())
        return _intersecting_pairs(sets) + twice_in_one, apart + in_several

    # A matched mention occurs once in the response, since its copies were dropped.
    together = _intersecting_pairs(
        frozenset((k, in_response[mention][0]) for k in in_key[mention]) for mention in matched
    )
    apart = _pairs_apart_on_both_sides(
        Counter(
            (in_key[m][0] if len(set(in_key[m])) == 1 else ~m, in_response[m][0]) for m in matched
        )
    )
    (key_together, key_apart), (given_together, given_apart) = links(in_key), links(in_response)
    return (
        Counts(together, key_together, together, given_together),
        Counts(apart, key_apart, apart, given_apart),
    )


def _intersecting_pairs(sets: Iterable[frozenset[Hashable]]) -> int:
    copies = Counter(sets)
    holders: dict[Hashable, list[frozenset[Hashable]]] = {}
    for members in copies:
        for member in members:
            holders.setdefault(member, []).append(members)
    ordered_pairs = 0
    for members, size in copies.items():
        neighbours = set(chain.from_iterable(holders[member] for member in members))
        ordered_pairs += size * (sum(copies[each] for each in neighbours) - 1)
    return ordered_pairs // 2
