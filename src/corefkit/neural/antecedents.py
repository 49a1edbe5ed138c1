"""Ranking each mention's antecedents, window by window, in time linear in the text.

The candidates are the latest mentions, and those further back that share a name or a head word
with the window. That is how entities are carried across a whole book.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corefkit.neural.arrays import Array, softmax
from corefkit.neural.engine import Engine
from corefkit.neural.mention_table import CLASS, ROW
from corefkit.neural.pair_features import coarse_features, fine_features
from corefkit.neural.settings import Settings

_REMEMBERED = 3  # mentions for each name or head word
_DESCRIPTION_REACH = 2500  # words; "the old man" of another chapter is seldom the same one
_HOPELESS = 4.5  # how far a coarse score may be below the best
_NEGLIGIBLE = 1e-3
_NEVER = -1e4
_KEYS = ("class", "quotation", "speaker", "phrase", "head_word", "core_end", "initials", "acronym")


class Ranking(NamedTuple):
    """One mention's options. Antecedents are indices into the document's mentions."""

    new: float
    antecedents: list[int]
    probabilities: list[float]


class _Memory(NamedTuple):
    mention: int
    row: bytes
    vector: Array
    expires: float


class AntecedentRanker:
    """Holds the state of one document."""

    def __init__(self, engine: Engine, scheme: int, settings: Settings) -> None:
        self._engine, self._scheme, self._settings = engine, np.array(scheme), settings
        self._seen = 0
        self._table = np.zeros(0, dtype=ROW)
        self._vectors: Array | None = None
        self._memory: dict[int, deque[_Memory]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))

    def rank(self, table: Array, anaphors: Array, antecedents: Array) -> list[Ranking]:
        """Rank the next mentions of the document."""
        if not len(table):
            return []
        own = np.arange(self._seen, self._seen + len(table))
        recalled = self._recall(table)
        earlier = [] if self._vectors is None else [self._vectors]
        vectors = np.concatenate([*(old.vector[None] for old in recalled), *earlier, antecedents])
        old_rows = np.frombuffer(b"".join(old.row for old in recalled), dtype=ROW)
        pool = np.concatenate([old_rows, self._table, table])
        recent = np.arange(self._seen - len(self._table), own[-1] + 1)
        indices = np.concatenate([[old.mention for old in recalled], recent]).astype(np.int64)

        [coarse] = self._engine("coarse", anaphors, vectors, coarse_features(table[:, None], pool))
        coarse[indices >= own[:, None]] = _NEVER
        count = min(self._settings.antecedents, len(pool))
        kept = np.argpartition(-coarse, count - 1, axis=1)[:, :count]
        scores = np.take_along_axis(coarse, kept, 1)
        # Most of those are hopeless too, and the fine scorer is the costly one.
        best = scores.max(1, keepdims=True)
        hopeful = (scores > np.maximum(best, -_HOPELESS / 4) - _HOPELESS) | (scores == best)
        rows, columns = hopeful.nonzero()[0], kept[hopeful][:, None]
        features = fine_features(table[rows, None], pool[columns])
        [fine] = self._engine("fine", anaphors[rows], vectors, columns, features, self._scheme)
        scores[hopeful] += fine[:, 0]
        scores[~hopeful] = _NEVER
        probabilities = softmax(np.pad(scores, ((0, 0), (1, 0))))

        self._seen += len(table)
        self._retire(pool[len(recalled) :], vectors[len(recalled) :])
        return list(_rankings(probabilities, indices[kept]))

    def _recall(self, table: Array) -> list[_Memory]:
        now = int(table["first"][0])
        keys = set[int]().union(*_keys(table)) if self._memory else ()
        found = {
            old.mention: old
            for key in keys
            for old in self._memory.get(key, ())
            if old.expires > now
        }
        return [found[index] for index in sorted(found)]

    def _retire(self, table: Array, vectors: Array) -> None:
        leaving = max(0, len(table) - self._settings.recent_mentions)
        for place, keys in enumerate(_keys(table[:leaving])):
            if not keys:
                continue
            row = table[place]
            lasting = row["names"][0] > 0
            old = _Memory(
                self._seen - len(table) + place,
                row.tobytes(),
                vectors[place].astype(np.float16),
                np.inf if lasting else int(row["first"]) + _DESCRIPTION_REACH,
            )
            for key in keys:
                self._memory[key].append(old)
        self._table, self._vectors = table[leaving:], vectors[leaving:]


def _keys(table: Array) -> Iterator[set[int]]:
    """For each mention, what it is remembered and recalled by."""
    for class_, quotation, speaker, *words in zip(*(table[c].tolist() for c in _KEYS), strict=True):
        if class_ == CLASS["i"] and not quotation:
            yield {-1 - speaker}  # a narrator may be silent for pages
        else:
            yield set(words) - {0} if class_ > CLASS["demonstrative"] else set()


def _rankings(probabilities: Array, antecedents: Array) -> Iterator[Ranking]:
    worthy = probabilities[:, 1:] > _NEGLIGIBLE
    indices, shares = antecedents[worthy].tolist(), probabilities[:, 1:][worthy].tolist()
    bounds = pairwise([0, *worthy.sum(1).cumsum().tolist()])
    for new, (start, end) in zip(probabilities[:, 0].tolist(), bounds, strict=True):
        yield Ranking(new, indices[start:end], shares[start:end])
