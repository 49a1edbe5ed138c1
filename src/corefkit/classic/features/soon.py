"""The twelve features of Soon, Ng and Lim (2001), under their names."""

import numpy as np

from corefkit.classic.arrays import Array
from corefkit.classic.features.pairs import (
    DIGITS,
    FALSE,
    SIGNS,
    TRUE,
    UNKNOWN,
    Feature,
    Pairs,
    feature,
    flag,
)

DIST = Feature("DIST", lambda p: p.distance("sentence"))
I_PRONOUN = flag("I_PRONOUN", "i", "pronoun", SIGNS)
J_PRONOUN = flag("J_PRONOUN", "j", "pronoun", SIGNS)
STR_MATCH = Feature("STR_MATCH", lambda p: p.same("string"), SIGNS)
DEF_NP = flag("DEF_NP", "j", "definite", SIGNS)
DEM_NP = flag("DEM_NP", "j", "demonstrative", SIGNS)
NUMBER = Feature("NUMBER", lambda p: p.agree("number") != FALSE, SIGNS)
PROPER_NAME = Feature("PROPER_NAME", lambda p: p.both("proper"), SIGNS)


@feature("GENDER", DIGITS)
def GENDER(p: Pairs) -> Array:
    """True for two males or two females. That two things are neuter says next to nothing."""
    things = p.has("i", "gender", "neuter") & p.has("j", "gender", "neuter")
    return np.where(things, UNKNOWN, p.agree("gender"))


@feature("SEMCLASS", DIGITS)
def SEMCLASS(p: Pairs) -> Array:
    """The classes are equal or one is under the other; if one is unknown, the heads are equal."""
    agree = p.agree("semantic_class")
    objects = p.has("i", "semantic_class", "object") | p.has("j", "semantic_class", "object")
    people = p.has("i", "semantic_class", "person") | p.has("j", "semantic_class", "person")
    by_class = (agree == FALSE) & objects & ~people
    by_head = (agree == UNKNOWN) & p.same("head_word")
    return np.where(by_class | by_head, TRUE, np.where(p[GENDER] == FALSE, FALSE, agree))


@feature("ALIAS", SIGNS)
def ALIAS(p: Pairs) -> Array:
    return p.shared("written", "variants") + p.shared("variants", "written") > 0


@feature("APPOSITION", SIGNS)
def APPOSITION(p: Pairs) -> Array:
    apposed = p.of("j", "apposed_to") == p.of("i", "head")
    return np.asarray(apposed & (p.of("i", "end") <= p.of("j", "first")))


APPOSITIVE = Feature("APPOSITIVE", lambda p: p[APPOSITION] & ~p.neither("proper"), SIGNS)

SOON = (
    DIST, I_PRONOUN, J_PRONOUN, STR_MATCH, DEF_NP, DEM_NP, NUMBER, SEMCLASS, GENDER, PROPER_NAME,
    ALIAS, APPOSITIVE,
)  # fmt: skip
