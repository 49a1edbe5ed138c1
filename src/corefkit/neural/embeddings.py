"""Subword embeddings at four bits a number.

The table is half of a small encoder's size, and training leaves it frozen. It is packed before
training starts, so the network learns with the very numbers that it will be shipped with.
"""

from dataclasses import dataclass

import numpy as np

from corefkit.neural.arrays import Array

_MIDDLE = 7.5  # codes run from 0 to 15


@dataclass(frozen=True)
class Embeddings:
    codes: Array  # [vocabulary, size / 2] uint8, two codes a byte
    row_scales: Array  # [vocabulary]
    column_scales: Array  # [size]
    column_means: Array  # [size]

    @classmethod
    def pack(cls, table: Array) -> "Embeddings":
        means, deviations = table.mean(0), table.std(0) + 1e-8
        standard = (table - means) / deviations
        # 0.335 deviations is the best even step for 16 levels of a normal variable (Max 1960).
        # A row with outliers, as those of special tokens are, gets a coarser step instead.
        steps = np.maximum(0.335 * np.sqrt((standard**2).mean(1)), np.abs(standard).max(1) / 11)
        steps = np.maximum(steps, 1e-4).astype(np.float16)
        codes = np.clip(np.rint(standard / steps[:, None] + _MIDDLE), 0, 15).astype(np.uint8)
        codes = np.pad(codes, ((0, 0), (0, codes.shape[1] % 2)))
        return cls(codes[:, 0::2] | (codes[:, 1::2] << 4), steps, deviations, means)

    def look_up(self, ids: Array) -> Array:
        """[subwords] -> [subwords, size]"""
        packed = self.codes[ids]
        codes = np.stack([packed & 15, packed >> 4], axis=-1).reshape(len(ids), -1)
        standard = codes[:, : len(self.column_means)].astype(np.float32) - np.float32(_MIDDLE)
        standard *= self.row_scales[ids, None].astype(np.float32)
        vectors: Array = standard * self.column_scales + self.column_means
        return vectors
