"""Finding files by name in a folder, a zip or a tar archive.

Nothing is unpacked: a member's path only selects it, so a path or a link that points outside the
archive can do no harm.
"""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Container, Iterator
from pathlib import Path, PureWindowsPath

from corefkit.errors import InputError

# Far above the size of any corpus file, and far below what would exhaust memory.
MAX_FILE_BYTES = 64 * 2**20
# zipfile raises RuntimeError for a password or an unknown compression method.
_DAMAGE = (
    tarfile.TarError,
    zipfile.BadZipFile,
    lzma.LZMAError,
    zlib.error,
    EOFError,
    RuntimeError,
    OSError,
)


def files_named(names: Container[str], place: Path) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file at any depth of `place` that has one of these names."""
    if place.is_dir() or place.name in names:
        for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
            if path.name in names and path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
                yield path.name, path.read_bytes()
        return
    with place.open("rb") as stream:
        is_zip = stream.read(2) == b"PK"
    try:
        yield from _in_zip(names, place) if is_zip else _in_tar(names, place)
    except _DAMAGE as error:
        raise InputError(
            "this is not a whole, readable zip or tar archive. "
            "Get it again, or unpack it and give the folder",
            path=place,
        ) from error


def _in_zip(names: Container[str], path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            name = PureWindowsPath(member.filename).name  # splits at either kind of slash
            if name in names and not member.is_dir():
                with archive.open(member) as stream:
                    yield name, stream.read(MAX_FILE_BYTES)


def _in_tar(names: Container[str], path: Path) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(path) as archive:
        for member in archive:
            name = PureWindowsPath(member.name).name
            if name in names and member.isfile() and (stream := archive.extractfile(member)):
                yield name, stream.read(MAX_FILE_BYTES)
