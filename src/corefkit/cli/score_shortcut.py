"""A shortcut for the commonest job: exact matching of two tidy CoNLL-2012 files.

Building documents takes several times as long as scoring them, and this job needs only brackets.
The shortcut reports nothing itself: whatever isn't plainly in order goes to the ordinary reader.
"""

import re
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from io import SEEK_CUR, BytesIO
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from corefkit.formats import read_stream
from corefkit.formats.conll_reader import document_id
from corefkit.formats.conll_table import STANDARD_WIDTH
from corefkit.scoring.alignment import Alignment, Side, align, scored_clusters
from corefkit.scoring.settings import Settings

_LARGEST_FILE = 200_000_000  # Larger ones are streamed.
_BEGIN, _END = b"#begin document ", b"\n#end document"
_BLANK = frozenset([b"", b"-", b"_"])
_CELL = re.compile(rb"(?:\(\d++\)?+|\d++\)|\|(?!$))++")
_BRACKET = re.compile(rb"(\(?)(\d+)(\)?)")
_Columns = tuple[list[bytes], list[bytes]]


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
        start = stream.read(len(BOM_UTF8 + _BEGIN)).removeprefix(BOM_UTF8)
        if not start.startswith(_BEGIN):
            return {}
        stream.seek(len(_BEGIN) - len(start), SEEK_CUR)
        rest = stream.read()
    if b"\r" in rest:
        rest = rest.replace(b"\r\n", b"\n")
    contents = rest.split(b"\n" + _BEGIN)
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


def _columns(part: _Part) -> _Columns:
    """The words and the last column, or nothing unless all rows have the standard layout."""
    rows = part.content[part.content.index(b"\n") : -len(_END)].replace(b"\n\n", b"\n").strip(b"\n")
    if b"\v" in rows or b"\f" in rows:  # which `split` would take for spaces
        return [], []
    return _equal_rows(rows) or _any_rows(rows) or ([], [])


def _equal_rows(rows: bytes) -> _Columns | None:
    """Rows of one width need only one split, with a NUL as a last column to mark their ends."""
    if b"\t" in rows:
        flat = (rows.replace(b"\n", b"\t\0\t") + b"\t\0").split(b"\t")
    elif len(rows.partition(b"\n")[0].split()) == len(rows.rpartition(b"\n")[2].split()):
        flat = (rows.replace(b"\n", b" \0 ") + b" \0").split()
    else:
        return None
    step = flat.index(b"\0") + 1
    cells = flat[step - 2 :: step]
    is_standard = (
        step > 5
        and flat[step - 1 :: step].count(b"\0") * step == len(flat)
        and _are_tokens(flat[::step], flat[1::step], flat[2::step])
        # Otherwise an empty last column may be a stray tab after brackets.
        and (b"" not in cells or set(flat[step - 3 :: step]) <= {b"-", b"_"})
    )
    return (flat[3::step], cells) if is_standard else None


def _any_rows(rows: bytes) -> _Columns | None:
    """OntoNotes pads with spaces, and has a further column for each predicate of a sentence."""
    separator = b"\t" if b"\t" in rows else None
    table = [row.split(separator) for row in rows.split(b"\n") if row]
    widths = set(map(len, table))
    if min(widths, default=0) < (5 if len(widths) == 1 else STANDARD_WIDTH):
        return None
    names, parts, numbers, words, cells = (
        list(map(itemgetter(column), table)) for column in (0, 1, 2, 3, -1)
    )
    return (words, cells) if _are_tokens(names, parts, numbers) and b"" not in cells else None


def _are_tokens(names: list[bytes], parts: list[bytes], numbers: list[bytes]) -> bool:
    is_named = all(name[:1].isalnum() for name in set(names))
    return is_named and all(map(bytes.isdigit, {*parts, *numbers}))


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
