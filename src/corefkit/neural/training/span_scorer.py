"""Which spans are mentions under each scheme, and each word's tag."""

import torch
from torch import Tensor, nn

_WORD, _HIDDEN, _MATCH = 256, 160, 32


class SpanScorer(nn.Module):
    def __init__(self, size: int, *, schemes: int, tags: int, widest: int) -> None:
        super().__init__()
        self.word = nn.Sequential(nn.Linear(size, _WORD), nn.GELU())
        self.tag = nn.Linear(_WORD, max(tags, 1))
        self.opening = nn.Linear(2 * _WORD, _HIDDEN + _MATCH)
        self.closing = nn.Linear(2 * _WORD, _HIDDEN + _MATCH)
        self.inside = nn.Linear(_WORD, _HIDDEN, bias=False)
        self.width = nn.Embedding(widest, _HIDDEN)
        self.mention = nn.Linear(_HIDDEN, schemes)
        self.match = nn.Linear(_MATCH, schemes, bias=False)
        nn.init.zeros_(self.inside.weight)
        nn.init.zeros_(self.width.weight)
        nn.init.constant_(self.mention.bias, -4.0)

    def forward(
        self, states: Tensor, opens_sentence: Tensor, firsts: Tensor, lasts: Tensor
    ) -> tuple[Tensor, Tensor]:
        """[words, size], [words], [spans], [spans] -> [spans, schemes], [words, tags]"""
        words = self.word(states)
        # A boundary is judged from both of its sides, within the sentence.
        joined = 1.0 - opens_sentence[1:, None].to(words.dtype)
        nothing = torch.zeros_like(words[:1])
        before = torch.cat([nothing, words[:-1] * joined])
        after = torch.cat([words[1:] * joined, nothing])
        opening = self.opening(torch.cat([before, words], 1))
        closing = self.closing(torch.cat([words, after], 1))
        # Running totals give each span the sum over its words for free.
        inside = 0.1 * self.inside(words)
        totals = inside.cumsum(0)
        hidden = (
            (opening[:, :_HIDDEN] + inside - totals).index_select(0, firsts)
            + (closing[:, :_HIDDEN] + totals).index_select(0, lasts)
            + self.width(lasts - firsts)
        )
        match = opening[:, _HIDDEN:].index_select(0, firsts)
        match = match * closing[:, _HIDDEN:].index_select(0, lasts)
        return self.mention(hidden.relu()) + self.match(match), self.tag(words)
