"""What every scorer and every learner offers."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Protocol

from corefkit.classic.arrays import Floats, Ints
from corefkit.classic.choices import Choices
from corefkit.classic.features.pairs import Feature


class Scorer(Protocol):
    """`str()` of a scorer is the whole of it, readably."""

    kind: ClassVar[str]

    @property
    def features(self) -> Sequence[Feature]: ...

    def score(self, values: Ints) -> Floats:
        """The probability that each option is right, from features × options."""

    def reasons(self, values: Ints, spelled: Sequence[str]) -> list[str]:
        """Why one option got its score. `spelled` has its values as text."""

    def to_record(self) -> Mapping[str, Any]:
        """What, with the features, its class's `from_record` needs to make it again."""


class Learner(Protocol):
    lexical: ClassVar[bool]  # whether it can use features whose values are words

    def fit(self, choices: Choices, seed: int) -> Scorer: ...
