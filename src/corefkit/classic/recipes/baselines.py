"""The baselines of Soon, Ng and Lim (2001): a fixed rule in the place of their tree."""

from dataclasses import replace

from corefkit.classic.features.catalogue import named
from corefkit.classic.learners.rule_list import FixedRule
from corefkit.classic.recipes import soon

ONE_CHAIN = replace(
    soon.RECIPE, name="one-chain", features=(), learner=FixedRule(), restrictions=(), departures=()
)
HEAD_WORD = replace(
    ONE_CHAIN, name="head-word", features=named("HEAD_MATCH"), restrictions=("nested",)
)
ONE_WORD = replace(
    HEAD_WORD,
    name="one-word",
    features=named("COMMON_WORD"),
    departures=("Only heads and content words count as words in common.",),
)
