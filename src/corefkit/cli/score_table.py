"""Printing scores, as a plain table or as JSON."""

import json
from collections.abc import Sequence
from typing import Any

from corefkit.cli.reporting import printable
from corefkit.scoring import Metric, Scores
from corefkit.scoring.results import CONLL_METRICS

METRIC_TITLES = {
    "muc": "MUC",
    "bcub": "B-cubed",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "mentions": "Mentions",
    "mor": "MOR",
    "zero": "Zeros",
    "anaphors": "Anaphors",
}
_FIGURES = ("Recall", "Precision", "F1")


def print_scores(scores: Scores, *, as_json: bool, per_document: bool = False) -> None:
    """Print the totals, and the figures by kind if there are any."""
    if as_json:
        print_json(scores.to_dict(per_document=per_document))
        return
    if per_document:
        rows = [["Document", *(METRIC_TITLES[name] for name in CONLL_METRICS), "CoNLL"]]
        for number, each in enumerate(scores.documents, 1):
            figures = [*(each.metrics[name].f1 for name in CONLL_METRICS), each.conll]
            name = f"#{number}" if each.id is None else str(each.id)
            rows.append([name, *(f"{figure:.2f}" for figure in figures)])
        print_table(rows)
    if scores.kinds:
        rows = [
            _row(f"{METRIC_TITLES[name]}: {kind}", metric)
            for kind, metrics in scores.kinds.items()
            for name, metric in metrics.items()
        ]
        print_table([["By kind", *_FIGURES, "Recall counts", "Precision counts"], *rows])
    rows = [_row(METRIC_TITLES[name], metric) for name, metric in scores.metrics.items()]
    rows.append(["CoNLL", "", "", f"{scores.conll:.2f}", "", ""])
    print_table([["Metric", *_FIGURES, "Recall counts", "Precision counts"], *rows])
    count = len(scores.documents)
    print(f"{count} document{'s' * (count != 1)}; {scores.signature}")


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Print names flush left and figures flush right, then an empty line."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for name, *figures in cells:
        padded = map(str.rjust, figures, widths[1:])
        print("  ".join([name.ljust(widths[0]), *padded]).rstrip())
    print()


def print_json(record: dict[str, Any]) -> None:
    """Print one line of ASCII, which no text in it can turn into anything else."""
    print(json.dumps(record))


def one_line(text: str) -> str:
    """Users' text, fit for a row of a table."""
    return printable(text).replace("\n", " ").replace("\t", " ")


def _row(title: str, metric: Metric) -> list[str]:
    figures = [f"{figure:.2f}" for figure in (metric.recall, metric.precision, metric.f1)]
    if metric.counts is None:
        return [title, *figures, "", ""]
    found, wanted, right, given = (f"{count:.1f}".removesuffix(".0") for count in metric.counts)
    return [title, *figures, f"{found}/{wanted}", f"{right}/{given}"]
