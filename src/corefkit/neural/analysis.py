"""All that the network found in one document, before any link is chosen."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from corefkit.document import KINDS
from corefkit.neural.antecedents import Ranking
from corefkit.neural.arrays import Array
from corefkit.neural.detection import Detected
from corefkit.neural.mention_table import CLASSES, PRONOUN_CLASSES
from corefkit.text.layout import Layout
from corefkit.text.person_names import PersonName


@dataclass
class Analysis:
    text: str
    layout: Layout
    mentions: Detected
    table: Array
    rankings: list[Ranking]
    tags: list[str]  # empty if the model has no tagger
    types: list[str]

    @cached_property
    def families(self) -> list[str]:
        """For each mention, its pronoun's family, or "" if it is no personal pronoun."""
        return [CLASSES[c] if c < PRONOUN_CLASSES else "" for c in self.table["class"].tolist()]

    @cached_property
    def is_person(self) -> list[bool]:
        if "person" not in self.types:
            return [False] * len(self.table)
        return [p > 0.5 for p in self.mentions.types[:, self.types.index("person")].tolist()]

    @cached_property
    def is_group(self) -> list[bool]:
        """Whether each mention is "A and B", by its words or by the mentions inside it."""
        groups = [CLASSES[c] == "coordination" for c in self.table["class"].tolist()]
        firsts, lasts = self.mentions.firsts.tolist(), self.mentions.lasts.tolist()
        forms, spans = self.layout.forms, set(zip(firsts, lasts, strict=True))
        for outer, (first, next_first) in enumerate(pairwise(firsts)):
            joint, last = lasts[outer + 1] + 1, lasts[outer]
            if first == next_first and joint < last and forms[joint] == "and":
                groups[outer] |= (joint + 1, last) in spans
        return groups

    @cached_property
    def names(self) -> dict[int, tuple[str, ...]]:
        """For each mention that is a name, the run of capitalised words around its head."""
        forms, found = self.layout.forms, self.mentions
        names = {}
        for index in (found.kinds == KINDS.index("name")).nonzero()[0].tolist():
            start = end = int(found.heads[index])
            while end <= found.lasts[index] and _in_name(forms[end]):
                end += 1
            while start > found.firsts[index] and self._leads_name(start - 1):
                start -= 1
            if words := tuple(form for form in forms[start:end] if form[0].isalnum()):
                names[index] = words
        return names

    @cached_property
    def person_names(self) -> dict[int, PersonName]:
        return {
            index: PersonName.parse(words)
            for index, words in self.names.items()
            if self.is_person[index] and not self.is_group[index]
        }

    def _leads_name(self, word: int) -> bool:
        """A capital alone doesn't tell "Tom Hale" from "Poor Hale" at the start of a sentence."""
        ordinary = self.tags and self.tags[word] in ("JJ", "PRP$", "DT", "RB", "UH")
        return _in_name(self.layout.forms[word]) and not ordinary


def _in_name(form: str) -> bool:
    return (form[:1].isupper() and form not in ("The", "A")) or form in ("-", ".")
