"""Reading one window: its words' tags, and its mentions with all that is known of each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corefkit.neural.arrays import Array, sigmoid, softmax
from corefkit.neural.embeddings import Embeddings
from corefkit.neural.engine import Engine
from corefkit.neural.settings import Settings
from corefkit.neural.windows import Window, candidate_spans

# Spans this likely go to the linker, which may yet vouch for them.
_CANDIDATE = 0.25
_OPENING, _CLOSING = "([{", ")]}"
_BRACKET_STEP = dict.fromkeys(_OPENING, 1) | dict.fromkeys(_CLOSING, -1)
_CONJUNCTIONS = frozenset(["and", "or", "nor", "&", "/"])


class Wanted(NamedTuple):
    """Spans that must be among the mentions: [spans, 2] first and last words, in text order."""

    spans: Array
    only: bool


class Detected(NamedTuple):
    """Parallel arrays over mentions in text order. Words count over the whole document."""

    firsts: Array
    lasts: Array
    heads: Array
    probabilities: Array
    kinds: Array
    types: Array  # [mentions, types] probabilities


class Reading(NamedTuple):
    mentions: Detected
    anaphors: Array  # [mentions, role]
    antecedents: Array  # [mentions, role]
    tags: Array  # [words]


class Detector:
    def __init__(
        self, engine: Engine, embeddings: Embeddings, settings: Settings, scheme: int
    ) -> None:
        self._engine, self._embeddings, self._settings = engine, embeddings, settings
        self._scheme = np.array(scheme)

    def read(self, window: Window, forms: Sequence[str], wanted: Wanted) -> Reading:
        # One window a run: int8 scales are set per run, so a batch would change the result.
        embedded = self._embeddings.look_up(window.ids)
        [states] = self._engine("encoder", embedded[None], window.marks[None], window.boundaries)
        firsts, lasts = candidate_spans(window.opens_sentence, self._settings.widest_mention)
        logits, tags = self._engine("spans", states, window.opens_sentence, firsts, lasts)
        offset, count = window.first_word, window.word_count
        forms = forms[offset : offset + count]
        low, high = np.searchsorted(wanted.spans[:, 0], [offset, offset + count])
        given = wanted.spans[low:high] - offset
        spans, probabilities = given, np.ones(len(given))
        if not wanted.only:
            spans, probabilities = _select(
                forms, firsts, lasts, sigmoid(logits[:, self._scheme]), given
            )
        # ONNX Runtime dislikes empty arrays, so a window without mentions describes a dummy.
        inside = np.minimum(spans, count - 1) if len(spans) else np.zeros((1, 2), dtype=np.int64)
        vectors, head_logits, kinds, types = self._engine("mentions", states, *inside.T.copy())
        anaphors, antecedents = self._engine("roles", vectors, self._scheme)
        heads = head_logits.argmax(1)
        kept = np.arange(len(spans))
        if not wanted.only:
            kept = kept[_one_for_each_head(forms, spans, heads, probabilities)]
        mentions = Detected(
            spans[kept, 0] + offset,
            spans[kept, 1] + offset,
            heads[kept] + offset,
            probabilities[kept],
            kinds[kept].argmax(1),
            softmax(types[kept]),
        )
        return Reading(mentions, anaphors[kept], antecedents[kept], tags.argmax(1).astype(np.uint8))


def _select(
    forms: Sequence[str], firsts: Array, lasts: Array, probabilities: Array, given: Array
) -> tuple[Array, Array]:
    """The likeliest spans that neither cross each other nor hold half a pair of brackets."""
    likely = np.flatnonzero(probabilities > _CANDIDATE)
    likely = likely[np.argsort(-probabilities[likely], kind="stable")][: len(forms)]
    depths = np.cumsum([0, *(_BRACKET_STEP.get(form, 0) for form in forms)]).tolist()
    chosen: dict[tuple[int, int], float] = {}
    latest_last, earliest_first = [-1] * len(forms), [len(forms)] * len(forms)

    def choose(first: int, last: int, probability: float) -> None:
        inside = range(first, last + 1)
        if not any(
            (word > first and latest_last[word] > last)
            or (word < last and earliest_first[word] < first)
            for word in inside
        ):
            chosen[first, last] = max(probability, chosen.get((first, last), 0))
            latest_last[first] = max(latest_last[first], last)
            earliest_first[last] = min(earliest_first[last], first)

    # A name that the caller gave is sure to be inside some mention, but the model draws it.
    for first, last in given.tolist():
        choose(first, min(last, len(forms) - 1), _CANDIDATE)
    for index in likely.tolist():
        first, last = int(firsts[index]), int(lasts[index])
        if depths[first] == depths[last + 1] == min(depths[first : last + 2]):
            choose(first, last, float(probabilities[index]))
    spans = sorted(chosen, key=lambda span: (span[0], -span[1]))
    return np.array(spans, dtype=np.int64).reshape(-1, 2), np.array([chosen[s] for s in spans])


def _one_for_each_head(
    forms: Sequence[str], spans: Array, heads: Array, probabilities: Array
) -> Array:
    """Spans with one head are rival drawings of one phrase, except for "A" and "A and B"."""
    kept = np.ones(len(spans), dtype=bool)
    rivals: dict[int, list[int]] = {}
    for index in np.argsort(-probabilities, kind="stable").tolist():
        last = int(spans[index, 1])
        others = rivals.setdefault(int(heads[index]), [])
        kept[index] = all(
            _CONJUNCTIONS.intersection(forms[min(last, other) + 1 : max(last, other)])
            for other in others
        )
        if kept[index]:
            others.append(last)
    return kept
