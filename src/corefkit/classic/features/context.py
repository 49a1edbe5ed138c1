"""What each markable of a pair is, where it stands, and who says it."""

import numpy as np

from corefkit.classic.arrays import Array, Ints
from corefkit.classic.features.pairs import (
    COMPATIBLE,
    COMPATIBLE_OR_NA,
    NO_YES,
    UNKNOWN,
    Feature,
    Pairs,
    category,
    feature,
    flag,
    lexical,
)
from corefkit.classic.markables.attributes import GENDERS, NUMBERS, TYPES
from corefkit.classic.markables.grammar import ROLES
from corefkit.classic.markables.markable import FORMS
from corefkit.classic.markables.table import Markables
from corefkit.text.speech_verbs import SPEECH_VERBS

FORM_1, FORM_2 = category("FORM_1", "i", "form", FORMS), category("FORM_2", "j", "form", FORMS)
ROLE_1, ROLE_2 = category("ROLE_1", "i", "role", ROLES), category("ROLE_2", "j", "role", ROLES)
TYPE_1, TYPE_2 = category("TYPE_1", "i", "type", TYPES), category("TYPE_2", "j", "type", TYPES)
NAME_1, NAME_2 = flag("NAME_1", "i", "proper"), flag("NAME_2", "j", "proper")
PERSON_1 = Feature("PERSON_1", lambda p: p.has("i", "type", "person"), NO_YES)
PERSON_2 = Feature("PERSON_2", lambda p: p.has("j", "type", "person"), NO_YES)
BOTH_PERSONS = Feature("BOTH_PERSONS", lambda p: p[PERSON_1] & p[PERSON_2], NO_YES)
TYPE_MATCH = Feature("TYPE_MATCH", lambda p: p.agree("type"), COMPATIBLE_OR_NA)
SAME_ROLE = Feature("SAME_ROLE", lambda p: p.same("role"), NO_YES)
SAME_PRONOUN = Feature("SAME_PRONOUN", lambda p: p.same("family"), NO_YES)
TAGS_AROUND_1 = lexical("TAGS_AROUND_1", ("i", "tag_before"), ("i", "tag_after"))
TAGS_AROUND_2 = lexical("TAGS_AROUND_2", ("j", "tag_before"), ("j", "tag_after"))

SAME_SENTENCE = Feature("SAME_SENTENCE", lambda p: p.same("sentence"), NO_YES)
PARANUM = Feature("PARANUM", lambda p: p.distance("paragraph"))
MARKABLE_DIST = Feature("MARKABLE_DIST", lambda p: p.j - p.i - 1)
SAME_SPEAKER = Feature("SAME_SPEAKER", lambda p: p.same("voice"), COMPATIBLE)
ANAPHORICITY = Feature("ANAPHORICITY", lambda p: _grades(p.markables.anaphoricity[p.j]))


def _grades(probabilities: Array) -> Ints:
    return np.searchsorted([0.1, 0.25, 0.5, 0.75, 0.9], probabilities)


@feature("PARTICIPANT", COMPATIBLE_OR_NA)
def PARTICIPANT(p: Pairs) -> Array:
    """For "I", "we" and "you": both stand for the same speaker, or one names the other's."""
    takes_part = [p.has(side, "family", "i", "we", "you") for side in ("i", "j")]
    named = p.has("j", "family", "i") & (p.of("j", "spoken_by") == p.i)
    named |= p.has("i", "family", "i") & (p.of("i", "spoken_by") == p.j)
    known = (takes_part[0] & takes_part[1]) | named
    return np.where(known, p.same("participant") | named, UNKNOWN)


def _compatible_so_far(markables: Markables) -> tuple[Ints, Ints]:
    """Each markable's class of gender and number, and running counts of those that fit each."""
    gender, number = markables.coded("gender", GENDERS), markables.coded("number", NUMBERS)
    fits = [
        ((gender * g == 0) | (gender == g)) & ((number * n == 0) | (number == n))
        for g in range(len(GENDERS))
        for n in range(len(NUMBERS))
    ]
    return gender * len(NUMBERS) + number, np.cumsum(fits, axis=1, dtype=np.int32)


@feature("COMPATIBLE_DIST")
def COMPATIBLE_DIST(p: Pairs) -> Array:
    """How many markables between the two agree with the anaphor in gender and number."""
    classes, counts = p.markables.derived(_compatible_so_far)
    return np.asarray(counts[classes[p.j], p.j - 1] - counts[classes[p.j], p.i])


def _speaks(markables: Markables) -> Array:
    words = markables.parse.lower
    around = (words[max(row.first - 2, 0) : row.end + 2] for row in markables.rows)
    return np.array([not SPEECH_VERBS.isdisjoint(each) for each in around])


@feature("BOTH_SPEAK", NO_YES)
def BOTH_SPEAK(p: Pairs) -> Array:
    """Each is within two words of a verb of saying."""
    speaks = p.markables.derived(_speaks)
    return np.asarray(speaks[p.i] & speaks[p.j])
