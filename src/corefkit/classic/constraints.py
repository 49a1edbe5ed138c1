"""The caller's names that must, or must not, share an entity, as joins and claims."""

import re
from collections.abc import Sequence

from corefkit.classic.decoders.partition import Partition
from corefkit.classic.markables.markable import Markable
from corefkit.classic.parsing import Parse
from corefkit.errors import OptionError

Groups = Sequence[Sequence[str]]


def find_names(parse: Parse, groups: Groups) -> dict[tuple[int, int], str]:
    """The range of words of each occurrence. Of two names that overlap, the longer is found."""
    names = sorted({name for group in _tidied(groups) for name in group}, key=len, reverse=True)
    pattern = "|".join(re.escape(name).replace(r"\ ", r"\s+") for name in names)
    matches = re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", parse.text) if names else ()
    found = {parse.layout.words_of(*match.span()): " ".join(match[0].split()) for match in matches}
    return {(first, end): name for (first, end), name in found.items() if first < end}


def constrained_partition(
    markables: Sequence[Markable],
    occurrences: dict[tuple[int, int], str],
    same: Groups,
    different: Groups,
) -> Partition:
    same, different = _tidied(same), _tidied(different)
    identity = {name: frozenset([name]) for group in (*same, *different) for name in group}
    for group in same:
        merged = frozenset().union(*(identity[name] for name in group))
        identity.update(dict.fromkeys(merged, merged))
    for group in different:
        if len({identity[name] for name in group}) < len(group):
            raise OptionError(f"the names {group} cannot be both the same and different")
    around = {word: span for span in occurrences for word in range(*span)}
    innermost = {
        span: index
        for index, markable in enumerate(markables)
        if (span := around.get(markable.head))
        and markable.first <= span[0] < span[1] <= markable.end
    }
    partition, tied = Partition(len(markables)), {name for group in same for name in group}
    first_of: dict[frozenset[str], int] = {}
    for span, index in innermost.items():
        names = identity[occurrences[span]]
        partition.claim(
            index, {n: names for n, rivals in enumerate(different) if names & {*rivals}}
        )
        if names & tied:
            partition.join(first_of.setdefault(names, index), index)
    return partition


def _tidied(groups: Groups) -> list[list[str]]:
    return [[" ".join(name.split()) for name in group] for group in groups]
