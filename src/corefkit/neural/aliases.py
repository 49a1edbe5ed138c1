"""Entities that are one, or two, by their names, however far apart they are."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from corefkit.neural.analysis import Analysis
from corefkit.neural.partition import Partition

_NEARBY = 150  # words
_ENOUGH_SIGNS = 3


def part_namesakes(analysis: Analysis, partition: Partition) -> None:
    """Keep "Mr. Hale" from "Mr. Tom Hale" if the text shows that they are two men.

    One sign is the full name soon after the short one in the same voice, since writers shorten a
    name that they repeat. A stronger one is "the Mr. Hales".
    """
    table, names = analysis.table, analysis.person_names
    uses: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, name in names.items():
        if name.pronoun:
            uses[name.title, name.words[-1]].append(index)
    plurals = Counter(
        (before.lower().rstrip("."), word[:-1].lower())
        for before, word in pairwise(analysis.layout.forms if uses else ())
        if word.endswith("s") and word.istitle()
    )
    for (title, surname), mentions in uses.items():
        signs = 2 * plurals[title, surname] + sum(
            len(names[short].words) < len(names[full].words)
            and table["first"][full] - table["last"][short] < _NEARBY
            and table["quotation"][full] == table["quotation"][short]
            for short, full in pairwise(mentions)
        )
        if signs >= _ENOUGH_SIGNS:
            for index in mentions:
                full_name = len(names[index].words) > 1
                partition.profile(index).claims["given name", title, surname] = full_name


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
            if earlier != members[0] and _agree(partition, members[0], earlier):
                yield members[0], earlier


def _name_key(analysis: Analysis, index: int) -> object:
    return analysis.person_names.get(index) or int(analysis.table["phrase"][index])


def _agree(partition: Partition, one: int, other: int) -> bool:
    # Over a book, some "you" is sure to have gone astray. That must not keep a character in two.
    return partition.fit(one, other, by_roles=False) == 1


def _short_and_full_name(analysis: Analysis, partition: Partition) -> Iterator[tuple[int, int]]:
    """One called "Ann" goes to "Ann Hale", if she is the only one whom it fits."""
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
                if _agree(partition, person, other)
            }
            if len(fitting) == 1 and partition.entity(person) not in fitting:
                [other] = fitting.values()
                yield max(person, other), min(person, other)
