"""Number, gender, animacy and semantic class, from pronouns, titles, first names and WordNet."""

from collections.abc import Sequence
from typing import NamedTuple

from corefkit.classic.knowledge.lexicon import first_name_gender, noun_gender, noun_type
from corefkit.text.pronouns import TITLE_PRONOUN

NUMBERS = ("unknown", "singular", "plural")
GENDERS = ("unknown", "male", "female", "neuter")
ANIMACIES = ("unknown", "animate", "inanimate")
# GUM's entity types, with two that Soon et al. tell apart. A "thing" is anything but a person.
TYPES = (
    "unknown", "person", "organization", "place", "time", "money", "percent", "object", "event",
    "substance", "animal", "plant", "abstract", "thing",
)  # fmt: skip
# Soon et al.'s classes. Those after "object" are kinds of object.
SEMANTIC_CLASSES = (
    "unknown", "person", "object", "organization", "location", "date", "time", "money", "percent",
)  # fmt: skip
_TYPE_OF_LABEL = {
    "PERSON": "person", "NORP": "person", "ORG": "organization", "GPE": "place", "LOC": "place",
    "FAC": "place", "DATE": "time", "TIME": "time", "MONEY": "money", "PERCENT": "percent",
    "EVENT": "event", "PRODUCT": "object", "WORK_OF_ART": "abstract", "LAW": "abstract",
    "LANGUAGE": "abstract",
}  # fmt: skip


class Attributes(NamedTuple):
    number: str
    gender: str
    type: str

    @property
    def animacy(self) -> str:
        if self.type in ("unknown", "animal"):  # an animal is "it" as often as "she"
            return "unknown"
        return "animate" if self.type == "person" else "inanimate"

    def semantic_class(self, label: str) -> str:
        if self.type == "time":
            return "time" if label == "TIME" else "date"
        if self.type == "place":
            return "location"
        return self.type if self.type in SEMANTIC_CLASSES else "object"


OF_PRONOUN = {
    "i": Attributes("singular", "unknown", "person"),
    "we": Attributes("plural", "unknown", "person"),
    "you": Attributes("unknown", "unknown", "person"),
    "he": Attributes("singular", "male", "person"),
    "she": Attributes("singular", "female", "person"),
    "it": Attributes("singular", "neuter", "thing"),
    "they": Attributes("plural", "unknown", "unknown"),
    "this": Attributes("singular", "neuter", "thing"),
    "these": Attributes("plural", "unknown", "unknown"),
}


def of_noun(lemma: str, label: str, *, plural: bool) -> Attributes:
    measured = label in ("DATE", "TIME", "MONEY", "PERCENT")
    found = _TYPE_OF_LABEL[label] if measured else noun_type(lemma)
    if lemma.endswith(("someone", "anyone", "everyone", "body")) and lemma != "body":
        found = "person"
    return _attributes(found, _gender_of_noun(lemma), plural)


def of_name(words: Sequence[str], lemma: str, label: str, *, plural: bool) -> Attributes:
    """`words` are the name's own in lower case, with any titles before it."""
    words = [word.rstrip(".") for word in words]
    titles = [word for word in words[:-1] if word in TITLE_PRONOUN and word not in ("st", "saint")]
    first_names = [gender for word in words[:2] if (gender := first_name_gender(word))]
    found = _TYPE_OF_LABEL.get(label, "unknown")
    if (titles and label in ("", "PERSON")) or words[0] in ("mr", "mrs", "ms", "dr"):
        found = "person"
    elif found == "unknown":
        found = "person" if first_names else noun_type(lemma)
    elif label == "ORG" and len(words) == 1:  # the recogniser's guess for any strange word
        found = "person" if first_names else "unknown"
    by_title = [OF_PRONOUN[TITLE_PRONOUN[title]].gender for title in titles if TITLE_PRONOUN[title]]
    # After a title, a lone name is a surname, and says nothing of gender.
    by_name = [] if titles and len(words) == len(titles) + 1 else first_names
    gender = next(iter(by_title + by_name), "unknown" if label else _gender_of_noun(lemma))
    return _attributes(found, gender, plural and found != "organization")


def _gender_of_noun(lemma: str) -> str:
    if lemma.endswith("man") and lemma not in ("human", "german", "roman", "shaman"):
        return "female" if lemma.endswith("woman") else "male"
    return noun_gender(lemma)


def _attributes(found: str, gender: str, plural: bool) -> Attributes:
    if found != "person":
        gender = "unknown" if found in ("unknown", "animal") else "neuter"
    return Attributes("plural" if plural else "singular", gender, found)
