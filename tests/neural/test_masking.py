"""The words that training hides from the encoder."""

from itertools import pairwise

import pytest
import torch

import corefkit
from corefkit.models import find_folder
from corefkit.neural.loading import read_front_end, read_settings
from corefkit.neural.training.masking import Masker
from corefkit.neural.windows import WindowCutter
from corefkit.text.layout import lay_out

TEXT = "Wojciechowska told her unflappable brother to stay. " * 300


@pytest.mark.parametrize(("model", "mask"), [("fast", 103), ("default", 50264)])
@pytest.mark.parametrize("share", [0, 0.2, 1])
def test_a_share_of_the_words_is_masked_whole_and_nothing_else_changes(model, mask, share):
    folder = find_folder(model)
    (tokenizer, _), settings = read_front_end(folder), read_settings(folder)
    masker, hidden = Masker(tokenizer, settings, share), []
    torch.manual_seed(0)
    for window in WindowCutter(tokenizer, settings).cut(lay_out(corefkit.Document(TEXT))):
        masked, expected = masker.mask(window), window.ids.copy()
        assert mask not in window.ids
        for start, end in pairwise(window.boundaries):
            hidden.append(masked.ids[start] == mask)
            if hidden[-1]:
                expected[start:end] = mask
        assert masked.ids.tolist() == expected.tolist()
    assert sum(hidden) / len(hidden) == pytest.approx(share, abs=0.03)
