"""Which files of a folder hold its documents."""

from __future__ import annotations

import os
import re
from pathlib import Path

from corefkit.errors import InputError
from corefkit.formats.catalogue import format_of_name
from corefkit.text.decoding import StrPath

_ABOUT_A_CORPUS = re.compile(r"(?i)(readme|licen[cs]e|copying|changelog)(\.\w+)?|.*\.(conf|dtd)")
_LITTER = ("Thumbs.db", "desktop.ini", "__MACOSX")


def list_files(path: StrPath, *, format: str | None = None) -> list[Path]:
    """The file itself, or the files in and below a folder, sorted by name.

    Left out are hidden files, the texts that belong to stand-off annotations, and a corpus's
    README and LICENSE. Given a format, only files with its extension count, if there are any.
    """
    root = Path(path)
    if not os.fspath(path) or not root.exists():
        raise InputError("there is no such file or folder. Check the path", path=path)
    if not root.is_dir():
        return [root]
    formats = {file: format_of_name(file) for file in _walk(root)}
    if not formats:
        raise InputError("this folder has no files to read. Check the path", path=path)
    if format is not None and format in formats.values():
        return [file for file, named in formats.items() if named == format]
    companions = {companion(file, named) for file, named in formats.items()}
    is_corpus = not set(formats.values()) <= {None, "text"}
    return [
        file
        for file in formats
        if file not in companions and not (is_corpus and _ABOUT_A_CORPUS.fullmatch(file.name))
    ]


def companion(file: Path, format: str | None) -> Path | None:
    """Where a stand-off format keeps the text that `file` annotates."""
    name = file.name.removesuffix(".gz")
    if format == "brat":
        stem, suffix = Path(name).stem, ".txt"
    elif format == "ace":
        stem, suffix = re.sub(r"(?i)(\.apf)?(\.xml)?$", "", name), ".sgm"
    else:
        return None
    usual, capitals = file.with_name(stem + suffix), file.with_name(stem + suffix.upper())
    return capitals if not usual.exists() and capitals.exists() else usual


def _walk(root: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot be read: {error.strerror}", path=error.filename)

    def is_shown(name: str) -> bool:
        return not name.startswith(".") and name not in _LITTER

    files: list[Path] = []
    for folder, folders, names in os.walk(root, onerror=refuse):
        folders[:] = filter(is_shown, folders)
        files += (Path(folder, name) for name in filter(is_shown, names))
    return sorted(files)
