"""Surface features of (anaphor, antecedent) pairs, as indices into embedding tables.

These are the classical distance, string match, alias, agreement, speaker and nesting features
(Soon, Ng and Lim 2001; Ng and Cardie 2002). A small encoder finds them hard to learn, and they
hold between windows, where it sees nothing. Arguments are mention tables that broadcast.
"""

import numpy as np

from corefkit.neural.arrays import Array
from corefkit.neural.mention_table import CLASS, CLASSES, PRONOUN_CLASSES

_WORD_DISTANCES = np.array([1, 2, 3, 5, 8, 12, 18, 28, 44, 70, 120, 220, 420])
_SENTENCE_DISTANCES = np.array([1, 2, 3, 4, 6, 10, 18])
_DISTANCE_BUCKET = np.searchsorted(_WORD_DISTANCES, np.arange(_WORD_DISTANCES[-1] + 1), "right")
DISTANCE_BUCKETS, MATCH_LEVELS = len(_WORD_DISTANCES) + 1, 4

_SIZES = (DISTANCE_BUCKETS, 8, 12, 12, 8, len(CLASSES) ** 2, 15, 15 * 16, 4 * 16, 7)
_OFFSETS = np.cumsum([0, *_SIZES[:-1]])
FINE_VALUES = sum(_SIZES)


def coarse_features(anaphor: Array, antecedent: Array) -> Array:
    """One index a pair, cheap enough for every earlier mention: distance by likeness."""
    pronoun = anaphor["class"] < PRONOUN_CLASSES
    alike = (
        (anaphor["head_word"] == antecedent["head_word"])
        | (anaphor["core_end"] == antecedent["core_end"])
        | _abbreviates(anaphor, antecedent)
    )
    level = np.where(
        pronoun,
        anaphor["class"] == antecedent["class"],
        np.where(anaphor["phrase"] == antecedent["phrase"], 3, 2 * alike),
    )
    indices: Array = _distance(anaphor, antecedent) * MATCH_LEVELS + level
    return indices


def fine_features(anaphor: Array, antecedent: Array) -> Array:
    """[..., features] for the pairs that pruning kept."""

    def same(column: str) -> Array:
        equal: Array = anaphor[column] == antecedent[column]
        return equal

    roles = np.minimum(anaphor["class"], CLASS["he"]) * 4
    roles = roles + np.minimum(antecedent["class"], CLASS["he"])
    voice = _voice(anaphor, antecedent)
    numbers_differ = (anaphor["number"] > 0) & (antecedent["number"] > 0) & ~same("number")
    speaks = _names_speaker(antecedent, anaphor) * 2 + _names_speaker(anaphor, antecedent)
    features = [
        _distance(anaphor, antecedent),
        np.searchsorted(_SENTENCE_DISTANCES, anaphor["sentence"] - antecedent["sentence"], "right"),
        _overlap(anaphor["core"], antecedent["core"]) * 2 + same("head_word"),
        _overlap(anaphor["names"], antecedent["names"]) * 2 + same("core_end"),
        same("phrase") * 4 + _abbreviates(anaphor, antecedent) * 2 + numbers_differ,
        anaphor["class"] * len(CLASSES) + antecedent["class"],
        voice,
        voice * 16 + roles,
        speaks * 16 + roles,
        _position(anaphor, antecedent),
    ]
    indices: Array = np.stack(features, axis=-1) + _OFFSETS
    return indices


def _distance(anaphor: Array, antecedent: Array) -> Array:
    gap = np.clip(anaphor["first"] - antecedent["head"], 0, len(_DISTANCE_BUCKET) - 1)
    buckets: Array = _DISTANCE_BUCKET[gap]
    return buckets


def _abbreviates(one: Array, other: Array) -> Array:
    found: Array = ((one["acronym"] > 0) & (one["acronym"] == other["initials"])) | (
        (one["initials"] > 0) & (one["initials"] == other["acronym"])
    )
    return found


def _overlap(ours: Array, theirs: Array) -> Array:
    """0 one is empty, 1 disjoint, 2 overlapping, 3 and 4 one holds the other, 5 equal."""
    ours_found = np.zeros(np.broadcast_shapes(ours.shape, theirs.shape), dtype=bool)
    theirs_found = ours_found.copy()
    for slot in range(ours.shape[-1]):
        ours_found |= ours == theirs[..., slot, None]
        theirs_found |= theirs == ours[..., slot, None]
    shared = (ours_found & (ours > 0)).any(-1)
    within = (ours_found | (ours == 0)).all(-1) + 2 * (theirs_found | (theirs == 0)).all(-1)
    return np.where(shared, 2 + within, (ours[..., 0] > 0) & (theirs[..., 0] > 0))


def _voice(anaphor: Array, antecedent: Array) -> Array:
    known = (anaphor["speaker"] > 0) & (antecedent["speaker"] > 0)
    speakers = known * (1 + (anaphor["speaker"] == antecedent["speaker"]))
    ours, theirs = anaphor["quotation"], antecedent["quotation"]
    quotations = np.where((ours > 0) & (ours == theirs), 4, (ours > 0) * 2 + (theirs > 0))
    voices: Array = speakers * 5 + quotations
    return voices


def _names_speaker(name: Array, speech: Array) -> Array:
    """Whether the first mention is the name of whoever says the second."""
    found = np.zeros(np.broadcast_shapes(name.shape, speech.shape), dtype=bool)
    for part in (0, 1):
        for column in ("head_word", "core_end"):
            found |= name[column] == speech["speaker_name"][..., part]
    return found


def _position(anaphor: Array, antecedent: Array) -> Array:
    gap = anaphor["first"] - antecedent["last"]
    cases = [
        (gap <= 0) & (anaphor["head"] == antecedent["head"]),
        (gap <= 0) & (anaphor["first"] == antecedent["first"]),
        gap <= 0,
        gap == 1,
        (gap == 2) & (antecedent["comma_after"] > 0),
        gap <= 3,
    ]
    return np.select(cases, range(1, 7), 0)
