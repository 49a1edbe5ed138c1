"""From files, folders and streams to documents, one at a time."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, overload

from corefkit.document import Document
from corefkit.errors import CorefkitWarning, InputError
from corefkit.formats.catalogue import check_format, format_of_name, reader_module
from corefkit.formats.detection import detect
from corefkit.formats.folders import list_files
from corefkit.formats.source import file_stem
from corefkit.text.decoding import (
    BinaryFileError,
    StrPath,
    decode_blocks,
    read_blocks,
    stream_blocks,
)

_Result = Document | InputError
ErrorHandler = Callable[[InputError], object]


class Documents(Sequence[Document]):
    """Documents that are read as they are iterated, each time anew.

    `len` and indexing read them all and keep them, and iteration then uses those.
    """

    def __init__(self, path: StrPath, stream: Callable[[], Iterator[Document]]) -> None:
        self.path = path
        self._stream = stream
        self._kept: list[Document] | None = None

    def __iter__(self) -> Iterator[Document]:
        # As a generator, this looks at `_kept` only after `tuple(self)` has asked for the length.
        yield from self._stream() if self._kept is None else self._kept

    def __len__(self) -> int:
        return len(self._all())

    @overload
    def __getitem__(self, index: int) -> Document: ...
    @overload
    def __getitem__(self, index: slice) -> list[Document]: ...
    def __getitem__(self, index: int | slice) -> Document | list[Document]:
        return self._all()[index]

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __eq__(self, other: object) -> bool:
        return self._all() == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return f"<documents of {str(self.path)!r}>"

    def _all(self) -> list[Document]:
        if self._kept is None:
            self._kept = list(self._stream())
        return self._kept


def read(
    path: StrPath,
    *,
    format: str | None = None,
    max_characters: int | None = None,
    on_error: ErrorHandler | None = None,
) -> Documents:
    """The documents of a file, or of all files in a folder.

    `format` overrides detection. A plain text longer than `max_characters` is refused before it is
    read whole. With `on_error`, a bad JSON record or file is passed to it and reading goes on.
    """
    check_format(format)
    root = Path(path)
    files = list_files(path, format=format)

    def stream() -> Iterator[Document]:
        for file in files:
            found = _decode(read_blocks(file), str(file), format, max_characters)
            yield from _handled(found if file == root else _in_folder(found, file, root), on_error)

    if root.is_dir() or root.is_file():
        return Documents(path, stream)
    replay = _replayed(_decode(read_blocks(root), str(root), format, max_characters))
    return Documents(path, lambda: _handled(replay(), on_error))


def read_stream(
    stream: IO[bytes],
    *,
    name: str,
    format: str | None = None,
    max_characters: int | None = None,
    on_error: ErrorHandler | None = None,
) -> Iterator[Document]:
    """The documents of a binary stream, such as standard input. `name` is what errors call it."""
    check_format(format)
    return _handled(_decode(stream_blocks(stream), name, format, max_characters), on_error)


def detect_format(path: StrPath) -> str:
    """The name of a file's format; for a folder, that of its first file that isn't plain text."""
    for file in list_files(path):
        found, _ = detect(decode_blocks(read_blocks(file), name=file), str(file))
        if found != "text":
            return found
    return "text"


def _decode(
    blocks: Iterable[bytes], name: str, format: str | None, max_characters: int | None
) -> Iterator[_Result]:
    try:
        pieces = decode_blocks(blocks, name=name)
        if format is None:
            format, pieces = detect(pieces, name)
        if format == "text" and max_characters is not None:
            pieces = _limited(pieces, name, max_characters)
        is_empty = True
        for result in reader_module(format).read(pieces, name):
            is_empty = False
            yield result
        if is_empty:
            warnings.warn(f"{name} holds no documents", CorefkitWarning, stacklevel=2)
    except InputError as error:
        yield error


def _handled(results: Iterable[_Result], on_error: ErrorHandler | None) -> Iterator[Document]:
    for result in results:
        if isinstance(result, Document):
            yield result
        elif on_error is None:
            raise result
        else:
            on_error(result)


def _limited(pieces: Iterable[str], name: str, limit: int) -> Iterator[str]:
    size = 0
    for piece in pieces:
        size += len(piece)
        if size > limit:
            raise InputError(
                f"the text has more than {limit:,} characters. Split it into several documents, "
                "or raise the limit (max_characters, or --max-characters)",
                path=name,
            )
        yield piece


def _in_folder(results: Iterable[_Result], file: Path, root: Path) -> Iterator[_Result]:
    """In a folder, a file's name tells its documents from the others where nothing else does."""
    for number, result in enumerate(results, 1):
        if isinstance(result, BinaryFileError) and format_of_name(file) is None:
            warnings.warn(f"{file} is not text, and was skipped", CorefkitWarning, stacklevel=2)
            continue
        if isinstance(result, Document):
            format, name = getattr(result.source, "format", None), result.id
            if name is None and format not in ("jsonl", "jsonlines"):
                name = file_stem(file.name) + (f"-{number}" if number > 1 else "")
            if result.id is None or format in ("text", "brat"):
                name = name and (file.parent.relative_to(root) / str(name)).as_posix()
                result = replace(result, id=name)
        yield result


def _replayed(once: Iterator[_Result]) -> Callable[[], Iterator[_Result]]:
    """A pipe can be read only once, so its documents are kept for the next iteration."""
    seen: list[_Result] = []

    def replay() -> Iterator[_Result]:
        index = 0
        while True:
            if index == len(seen):
                if (result := next(once, None)) is None:
                    return
                seen.append(result)
            yield seen[index]
            index += 1

    return replay
