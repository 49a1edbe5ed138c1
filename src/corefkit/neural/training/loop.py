"""The training loop: AdamW over batches of crops, with checkpoints."""

import time
from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from corefkit.neural.training.checkpoints import load_checkpoint, save_checkpoint
from corefkit.neural.training.integer_products import integer_products
from corefkit.neural.training.losses import WEIGHTS, crop_losses
from corefkit.neural.training.masking import Masker
from corefkit.neural.training.network import Network
from corefkit.neural.training.sampling import Crop, Source, batches
from corefkit.neural.windows import WindowCutter

_CHECKPOINT_SECONDS = 180


@dataclass(frozen=True)
class Schedule:
    """Warm up, hold the rate, then let it fall to zero over the last 60% of the steps.

    From step `rest_from`, the encoder's lowest layers rest, which saves a fifth of each step.
    """

    steps: int
    encoder_rate: float
    head_rate: float
    seed: int
    rest_from: int
    masked_share: float

    @property
    def decay_from(self) -> int:
        return self.steps * 2 // 5

    def factor(self, step: int) -> float:
        warm_up = min(100, 1 + self.steps // 10)
        return min(1, (step + 1) / warm_up, (self.steps - step) / (self.steps - self.decay_from))


class StepReport(NamedTuple):
    step: int  # steps done
    words: int
    losses: Counter[str]


def fit(
    network: Network,
    sources: Sequence[Source],
    schedule: Schedule,
    *,
    checkpoint: Path,
    run: dict[str, Any],
) -> Generator[StepReport, None, None]:
    """Train, going on from `checkpoint` if it exists; `run` holds what must not have changed."""
    rates = (schedule.encoder_rate, schedule.head_rate)
    groups: tuple[list[torch.Tensor], list[torch.Tensor]] = ([], [])
    for name, weight in network.named_parameters():
        if weight.requires_grad:
            groups[not name.startswith("encoder.transformer.")].append(weight)
    optimizer = torch.optim.AdamW(
        [{"params": group} for group in groups], betas=(0.9, 0.98), weight_decay=0.01, fused=True
    )
    done = load_checkpoint(checkpoint, network, optimizer, run) if checkpoint.exists() else 0
    cutter = WindowCutter(network.tokenizer, network.settings)
    masker = Masker(network.tokenizer, network.settings, schedule.masked_share)
    stream = batches(sources, seed=schedule.seed, late_from=schedule.decay_from)
    saved_at = time.monotonic()
    with integer_products(network.encoder):
        for step, batch in islice(enumerate(stream), done, schedule.steps):
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * schedule.factor(step)
            if step >= schedule.rest_from:
                network.encoder.freeze_lowest_third()
            network.train()
            # A seed for each step makes a resumed run equal an unbroken one.
            with torch.random.fork_rng():
                torch.manual_seed(schedule.seed * 1_000_003 + step)
                losses = _backpropagate(network, cutter, masker, batch)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            if step + 1 == schedule.steps or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                save_checkpoint(checkpoint, network, optimizer, step + 1, run)
                saved_at = time.monotonic()
            try:
                yield StepReport(step + 1, sum(crop.end - crop.first for crop in batch), losses)
            except GeneratorExit:
                save_checkpoint(checkpoint, network, optimizer, step + 1, run)
                raise


def _backpropagate(
    network: Network, cutter: WindowCutter, masker: Masker, batch: list[Crop]
) -> Counter[str]:
    examples = [crop.cut() for crop in batch]
    windows = [list(cutter.cut(example.layout)) for example in examples]
    states = iter(network.read([masker.mask(window) for own in windows for window in own]))
    terms = []
    sums: Any = Counter()
    for example, own in zip(examples, windows, strict=True):
        opens = np.concatenate([window.opens_sentence for window in own])
        words = torch.cat(list(islice(states, len(own))))
        for name, loss in crop_losses(network, example, words, opens):
            terms.append(WEIGHTS[name] * loss)
            sums[name] += loss.item()
    if terms:
        # A fixed divisor gives every word the same say, whatever the size of its batch.
        (torch.stack(terms).sum() / 500).backward()
    return Counter(sums)
