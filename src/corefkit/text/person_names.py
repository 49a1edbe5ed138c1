"""Whether two names can be one person's."""

from collections.abc import Sequence
from typing import NamedTuple

from corefkit.text.pronouns import TITLE_PRONOUN

_MARRIED, _UNMARRIED = {"mrs", "madame", "lady"}, {"miss"}


class PersonName(NamedTuple):
    title: str  # lower case, without a full stop, or ""
    words: tuple[str, ...]

    @classmethod
    def parse(cls, forms: Sequence[str]) -> "PersonName":
        """From a name's capitalised words. What stands before a title is a description."""
        words = [form.lower().rstrip(".") for form in forms]
        titles = [place for place, word in enumerate(words[:-1]) if word in TITLE_PRONOUN]
        if not titles:
            return cls("", tuple(words))
        return cls(words[titles[-1]], tuple(words[titles[-1] + 1 :]))

    @property
    def pronoun(self) -> str:
        return TITLE_PRONOUN.get(self.title, "")

    def resembles(self, other: "PersonName") -> bool:
        """Whether they share a word, or one has the start of the other's, as Tim and Timothy."""
        return any(_alike(ours, theirs) for ours in self.words for theirs in other.words)

    def contradicts(self, other: "PersonName") -> bool:
        """Whether they name different people even if they share a word, as relatives do."""
        titles = {self.title, other.title}
        if {self.pronoun, other.pronoun} == {"he", "she"}:
            return True
        if titles & _MARRIED and titles & _UNMARRIED:
            return True
        shorter, longer = sorted((self.words, other.words), key=len)
        return len(shorter) > 1 and not all(
            any(_alike(word, whole) or whole[0] == word or word[0] == whole for whole in longer)
            for word in shorter
        )


def _alike(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return one == other or (len(shorter) > 2 and longer.startswith(shorter))
