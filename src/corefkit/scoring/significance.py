"""Is one response really better than another? Two paired tests that resample documents.

The paired bootstrap (Berg-Kirkpatrick, Burkett and Klein, 2012) also gives percentile confidence
intervals; approximate randomisation is from Noreen (1989), as used for MUC by Chinchor (1995).
Counts add up, so a sample is scored with one matrix product.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from corefkit.document import Document
from corefkit.errors import InputError, OptionError
from corefkit.scoring.pairing import warn
from corefkit.scoring.results import CONLL_METRICS, Scores
from corefkit.scoring.scorer import score

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Array = NDArray[np.float64]

_FEW_DOCUMENTS = 10
_CELLS_AT_ONCE = 1_000_000
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Difference:
    """One metric's F1 for both responses, in percent. The p-values are two-sided."""

    a: float
    b: float
    difference: float  # b minus a
    a_interval: tuple[float, float]
    b_interval: tuple[float, float]
    interval: tuple[float, float]
    p_bootstrap: float
    p_randomisation: float


@dataclass(frozen=True, slots=True)
class Comparison:
    """The result of `compare`."""

    signature: str
    documents: int
    confidence: float
    conll: Difference
    metrics: Mapping[str, Difference]

    def to_dict(self) -> dict[str, Any]:
        """What `corefkit compare --json` prints."""
        return asdict(self)


def compare(
    key: Iterable[Document],
    a: Iterable[Document],
    b: Iterable[Document],
    *,
    trials: int = 10_000,
    seed: int = 0,
    confidence: float = 0.95,
    **options: Any,
) -> Comparison:
    """Test the difference between two responses on every metric. `options` are those of `score`."""
    import numpy as np

    if trials < 1 or seed < 0 or not 0 < confidence < 1:
        raise OptionError("give at least 1 trial, a seed from 0 and a confidence between 0 and 1")
    key = [key] if isinstance(key, Document) else list(key)
    first, second = score(key, a, **options), score(key, b, **options)
    size = len(first.documents)
    if size < 2:
        raise InputError("the tests resample documents, so the key needs at least two")
    if size < _FEW_DOCUMENTS:
        warn(f"with only {size} documents the bootstrap is too confident; trust randomisation")
    fields = dict.fromkeys([*first.signature.split("|"), *second.signature.split("|")])
    if first.signature != second.signature:
        warn(f"A was scored with {first.signature} and B with {second.signature}")
    either_side = "rules:corefud" in fields

    def f1(counts: Array) -> dict[str, Array]:
        return _f1(counts.reshape(len(counts), -1, 4), first, either_side)

    counts_a, counts_b = _counts(first), _counts(second)
    total_a, total_b = counts_a.sum(0, keepdims=True), counts_b.sum(0, keepdims=True)
    generator = np.random.default_rng(seed)
    draws, swaps = [], []
    batch = max(1, _CELLS_AT_ONCE // size)
    for done in range(0, trials, batch):
        rows = min(batch, trials - done)
        copies = generator.multinomial(size, np.full(size, 1 / size), rows)
        draws.append((copies @ counts_a, copies @ counts_b))
        swapped = generator.integers(2, size=(rows, size))
        moved = swapped @ (counts_b - counts_a)
        swaps.append((total_a + moved, total_b - moved))
    drawn_a, drawn_b = (f1(np.concatenate(side)) for side in zip(*draws, strict=True))
    mixed_a, mixed_b = (f1(np.concatenate(side)) for side in zip(*swaps, strict=True))

    def interval(samples: Array) -> tuple[float, float]:
        low, high = np.quantile(samples, [(1 - confidence) / 2, (1 + confidence) / 2])
        return float(low), float(high)

    def difference(name: str, of_a: float, of_b: float) -> Difference:
        def p_value(by_chance: Array) -> float:
            as_large = np.abs(by_chance) >= abs(of_b - of_a) - _ROUNDING
            return (1 + int(as_large.sum())) / (1 + trials)

        drawn = drawn_b[name] - drawn_a[name]
        intervals = interval(drawn_a[name]), interval(drawn_b[name]), interval(drawn)
        p_values = p_value(drawn - (of_b - of_a)), p_value(mixed_b[name] - mixed_a[name])
        return Difference(of_a, of_b, of_b - of_a, *intervals, *p_values)

    signature = [*fields, f"trials:{trials}", f"seed:{seed}"]
    return Comparison(
        "|".join(sorted(signature, key=lambda field: field.startswith("version:"))),
        size,
        confidence,
        difference("conll", first.conll, second.conll),
        {n: difference(n, first.metrics[n].f1, second.metrics[n].f1) for n in first.metrics},
    )


def _counts(scores: Scores) -> Array:
    """A row a document, with four columns for each metric or part of one."""
    import numpy as np

    rows = [
        [part.counts for each in one.metrics.values() for part in each.parts.values() or [each]]
        for one in scores.documents
    ]
    return np.array(rows, dtype=float).reshape(len(rows), -1)


def _f1(counts: Array, layout: Scores, either_side: bool) -> dict[str, Array]:
    """Every metric's F1 for each sample. `counts` is samples × parts × 4."""
    import numpy as np

    def divided(top: Array, bottom: Array) -> Array:
        return np.divide(top, bottom, out=np.zeros_like(top), where=bottom > 0)

    recall = divided(counts[..., 0], counts[..., 1])
    precision = divided(counts[..., 2], counts[..., 3])
    f1 = 100 * divided(2 * recall * precision, recall + precision)
    # BLANC's mean leaves out a kind of link that doesn't occur, whose F1 is 0.
    occurs = (counts[..., 1] + either_side * counts[..., 3] > 0).astype(float)
    samples, start = {}, 0
    for name, metric in layout.metrics.items():
        parts = slice(start, start + max(1, len(metric.parts)))
        samples[name] = divided(f1[:, parts].sum(1), occurs[:, parts].sum(1))
        start = parts.stop
    samples["conll"] = np.mean([samples[name] for name in CONLL_METRICS], axis=0)
    return samples
