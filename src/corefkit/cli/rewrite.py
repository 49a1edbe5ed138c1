"""`corefkit rewrite`: put names in place of pronouns."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TextIO

from typer import Option

from corefkit.cli.resolving import Request, resolved, takes_request
from corefkit.cli.streams import output_stream
from corefkit.document import Document
from corefkit.errors import OptionError
from corefkit.formats import write_stream
from corefkit.formats.catalogue import format_of_name


@takes_request
def command(
    request: Request,
    output: Annotated[Path | None, Option("-o", "--output", help="The file to write.")] = None,
    to: Annotated[
        str | None, Option(metavar="FORMAT", help="text or jsonl. Default: like the input.")
    ] = None,
    descriptions: Annotated[
        bool, Option("--descriptions", help='Also replace phrases such as "the company".')
    ] = False,
    first_and_second_person: Annotated[
        bool, Option("--first-and-second-person", help='Also replace "I", "we" and "you".')
    ] = False,
    skip_quotations: Annotated[
        bool, Option("--skip-quotations", help="Change nothing inside quotation marks.")
    ] = False,
    once_per_sentence: Annotated[
        bool, Option("--once-per-sentence", help="Only an entity's first pronoun in a sentence.")
    ] = False,
    min_confidence: Annotated[
        float, Option(min=0, max=1, help="Leave alone what is less sure than this.")
    ] = 0.0,
) -> None:
    """Replace pronouns by the names of what they refer to.

    Text gives text. A JSON Lines record gains `rewritten` and `edits`.
    """
    if to not in (None, "text", "jsonl"):
        raise OptionError(f"--to cannot be {to!r}. Choose from: text, jsonl")
    output = None if str(output) == "-" else output
    if output and to is None:
        to = "csv" if output.suffix.lower() == ".csv" else format_of_name(output)
        if to not in (None, "text", "jsonl"):
            raise OptionError(
                f"rewrite writes text or JSON Lines, not {to}. End the name in .txt or .jsonl"
            )
    end_line = output is None and (sys.stdout.isatty() or request.text is not None)
    with resolved(request, output) as documents, output_stream(output) as stream:
        rewritten = _rewritten(
            documents,
            descriptions=descriptions,
            first_and_second_person=first_and_second_person,
            skip_quotations=skip_quotations,
            once_per="sentence" if once_per_sentence else None,
            min_confidence=min_confidence,
        )
        _write(rewritten, stream, to, end_line=end_line)


def _rewritten(documents: Iterable[Document], **settings: Any) -> Iterator[Document]:
    for document in documents:
        result = document.rewrite(**settings)
        added = {"rewritten": result.text, "edits": [edit.to_dict() for edit in result.edits]}
        yield replace(document, extra={**document.extra, **added})


def _write(
    documents: Iterable[Document], stream: TextIO, to: str | None, *, end_line: bool
) -> None:
    """A file's text is given back as it was, but two documents never share a line."""
    mid_line = False
    for document in documents:
        stream.write("\n" * mid_line)
        is_record = getattr(document.source, "format", None) in ("jsonl", "jsonlines")
        if to == "jsonl" or (to is None and is_record):
            write_stream([document], stream, "jsonl")
            mid_line = False
        else:
            stream.write(document.extra["rewritten"])
            stream.flush()
            mid_line = not document.extra["rewritten"].endswith("\n")
    stream.write("\n" * (mid_line and end_line))
