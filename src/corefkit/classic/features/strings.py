"""String comparisons: Ng and Cardie's (2002) lexical features, then Bengtson and Roth's (2008)."""

import numpy as np

from corefkit.classic.arrays import Array, Bools
from corefkit.classic.features.pairs import (
    COMPATIBLE,
    COMPATIBLE_OR_NA,
    UNKNOWN,
    Feature,
    Pairs,
    feature,
    lexical,
)
from corefkit.classic.features.soon import STR_MATCH

PRO_STR = Feature("PRO_STR", lambda p: p.both("pronoun") & p[STR_MATCH], COMPATIBLE)
PN_STR = Feature("PN_STR", lambda p: p.both("proper") & p[STR_MATCH], COMPATIBLE)
WORDS_STR = Feature("WORDS_STR", lambda p: p.neither("pronoun") & p.same("text"), COMPATIBLE)
SOON_STR_NONPRO = Feature(
    "SOON_STR_NONPRO", lambda p: p.neither("pronoun") & p[STR_MATCH], COMPATIBLE
)
SHARED_WORDS = Feature("SHARED_WORDS", lambda p: p.shared("content"))
WORD_OVERLAP = Feature("WORD_OVERLAP", lambda p: p[SHARED_WORDS] > 0, COMPATIBLE)
MODIFIER = Feature("MODIFIER", lambda p: _one_within_other(p, "modifiers"), COMPATIBLE)


@feature("WORDS_SUBSTR", COMPATIBLE)
def WORDS_SUBSTR(p: Pairs) -> Array:
    """One's content words are some, but not all, of the other's."""
    sizes = p.size("i", "content"), p.size("j", "content")
    contained = p[SHARED_WORDS] == np.minimum(*sizes)
    return np.asarray(p[WORD_OVERLAP] & contained & (sizes[0] != sizes[1]))


PN_SUBSTR = Feature("PN_SUBSTR", lambda p: p.both("proper") & p[WORDS_SUBSTR], COMPATIBLE)
NAMES_DIFFER = Feature(
    "NAMES_DIFFER",
    lambda p: _both_have(p, "proper_words") & (p.shared("proper_words") == 0),
    ("N", "Y"),
)
CONTAINS_PN = Feature("CONTAINS_PN", lambda p: ~(p.neither("proper") & p[NAMES_DIFFER]), COMPATIBLE)
PROPER_NOUN = Feature("PROPER_NOUN", lambda p: ~(p.both("proper") & p[NAMES_DIFFER]), COMPATIBLE)

HEAD_MATCH = Feature("HEAD_MATCH", lambda p: p.same("head_word"), COMPATIBLE)
BASE_MATCH = Feature("BASE_MATCH", lambda p: p.same("base"), COMPATIBLE)
EXTENT_MATCH = Feature("EXTENT_MATCH", lambda p: p.same("text"), COMPATIBLE)
COMMON_WORD = Feature("COMMON_WORD", lambda p: p[WORD_OVERLAP] | p[HEAD_MATCH], COMPATIBLE)
LAST_WORDS = lexical("LAST_WORDS", ("i", "head_word"), ("j", "head_word"))


@feature("POSTMODIFIER", COMPATIBLE_OR_NA)
def POSTMODIFIER(p: Pairs) -> Array:
    """What follows one's head is part of what follows the other's."""
    name = "postmodifiers"
    return np.where(_both_have(p, name), _one_within_other(p, name), UNKNOWN)


@feature("NEW_MODIFIERS")
def NEW_MODIFIERS(p: Pairs) -> Array:
    """A later mention seldom adds words: how many of the anaphor's the antecedent lacks."""
    before = p.size("j", "content") - p[SHARED_WORDS]
    return np.minimum(before + p.size("j", "postmodifiers") - p.shared("postmodifiers"), 4)


def _both_have(p: Pairs, name: str) -> Bools:
    return (p.size("i", name) > 0) & (p.size("j", name) > 0)


def _one_within_other(p: Pairs, name: str) -> Bools:
    return np.asarray(p.shared(name) == np.minimum(p.size("i", name), p.size("j", name)))
