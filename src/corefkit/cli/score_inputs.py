"""Reading the files that the scoring commands are given."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corefkit.cli.score_shortcut import aligned_quickly
from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.formats import read
from corefkit.scoring.alignment import Alignment, align
from corefkit.scoring.pairing import fault
from corefkit.scoring.settings import Settings, source_format


def read_annotated(path: Path) -> Iterator[Document]:
    """The documents to score. Plain text or an empty file would give meaningless figures."""
    is_empty = True
    for document in read(path):
        if source_format(document) != "text":
            is_empty = False
            yield document
        elif document.text.strip():
            raise fault(document, "this is plain text, without coreference. Is it the right file?")
    if is_empty:
        raise InputError("there are no documents here. Is it the right file?", path=path)


def align_files(
    key: Path, response: Path, asked: Settings, *, kinds: bool = False
) -> tuple[Settings, Iterator[Alignment]]:
    """`align` for two files or folders, by the shortcut where it applies."""
    for_conll = asked.for_key(None)
    if not kinds and (alignments := aligned_quickly(key, response, for_conll)):
        return for_conll, alignments
    return align(read_annotated(key), read_annotated(response), asked, kinds=kinds)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Scoring makes millions of objects and no cycles. Looking for some can double its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
