"""Writing CoNLL-2012. A document that was read from it keeps everything but its last column."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from corefkit.document import Document
from corefkit.formats.brackets import Bracket, as_cell, bracket_cells, crossing
from corefkit.formats.conll_reader import HEADER, default_header, document_id
from corefkit.formats.conll_table import (
    BEGIN,
    END,
    NO_VALUE,
    coreference_cell,
    find_layout,
    is_row,
    split_row,
)
from corefkit.formats.source import Source, is_untouched, reusable_source
from corefkit.formats.tokenising import on_tokens, token_spans
from corefkit.formats.tokens import sentence_ranges


def write(documents: Iterable[Document], stream: TextIO, lost: set[str]) -> None:
    """Write each document between `#begin document` and `#end document`."""
    for number, document in enumerate(documents, 1):
        name = f"document-{number}" if document.id is None else as_cell(document.id, lost)
        header = document.extra.get(HEADER)
        if not isinstance(header, str) or document_id(header) != name:
            header = default_header(name)
        begin = f"#begin document {as_cell(header, lost)}"
        if source := reusable_source(document, "conll"):
            lines = source.raw.removesuffix("\n").split("\n")
            if not is_untouched(document, source):
                lines = list(_with_new_cells(lines, _cells(document, lost)))
            lines = _framed(lines, begin, document, source)
        else:
            document = on_tokens(document, lost, keeps_spacing=False)
            lines = [begin, *_new_rows(document, name, lost), "#end document"]
        stream.write("\n".join(lines) + "\n")


def _cells(document: Document, lost: set[str]) -> dict[int, str]:
    entities = on_tokens(document, lost, keeps_spacing=True).entities
    labels = [entity.id for entity in entities]
    # The reference scorer reads only digits.
    usable = all(isinstance(label, int) and label >= 0 for label in labels)
    if not usable or len(set(labels)) < len(labels):
        labels = list(range(len(labels)))
    brackets = []
    for label, entity in zip(map(str, labels), entities, strict=True):
        spans = token_spans(entity, lost)
        if dropped := crossing(spans):
            lost.add("mentions that cross another of the same entity")
        brackets += [
            Bracket(first, stop - 1, label, label)
            for index, (first, stop) in enumerate(spans)
            if index not in dropped
        ]
    return bracket_cells(brackets, "|")


def _new_rows(document: Document, name: str, lost: set[str]) -> Iterator[str]:
    """Twelve columns: name, part, index, word, five unknown, speaker, named entity, coreference."""
    tokens, cells = document.tokens or (), _cells(document, lost)
    name = re.sub(r"\s|^#", "_", name)
    for first, stop in sentence_ranges(document.sentence_starts, len(tokens)):
        for token in range(first, stop):
            word = as_cell(document.text[slice(*tokens[token])], lost)
            speaker = as_cell((document.speakers and document.speakers[token]) or "-", lost)
            cell = cells.get(token, "-")
            yield f"{name}\t0\t{token - first}\t{word}\t-\t-\t-\t-\t-\t{speaker}\t*\t{cell}"
        yield ""


def _with_new_cells(lines: list[str], cells: dict[int, str]) -> Iterator[str]:
    layout = find_layout(lines)
    rows = {
        index: coreference_cell(split_row(line, layout.width))
        for index, line in enumerate(lines)
        if is_row(line, layout)
    }
    nothing = next((old for old in rows.values() if old in NO_VALUE), "-")
    token = 0
    for index, line in enumerate(lines):
        if index in rows:
            old, new = rows[index], cells.get(token, nothing)
            before = line[: line.rindex(old)] if old else line
            # Only tabs can set off an empty last column.
            line = before + (new or ("" if before.endswith("\t") else "-"))
            token += 1
        yield line


def _framed(lines: list[str], begin: str, document: Document, source: Source) -> list[str]:
    """The lines with a start that names the document, and an end."""
    start = next((index for index, line in enumerate(lines) if BEGIN.match(line)), None)
    if start is None:
        lines = [begin, *lines]
    elif document.id != source.id:
        lines[start] = begin
    return lines if any(map(END.match, reversed(lines))) else [*lines, "#end document"]
