"""Writing MUC's SGML. A document that was read from it keeps its other tags."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TextIO

from corefkit.document import Document, Mention
from corefkit.formats.brackets import crossing
from corefkit.formats.muc_reader import Piece, find_minimal, split_markup
from corefkit.formats.source import is_untouched, reusable_source

_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
# A final CR would join the line break before </TEXT>, and controls make a file look binary.
_SPECIAL = re.compile(r"[&<>\x00-\x08\x0e-\x1f\ud800-\udfff]|\r\Z")
_ATTRIBUTE_NAME = re.compile(r"(?!(?i:ID|REF)$)[A-Za-z][\w.-]*")


def write(documents: Iterable[Document], stream: TextIO, lost: set[str]) -> None:
    """Write a `<DOC>` for each document."""
    for document in documents:
        source = reusable_source(document, "muc")
        pieces = split_markup(source.raw) if source else []
        has_frame = any(piece.tag == "DOC" for piece in pieces)
        if source and has_frame and document.id == source.id:
            if is_untouched(document, source):
                stream.write(source.raw)
                continue
            pieces = [piece for piece in pieces if piece.tag not in ("COREF", "/COREF")]
        else:
            lost.update(source.uninterpreted if source else ())
            pieces = list(_new_pieces(document))
        stream.writelines(_with_tags(pieces, *_tags(document, lost)))


def _escape(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPES.get(found[0]) or f"&#{ord(found[0])};", text)


def _new_pieces(document: Document) -> Iterator[Piece]:
    number = "" if document.id is None else f"<DOCNO> {_escape(str(document.id))} </DOCNO>\n"
    yield Piece(f"<DOC>\n{number}<TEXT>\n")
    for index, part in enumerate(re.split(f"({_SPECIAL.pattern})", document.text)):
        yield Piece(_escape(part) if index % 2 else part, part)
    yield Piece("\n</TEXT>\n</DOC>\n")


def _tags(document: Document, lost: set[str]) -> tuple[dict[int, str], dict[int, str]]:
    """The tags that open and those that close at each offset."""
    chained = [(m, chain) for chain, e in enumerate(document.entities) for m in e.mentions]
    marked = [(mention, chain) for mention, chain in chained if mention.start < mention.end]
    if len(marked) < len(chained):
        lost.add("mentions without words")
    marked.sort(key=lambda item: (item[0].start, -item[0].end))
    if dropped := crossing([(mention.start, mention.end) for mention, _ in marked]):
        lost.add("mentions that cross another")
    opens: dict[int, str] = defaultdict(str)
    closes: dict[int, str] = defaultdict(str)
    latest: dict[int, int] = {}
    kept = (item for index, item in enumerate(marked) if index not in dropped)
    for number, (mention, chain) in enumerate(kept, 1):
        link = {"TYPE": "IDENT", "REF": str(latest[chain])} if chain in latest else {}
        # MUC's definition asks that links pass over optional mentions, which may not be scored.
        if chain not in latest or not mention.extra.get("optional"):
            latest[chain] = number
        attributes = {"ID": str(number), **link, **_own_attributes(mention, lost)}
        written = (f'{k}="{_escape(v).replace(chr(34), "&quot;")}"' for k, v in attributes.items())
        opens[mention.start] += f"<COREF {' '.join(written)}>"
        closes[mention.end] += "</COREF>"
    return opens, closes


def _own_attributes(mention: Mention, lost: set[str]) -> dict[str, str]:
    attributes = {}
    if mention.minimal:
        start, end = (offset - mention.start for offset in mention.minimal)
        attributes["MIN"] = " ".join(mention.text[start:end].split())
        if find_minimal(mention.text, attributes["MIN"]) != (start, end):
            lost.add("the place of a minimal span whose words occur twice")
    for key, value in mention.extra.items():
        if key == "optional" and isinstance(value, bool):
            attributes |= {"STATUS": "OPT"} if value else {}
        elif isinstance(value, str) and _ATTRIBUTE_NAME.fullmatch(key):
            attributes[key] = value
        else:
            lost.add("other fields of mentions")
    return attributes


def _with_tags(pieces: list[Piece], opens: dict[int, str], closes: dict[int, str]) -> Iterator[str]:
    """Tags hug their text, so other markup at a mention's edge stays outside it."""
    cuts = sorted({*opens, *closes}, reverse=True)
    position = 0
    for raw, text, _ in pieces:
        start, stop = position, position + len(text)
        if not text:
            yield raw
        while position < stop:
            while cuts and cuts[-1] <= position:
                cuts.pop()
            end = min(cuts[-1], stop) if cuts and raw == text else stop
            yield opens.get(position, "")
            yield raw[position - start : end - start] if raw == text else raw
            yield closes.get(end, "")
            position = end
