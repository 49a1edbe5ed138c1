"""`corefkit resolve`: find the entities of texts."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from corefkit.cli import options
from corefkit.cli.chains import format_chains
from corefkit.cli.inputs import InputDocuments
from corefkit.cli.resolving import resolved
from corefkit.cli.streams import output_stream
from corefkit.formats import output_format, write, write_stream
from corefkit.formats.catalogue import WRITABLE
from corefkit.output.table import write_entity_table
from corefkit.resolver import MAX_CHARACTERS

_TO_HELP = f"{', '.join(WRITABLE)}, csv (a table of entities) or chains (the terminal's view)."


def command(
    inputs: options.Inputs = None,
    text: options.Text = None,
    output: Annotated[
        Path | None, Option("-o", "--output", help="A file; its extension picks the format.")
    ] = None,
    to: Annotated[str | None, Option(metavar="FORMAT", help=_TO_HELP)] = None,
    input_format: options.InputFormat = None,
    model: options.Model = "default",
    scheme: options.Scheme = None,
    singletons: options.Singletons = "drop",
    gold_mentions: options.GoldMentions = False,
    min_confidence: options.MinConfidence = 0.0,
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    threads: options.Threads = None,
    workers: options.Workers = 1,
    device: options.Device = "cpu",
) -> None:
    """Find which phrases refer to the same thing.

    Shows coloured chains on a terminal, and gives JSON Lines in a pipe.
    """
    output = None if str(output) == "-" else output
    to_terminal = output is None and sys.stdout.isatty()
    if output is None:
        to = to or ("chains" if to_terminal else "jsonl")
    elif output.suffix.lower() == ".csv":
        to = to or "csv"
    if to not in ("chains", "csv"):
        to = output_format(output or "", to)
    given = InputDocuments(inputs, text, max_characters=max_characters, format=input_format)
    documents = resolved(
        given,
        model,
        gold_mentions=gold_mentions,
        workers=workers,
        to_terminal=to_terminal,
        scheme=scheme,
        singletons=singletons,
        min_confidence=min_confidence,
        max_characters=max_characters,
        threads=threads,
        device=device,
    )
    if output and to not in ("chains", "csv"):
        write(documents, output, format=to)
    else:
        with output_stream(output) as stream:
            if to == "csv":
                write_entity_table(documents, stream)
            elif to == "chains":
                for number, document in enumerate(documents):
                    chains = format_chains(document, coloured=to_terminal)
                    print("\n" * (number > 0) + chains, file=stream if output else None)
            else:
                write_stream(documents, stream, to)
    given.exit_if_any_failed()
