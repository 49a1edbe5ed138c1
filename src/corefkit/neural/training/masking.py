"""Hiding some words from the encoder, so that it cannot learn a small corpus by heart."""

import json
from dataclasses import replace

import numpy as np
import torch

from corefkit.neural.settings import Settings
from corefkit.neural.subwords import Subwords
from corefkit.neural.windows import Window

_MASK_TOKENS = ("<mask>", "[MASK]")


class Masker:
    def __init__(self, tokenizer: Subwords, settings: Settings, share: float) -> None:
        added = json.loads(tokenizer.definition).get("added_tokens") or ()
        masks = (token["id"] for token in added if token["content"] in _MASK_TOKENS)
        self._mask: int = next(masks, settings.unknown)
        self._share = share

    def mask(self, window: Window) -> Window:
        """Whole words are hidden. Their marks and the pair features still see them."""
        if not self._share:
            return window
        hidden = (torch.rand(window.word_count) < self._share).numpy()
        ids, boundaries = window.ids.copy(), window.boundaries
        ids[boundaries[0] : boundaries[-1]][np.repeat(hidden, np.diff(boundaries))] = self._mask
        return replace(window, ids=ids)
