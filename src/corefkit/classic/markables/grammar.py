"""A phrase's place in its sentence. Other phrases are named by their head words, or -1."""

from typing import NamedTuple

from corefkit.classic.markables.phrases import PRENOMINAL, Phrase, renames_parent
from corefkit.classic.markables.words import COPULAS, SUBJECTS
from corefkit.classic.parsing import Parse

ROLES = ("other", "subject", "object", "oblique", "possessor", "modifier", "predicate", "apposed")
_ROLE_OF_RELATION = {
    "nsubj": "subject", "nsubjpass": "subject", "dobj": "object", "dative": "object",
    "pobj": "oblique", "poss": "possessor", "attr": "predicate", "oprd": "predicate",
    "appos": "apposed", **dict.fromkeys(PRENOMINAL, "modifier"),
}  # fmt: skip
_WITHIN_NOUN_PHRASE = ("poss", "prep", "pobj", "conj", *PRENOMINAL)


class Position(NamedTuple):
    role: str
    root: int  # the phrase that it is a possessive or prenominal of, or else itself
    maximal: int  # the largest noun phrase around it within its clause
    governor: int  # the verb that it is an argument of
    commands_until: int  # for a subject, the end of its clause
    attached_to: int  # the phrase that its preposition modifies
    apposed_to: int
    predicated_of: int


def position_of(parse: Parse, phrase: Phrase) -> Position:
    head, parents, relations = phrase.head, parse.parents, parse.relations
    parent = parents[head]
    role = _ROLE_OF_RELATION.get(relations[head], "other")
    root = maximal = word = head
    while relations[root] in ("poss", *PRENOMINAL) and parents[root] != root:
        root = parents[root]
    while relations[word] in _WITHIN_NOUN_PHRASE and parents[word] != word:
        word = parents[word]
        if parse.tags[word].startswith("VB"):
            break
        if parse.tags[word].startswith(("NN", "CD", "DT")):
            maximal = word
    above = parents[parent] if role == "oblique" else parent
    is_argument = role in ("subject", "object", "oblique") and parse.tags[above].startswith("VB")
    subjects = parse.dependents(parent, *SUBJECTS) if role == "predicate" else []
    affirmed = subjects and not parse.dependents(parent, "neg")
    copular = parse.lower[parent] in COPULAS or relations[head] == "oprd"
    return Position(
        role,
        root,
        maximal,
        governor=above if is_argument else -1,
        commands_until=parse.extents[parent][1] if role == "subject" else -1,
        attached_to=above if role == "oblique" and not is_argument else -1,
        apposed_to=parent if renames_parent(parse, head) else -1,
        predicated_of=subjects[0] if affirmed and copular else -1,
    )
