"""Which earlier markables each one is compared with. Their number is bounded, so time is linear.

They are the nearest markables, and at any distance the latest that match it in some way.
"""

from collections.abc import Hashable, Iterable, Iterator

import numpy as np

from corefkit.classic.arrays import Ints
from corefkit.classic.features.pairs import Pairs
from corefkit.classic.markables.markable import Markable
from corefkit.classic.markables.table import Markables

WINDOW = 40
_PER_MATCH = 4
_BLOCK = 1000  # anaphors whose pairs are held at once


def candidate_blocks(markables: Markables) -> Iterator[Pairs]:
    """Pairs by anaphor, its nearest candidate first. One block holds all of an anaphor's."""
    size, matches = len(markables), markables.derived(_matches)
    for first in range(0, size, _BLOCK):
        end = min(first + _BLOCK, size)
        anaphors = np.arange(first, end)[:, None]
        distances = np.arange(1, WINDOW + 1)
        near = (anaphors * size + distances)[distances <= anaphors]
        far = matches[slice(*np.searchsorted(matches, [first * size, end * size]))]
        j, distance = np.divmod(np.sort(np.concatenate([near, far])), size)
        yield Pairs(markables, j - distance, j)


def _matches(markables: Markables) -> Ints:
    """The matching pairs beyond the window, each as anaphor × size + distance."""
    size, found = len(markables), []
    latest: dict[Hashable, list[int]] = {}
    for index, markable in enumerate(markables.rows):
        sought, offered = _keys(markable)
        earlier = {i for key in sought for i in latest.get(key, ())[-_PER_MATCH:]}
        earlier.add(markable.spoken_by if markable.family == "i" else -1)
        found += [index * size + index - i for i in earlier if 0 <= i < index - WINDOW]
        for key in offered:
            latest.setdefault(key, []).append(index)
    return np.sort(np.array(found, dtype=np.int64))


def _keys(markable: Markable) -> tuple[Iterable[Hashable], Iterable[Hashable]]:
    """The keys that a markable looks for among earlier ones, and those that it is found by."""
    both: list[Hashable] = [("string", markable.string), ("base", markable.base)]
    both.append(("head", markable.head_word))
    both += [("word", word) for word in markable.content]
    if markable.pronoun:
        both.append(("pronoun", markable.family, markable.participant and markable.voice))
    if markable.participant:
        both.append(("participant", markable.participant))
    written, variants = markable.written, markable.variants
    sought = [*(("variant", name) for name in written), *(("written", name) for name in variants)]
    offered = [*(("written", name) for name in written), *(("variant", name) for name in variants)]
    return both + sought, both + offered
