"""The mention-pair training loop: sample once, and fit."""

from collections.abc import Sequence
from dataclasses import replace

from corefkit.classic.choices import SAMPLERS, Choices, joined
from corefkit.classic.decoders.catalogue import needs_anaphoricity
from corefkit.classic.decoders.links import Links
from corefkit.classic.decoders.partition import Partition
from corefkit.classic.examples import Example, keys, score_responses
from corefkit.classic.features.anaphoricity import each_markable
from corefkit.classic.features.context import ANAPHORICITY
from corefkit.classic.learners.scorer import Scorer
from corefkit.classic.model import Model, considered, estimate_anaphoricity
from corefkit.classic.recipes.recipe import Recipe
from corefkit.document import Document
from corefkit.errors import InputError

_THRESHOLDS = (0.5, 0.4, 0.3, 0.25, 0.2, 0.15, 0.1, 0.07, 0.05)


def fit(recipe: Recipe, train: Sequence[Example], dev: Sequence[Example], seed: int) -> Model:
    """A threshold is tuned on `dev`, or on `train` if that is empty."""
    if not any(example.anaphoric().any() for example in train):
        raise InputError(
            "no two markables corefer in the training data, so there is nothing to learn. "
            "Give documents with entities of two or more mentions"
        )
    anaphoricity = _fit_anaphoricity(recipe, train, seed)
    for example in train:
        estimate_anaphoricity(example.markables, anaphoricity)
    scorer = recipe.learner.fit(sample(recipe, train), seed)
    model = Model(scorer, recipe.clustering, 0.5, recipe.restrictions, anaphoricity)
    return _tuned(model, dev or train) if recipe.tunes_threshold else model


def sample(recipe: Recipe, examples: Sequence[Example]) -> Choices:
    # The filter is a separate step: the pair classifier learns from every anaphor.
    restrictions = [name for name in recipe.restrictions if name != "anaphoric"]
    parts = []
    for example in examples:
        for pairs in considered(example.markables, restrictions):
            corefer = example.corefer(pairs)
            kept = SAMPLERS[recipe.sampler](pairs, corefer)
            parts.append((pairs.where(kept), corefer[kept]))
    if not any(right.any() for _, right in parts):
        raise InputError(
            f"the sampler '{recipe.sampler}' found no coreferent pair in the training data. "
            "Give more documents, or choose --sampler all-pairs"
        )
    return joined(recipe.features, parts)


def respond(
    model: Model, examples: Sequence[Example], links: Sequence[Links] | None = None
) -> list[Document]:
    """The model's entities, from links that are already scored if they are given."""
    response = []
    for number, example in enumerate(examples):
        partition = Partition(len(example.markables))
        model.cluster(links[number] if links else model.links(example.markables), partition)
        response.append(example.response(number, partition.groups()))
    return response


def _fit_anaphoricity(recipe: Recipe, train: Sequence[Example], seed: int) -> Scorer | None:
    if not (
        "anaphoric" in recipe.restrictions
        or needs_anaphoricity(recipe.clustering)
        or ANAPHORICITY in recipe.features
    ):
        return None
    parts = [(each_markable(example.markables), example.anaphoric()) for example in train]
    return recipe.anaphoricity_learner.fit(joined(recipe.anaphoricity_features, parts), seed)


def _tuned(model: Model, examples: Sequence[Example]) -> Model:
    key, links = keys(examples), [model.links(example.markables) for example in examples]
    return max(
        (replace(model, threshold=threshold) for threshold in _THRESHOLDS),
        key=lambda each: score_responses(key, respond(each, examples, links)).conll,
    )
