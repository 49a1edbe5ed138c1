"""`corefkit resolve`: find the entities of texts."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Option

from corefkit.cli import options
from corefkit.cli.chains import format_chains
from corefkit.cli.resolving import Request, resolved, takes_request
from corefkit.cli.streams import output_stream
from corefkit.document import Document
from corefkit.errors import OptionError
from corefkit.formats import output_format, write, write_stream
from corefkit.formats.catalogue import WRITABLE, format_of_name
from corefkit.output.table import write_entity_table

_VIEWS = ("csv", "chains")
_TO_HELP = f"{', '.join(WRITABLE)}, csv (a table of entities) or chains (the terminal's view)."


@takes_request
def command(
    request: Request,
    output: Annotated[
        Path | None, Option("-o", "--output", help="A file; its extension picks the format.")
    ] = None,
    to: Annotated[str | None, Option(metavar="FORMAT", help=_TO_HELP)] = None,
    min_confidence: options.MinConfidence = 0.0,
) -> None:
    """Find which phrases refer to the same thing.

    Shows coloured chains on a terminal, and gives JSON Lines in a pipe.
    """
    output = None if str(output) == "-" else output
    to = to or _usual_format(output)
    if to not in (*WRITABLE, *_VIEWS):
        raise OptionError(f"--to cannot be {to!r}. Choose from: {', '.join(WRITABLE + _VIEWS)}")
    with resolved(request, output, min_confidence=min_confidence) as documents:
        if output and to not in _VIEWS:
            write(documents, output, format=to)
        else:
            _show(documents, output, to)


def _usual_format(output: Path | None) -> str:
    if output is None:
        return "chains" if sys.stdout.isatty() else "jsonl"
    name = output.name.lower().removesuffix(".gz")
    if name.endswith((".html", ".htm")):
        raise OptionError(f"for a web page, run: corefkit view INPUT -o {output}")
    if name.endswith(".csv"):
        return "csv"
    # Plain text would be a mere copy of the input.
    return "chains" if format_of_name(output) == "text" else output_format(output)


def _show(documents: Iterable[Document], output: Path | None, to: str) -> None:
    with output_stream(output) as stream:
        if to == "csv":
            stream.write("\ufeff" if output else "")  # or else Excel misreads accents
            write_entity_table(documents, stream)
        elif to == "chains":
            coloured = output is None and sys.stdout.isatty()
            for number, document in enumerate(documents):
                chains = format_chains(document, coloured=coloured)
                print("\n" * (number > 0) + chains, file=stream if output else None)
        else:
            write_stream(documents, stream, to)
