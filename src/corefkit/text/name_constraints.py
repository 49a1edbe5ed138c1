"""The caller's names that must, or must not, share an entity, as joins and claims."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from corefkit.errors import OptionError
from corefkit.text.layout import Layout

Groups = Sequence[Sequence[str]]


class Constraint(NamedTuple):
    """On one mention. Entities that answer a question of `claims` differently cannot be joined."""

    mention: int
    joins: int  # the first mention of the same names, which may be itself
    claims: dict[Hashable, Hashable]


class NameConstraints:
    def __init__(self, text: str, layout: Layout, same: Groups, different: Groups) -> None:
        same, self._different = _tidied(same), _tidied(different)
        self._tied = {name for group in same for name in group}
        identity = {name: frozenset([name]) for group in same + self._different for name in group}
        for group in same:
            merged = frozenset[str]().union(*(identity[name] for name in group))
            identity.update(dict.fromkeys(merged, merged))
        for group in self._different:
            if len({identity[name] for name in group}) < len(group):
                raise OptionError(f"the names {group} cannot be both the same and different")
        self._identity = identity
        # A range of words -> the name there. Of two names that overlap, the longer is found.
        self.occurrences: dict[tuple[int, int], str] = {}
        longest_first = sorted(identity, key=len, reverse=True)
        choices = "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first)
        for match in re.finditer(rf"(?<!\w)(?:{choices})(?!\w)", text) if choices else ():
            first, end = layout.words_of(*match.span())
            if first < end:
                self.occurrences[first, end] = " ".join(match[0].split())

    def on(self, mentions: Iterable[tuple[int, int, int]]) -> Iterator[Constraint]:
        """`mentions` are (first word, end word, head word), an outer one before those inside it."""
        around = {word: span for span in self.occurrences for word in range(*span)}
        innermost = {
            span: index
            for index, (first, end, head) in enumerate(mentions if around else ())
            if (span := around.get(head)) and first <= span[0] and span[1] <= end
        }
        first_of: dict[frozenset[str], int] = {}
        for span, index in innermost.items():
            names = self._identity[self.occurrences[span]]
            rivalries = (n for n, rivals in enumerate(self._different) if names & {*rivals})
            joins = first_of.setdefault(names, index) if names & self._tied else index
            yield Constraint(index, joins, {("rivalry", number): names for number in rivalries})


def _tidied(groups: Groups) -> list[list[str]]:
    return [[" ".join(name.split()) for name in group] for group in groups]
