"""`corefkit score`"""

from typing import Annotated

import typer

from corefkit.cli import score_options as option
from corefkit.cli.score_inputs import align_files, collector_paused
from corefkit.cli.score_table import print_scores
from corefkit.scoring.scorer import score_aligned
from corefkit.scoring.settings import Settings


def command(
    key: option.Key,
    response: option.Response,
    match: option.Match = None,
    singletons: option.Singletons = None,
    heads: option.Heads = None,
    zeros: option.Zeros = None,
    missing: option.Missing = None,
    per_document: Annotated[
        bool, typer.Option("--per-document", help="Also score each document.")
    ] = False,
    per_kind: Annotated[
        bool, typer.Option("--per-kind", help="Also score names, nominals and pronouns.")
    ] = False,
    as_json: option.Json = False,
) -> None:
    """Score a response against a key, as the official scorers do.

    The two may be in different formats. The defaults are those of the official scorer of the key's
    format.
    """
    options = option.chosen(
        match=match, singletons=singletons, heads=heads, zeros=zeros, missing=missing
    )
    with collector_paused():
        aligned = align_files(key, response, Settings(**options), kinds=per_kind)
        scores = score_aligned(*aligned, per_kind=per_kind)
    print_scores(scores, as_json=as_json, per_document=per_document)
