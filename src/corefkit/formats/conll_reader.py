"""Reading CoNLL-2012: a token a line, with coreference as numbered brackets in the last column.

Pradhan et al. (2012), "CoNLL-2012 Shared Task: Modeling Multilingual Unrestricted Coreference in
OntoNotes". Brackets pair up as in the reference scorer, which takes a token's whole mentions first,
then those that open and then those that close, in whatever order they are written.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from corefkit.document import Document, Entity, Span
from corefkit.errors import InputError
from corefkit.formats.conll_table import BEGIN, NO_VALUE, Table, is_row, read_table, token_line
from corefkit.formats.source import Source
from corefkit.formats.tokens import join_tokens, token_mention
from corefkit.text.decoding import whole_lines

_BOUNDARY = re.compile(r"#[ \t]*(?i:(begin)|end) (?i:document)\b.*\n")
_NAME = re.compile(r"\((.*)\)\s*;?\s*(?:part\s+(\d{1,9}))?")
# An entity has a number, perhaps after its type. "(PERSON)" and "(ARG0*)" are other columns.
_LABEL = re.compile(r"[^*]*\d")
_BRACKET = re.compile(r"\(([^()|\s]+)(\))?|([^()|\s]+)\)")
# The reference scorer pairs documents by this line, so it travels through the JSON formats.
HEADER = "conll_header"


def read(pieces: Iterable[str], name: str) -> Iterator[Document]:
    """The documents of a file. Each part is a document, as it is to the scorer."""
    for raw, line in _split_documents(pieces, name):
        yield _parse(Source("conll", name, line, raw))


@lru_cache(maxsize=4096)
def _parse_cell(cell: str) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]] | None:
    """The entities of the mentions that are whole, open and close here; None if it is malformed."""
    cell = cell.strip()
    if cell in NO_VALUE:
        return (), (), ()
    found = _BRACKET.findall(cell)
    numbered = all(_LABEL.fullmatch(opened or closed) for opened, _, closed in found)
    if not found or not numbered or _BRACKET.sub("", cell).strip("| "):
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
            if boundary[1] and (inside or any(map(is_row, raw.split("\n")))):
                raise Source("conll", name, line).error(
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
    begin = BEGIN.search(source.raw)
    header = re.sub(r"(?<=\d)\s+$", "", begin[1]) if begin else ""
    source = replace(source, id=document_id(header))
    table = read_table(source)
    words = [word or "_" for word in table.words] if "" in table.words else table.words
    text, tokens = join_tokens(words, table.sentence_starts)
    entities = tuple(
        Entity(label, tuple([token_mention(text, tokens, first, -stop) for first, stop in spans]))
        for label, spans in _pair_brackets(table, source)
    )
    unread = ("comments",) if table.has_comments else ()
    return Document(
        text,
        entities,
        source.id,
        tokens,
        tuple(table.sentence_starts),
        _speakers(table.speakers),
        extra={HEADER: header} if source.id and header != default_header(source.id) else {},
        source=replace(source, text=text, tokens=tokens, entities=entities, uninterpreted=unread),
    )


def _speakers(cells: list[str]) -> tuple[str | None, ...]:
    if NO_VALUE.issuperset(cells):
        return ()
    return tuple(None if cell in NO_VALUE else cell for cell in cells)


def _pair_brackets(table: Table, source: Source) -> list[tuple[int | str, list[Span]]]:
    """Each entity's label and its (first token, -stop) pairs, which sort in text order."""

    def fault(cause: str, token: int) -> InputError:
        return source.error(cause, token_line(source, table.layout, token))

    spans: dict[str, list[Span]] = defaultdict(list)
    unclosed: dict[str, list[int]] = defaultdict(list)
    for token, cell in enumerate(table.cells):
        if cell in NO_VALUE:
            continue
        brackets = _parse_cell(cell)
        if brackets is None:
            raise fault(
                f"the last column holds {cell[:40]!r}, which is not coreference. "
                "Write it like (3), (3, 3) or (3|(4), and - for none",
                token,
            )
        whole, opening, closing = brackets
        for label in whole:
            spans[label].append((token, -token - 1))
        for label in opening:
            spans.setdefault(label, [])
            unclosed[label].append(token)
        for label in closing:
            if not unclosed[label]:
                cause = f"'{label})' closes a mention that was never opened"
                raise fault(f"{cause}. Add its '({label}' or remove it", token)
            spans[label].append((unclosed[label].pop(), -token - 1))
    for label, openings in unclosed.items():
        if openings:
            cause = f"'({label}' opens a mention that is never closed"
            raise fault(f"{cause}. Add its '{label})' or remove it", openings[0])
    return [(entity_id(label), sorted(found)) for label, found in spans.items()]


@lru_cache(maxsize=4096)
def entity_id(label: str) -> int | str:
    """A label that is a plain number becomes that number."""
    plain = label.isascii() and label.isdigit() and len(label) < 19
    return int(label) if plain and str(int(label)) == label else label
