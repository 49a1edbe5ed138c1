"""Reading CoNLL-2012: a token a line, with coreference as numbered brackets in the last column.

Pradhan et al. (2012), "CoNLL-2012 Shared Task: Modeling Multilingual Unrestricted Coreference in
OntoNotes". Brackets pair up as in the reference scorer, which takes a token's whole mentions first,
then those that open and then those that close, in whatever order they are written.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from corefkit.document import Document, Entity, Span
from corefkit.formats.source import Source
from corefkit.formats.tokens import join_tokens, token_mention
from corefkit.text.decoding import whole_lines

BEGIN = re.compile(r"#[ \t]*begin document\b[ \t]*(.*)", re.IGNORECASE)
END = re.compile(r"#[ \t]*end document\b.*", re.IGNORECASE)
_BOUNDARY = re.compile(r"#[ \t]*(?i:(begin)|end) (?i:document)\b.*\n")
_NAME = re.compile(r"\((.*)\)\s*;?\s*(?:part\s+(\d{1,9}))?")
_BRACKET = re.compile(r"\(([^()|\s]+)(\))?|([^()|\s]+)\)")
_SPACES = re.compile(" +")
NO_VALUE = frozenset(["", "-", "_", "*"])
# The reference scorer pairs documents by this line, so it travels through the JSON formats.
HEADER = "conll_header"
SPEAKER_COLUMN = 9
STANDARD_WIDTH = 12


class Layout(NamedTuple):
    """Which column holds what. Coreference is always last."""

    word: int | None
    speaker: int | None
    width: int  # the fewest columns that a row can have


def read(pieces: Iterable[str], name: str) -> Iterator[Document]:
    """The documents of a file. Each part is a document, as it is to the scorer."""
    for raw, line in _split_documents(pieces, name):
        yield _parse(Source("conll", name, line, raw))


def split_row(line: str, width: int = 0) -> list[str]:
    """The columns of a token's line. With tabs, a word may hold spaces and a column be empty."""
    row = line.split("\t") if "\t" in line.lstrip() else _SPACES.split(line.strip(" \t"))
    return row if len(row) >= width else line.split()


def is_row(line: str, layout: Layout | None = None) -> bool:
    """Is this a token's line? Where words come first, "#" can be a word."""
    if line.startswith("#"):
        cells = split_row(line)
        return (
            layout is not None
            and layout.word == 0
            and len(cells) == layout.width
            and parse_cell(cells[-1]) is not None
        )
    return bool(line.strip())


def find_layout(lines: Iterable[str]) -> Layout:
    """The word follows the column that counts tokens, wherever that is."""
    rows = [split_row(line) for line in islice(filter(is_row, lines), 50)]
    widths = sorted(map(len, rows)) or [1]
    width = widths[len(widths) // 2]
    rows = [row for row in rows if len(row) >= width]
    if width >= 5 and all(row[1].isdigit() and row[2].isdigit() for row in rows[:3]):
        speaker = SPEAKER_COLUMN if width >= STANDARD_WIDTH else None
        return Layout(3, speaker, min(width, STANDARD_WIDTH))
    counters = [column for column in range(min(width - 1, 3)) if _counts(rows, column)]
    if counters:
        word = counters[0] + 1
        return Layout(word if word < width - 1 else None, None, width)
    return Layout({1: None, 2: 0, 3: 1, 4: 2}.get(width, 3), None, width)


def _counts(rows: list[list[str]], column: int) -> bool:
    cells = [row[column] for row in rows]
    return all(map(str.isdigit, cells)) and (len(cells) == 1 or len(set(cells)) > 1)


@lru_cache(maxsize=4096)
def parse_cell(cell: str) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]] | None:
    """The entities of the mentions that are whole, open and close here; None if it is malformed."""
    cell = cell.strip()
    if cell in NO_VALUE:
        return (), (), ()
    found = _BRACKET.findall(cell)
    if not found or _BRACKET.sub("", cell).strip("| "):
        return None
    return (
        tuple(opened for opened, whole, _ in found if whole),
        tuple(opened for opened, whole, _ in found if opened and not whole),
        tuple(closed for _, _, closed in found if closed),
    )


def document_id(header: str) -> str | None:
    """`(name); part 002` gives `name_2`, as in e2e-coref; part 0 is just `name`."""
    named = _NAME.fullmatch(header.strip())
    if not named:
        return header.strip() or None
    part = int(named[2] or 0)
    return (f"{named[1]}_{part}" if part else named[1]) or None


def default_header(name: str | int) -> str:
    """What follows `#begin document` for a document that came without such a line."""
    return f"({name}); part 000"


