"""`corefkit compare`"""

from pathlib import Path
from typing import Annotated

import typer

from corefkit.cli import score_options as option
from corefkit.cli.score_inputs import read_annotated
from corefkit.cli.score_table import METRIC_TITLES, print_json, print_table
from corefkit.scoring import Comparison, compare


def command(
    key: option.Key,
    a: Annotated[Path, typer.Argument(metavar="A", help="One response, such as the baseline's.")],
    b: Annotated[Path, typer.Argument(metavar="B", help="The other response.")],
    trials: Annotated[int, typer.Option(min=1, help="Samples for each test.")] = 10_000,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the sampling.")] = 0,
    confidence: Annotated[float, typer.Option(help="The intervals' level.")] = 0.95,
    match: option.Match = None,
    singletons: option.Singletons = None,
    heads: option.Heads = None,
    zeros: option.Zeros = None,
    missing: option.Missing = None,
    as_json: option.Json = False,
) -> None:
    """Test whether two responses differ by more than chance.

    Runs a paired bootstrap and approximate randomisation over the documents.
    """
    result = compare(
        read_annotated(key),
        read_annotated(a),
        read_annotated(b),
        trials=trials,
        seed=seed,
        confidence=confidence,
        **option.chosen(
            missing=missing, match=match, singletons=singletons, heads=heads, zeros=zeros
        ),
    )
    if as_json:
        print_json(result.to_dict())
    else:
        _print_comparison(result)


def _print_comparison(result: Comparison) -> None:
    level = f"{100 * result.confidence:g}% interval"
    named = {METRIC_TITLES[name]: each for name, each in result.metrics.items()}
    rows = [["F1", "A", "B", "B - A", level, "p bootstrap", "p randomisation"]]
    for title, each in (named | {"CoNLL": result.conll}).items():
        figures = f"{each.a:.2f}", f"{each.b:.2f}", f"{each.difference:+.2f}"
        p_values = (f"{max(p, 0.0001):.4f}" for p in (each.p_bootstrap, each.p_randomisation))
        rows.append([title, *figures, "{:+.2f} to {:+.2f}".format(*each.interval), *p_values])
    print_table(rows)
    for name, (low, high) in ("A", result.conll.a_interval), ("B", result.conll.b_interval):
        print(f"CoNLL F1 of {name}, {level}: {low:.2f} to {high:.2f}")
    print(f"{result.documents} documents; {result.signature}")
