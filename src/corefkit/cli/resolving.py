"""What `resolve` and `rewrite` share: from inputs and model options to resolved documents."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from corefkit.cli.inputs import InputDocuments
from corefkit.cli.progress import counted
from corefkit.document import Document
from corefkit.models import load


def resolved(
    inputs: InputDocuments,
    model: str,
    *,
    gold_mentions: bool,
    workers: int,
    to_terminal: bool,
    **options: Any,
) -> Iterator[Document]:
    """`options` are those of `load`."""
    if workers > 1:
        from corefkit.runners.workers import resolve_in_workers

        loader = partial(load, model, **options | {"threads": options["threads"] or 1})
        yield from resolve_in_workers(loader, inputs, workers=workers, gold_mentions=gold_mentions)
        return
    resolver = load(model, **options)
    with counted("words", wanted=not to_terminal) as progress:
        if not to_terminal:
            yield from resolver.pipe(inputs, gold_mentions=gold_mentions, progress=progress)
            return
    # The bar and the results share a screen, so each document has a bar of its own.
    for document in inputs:
        with counted("words", wanted=len(document.text) > 10_000) as progress:
            [result] = resolver.pipe([document], gold_mentions=gold_mentions, progress=progress)
        yield result
