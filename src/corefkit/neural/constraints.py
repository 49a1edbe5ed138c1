"""The caller's names that must, or must not, share an entity."""

import re
from collections import defaultdict
from collections.abc import Sequence

from corefkit.errors import OptionError
from corefkit.neural.detection import Detected
from corefkit.neural.partition import Partition
from corefkit.text.layout import Layout

Groups = Sequence[Sequence[str]]


class NameConstraints:
    def __init__(self, text: str, layout: Layout, same: Groups, different: Groups) -> None:
        same, different = ([[_plain(name) for name in g] for g in gs] for gs in (same, different))
        names = list(dict.fromkeys(name for group in [*same, *different] for name in group))
        linked = Partition(len(names))
        number = {name: index for index, name in enumerate(names)}
        for group in same:
            for name in group:
                linked.join(number[group[0]], number[name])
        self._identity = {name: linked.entity(number[name]) for name in names}
        self._tied = {name for group in same for name in group}
        self._rivalries: dict[int, list[int]] = defaultdict(list)
        for rivalry, group in enumerate(different):
            identities = {self._identity[name] for name in group}
            if len(identities) < len(group):
                raise OptionError(f"the names {group} cannot be both the same and different")
            for identity in identities:
                self._rivalries[identity].append(rivalry)
        # (first word, last word) -> the name there; of two that overlap, the longer.
        self.occurrences: dict[tuple[int, int], str] = {}
        if names:
            longest_first = sorted(names, key=len, reverse=True)
            choices = "|".join(r"\s+".join(map(re.escape, n.split())) for n in longest_first)
            for match in re.finditer(rf"(?<!\w)(?:{choices})(?!\w)", text):
                first, end = layout.words_of(*match.span())
                if first < end:
                    self.occurrences[first, end - 1] = _plain(match[0])

    def apply(self, mentions: Detected, partition: Partition) -> set[int]:
        """Join and separate the mentions of the names. Returns those mentions."""
        at_word = {w: span for span in self.occurrences for w in range(span[0], span[1] + 1)}
        innermost = {}
        for index, head in enumerate(mentions.heads.tolist() if at_word else ()):
            span = at_word.get(head)
            if span and mentions.firsts[index] <= span[0] and span[1] <= mentions.lasts[index]:
                innermost[span] = index
        first_of: dict[int, int] = {}
        for span, index in innermost.items():
            name = self.occurrences[span]
            identity = self._identity[name]
            for rivalry in self._rivalries[identity]:
                partition.profile(index).claims["rivalry", rivalry] = identity
            if name in self._tied:
                partition.join(first_of.setdefault(identity, index), index)
        return set(innermost.values())


def _plain(name: str) -> str:
    return " ".join(name.split())
