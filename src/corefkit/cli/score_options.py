"""The arguments and options that `score`, `compare` and `errors` share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer


class _Match(StrEnum):
    exact = "exact"
    head = "head"
    partial = "partial"


class _Singletons(StrEnum):
    keep = "keep"
    drop = "drop"


class _Heads(StrEnum):
    tree = "tree"
    first = "first"


class _Zeros(StrEnum):
    dependencies = "dependencies"
    position = "position"


class _Missing(StrEnum):
    error = "error"
    empty = "empty"


Key = Annotated[Path, typer.Argument(metavar="KEY", help="The gold file or folder.")]
Response = Annotated[Path, typer.Argument(metavar="RESPONSE", help="The system's file or folder.")]
_MATCH_HELP = "When two mentions are the same."
Match = Annotated[
    _Match | None, typer.Option(help=f"{_MATCH_HELP} Default: head for a CorefUD key, else exact.")
]
ExactMatch = Annotated[_Match | None, typer.Option(help=f"{_MATCH_HELP} Default: exact.")]
Singletons = Annotated[
    _Singletons | None,
    typer.Option(help="Entities of one mention. Default: drop for a CorefUD key, else keep."),
]
Heads = Annotated[
    _Heads | None,
    typer.Option(help="Ignore the files' heads; take them from the key's syntax, or first words."),
]
Zeros = Annotated[
    _Zeros | None, typer.Option(help="How empty nodes are matched. Default: dependencies.")
]
Missing = Annotated[
    _Missing | None,
    typer.Option(help="A document that the response lacks is an error (default), or empty."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, with unrounded figures.")]


def chosen(**options: StrEnum | None) -> dict[str, Any]:
    """The options that were given, as the library takes them."""
    return {name: option.value for name, option in options.items() if option is not None}
