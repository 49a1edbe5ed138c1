"""Reading and writing the file formats of coreference. docs/formats.md describes each."""

from corefkit.formats.folders import list_files
from corefkit.formats.reading import Documents, detect_format, read, read_stream
from corefkit.formats.source import Source
from corefkit.formats.writing import output_format, write, write_stream

__all__ = [
    "Documents",
    "Source",
    "detect_format",
    "list_files",
    "output_format",
    "read",
    "read_stream",
    "write",
    "write_stream",
]
