"""Reading the files that the scoring commands are given."""

from collections.abc import Iterator

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.formats import read
from corefkit.scoring.pairing import fault
from corefkit.scoring.settings import source_format
from corefkit.text.decoding import StrPath


def read_annotated(path: StrPath) -> Iterator[Document]:
    """The documents to score. Plain text, or an empty file, would give figures that mean nothing."""
    is_empty = True
    for document in read(path):
        if source_format(document) != "text":
            is_empty = False
            yield document
        elif document.text.strip():
            raise fault(document, "this is plain text, without coreference. Is it the right file?")
    if is_empty:
        raise InputError("there are no documents here. Is it the right file?", path=path)
