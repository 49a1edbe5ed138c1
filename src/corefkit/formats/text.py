"""Plain text: a file is one document without entities."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import TextIO

from corefkit.document import Document
from corefkit.formats.source import Source


def read(pieces: Iterable[str], name: str) -> Iterator[Document]:
    """The one document of a file, whose id is the file's name."""
    yield Document("".join(pieces), id=PurePath(name).name, source=Source("text", name))


def write(documents: Iterable[Document], stream: TextIO, lost: set[str]) -> None:
    """Write the texts, with a blank line between two."""
    for number, document in enumerate(documents):
        if number:
            stream.write("\n\n")
            lost.add("the boundaries between documents")
        stream.write(document.text)
