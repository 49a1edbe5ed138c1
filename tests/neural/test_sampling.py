"""The crops that training reads."""

from itertools import chain, islice

import pytest

import corefkit
from corefkit.neural.training.examples import make_example
from corefkit.neural.training.sampling import Source, batches

BOOK = make_example(corefkit.Document("The old man went home. " * 4000), "gum", partial=False)
NOTE = make_example(corefkit.Document("She came back. " * 500), "gum", partial=False)


def crops(sources):
    return chain.from_iterable(batches(sources, seed=0, late_from=0))


@pytest.mark.parametrize("scale", [1, 2])
def test_an_epoch_reads_every_word_once_in_crops_of_the_sources_length(scale):
    words, lengths = [], []
    for crop in crops([Source([BOOK], 1, crop_scale=scale)]):
        words += range(crop.first, crop.end)
        lengths.append(crop.end - crop.first)
        if len(words) >= len(BOOK.layout.forms):
            break
    assert sorted(words) == list(range(len(BOOK.layout.forms)))
    assert max(lengths) == pytest.approx(1000 * scale, rel=0.1)


def test_longer_crops_do_not_change_a_sources_share_of_the_words():
    read = list(islice(crops([Source([BOOK], 3, crop_scale=2), Source([NOTE], 1)]), 500))
    from_book = sum(crop.end - crop.first for crop in read if crop.whole is BOOK)
    assert from_book / sum(crop.end - crop.first for crop in read) == pytest.approx(0.75, abs=0.01)
