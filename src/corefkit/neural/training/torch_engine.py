"""The network's parts as the inference code calls them, for dev scores and for export."""

import torch
from torch import Tensor, nn

from corefkit.neural.arrays import Array
from corefkit.neural.resolver import NeuralModel
from corefkit.neural.training.encoder import WordEncoder, pool_words
from corefkit.neural.training.network import Network


class _OneWindow(nn.Module):
    def __init__(self, encoder: WordEncoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, embedded: Tensor, marks: Tensor, boundaries: Tensor) -> Tensor:
        return pool_words(self.encoder(embedded, marks)[0], boundaries)


def part_of(network: Network, part: str) -> nn.Module:
    return _OneWindow(network.encoder) if part == "encoder" else getattr(network, part)


def torch_model(network: Network) -> NeuralModel:
    def engine(part: str, *inputs: Array) -> list[Array]:
        with torch.no_grad():
            outputs = part_of(network, part)(*map(network.tensor, inputs))
        return [out.cpu().numpy() for out in (outputs if isinstance(outputs, tuple) else [outputs])]

    network.eval()
    return NeuralModel(engine, network.tokenizer, network.embeddings, network.settings)
