"""Entities as they grow, and what each one's mentions say about who else can join it."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from corefkit.text.person_names import PersonName

# What is left of a link's probability when the two entities disagree.
_NAME_CLASH, _STRANGE_NAME = 0.01, 0.05
_PRONOUN_CLASH = {
    "he she": 0.01,
    "he they": 0.01,
    "she they": 0.01,
    "he it": 0.1,
    "it she": 0.1,
    "it they": 0.5,  # a firm or a team is often both
}


@dataclass(slots=True)
class Profile:
    pronouns: Counter[str] = field(default_factory=Counter)
    names: Counter[PersonName] = field(default_factory=Counter)
    # Answers to questions that have one answer for an entity, such as "which speaker is this?"
    claims: dict[Hashable, Hashable] = field(default_factory=dict)
    # The same for one place in the text, such as whether a quotation calls it "I" or "you".
    roles: dict[Hashable, Hashable] = field(default_factory=dict)

    def pronoun(self) -> str:
        """The one of he, she, it and they that most of the evidence is for, if any."""
        total = self.pronouns.total()
        return next((word for word, count in self.pronouns.items() if 3 * count > 2 * total), "")

    def fit(self, other: "Profile", *, by_roles: bool) -> float:
        """From 0, when the two cannot be one entity, to 1, when nothing speaks against it."""
        if _disagree(self.claims, other.claims) or (
            by_roles and _disagree(self.roles, other.roles)
        ):
            return 0.0
        fit = 1.0
        pronouns = {self.pronoun(), other.pronoun()}
        if len(pronouns) == 2 and "" not in pronouns:
            fit *= _PRONOUN_CLASH[" ".join(sorted(pronouns))]
        if self.names and other.names:
            ours, theirs = self._usual_names(), other._usual_names()
            # Even a rare "Ann Hale" keeps "Ann" from "Eve Hale", but not from another "Ann".
            if ours[0] != theirs[0]:
                ours, theirs = ours + self._full_names(), theirs + other._full_names()
            if any(a.contradicts(b) for a in ours for b in theirs):
                fit *= _NAME_CLASH
            elif not any(a.resembles(b) for a in ours for b in theirs):
                fit *= _STRANGE_NAME
        return fit

    def _usual_names(self) -> list[PersonName]:
        """Commonest first. A name that slipped in once must not vouch for all its later uses."""
        common = self.names.most_common(8)
        return [name for name, count in common if 12 * count >= common[0][1]]

    def _full_names(self) -> list[PersonName]:
        return [name for name, _ in self.names.most_common(8) if len(name.words) > 1]


def _disagree(ours: dict[Hashable, Hashable], theirs: dict[Hashable, Hashable]) -> bool:
    fewer, more = sorted((ours, theirs), key=len)
    return any(more.get(question, answer) != answer for question, answer in fewer.items())


class Partition:
    """A union-find over mentions. Only entities that something is known of have a profile."""

    def __init__(self, size: int) -> None:
        self._parents = list(range(size))
        self._sizes = [1] * size
        self._profiles: dict[int, Profile] = {}

    def entity(self, mention: int) -> int:
        parents = self._parents
        while parents[mention] != mention:
            parents[mention] = parents[parents[mention]]
            mention = parents[mention]
        return mention

    def profile(self, mention: int) -> Profile:
        entity = self.entity(mention)
        if entity not in self._profiles:
            self._profiles[entity] = Profile()
        return self._profiles[entity]

    def fit(self, one: int, other: int, *, by_roles: bool = True) -> float:
        ours, theirs = self._profiles.get(self.entity(one)), self._profiles.get(self.entity(other))
        if ours is None or theirs is None or ours is theirs:
            return 1.0
        return ours.fit(theirs, by_roles=by_roles)

    def join(self, one: int, other: int) -> None:
        small, large = sorted((self.entity(one), self.entity(other)), key=self._sizes.__getitem__)
        if small == large:
            return
        self._parents[small] = large
        self._sizes[large] += self._sizes[small]
        if absorbed := self._profiles.pop(small, None):
            profile = self.profile(large)
            profile.pronouns.update(absorbed.pronouns)
            profile.names.update(absorbed.names)
            profile.claims.update(absorbed.claims)
            profile.roles.update(absorbed.roles)

    def groups(self) -> list[list[int]]:
        """Each entity's mentions, in text order."""
        members: dict[int, list[int]] = {}
        for mention in range(len(self._parents)):
            members.setdefault(self.entity(mention), []).append(mention)
        return list(members.values())
