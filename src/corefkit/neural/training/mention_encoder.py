"""A mention's vector, head word, kind and entity type."""

import torch
from torch import Tensor, nn

from corefkit.document import KINDS

VECTOR = 320
_KEY, _OFFSETS = 32, 16


class MentionEncoder(nn.Module):
    def __init__(self, size: int, *, types: int) -> None:
        super().__init__()
        self.head_key = nn.Linear(size, _KEY + 1)
        self.head_query = nn.Linear(size, _KEY)
        self.head_offset = nn.Embedding(_OFFSETS, 1)
        self.vector = nn.Sequential(nn.Linear(3 * size, VECTOR), nn.LayerNorm(VECTOR))
        self.width = nn.Embedding(_OFFSETS, VECTOR)
        self.kind = nn.Linear(VECTOR, len(KINDS))
        self.entity_type = nn.Linear(VECTOR, max(types, 1))
        nn.init.zeros_(self.head_offset.weight)
        nn.init.zeros_(self.width.weight)

    def forward(
        self, states: Tensor, firsts: Tensor, lasts: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Vectors, and logits for the head [mentions, words], the kind and the type."""
        first_states, last_states = states.index_select(0, firsts), states.index_select(0, lasts)
        words = torch.arange(states.shape[0], device=states.device)[None]
        offsets = words - firsts[:, None]  # [mentions, words]
        keys = self.head_key(states)
        heads = self.head_query(first_states) @ keys[:, 1:].T / _KEY**0.5 + keys[:, 0]
        heads = heads + 3 * self.head_offset(offsets.clamp(0, _OFFSETS - 1)).squeeze(2)
        heads = heads.masked_fill((offsets < 0) | (words > lasts[:, None]), -1e4)
        vectors = self.vector(torch.cat([first_states, last_states, heads.softmax(1) @ states], 1))
        vectors = vectors + self.width((lasts - firsts).clamp(max=_OFFSETS - 1))
        return vectors, heads, self.kind(vectors), self.entity_type(vectors)
