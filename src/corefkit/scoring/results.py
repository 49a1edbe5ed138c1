"""What scoring gives. Counts add up over documents; percentages are taken last."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

# Whose behaviour to follow where the two official scorers disagree.
Rules = Literal["conll", "corefud"]
CONLL_METRICS = ("muc", "bcub", "ceafe")
BLANC_PARTS = ("coreference", "non_coreference")


class Counts(NamedTuple):
    """The two fractions behind a metric."""

    recall_numerator: float = 0
    recall_denominator: float = 0
    precision_numerator: float = 0
    precision_denominator: float = 0

    def ratios(self) -> tuple[float, float, float]:
        """Recall, precision and F1, from 0 to 1. A fraction of nothing is 0."""
        found, wanted, right, given = self
        recall = found / wanted if wanted else 0.0
        precision = right / given if given else 0.0
        both = recall + precision
        return recall, precision, 2 * precision * recall / both if both else 0.0


Tally = Mapping[str, Counts]


@dataclass(frozen=True, slots=True)
class Metric:
    """Percentages, unrounded. BLANC is a mean of two `parts`, so it has no `counts` of its own."""

    recall: float
    precision: float
    f1: float
    counts: Counts | None = field(default=None, repr=False)
    parts: Mapping[str, Metric] = field(default_factory=dict, repr=False)

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {"recall": self.recall, "precision": self.precision, "f1": self.f1}
        if self.counts is not None:
            record["counts"] = self.counts._asdict()
        if self.parts:
            record["parts"] = _records(self.parts)
        return record


@dataclass(frozen=True, slots=True)
class Scores:
    """The result for a corpus, or for one of its `documents` (which has an `id`)."""

    conll: float
    signature: str
    metrics: Mapping[str, Metric]
    documents: tuple[Scores, ...] = field(default=(), repr=False)
    kinds: Mapping[str, Mapping[str, Metric]] = field(default_factory=dict, repr=False)
    id: str | int | None = field(default=None, repr=False)

    def to_dict(self, *, per_document: bool = False) -> dict[str, Any]:
        """What `corefkit score --json` prints."""
        record = {"signature": self.signature, **self._figures()}
        if per_document:
            record["documents"] = [{"id": each.id, **each._figures()} for each in self.documents]
        return record

    def _figures(self) -> dict[str, Any]:
        figures = {"conll": self.conll, "metrics": _records(self.metrics)}
        if self.kinds:
            figures["kinds"] = {kind: _records(metrics) for kind, metrics in self.kinds.items()}
        return figures


def _records(metrics: Mapping[str, Metric]) -> dict[str, Any]:
    return {name: metric.to_dict() for name, metric in metrics.items()}


def add_up(tallies: Iterable[Tally]) -> dict[str, Counts]:
    """Sum the counts of each name."""
    columns: dict[str, list[Counts]] = {}
    for tally in tallies:
        for name, counts in tally.items():
            columns.setdefault(name, []).append(counts)
    return {name: Counts(*map(sum, zip(*rows, strict=True))) for name, rows in columns.items()}


def blanc_ratios(parts: Iterable[Counts], rules: Rules) -> tuple[float, float, float]:
    """The mean over the kinds of link that occur: in the key, or for CorefUD on either side."""
    ratios = [
        part.ratios()
        for part in parts
        if part.recall_denominator or (rules == "corefud" and part.precision_denominator)
    ] or [(0.0, 0.0, 0.0)]
    recall, precision, f1 = (sum(column) / len(ratios) for column in zip(*ratios, strict=True))
    return recall, precision, f1


def to_metrics(tally: Tally, rules: Rules) -> dict[str, Metric]:
    """Turn counts into percentages, and the two kinds of link into BLANC."""
    metrics = {}
    for name, counts in tally.items():
        if name not in BLANC_PARTS:
            metrics[name] = _metric(counts)
        elif "blanc" not in metrics:
            recall, precision, f1 = blanc_ratios((tally[part] for part in BLANC_PARTS), rules)
            parts = {part: _metric(tally[part]) for part in BLANC_PARTS}
            metrics["blanc"] = Metric(100 * recall, 100 * precision, 100 * f1, parts=parts)
    return metrics


def _metric(counts: Counts) -> Metric:
    recall, precision, f1 = counts.ratios()
    return Metric(100 * recall, 100 * precision, 100 * f1, counts)
