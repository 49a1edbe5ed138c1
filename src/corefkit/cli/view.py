"""`corefkit view`: a web page that shows texts with their entities."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, cast

from typer import Option

from corefkit.cli import options
from corefkit.cli.inputs import InputDocuments
from corefkit.cli.progress import counted
from corefkit.cli.reporting import tell
from corefkit.cli.score_inputs import read_annotated
from corefkit.cli.streams import output_stream
from corefkit.document import Document
from corefkit.errors import InputError, OptionError
from corefkit.models import load
from corefkit.output.viewer import render_page
from corefkit.resolver import MAX_CHARACTERS
from corefkit.scoring.settings import Singletons

_MODEL_HELP = "A model's name or folder. With it, inputs that have entities are resolved too."
_SINGLETONS_HELP = "keep or drop entities with one mention, in the model's output and with --key."


def command(
    inputs: options.Inputs = None,
    text: options.Text = None,
    output: Annotated[Path | None, Option("-o", "--output", help="The page to write.")] = None,
    key: Annotated[
        Path | None, Option(help="A gold file or folder to show errors against.")
    ] = None,
    input_format: options.InputFormat = None,
    model: Annotated[str | None, Option("-m", "--model", help=_MODEL_HELP)] = None,
    scheme: options.Scheme = None,
    singletons: Annotated[str | None, Option(help=_SINGLETONS_HELP)] = None,
    min_confidence: options.MinConfidence = 0.0,
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    threads: options.Threads = None,
    device: options.Device = "cpu",
) -> None:
    """Write a web page that shows the entities of texts.

    A file that has entities is shown as it is, and one that has none is resolved.
    """
    output = None if str(output) == "-" else output
    _check_output(output, [*(inputs or ()), *([key] if key else ())])
    given = InputDocuments(
        inputs, text, max_characters=max_characters, format=input_format, output=output
    )
    gold = None if key is None else list(read_annotated(key))
    documents = list(given)
    if not documents:
        raise InputError("the input holds no documents. Is it the right file?")

    # By file, since a response may well have found nothing in some of its documents.
    annotated = set() if model else {_file(each) for each in documents if each.entities}
    plain = [index for index, each in enumerate(documents) if _file(each) not in annotated]
    if plain:
        if gold and not model:
            tell("note: input without entities is resolved with the default model")
        # Singletons on one side only would each be an error.
        keep = any(len(entity.mentions) == 1 for each in gold or () for entity in each.entities)
        _resolve_in_place(
            documents,
            plain,
            model or "default",
            scheme=scheme,
            singletons=singletons or ("keep" if keep else "drop"),
            min_confidence=min_confidence,
            max_characters=max_characters,
            threads=threads,
            device=device,
        )
    elif scheme or min_confidence or (singletons and not gold):
        raise OptionError(
            "the input has entities and is shown as it is, so the model's options would do "
            "nothing. Leave them out, or add -m default to resolve it anew"
        )
    page = render_page(documents, key=gold, singletons=cast(Singletons | None, singletons))
    with output_stream(output) as stream:
        stream.write(page)
    given.exit_if_any_failed()


def _check_output(output: Path | None, inputs: Sequence[Path]) -> None:
    if output is None and sys.stdout.isatty():
        raise OptionError("say where the page should go: -o page.html")
    if output and output.resolve() in map(Path.resolve, inputs):
        raise OptionError(f"the page would replace the input {output}. Give -o another name")


def _file(document: Document) -> str | None:
    return getattr(document.source, "path", None)


def _resolve_in_place(
    documents: list[Document], indices: Sequence[int], model: str, **settings: Any
) -> None:
    resolver = load(model, **settings)
    with counted("words", wanted=True) as progress:
        results = resolver.pipe([documents[index] for index in indices], progress=progress)
        for index, result in zip(indices, results, strict=True):
            documents[index] = result
