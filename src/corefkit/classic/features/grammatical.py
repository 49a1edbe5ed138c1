"""Ng and Cardie's (2002) grammatical features. C is compatible, and I incompatible."""

import numpy as np

from corefkit.classic.arrays import Array
from corefkit.classic.features.pairs import (
    COMPATIBLE,
    COMPATIBLE_OR_NA,
    FALSE,
    TRUE,
    UNKNOWN,
    Feature,
    Pairs,
    feature,
    flag,
)
from corefkit.classic.features.soon import APPOSITION, GENDER
from corefkit.classic.features.strings import CONTAINS_PN


def _both(name: str, attribute: str) -> Feature:
    """C for both, I for neither, and NA for one."""
    return Feature(
        name, lambda p: np.where(p.same(attribute), p.both(attribute), UNKNOWN), COMPATIBLE_OR_NA
    )


BOTH_DEFINITES = _both("BOTH_DEFINITES", "definite")
BOTH_EMBEDDED = _both("BOTH_EMBEDDED", "embedded")
BOTH_IN_QUOTES = _both("BOTH_IN_QUOTES", "quoted")
BOTH_PRONOUNS = _both("BOTH_PRONOUNS", "pronoun")
BOTH_SUBJECTS = _both("BOTH_SUBJECTS", "subject")
SUBJECT_1, SUBJECT_2 = flag("SUBJECT_1", "i", "subject"), flag("SUBJECT_2", "j", "subject")
EMBEDDED_1, EMBEDDED_2 = flag("EMBEDDED_1", "i", "embedded"), flag("EMBEDDED_2", "j", "embedded")
IN_QUOTE_1, IN_QUOTE_2 = flag("IN_QUOTE_1", "i", "quoted"), flag("IN_QUOTE_2", "j", "quoted")
DEFINITE_1 = flag("DEFINITE_1", "i", "definite")
ANIMACY = Feature("ANIMACY", lambda p: p.agree("animacy"), COMPATIBLE_OR_NA)
MAXIMALNP = Feature("MAXIMALNP", lambda p: ~p.same("maximal"), COMPATIBLE)
PREDNOM = Feature("PREDNOM", lambda p: _points_at(p, "predicated_of"), COMPATIBLE)
SPAN = Feature("SPAN", lambda p: p.of("i", "end") < p.of("j", "end"), COMPATIBLE)
PRONOUN = Feature("PRONOUN", lambda p: ~p.of("i", "pronoun") | p.of("j", "pronoun"), COMPATIBLE)
TITLE = Feature("TITLE", lambda p: p.neither("title"), COMPATIBLE)


@feature("AGREEMENT", COMPATIBLE_OR_NA)
def AGREEMENT(p: Pairs) -> Array:
    """C if gender and number both agree, and I if both disagree."""
    gender = p.agree("gender")
    return np.where(gender == p.agree("number"), gender, UNKNOWN)


@feature("BINDING", COMPATIBLE)
def BINDING(p: Pairs) -> Array:
    """Principles B and C: "Ada saw her" and "She said that Ada left" have two people each."""
    commands = (p.of("j", "head") < p.of("i", "commands_until")) & p[SPAN]
    plain_pronoun = p.of("j", "pronoun") & ~p.of("j", "reflexive")
    principle_b = plain_pronoun & _co_arguments(p)
    principle_c = ~p.of("j", "pronoun") & ~p[PREDNOM] & ~p[APPOSITION]
    return np.asarray(~(commands & (principle_b | principle_c)))


@feature("CONTRAINDICES", COMPATIBLE)
def CONTRAINDICES(p: Pairs) -> Array:
    """I across a preposition, for two nouns around a verb, and for different participants."""
    preposition = _points_at(p, "attached_to")
    verb = _co_arguments(p) & p.neither("pronoun")
    both_take_part = p.has("i", "family", "i", "we", "you") & p.has("j", "family", "i", "we", "you")
    others = both_take_part & ~p.same("participant") & ~(p.same("family") & p.same("voice"))
    # Different speakers often mean the same people by "we".
    others &= ~(p.same("family") & p.has("j", "family", "we"))
    return np.asarray(~(preposition | verb | others))


@feature("SYNTAX", COMPATIBLE)
def SYNTAX(p: Pairs) -> Array:
    return np.asarray(p[BINDING] & p[CONTRAINDICES] & p[SPAN] & p[MAXIMALNP])


@feature("INDEFINITE", COMPATIBLE)
def INDEFINITE(p: Pairs) -> Array:
    indefinite = p.has("j", "form", "indefinite", "quantified", "bare plural", "bare singular")
    return np.asarray(~indefinite | p[APPOSITION])


@feature("CONSTRAINTS", COMPATIBLE_OR_NA)
def CONSTRAINTS(p: Pairs) -> Array:
    allowed = p[CONTRAINDICES] & p[SPAN] & p[PRONOUN] & p[CONTAINS_PN]
    allowed = allowed & (p[ANIMACY] != FALSE) & (p[GENDER] != FALSE) & (p.agree("number") != FALSE)
    return np.where(allowed, np.where(p[AGREEMENT] == TRUE, TRUE, UNKNOWN), FALSE)


def _points_at(p: Pairs, attribute: str) -> Array:
    return np.asarray(p.of("j", attribute) == p.of("i", "head"))


def _co_arguments(p: Pairs) -> Array:
    return np.asarray(p.same("governor") & (p.of("j", "governor") >= 0) & ~p.same("head"))
