"""`corefkit errors`"""

from itertools import groupby
from typing import Annotated

import typer

from corefkit.cli import score_options as option
from corefkit.cli.score_inputs import read_annotated
from corefkit.cli.score_table import one_line, print_json, print_table
from corefkit.scoring import ErrorAnalysis, analyse_errors
from corefkit.scoring.error_analysis import Excerpt

# Each type's title, and the words that lead to an example's second mention.
_WORDING = {
    "span": ("Span errors", "should be"),
    "conflated": ("Conflated entities", "wrongly joined to"),
    "divided": ("Divided entities", "not joined to"),
    "missing_mention": ("Missing mentions", "belongs with"),
    "extra_mention": ("Extra mentions", "put with"),
    "missing_entity": ("Missing entities", "with"),
    "extra_entity": ("Extra entities", "with"),
}


def command(
    key: option.Key,
    response: option.Response,
    examples: Annotated[
        int, typer.Option(min=0, help="Examples for each type of error and kind of mention.")
    ] = 2,
    match: option.ExactMatch = None,
    singletons: option.Singletons = None,
    missing: option.Missing = None,
    as_json: option.Json = False,
) -> None:
    """Count a response's errors by type and mention kind, with examples."""
    options = option.chosen(match=match, singletons=singletons, missing=missing)
    analysis = analyse_errors(read_annotated(key), read_annotated(response), **options)
    if as_json:
        print_json(analysis.to_dict(examples=examples))
    else:
        _print_analysis(analysis, examples)


def _print_analysis(analysis: ErrorAnalysis, examples: int) -> None:
    counts = analysis.counts
    rows = [["Error", *map(str.capitalize, counts["span"]), "Total"]]
    for type, kinds in counts.items():
        rows.append([_WORDING[type][0], *map(str, kinds.values()), str(sum(kinds.values()))])
    print_table(rows)
    for type, mistakes in groupby(analysis.examples(examples), lambda mistake: mistake.type):
        title, relation = _WORDING[type]
        print(title)
        for mistake in mistakes:
            where = "" if mistake.document is None else f", in {one_line(str(mistake.document))}"
            print(f"  {mistake.kind}{where}\n    {_in_context(mistake.mention)}")
            if mistake.other:
                print(f"    {relation}: {_in_context(mistake.other)}")
        print()
    print(analysis.signature)


def _in_context(excerpt: Excerpt) -> str:
    return one_line(f"{excerpt.before}[{excerpt.words or excerpt.text}]{excerpt.after}")
