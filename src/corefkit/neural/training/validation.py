"""Scores on dev data while a model trains, and the calibration of its confidence."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile
from typing import Literal, NamedTuple

import numpy as np

from corefkit.corpora import CORPORA, load_corpus
from corefkit.document import Document
from corefkit.neural.arrays import Array, sigmoid
from corefkit.neural.confidence import Decision, evidence
from corefkit.neural.resolver import NeuralModel, NeuralResolver
from corefkit.neural.training.sources import read_gold
from corefkit.resolver import Options
from corefkit.scoring import score

_FEWEST_DECISIONS = 1000  # with fewer, a fitted calibration is worse than none


class DevSet(NamedTuple):
    name: str
    scheme: str
    singletons: Literal["keep", "drop"]
    documents: Sequence[Document]

    def sample(self, characters: int) -> "DevSet":
        """Documents from all over the set, up to about so many characters."""
        stride = max(1, sum(len(document.text) for document in self.documents) // characters)
        spread = self.documents[::stride]
        totals = accumulate(len(document.text) for document in spread)
        count = len(list(takewhile(lambda total: total < characters, totals)))
        return self._replace(documents=spread[: count + 1])


def load_dev_sets(dev: Sequence[str], data: Sequence[str], scheme: str) -> list[DevSet]:
    """Those asked for, or else the dev splits of the fully labelled corpora in `data`."""
    sets = []
    for name in dev or [name for name in data if name in CORPORA and not CORPORA[name].partial]:
        if name in CORPORA:
            corpus = CORPORA[name]
            sets.append(DevSet(name, corpus.scheme, corpus.singletons, load_corpus(name, "dev")))
        else:
            documents = read_gold(name)
            alone = any(len(e.mentions) == 1 for document in documents for e in document.entities)
            sets.append(DevSet(name, scheme, "keep" if alone else "drop", documents))
    return sets


class Validation(NamedTuple):
    conll: float
    outcomes: list[tuple[Decision, bool]]  # of linked mentions and openers alike


def validate(model: NeuralModel, dev: DevSet, threads: int | None) -> Validation:
    options = Options(dev.scheme, dev.singletons, threads=threads)
    resolver = NeuralResolver("dev", options, model, english=False)
    response, outcomes = [], []
    for key in dev.documents:
        document, decisions = resolver.resolve_with_decisions(key)
        response.append(document)
        outcomes += [(decisions[span], right) for span, right in judge(key, document).items()]
    scores = score(dev.documents, response, match="exact", singletons=dev.singletons)
    return Validation(scores.conll, outcomes)


def judge(key: Document, response: Document) -> dict[tuple[int, int], bool]:
    """Whether each mention of the response is right.

    It must be a gold mention. If it opens its entity, it must open its gold entity too. Otherwise
    it must corefer with the mention before it in its entity, or with most of those before it.
    """
    gold = {(m.start, m.end): n for n, entity in enumerate(key.entities) for m in entity.mentions}
    openers = {min((m.start, m.end) for m in e.mentions) for e in key.entities if e.mentions}
    verdicts = {}
    for entity in response.entities:
        earlier: list[int | None] = []
        for mention in entity.mentions:
            span = mention.start, mention.end
            own = gold.get(span)
            fits = own == earlier[-1] or 2 * earlier.count(own) > len(earlier) if earlier else False
            verdicts[span] = own is not None and (fits if earlier else span in openers)
            earlier.append(own)
    return verdicts


def calibrated(model: NeuralModel, outcomes: Sequence[tuple[Decision, bool]]) -> NeuralModel:
    """Fit the logistic regression by Newton's method, with a light pull towards zero."""
    if len(outcomes) < _FEWEST_DECISIONS:
        return model
    inputs: Array = np.array([evidence(decision) for decision, _ in outcomes], dtype=np.float64)
    targets = np.array([right for _, right in outcomes])
    weights = np.zeros(inputs.shape[1])
    for _ in range(20):
        guesses = sigmoid(inputs @ weights)
        curvature = (inputs.T * guesses * (1 - guesses)) @ inputs + np.eye(len(weights))
        weights -= np.linalg.solve(curvature, inputs.T @ (guesses - targets) + weights)
    return model._replace(settings=replace(model.settings, calibration=weights.round(4).tolist()))
