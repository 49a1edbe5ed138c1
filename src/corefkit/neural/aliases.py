"""Entities that are one by their names, however far apart they are."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from corefkit.neural.analysis import Analysis
from corefkit.neural.partition import Partition
from corefkit.text.person_names import PersonName


def alias_pairs(analysis: Analysis, partition: Partition) -> Iterator[tuple[int, int]]:
    """(later, earlier) mentions to join. The caller joins each pair before asking for the next."""
    yield from _same_name(analysis, partition)
    yield from _short_and_full_name(analysis, partition)


def _same_name(analysis: Analysis, partition: Partition) -> Iterator[tuple[int, int]]:
    """Entities that mostly go by one and the same name."""
    first_with: dict[object, int] = {}
    for members in partition.groups():
        keys = [_name_key(analysis, index) for index in members if index in analysis.names]
        if keys:
            earlier = first_with.setdefault(Counter(keys).most_common(1)[0][0], members[0])
            if earlier != members[0] and partition.fit(members[0], earlier) == 1:
                yield members[0], earlier


def _name_key(analysis: Analysis, index: int) -> object:
    if analysis.is_person[index] and not analysis.is_group[index]:
        return PersonName.parse(analysis.names[index])
    return int(analysis.table["phrase"][index])


def _short_and_full_name(analysis: Analysis, partition: Partition) -> Iterator[tuple[int, int]]:
    """ "Elizabeth" goes to "Elizabeth Bennet", if she is the only one whom it fits."""
    people = {
        members[0]: names.most_common(1)[0][0]
        for members in partition.groups()
        if any(index in analysis.names for index in members)
        and (names := partition.profile(members[0]).names)
    }
    bearers: dict[str, set[int]] = defaultdict(set)
    for person in people:
        for name in partition.profile(person).names:
            if len(name.words) > 1:
                for word in (name.words[0], name.words[-1]):
                    bearers[word].add(person)
    for person, name in people.items():
        if len(name.words) == 1:
            fitting = {
                partition.entity(other): other
                for other in sorted(bearers[name.words[0]])
                if partition.fit(person, other) == 1
            }
            if len(fitting) == 1 and partition.entity(person) not in fitting:
                [other] = fitting.values()
                yield max(person, other), min(person, other)
