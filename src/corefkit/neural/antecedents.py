"""Ranking each mention's antecedents, window by window, in time linear in the text.

The candidates are the latest mentions, and those further back that share a name or a head word
with the window. That is how entities are carried across a whole book.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corefkit.neural.arrays import Array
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
        rows, columns = _hopeful(coarse, self._settings.antecedents).nonzero()
        kept = columns[:, None]
        features = fine_features(table.take(rows)[:, None], pool.take(kept))
        [fine] = self._engine("fine", anaphors[rows], vectors, kept, features, self._scheme)

        self._seen += len(table)
        self._retire(pool[len(recalled) :], vectors[len(recalled) :])
        return list(_rankings(rows, indices[columns], coarse[rows, columns] + fine[:, 0]))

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


def _hopeful(coarse: Array, most: int) -> Array:
    """The pairs that are worth the costly fine scorer: from one to `most` for each mention."""
    floors = np.maximum(coarse.max(1, keepdims=True), -_HOPELESS / 4) - _HOPELESS
    hopeful: Array = coarse > floors
    hopeful[np.arange(len(coarse)), coarse.argmax(1)] = True
    crowded = np.flatnonzero(hopeful.sum(1) > most)
    if len(crowded):
        hopeful[crowded[:, None], np.argpartition(-coarse[crowded], most, 1)[:, most:]] = False
    return hopeful


def _rankings(rows: Array, antecedents: Array, scores: Array) -> Iterator[Ranking]:
    """A softmax over each mention's run of pairs and "new", which scores 0."""
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    peaks = np.maximum(np.maximum.reduceat(scores, starts), 0)
    weights = np.exp(scores - peaks[rows])
    totals = np.add.reduceat(weights, starts) + np.exp(-peaks)
    probabilities = weights / totals[rows]
    worthy = probabilities > _NEGLIGIBLE
    indices, shares = antecedents[worthy].tolist(), probabilities[worthy].tolist()
    bounds = pairwise(np.searchsorted(rows[worthy], np.arange(len(starts) + 1)).tolist())
    for new, (start, end) in zip((np.exp(-peaks) / totals).tolist(), bounds, strict=True):
        yield Ranking(new, indices[start:end], shares[start:end])
