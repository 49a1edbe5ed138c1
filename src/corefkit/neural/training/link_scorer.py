"""Coarse-to-fine antecedent scores (Lee, He and Zettlemoyer 2018). "No antecedent" scores 0."""

import torch
from torch import Tensor, nn

from corefkit.neural.pair_features import DISTANCE_BUCKETS, FINE_VALUES, MATCH_LEVELS
from corefkit.neural.training.mention_encoder import VECTOR

_COARSE, _PRODUCT, _HIDDEN, _TOP = 96, 128, 192, 64
# Adam moves every weight at one pace, and these few tables must travel far in a short run.
_TABLE_GAIN = 3.0


class RoleEncoder(nn.Module):
    """All that pair scoring can work out from one mention alone, as anaphor and as antecedent."""

    def __init__(self, schemes: int) -> None:
        super().__init__()
        self.scheme = nn.Embedding(schemes, VECTOR)
        self.anaphor = nn.Linear(VECTOR, _COARSE + _PRODUCT + _HIDDEN)
        self.antecedent = nn.Linear(VECTOR, _COARSE + _PRODUCT + _HIDDEN)
        nn.init.zeros_(self.scheme.weight)
        # Starting alike makes similar mentions attract from the first step.
        self.antecedent.weight.data[:_COARSE] = self.anaphor.weight.data[:_COARSE]

    def forward(self, vectors: Tensor, scheme: Tensor) -> tuple[Tensor, Tensor]:
        vectors = vectors + _TABLE_GAIN * self.scheme(scheme)
        return self.anaphor(vectors), self.antecedent(vectors)


class CoarseScorer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Embedding(DISTANCE_BUCKETS * MATCH_LEVELS, 1)
        # Near and alike first, so that pruning keeps useful candidates before anything is learnt.
        distances = torch.arange(DISTANCE_BUCKETS)[:, None]
        prior = 1.5 * torch.arange(MATCH_LEVELS) - 0.25 * distances - 3
        self.features.weight.data = prior.reshape(-1, 1) / _TABLE_GAIN

    def forward(self, anaphors: Tensor, antecedents: Tensor, features: Tensor) -> Tensor:
        """[n, role], [m, role], [n, m] -> [n, m]"""
        likeness = anaphors[:, :_COARSE] @ antecedents[:, :_COARSE].T / (2 * _COARSE**0.5)
        return likeness + _TABLE_GAIN * self.features(features).squeeze(2)


class FineScorer(nn.Module):
    def __init__(self, schemes: int) -> None:
        super().__init__()
        self.product = nn.Linear(_PRODUCT, _HIDDEN)
        self.features = nn.Embedding(FINE_VALUES, _HIDDEN)
        self.top = nn.Linear(_HIDDEN, _TOP)
        self.scheme = nn.Embedding(schemes, _TOP)
        self.score = nn.Linear(_TOP, 1)
        nn.init.normal_(self.features.weight, std=0.02)
        nn.init.zeros_(self.scheme.weight)

    def forward(
        self, anaphors: Tensor, antecedents: Tensor, kept: Tensor, features: Tensor, scheme: Tensor
    ) -> Tensor:
        """[n, role], [m, role], indices [n, k] into m, [n, k, features] -> [n, k]"""
        ours = anaphors[:, None, _COARSE:]
        theirs = nn.functional.embedding(kept, antecedents[:, _COARSE:])
        hidden = (
            self.product(ours[..., :_PRODUCT] * theirs[..., :_PRODUCT])
            + (ours[..., _PRODUCT:] + theirs[..., _PRODUCT:])
            + _TABLE_GAIN * self._summed(features)
        )
        top = self.top(hidden.relu()) + _TABLE_GAIN * self.scheme(scheme)
        return 2 * self.score(top.relu()).squeeze(2)

    def _summed(self, features: Tensor) -> Tensor:
        if not self.training:  # ONNX has no embedding bag
            return self.features(features).sum(2)
        bags = nn.functional.embedding_bag(features.flatten(0, 1), self.features.weight, mode="sum")
        return bags.unflatten(0, features.shape[:2])
