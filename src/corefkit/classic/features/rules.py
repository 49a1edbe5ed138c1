"""Ng and Cardie's (2002) features that are the answers of small rule-based resolvers.

The rules themselves are corefkit's. Each resolver gives every markable one antecedent, or -1.
"""

from collections.abc import Callable

import numpy as np

from corefkit.classic.arrays import Array, Bools, Ints, best_in_group
from corefkit.classic.candidates import candidate_blocks
from corefkit.classic.features import grammatical, soon, strings
from corefkit.classic.features.pairs import COMPATIBLE, FALSE, TRUE, Feature, Pairs
from corefkit.classic.markables.table import Markables

_PRONOUN_REACH = 3  # sentences


def _resolve(
    markables: Markables, anaphors: Bools, rule: Callable[[Pairs], tuple[Bools, Array]]
) -> Ints:
    """`rule` says which candidates are allowed and how good each is. The nearest wins a tie."""
    antecedents = np.full(len(markables), -1)
    for block in candidate_blocks(markables):
        if len(p := block.where(anaphors[block.j])):
            allowed, preference = rule(p)
            rows = best_in_group(p.j, preference, allowed)
            antecedents[p.j[rows]] = p.i[rows]
    return antecedents


def _agree(p: Pairs) -> Bools:
    return np.asarray(
        p[soon.NUMBER] & (p[soon.GENDER] != FALSE) & (p[grammatical.ANIMACY] != FALSE)
    )


def _pronoun_rule(p: Pairs) -> tuple[Bools, Array]:
    """Speakers decide "I", "we" and "you". Salience, after Lappin and Leass, decides the rest."""
    participant = p.has("j", "family", "i", "we", "you")
    speaker = p.has("j", "family", "i") & (p.of("j", "spoken_by") == p.i)
    by_speaker = p.same("participant") | speaker | (p.same("family") & p.same("voice"))
    own_clause = p.same("governor") & p.of("i", "subject")
    in_relative_clause = ~p.same("maximal") & ~p.same("head")
    by_salience = (
        _agree(p)
        & ~p.has("i", "family", "i", "we", "you")
        & ~p.has("j", "family", "this", "these")
        & ~p.has("i", "type", "time", "money", "percent")
        & (p[soon.DIST] <= _PRONOUN_REACH)
        & p[grammatical.BINDING]
        & p[grammatical.CONTRAINDICES]
        & ~p.same("root")
        & (p[grammatical.SPAN] | in_relative_clause)
    )
    salience = (
        -2.0 * p[soon.DIST]
        + 2.5 * p.of("i", "subject")
        + 1.0 * p.has("i", "role", "object")
        + 3.0 * p.same("family")
        + 1.0 * (p.agree("gender") == TRUE)
        + 1.0 * (p[grammatical.ANIMACY] == TRUE)
        - 1.0 * ((p.of("i", "maximal") != p.of("i", "head")) & ~p.of("i", "pronoun"))
        - 3.0 * p.has("i", "role", "modifier")
        + 9.0 * (p.of("j", "reflexive") & own_clause)
    )
    return np.where(participant, by_speaker, by_salience), np.where(participant, 0, salience)


def _noun_rule(p: Pairs) -> tuple[Bools, Array]:
    construction = p[soon.APPOSITIVE] | p[grammatical.PREDNOM]
    name = p[soon.ALIAS] & (p[soon.GENDER] != FALSE)
    description = (
        p[strings.HEAD_MATCH]
        & p[grammatical.INDEFINITE]
        & (p[strings.NEW_MODIFIERS] == 0)
        & p[strings.CONTAINS_PN]
    )
    allowed = construction | ((name | description) & p[grammatical.SPAN])
    return allowed, 2 * construction + (name | p[strings.BASE_MATCH])


def _compatible_rule(p: Pairs) -> tuple[Bools, Array]:
    allowed = p.same("semantic_class") & _agree(p) & p[grammatical.SYNTAX]
    return allowed, np.zeros(len(p))


def _by_pronoun_rule(markables: Markables) -> Ints:
    return _resolve(markables, markables["pronoun"], _pronoun_rule)


def _by_all_rules(markables: Markables) -> Ints:
    nouns = _resolve(markables, ~markables["pronoun"], _noun_rule)
    return np.maximum(nouns, markables.derived(_by_pronoun_rule))


def _closest_compatible(markables: Markables) -> Ints:
    return _resolve(markables, np.ones(len(markables), bool), _compatible_rule)


def _answer(name: str, resolver: Callable[[Markables], Ints]) -> Feature:
    return Feature(name, lambda p: p.markables.derived(resolver)[p.j] == p.i, COMPATIBLE)


PRO_RESOLVE = _answer("PRO_RESOLVE", _by_pronoun_rule)
RULE_RESOLVE = _answer("RULE_RESOLVE", _by_all_rules)
CLOSEST_COMP = _answer("CLOSEST_COMP", _closest_compatible)
