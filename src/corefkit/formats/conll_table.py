"""The rows and columns of a CoNLL-2012 document, in the many shapes that corpora give them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from corefkit.formats.source import Source

BEGIN = re.compile(r"#[ \t]*begin document\b[ \t]*(.*)", re.IGNORECASE)
END = re.compile(r"#[ \t]*end document\b.*", re.IGNORECASE)
NO_VALUE = frozenset(["", "-", "_", "*"])
NUMBERED_CELL = re.compile(r"[-_]|(?:\(\d++\)?|\d++\)|\|)+")
_SPEAKER_COLUMN = 9
STANDARD_WIDTH = 12
_SAMPLED_ROWS = 9


class Layout(NamedTuple):
    """Which column holds what. Coreference is always last."""

    word: int | None
    speaker: int | None
    width: int  # the fewest columns that a row can have


@dataclass(slots=True)
class Table:
    """The columns that matter, a value for each token."""

    layout: Layout
    words: list[str] = field(default_factory=list)
    speakers: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    sentence_starts: list[int] = field(default_factory=list)
    has_comments: bool = False


def split_row(line: str, width: int = 0) -> list[str]:
    """The columns of a token's line. With tabs, a word may hold spaces and a column be empty."""
    if "\t" in line and len(row := line.lstrip(" \t").split("\t")) >= max(width, 2):
        return row
    return [cell for cell in line.replace("\t", " ").split(" ") if cell]


def is_row(line: str, layout: Layout | None = None) -> bool:
    """Is this a token's line? Where words come first, "#" can be a word."""
    if not line.startswith("#"):
        return bool(line.strip())
    if layout is None or layout.word != 0:
        return False
    row = split_row(line)
    return len(row) == layout.width and bool(NUMBERED_CELL.fullmatch(row[-1]))


def find_layout(lines: Iterable[str]) -> Layout:
    """The word follows the column that counts tokens, wherever that is."""
    rows = [split_row(line) for line in islice(filter(is_row, lines), _SAMPLED_ROWS)]
    widths = sorted(map(len, rows)) or [1]
    width = widths[len(widths) // 2]
    rows = [row for row in rows if len(row) >= width]
    if width >= 5 and all(row[1].isdigit() and row[2].isdigit() for row in rows):
        speaker = _SPEAKER_COLUMN if width >= STANDARD_WIDTH else None
        return Layout(3, speaker, min(width, STANDARD_WIDTH))
    counters = [column for column in range(min(width - 1, 3)) if _counts(rows, column)]
    if counters and width > 2:
        word = counters[0] + 1
        return Layout(word if word < width - 1 else None, None, width)
    return Layout({1: None, 2: 0, 3: 1, 4: 2}.get(width, 3), None, width)


def read_table(source: Source) -> Table:
    """The table of a document's raw lines."""
    table = Table(find_layout(found[0] for found in re.finditer(".+", source.raw)))
    position = 0
    for block in source.raw.split("\n\n"):
        first = len(table.cells)
        rows = block
        if (begin := BEGIN.match(block)) and block[begin.end() : begin.end() + 1]:
            rows = block[begin.end() + 1 :]
        if _add_regular(table, rows):
            table.sentence_starts.append(first)
        else:
            _add_line_by_line(table, block, source, position)
        position += len(block) + 2
    return table


def token_line(source: Source, layout: Layout, token: int) -> int:
    """How many lines into its document a token is."""
    lines = enumerate(source.raw.split("\n"))
    return next(islice((offset for offset, line in lines if is_row(line, layout)), token, None))


def has_other_columns(raw: str) -> bool:
    """Is there a value in any column after the word that is neither speaker nor coreference?"""
    lines = raw.split("\n")
    word, speaker, width = layout = find_layout(lines)
    return any(
        cell not in NO_VALUE and column != speaker and word is not None and column > word
        for line in lines
        if is_row(line, layout)
        for column, cell in enumerate(split_row(line, width)[:-1])
    )


def _counts(rows: list[list[str]], column: int) -> bool:
    cells = [row[column] for row in rows]
    return all(map(str.isdigit, cells)) and (len(cells) == 1 or len(set(cells)) > 1)


def _add_regular(table: Table, rows: str) -> bool:
    """Take a sentence of equal rows with one split, which is what makes reading fast."""
    word, speaker, least = table.layout
    if word is None or rows[:1] in "#\n\t " or rows.endswith("\n"):
        return False
    spread = rows.replace("\n", "\t\n\t")
    flat = spread.split("\t") if "\t" in rows else split_row(spread.replace("\t", " "))
    count = (len(spread) - len(rows)) // 2 + 1
    step, rest = divmod(len(flat) + 1, count)
    if rest or step <= least or flat[step - 1 :: step].count("\n") != count - 1:
        return False
    if any(not name or name[0] in "# " for name in set(flat[::step])):
        return False
    cells = flat[step - 2 :: step]
    if "" in cells and not NO_VALUE.issuperset(flat[step - 3 :: step]):
        return False
    table.words += flat[word::step]
    table.cells += cells
    if speaker:
        table.speakers += flat[speaker::step]
    return True


def _add_line_by_line(table: Table, block: str, source: Source, position: int) -> None:
    word, speaker, least = table.layout
    in_sentence = False
    for offset, line in enumerate(block.split("\n")):
        if not is_row(line, table.layout):
            if not line.strip():
                in_sentence = False
            elif not BEGIN.match(line) and not END.match(line):
                table.has_comments = True
            continue
        row = split_row(line, least)
        if len(row) < least:
            raise source.error(
                f"this row has {len(row)} columns and its neighbours have at least {least}. "
                "Fill the missing ones with '-', or start a comment with '#'",
                source.raw.count("\n", 0, position) + offset,
            )
        if not in_sentence:
            table.sentence_starts.append(len(table.cells))
            in_sentence = True
        table.words.append("_" if word is None else row[word])
        table.cells.append(coreference_cell(row))
        if speaker:
            table.speakers.append(row[speaker])


def coreference_cell(row: list[str]) -> str:
    """The last column. LitBank leaves it empty, but a tab after brackets is only a stray tab."""
    if not row[-1].strip():
        filled = next(cell for cell in reversed(row) if cell.strip())
        if NUMBERED_CELL.fullmatch(filled) and filled not in NO_VALUE:
            return filled
    return row[-1]
