"""The documents that a command was given, as files, folders, standard input or `--text`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from corefkit.cli.reporting import tell
from corefkit.document import Document
from corefkit.errors import InputError, OptionError
from corefkit.formats import Source, read, read_stream


class InputDocuments:
    """A bad record or file is reported and passed over, and the rest go on."""

    def __init__(
        self,
        paths: list[Path] | None,
        text: str | None,
        *,
        max_characters: int,
        format: str | None = None,
        output: Path | None = None,
    ) -> None:
        self._output = output.resolve() if output and output.is_file() else None
        if any(path.resolve() == self._output for path in paths or ()):
            raise OptionError(f"the output would replace the input {output}. Give -o another name")
        if text is not None and format not in (None, "text"):
            raise OptionError(f"--text takes plain text. Pipe {format} in, or give a file")
        if paths and text is not None:
            raise OptionError("give either files or --text, not both")
        if not paths and text is None and sys.stdin.isatty():
            raise OptionError('there is no input. Give a file, or --text "...", or pipe a text in')
        self.failures = self.successes = 0
        self._limit = max_characters
        # Opened now, so that a missing file is found before any model is loaded.
        self._sources: list[Iterable[Document]] = (
            [[Document(text)]]
            if text is not None
            else [self._open(path, format) for path in paths or [Path("-")]]
        )

    def __iter__(self) -> Iterator[Document]:
        for source in self._sources:
            for document in source:
                if self._is_earlier_output(document):
                    continue
                if len(document.text) > self._limit:
                    self._fail(_too_long(document, self._limit))
                else:
                    self.successes += 1
                    yield document
        if self.failures and not self.successes:
            sys.exit(1)  # from here, so that no empty output file appears

    def exit_if_any_failed(self) -> None:
        if self.failures:
            tell(f"{self.failures} failed, and {self.successes} went through")
            sys.exit(1)

    def _is_earlier_output(self, document: Document) -> bool:
        """A run that writes into its input folder must not read what the last run wrote."""
        path = getattr(document.source, "path", None)
        return bool(self._output and path and Path(path).resolve() == self._output)

    def _open(self, path: Path, format: str | None) -> Iterable[Document]:
        limit, fail = self._limit, self._fail
        if str(path) == "-":
            stream, name = sys.stdin.buffer, "standard input"
            return read_stream(
                stream, name=name, format=format, max_characters=limit, on_error=fail
            )
        return read(path, format=format, max_characters=limit, on_error=fail)

    def _fail(self, error: InputError) -> None:
        self.failures += 1
        tell(f"error: {error}")


def _too_long(document: Document, limit: int) -> InputError:
    cause = f"the text has {len(document.text):,} characters, and the limit is {limit:,}"
    cause += ". Raise it with --max-characters"
    return (
        document.source.error(cause) if isinstance(document.source, Source) else InputError(cause)
    )
