"""`corefkit data`: fetch corpora, and list them."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from corefkit.cli.progress import counted
from corefkit.cli.reporting import printable, tell

command = typer.Typer(
    help="Fetch corpora into $COREFKIT_DATA (default: your cache folder), and list them.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@command.command()
def fetch(
    names: Annotated[
        list[str], typer.Argument(metavar="NAME...", help="Names from `corefkit data list`.")
    ],
    copies: Annotated[
        list[Path] | None,
        typer.Option("--from", help="A local archive, folder or file to use instead. Repeatable."),
    ] = None,
) -> None:
    """Download corpora from their makers, verify each file, and print their folders."""
    from corefkit.corpora import fetch_corpus
    from corefkit.corpora.catalogue import find_corpus

    for corpus in [find_corpus(name) for name in names]:
        with counted(f"files of {corpus.name}") as progress:
            folder = fetch_corpus(corpus.name, copies=copies or (), progress=progress)
        tell(f"{corpus.name} is verified. By {corpus.credit}. Licence: {corpus.licence}.")
        print(printable(str(folder)))


@command.command("list")
def list_corpora(
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """Show the corpora, their licences and whether they are in place."""
    from corefkit.corpora import CORPORA
    from corefkit.corpora.catalogue import data_folder
    from corefkit.corpora.sources import find_source

    records = []
    for name, corpus in CORPORA.items():
        source = find_source(name)
        found = {"folder": str(source.folder), "status": source.status()}
        records.append({**asdict(corpus), **found, "downloadable": not source.local_only})
    if as_json:
        print(json.dumps(records))
        return
    for record in records:
        print("{name:9} {status:11} {summary}".format_map(record))
        how = "" if record["downloadable"] else "; needs --from"
        print(f"{'':22}{record['licence']}{how}")
    print(printable(f"\nData folder: {data_folder()}"))