def _split_documents(pieces: Iterable[str], name: str) -> Iterator[tuple[str, int]]:
    """Each document's text and first line. Comments between documents go with the next one."""
    held: list[str] = []
    line, inside = 1, False
    finished: tuple[str, int] | None = None
    for piece in whole_lines(pieces):
        piece = piece.replace("\ufeff#", "#")  # files with a BOM that were joined
        position = 0
        for boundary in _BOUNDARY.finditer(piece):
            if boundary.start() and piece[boundary.start() - 1] != "\n":
                continue
            held.append(piece[position : boundary.end()])
            position = boundary.end()
            raw = "".join(held)
            here = Source("conll", name, line)
            if boundary[1] and (inside or any(map(is_row, raw.split("\n")))):
                raise here.error(
                    "a document begins here before the one above has ended. Put the tokens above "
                    "between '#begin document' and '#end document'",
                    raw.count("\n") - 1,
                )
            inside = bool(boundary[1])
            if not inside:
                if finished:
                    yield finished
                finished, held = (raw, line), []
                line += raw.count("\n")
        held.append(piece[position:])
    rest = "".join(held)
    if inside:
        raise Source("conll", name, line).error(
            "the document that starts here has no '#end document'. Is the file cut short?"
        )
    if any(map(is_row, rest.split("\n"))):
        if finished:
            raise Source("conll", name, line).error(
                "tokens follow '#end document'. Put '#begin document (NAME); part 000' before them"
            )
        yield rest, line
    elif finished:
        yield finished[0] + rest, finished[1]


def _parse(source: Source) -> Document:
    lines = source.raw.split("\n")
    layout = find_layout(lines)
    word_column, speaker_column, width = layout
    words: list[str] = []
    speakers: list[str] = []
    sentence_starts = [0]
    cells: list[tuple[int, str, int]] = []
    header, has_comments = "", False
    for offset, line in enumerate(lines):
        row = line.split("\t")
        if len(row) < width or width == 1 or not row[0] or row[0][0] in "# ":
            if not is_row(line, layout):
                if begin := BEGIN.match(line):
                    header = begin[1]
                    source = replace(source, id=document_id(header))
                elif line.strip():
                    has_comments = has_comments or not END.match(line)
                elif sentence_starts[-1] != len(words):
                    sentence_starts.append(len(words))
                continue
            row = _irregular_row(line, layout, source, offset)
        if row[-1] not in NO_VALUE:
            cells.append((len(words), row[-1], offset))
        words.append("_" if word_column is None else row[word_column] or "_")
        if speaker_column:
            speakers.append(row[speaker_column])
    if sentence_starts[-1] == len(words):
        sentence_starts.pop()
    text, tokens = join_tokens(words, sentence_starts)
    entities = tuple(
        Entity(label, tuple([token_mention(text, tokens, first, -stop) for first, stop in spans]))
        for label, spans in _pair_brackets(cells, source)
    )
    uninterpreted = ("comments",) * has_comments + ("other columns",) * (width > 5)
    return Document(
        text,
        entities,
        source.id,
        tokens,
        tuple(sentence_starts),
        _speakers(speakers),
        extra={HEADER: header} if source.id and header != default_header(source.id) else {},
        source=replace(
            source,
            text=text,
            tokens=tokens,
            entities=entities,
            uninterpreted=uninterpreted,
        ),
    )


def _irregular_row(line: str, layout: Layout, source: Source, offset: int) -> list[str]:
    row = split_row(line, layout.width)
    if len(row) < layout.width:
        raise source.error(
            f"this row has {len(row)} columns and its neighbours have at least {layout.width}. "
            "Fill the missing ones with '-', or start a comment with '#'",
            offset,
        )
    return row


def _speakers(cells: list[str]) -> tuple[str | None, ...]:
    if NO_VALUE.issuperset(cells):
        return ()
    return tuple(None if cell in NO_VALUE else cell for cell in cells)


def _pair_brackets(
    cells: list[tuple[int, str, int]], source: Source
) -> Iterator[tuple[int | str, list[Span]]]:
    """Each entity's label and its (first token, -stop) pairs, which sort in text order."""
    spans: dict[str, list[Span]] = {}
    unclosed: dict[str, list[tuple[int, int]]] = {}
    for token, cell, offset in cells:
        brackets = parse_cell(cell)
        if brackets is None:
            raise source.error(
                f"the last column holds {cell[:40]!r}, which is not "
                "coreference. Write it like (3), (3, 3) or (3|(4), and - for none",
                offset,
            )
        whole, opening, closing = brackets
        for label in whole:
            spans.setdefault(label, []).append((token, -token - 1))
        for label in opening:
            spans.setdefault(label, [])
            unclosed.setdefault(label, []).append((token, offset))
        for label in closing:
            if not unclosed.get(label):
                raise source.error(
                    f"'{label})' closes a mention that was never opened. "
                    f"Add its '({label}' or remove it",
                    offset,
                )
            spans[label].append((unclosed[label].pop()[0], -token - 1))
    for label, openings in unclosed.items():
        if openings:
            raise source.error(
                f"'({label}' opens a mention that is never closed. Add its '{label})' or remove it",
                openings[0][1],
            )
    for label, found in spans.items():
        yield entity_id(label), sorted(found)


def entity_id(label: str) -> int | str:
    """A label that is a plain number becomes that number."""
    plain = label.isascii() and label.isdigit() and len(label) < 19
    return int(label) if plain and str(int(label)) == label else label
