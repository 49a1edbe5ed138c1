"""`corefkit.resolve`: one call from a text to its entities."""

from collections.abc import Iterable
from functools import lru_cache
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import Any

from corefkit.document import Document, Span
from corefkit.models.registry import find_folder, load
from corefkit.resolver import MAX_CHARACTERS, Input, Progress, Resolver

_loading = Lock()


@lru_cache(maxsize=2)
def _loaded(model: str | Path, _content: str, **options: Any) -> Resolver:
    """`_content` is part of the key, since a folder may have been trained anew."""
    return load(model, **options)


def resolve(
    text: Input,
    *,
    model: str | PathLike[str] = "default",
    scheme: str | None = None,
    singletons: str = "drop",
    min_confidence: float = 0.0,
    max_characters: int = MAX_CHARACTERS,
    mentions: Iterable[Span] | None = None,
    same: Iterable[Iterable[str]] = (),
    different: Iterable[Iterable[str]] = (),
    progress: Progress | None = None,
) -> Document:
    """Resolve a string, a JSON Lines record or a Document. The model stays loaded.

    The options are those of `load` and of `Resolver.resolve`.
    """
    with _loading:
        resolver = _loaded(
            model if isinstance(model, str) else Path(model),
            repr(find_folder(model)),
            scheme=scheme,
            singletons=singletons,
            min_confidence=min_confidence,
            max_characters=max_characters,
        )
    return resolver.resolve(
        text, mentions=mentions, same=same, different=different, progress=progress
    )
