"""A shortcut for the commonest job: exact matching of two tidy CoNLL-2012 files.

Building documents takes several times as long as scoring them, and this job needs only brackets.
The shortcut reports nothing itself: whatever isn't plainly in order goes to the ordinary reader.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from corefkit.formats import read_stream
from corefkit.formats.conll_reader import document_id
from corefkit.scoring.alignment import Alignment, Side, align, scored_clusters
from corefkit.scoring.settings import Settings

_LARGEST_FILE = 200_000_000  # Larger ones are streamed.
_BEGIN, _END = b"#begin document ", b"\n#end document"
_BLANK = frozenset([b"", b"-", b"_"])
_CELL = re.compile(rb"(?:\(\d++\)?+|\d++\)|\|(?!$))++")
_BRACKET = re.compile(rb"(\(?)(\d+)(\)?)")


class _Part(NamedTuple):
    """A document's bytes, from after `#begin document ` to its `#end document`."""

    path: Path
    line: int
    content: bytes


def aligned_quickly(key: Path, response: Path, settings: Settings) -> Iterator[Alignment] | None:
    """What `align` gives for these files, less the words; None if the shortcut doesn't apply."""
    if settings.match != "exact" or not (wanted := _parts(key)):
        return None
    given = _parts(response)
    if wanted.keys() != given.keys():
        return None
    return (
        _align(index, name, wanted[name], given[name], settings)
        for index, name in enumerate(wanted)
    )


def _parts(path: Path) -> dict[str | None, _Part]:
    """The documents by id, or none if the file isn't simply a series of them in UTF-8."""
    if not path.is_file() or path.stat().st_size > _LARGEST_FILE:
        return {}
    with path.open("rb") as stream:
        if stream.read(len(_BEGIN)) != _BEGIN:
            return {}
        contents = stream.read().split(b"\n" + _BEGIN)
    parts, line = {}, 1
    for content in contents:
        trimmed = content.rstrip(b"\n")
        if not trimmed.endswith(_END) or b"\r" in content or b"\0" in content:
            return {}
        try:
            header = trimmed.decode().partition("\n")[0]
        except UnicodeDecodeError:
            return {}
        parts[document_id(header)] = _Part(path, line, trimmed)
        line += content.count(b"\n") + 1
    return parts if len(parts) == len(contents) else {}


def _align(
    index: int, name: str | None, key: _Part, response: _Part, settings: Settings
) -> Alignment:
    (words, key_cells), (same_words, response_cells) = _columns(key), _columns(response)
    if words and words == same_words:
        wanted, given = _clusters(key_cells), _clusters(response_cells)
        if wanted is not None and given is not None:
            sides = (Side(scored_clusters(each, settings)) for each in (wanted, given))
            return Alignment(index, name, *sides)
    # Blank lines in place of the documents above keep the line numbers in messages right.
    files = [(BytesIO(b"\n" * (p.line - 1) + _BEGIN + p.content), p.path) for p in (key, response)]
    one, other = (read_stream(stream, name=str(path), format="conll") for stream, path in files)
    [alignment] = align(one, other, settings)[1]
    return Alignment(index, name, alignment.key, alignment.response)


def _columns(part: _Part) -> tuple[list[bytes], list[bytes]]:
    """The words and the last column, or nothing unless all rows have the standard layout."""
    rows = part.content[part.content.index(b"\n") : -len(_END)].replace(b"\n\n", b"\n").strip(b"\n")
    flat = (rows + b"\n").replace(b"\n", b"\t\n\t").split(b"\t")[:-1]
    step = flat.index(b"\n") + 1
    cells = flat[step - 2 :: step]
    is_standard = (
        step > 5
        and flat[step - 1 :: step].count(b"\n") * step == len(flat)
        and all(name[:1].isalnum() for name in set(flat[::step]))
        and all(map(bytes.isdigit, {*flat[1::step], *flat[2::step]}))
        # Otherwise an empty last column may be a stray tab after brackets.
        and (b"" not in cells or set(flat[step - 3 :: step]) <= {b"-", b"_"})
    )
    return (flat[3::step], cells) if is_standard else ([], [])


def _clusters(cells: list[bytes]) -> list[list[int]] | None:
    """Each mention as a number made of its two ends; None if one is malformed or repeated."""
    entities: dict[bytes, list[int]] = defaultdict(list)
    unclosed: dict[bytes, list[int]] = defaultdict(list)
    length = len(cells)
    for token, cell in enumerate(cells):
        if cell in _BLANK:
            continue
        if not (brackets := _brackets(cell)):
            return None
        for opens, entity, closes in brackets:
            if not closes:
                unclosed[entity].append(token)
            elif opens:
                entities[entity].append(token * length + token)
            elif unclosed[entity]:
                entities[entity].append(unclosed[entity].pop() * length + token)
            else:
                return None
    clusters = list(entities.values())
    if any(unclosed.values()) or len(set(chain(*clusters))) < sum(map(len, clusters)):
        return None
    return clusters


@lru_cache(maxsize=4096)
def _brackets(cell: bytes) -> list[tuple[bytes, bytes, bytes]]:
    """Those that open come before those that only close, as in the reference scorer."""
    found = _BRACKET.findall(cell) if _CELL.fullmatch(cell) else []
    return sorted(found, reverse=True)
