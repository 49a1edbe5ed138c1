"""A recipe with the user's own choice of features, learner, sampler and clustering."""

import warnings
from dataclasses import replace
from typing import Any

from corefkit.classic.choices import SAMPLERS
from corefkit.classic.decoders.catalogue import find_decoder
from corefkit.classic.features.catalogue import choose_features
from corefkit.classic.learners.catalogue import LEARNERS
from corefkit.classic.learners.rule_list import FixedRule
from corefkit.classic.learners.scorer import Learner
from corefkit.classic.recipes.recipe import Recipe
from corefkit.errors import CorefkitWarning, OptionError

# The settings that follow a learner's name, each with its least and greatest value.
_SETTINGS: dict[str, dict[str, tuple[float, float]]] = {
    "c45": {"min_instances": (1, 10**6), "confidence": (0.001, 0.999)},
    "ripper": {"optimisations": (0, 100)},
    "logistic": {"variance": (1e-6, 1e6)},
    "perceptron": {"epochs": (1, 1000), "margin": (0.0, 1e3)},
}


def vary(
    recipe: Recipe,
    *,
    features: str | None = None,
    learner: str | None = None,
    sampler: str | None = None,
    clustering: str | None = None,
) -> Recipe:
    if sampler is not None and sampler not in SAMPLERS:
        raise OptionError(f"there is no sampler {sampler!r}. Choose from: {', '.join(SAMPLERS)}")
    find_decoder(clustering or recipe.clustering)
    chosen = recipe.features if features is None else choose_features(recipe.features, features)
    fitter = recipe.learner if learner is None else _choose_learner(recipe.learner, learner)
    if isinstance(fitter, FixedRule) and features is not None:
        raise OptionError(f"{recipe.name} is a fixed rule. With --features, also give --learner")
    if not fitter.lexical and (words := [each.name for each in chosen if each.words]):
        message = (
            f"only the linear learners can weigh words, so {', '.join(words)} will not be used"
        )
        warnings.warn(message, CorefkitWarning, stacklevel=2)
        chosen = tuple(each for each in chosen if not each.words)
    if not chosen and not isinstance(fitter, FixedRule):
        raise OptionError("this learner has no features to learn from. Name some with --features")
    return replace(
        recipe,
        features=chosen,
        learner=fitter,
        sampler=sampler or recipe.sampler,
        clustering=clustering or recipe.clustering,
    )


def _choose_learner(usual: Learner, choice: str) -> Learner:
    """From a choice such as "c45:min_instances=5,confidence=0.2"."""
    name, _, settings = choice.partition(":")
    if name not in LEARNERS:
        raise OptionError(f"there is no learner {name!r}. Choose from: {', '.join(LEARNERS)}")
    learner: Any = usual if type(usual) is type(LEARNERS[name]) else LEARNERS[name]
    for setting in filter(None, settings.split(",")):
        key, _, text = setting.strip().partition("=")
        try:
            least, greatest = _SETTINGS[name][key]
            value = type(least)(text)
            if not least <= value <= greatest:
                raise ValueError(value)
        except (KeyError, ValueError):
            offered = (
                f"{k} from {low:g} to {high:g}" for k, (low, high) in _SETTINGS[name].items()
            )
            raise OptionError(
                f"{name} cannot take {setting!r}. It takes {', '.join(offered)}"
            ) from None
        learner = replace(learner, **{key: value})
    chosen: Learner = learner
    return chosen
