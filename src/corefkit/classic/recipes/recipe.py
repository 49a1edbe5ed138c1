"""A recipe names a paper's parts."""

from dataclasses import dataclass

from corefkit.classic.features.anaphoricity import ANAPHORICITY_FEATURES, ANAPHORICITY_WORDS
from corefkit.classic.features.pairs import Feature
from corefkit.classic.learners.linear_learners import Logistic
from corefkit.classic.learners.scorer import Learner

_BY_FORM = Logistic(conjoined=("FORM_2",))


@dataclass(frozen=True)
class Recipe:
    name: str
    paper: str
    features: tuple[Feature, ...]
    sampler: str
    learner: Learner
    clustering: str
    departures: tuple[str, ...] = ()  # from the paper
    restrictions: tuple[str, ...] = ("nested",)
    tunes_threshold: bool = False  # on dev; otherwise it is one half
    # Used if a restriction, the clustering or a feature asks whether markables are anaphoric.
    anaphoricity_features: tuple[Feature, ...] = ANAPHORICITY_FEATURES + ANAPHORICITY_WORDS
    anaphoricity_learner: Learner = _BY_FORM
