"""`corefkit convert`: from any format to any other."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from corefkit import formats
from corefkit.cli.streams import output_stream
from corefkit.errors import OptionError
from corefkit.formats.catalogue import FORMATS, WRITABLE


def command(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="INPUT...", help="Files, folders, or - for standard input."),
    ],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="The file to write; its extension picks the format."),
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help=f"What to write: {', '.join(WRITABLE)}.")
    ] = None,
    from_: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="FORMAT", help=f"What to read, if not detected: {', '.join(FORMATS)}."
        ),
    ] = None,
) -> None:
    """Convert between formats, and say what the target cannot hold."""
    if output is None and to is None:
        raise OptionError("say what to write: -o FILE, or --to FORMAT for standard output")
    sources = [
        formats.read_stream(sys.stdin.buffer, name="standard input", format=from_)
        if name == "-"
        else formats.read(name, format=from_)
        for name in inputs
    ]
    documents = (document for source in sources for document in source)
    if output is None or str(output) == "-":
        with output_stream(None) as stream:
            formats.write_stream(documents, stream, to or "jsonl")
    else:
        formats.write(documents, output, format=to)
