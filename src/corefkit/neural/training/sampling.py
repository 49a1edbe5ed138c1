"""An endless, seeded stream of batches of crops, mixed from several sources."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import NamedTuple

from corefkit.neural.training.examples import Example
from corefkit.neural.training.renaming import rename_people

# Short crops give more steps for the same time; long ones teach distant links.
_CROP_WORDS = (120, 250, 400, 400, 600, 600, 1000)
_BATCH_WORDS = 330
_RENAMED_SHARE = 0.25


@dataclass(frozen=True)
class Source:
    examples: Sequence[Example]
    share: float  # of the words seen, relative to the other sources
    late: bool = False  # joins only when the learning rate starts to fall
    crop_scale: int = 1


class Crop(NamedTuple):
    """Cut only when used, so that a resumed run can skip ahead quickly."""

    whole: Example
    first: int
    end: int
    seed: float

    def cut(self) -> Example:
        example, random = self.whole.crop(self.first, self.end), Random(self.seed)
        return rename_people(example, random) if random.random() < _RENAMED_SHARE else example


def batches(sources: Sequence[Source], *, seed: int, late_from: int) -> Iterator[list[Crop]]:
    streams = [_crops(source, Random(f"{seed} {index}")) for index, source in enumerate(sources)]
    early = [index for index, source in enumerate(sources) if not source.late]
    served = dict.fromkeys(early or range(len(sources)), 0.0)
    words = sum(len(example.layout.forms) for source in sources for example in source.examples)
    for step in count():
        if step == late_from:
            served = dict.fromkeys(range(len(sources)), 0.0)
        batch: list[Crop] = []
        while sum(crop.end - crop.first for crop in batch) < min(_BATCH_WORDS, words):
            index = min(served, key=served.__getitem__)
            batch.append(crop := next(streams[index]))
            served[index] += (crop.end - crop.first) / sources[index].share
        yield batch


def _crops(source: Source, random: Random) -> Iterator[Crop]:
    """Each epoch cuts every example at new places, and shuffles the pieces."""
    sizes = [source.crop_scale * words for words in _CROP_WORDS]
    while True:
        epoch = []
        for example in source.examples:
            length, first = len(example.layout.forms), 0
            starts = [*example.layout.sentence_starts, length]
            while first < length:
                wanted = first + random.choice(sizes)
                end = length if wanted + 80 >= length else starts[bisect_left(starts, wanted)]
                end = min(end, first + 2 * max(sizes))  # a text without sentence ends
                epoch.append(Crop(example, first, end, random.random()))
                first = end
        random.shuffle(epoch)
        yield from epoch
