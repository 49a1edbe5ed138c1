"""Reading MUC's SGML: `<COREF ID="2" REF="1" MIN="head" STATUS="OPT">a mention</COREF>`.

Hirschman and Chinchor (1997), "MUC-7 Coreference Task Definition". The text is what is left of a
`<DOC>` without its tags and its number. These files are not XML, so no XML parser can read them.
"""

from __future__ import annotations

import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from corefkit.document import Document, Entity, Mention, Span
from corefkit.errors import CorefkitWarning
from corefkit.formats.chains import chain_numbers
from corefkit.formats.source import Source
from corefkit.formats.tokens import in_text_order

_REFERENCE = r"&(?:amp|lt|gt|quot|apos|AMP|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});"
_MARKUP = re.compile(
    r"""<(/?[A-Za-z][\w.:-]*+)(?:=\s*"[^"<]*+"|=\s*'[^'<]*+'|[^<>])*+>"""
    rf"|<!--[^<]*?-->|<[?!][A-Za-z][^<>]*+>|{_REFERENCE}"
)
_ATTRIBUTE = re.compile(r"""([\w.:-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_DOCUMENT_END = re.compile(r"</DOC\s*>(?:\r?\n)?", re.IGNORECASE)
_NAMED = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_ID_TAGS = ("DOCNO", "DOCID")
_TEXT_TAGS = ("TEXT", "TXT")
_STATUS = ("STATUS", "STAT")  # the second is its name in version 2.1 of MUC-6's definition


class Piece(NamedTuple):
    """A stretch of the file and what it adds to the text. `tag` is like "COREF" or "/COREF"."""

    raw: str
    text: str = ""
    tag: str | None = None


def read(pieces: Iterable[str], name: str) -> Iterator[Document]:
    """A document for each `<DOC>`, or one for a file that has none."""
    held, line, is_first = "", 1, True
    for piece in pieces:
        position, searched = 0, max(0, len(held) - 16)
        held += piece
        for end in _DOCUMENT_END.finditer(held, searched):
            raw = held[position : end.end()]
            yield _parse(Source("muc", name, line, raw))
            position, line, is_first = end.end(), line + raw.count("\n"), False
        held = held[position:]
    if (held if is_first else _MARKUP.sub("", held)).strip():
        yield _parse(Source("muc", name, line, held))


def split_markup(raw: str) -> list[Piece]:
    """A document's tags and text. Its number and the line breaks that frame it are not text."""
    pieces: list[Piece] = []
    position, in_id = 0, False
    for found in [*_MARKUP.finditer(raw), None]:
        if data := raw[position : found.start() if found else None]:
            pieces.append(Piece(data, "" if in_id else data))
        if found:
            position, tag = found.end(), found[1] and found[1].upper()
            in_id = tag in _ID_TAGS if tag else in_id
            is_text = found[0][0] == "&" and not in_id
            pieces.append(Piece(found[0], _unescape(found[0]) if is_text else "", tag))
    if any(piece.tag == "DOC" for piece in pieces):
        _drop_frame(pieces, range(len(pieces)), "")
        _drop_frame(pieces, range(len(pieces) - 1, -1, -1), "/")
    return pieces


def find_minimal(mention_text: str, minimal: str) -> Span | None:
    """Where the first of MIN's alternatives is in a mention, as whole words if it can be."""
    patterns = [r"\s+".join(map(re.escape, choice.split())) for choice in minimal.split("|")]
    for frame in (r"(?<!\w){}(?!\w)", "{}"):
        for pattern in filter(None, patterns):
            if found := re.search(frame.format(pattern), mention_text):
                return found.span()
    return None


def _drop_frame(pieces: list[Piece], indices: range, slash: str) -> None:
    """From one end: blank space up to `<TEXT>`, and the one line break just inside it."""
    in_text = False
    for index in indices:
        raw, text, tag = pieces[index]
        if in_text:
            edge = re.search(r"\r?\n\Z" if slash else r"\A\r?\n", raw) if raw == text else None
            if edge:
                rest = raw[: edge.start()] + raw[edge.end() :]
                parts = [Piece(edge[0]), Piece(rest, rest)]
                pieces[index : index + 1] = parts[::-1] if slash else parts
            return
        if text.strip() or tag == slash + "COREF":
            return
        in_text = tag in [slash + name for name in _TEXT_TAGS]
        pieces[index] = Piece(raw, "", tag)


def _unescape(value: str) -> str:
    def character(found: re.Match[str]) -> str:
        name = found[0][1:-1].lower()
        if name in _NAMED:
            return _NAMED[name]
        code = int(name[2:], 16) if name[1] == "x" else int(name[1:])
        return chr(code) if code <= sys.maxunicode else found[0]

    return re.sub(_REFERENCE, character, value)


def _attributes(tag: str) -> dict[str, str]:
    return {name: _unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(tag)}


def _document_id(pieces: list[Piece]) -> str | None:
    for index, piece in enumerate(pieces):
        if piece.tag == "DOC" and (name := _attributes(piece.raw).get("DOCNO")):
            return name
        if piece.tag in _ID_TAGS:
            content = "".join(later.raw for later in pieces[index + 1 :]).partition("<")[0]
            return _unescape(content.strip()) or None
    return None


def _parse(source: Source) -> Document:
    pieces = split_markup(source.raw)
    source = replace(source, id=_document_id(pieces))
    tags = [piece.tag for piece in pieces if piece.tag]
    if tags.count("DOC") > tags.count("/DOC"):
        raise source.error("a <DOC> has no </DOC>. Is the file cut short?")
    text = "".join(piece.text for piece in pieces)
    marked = _marked_spans(pieces, source)
    names = [name for name, *_ in marked]
    links = [(name, target) for name, targets, *_ in marked for target in targets]
    if missing := sorted({target for _, target in links} - set(names)):
        fault = source.error(f"REF names {', '.join(missing[:5])}, which no COREF has as its ID")
        warnings.warn(str(fault), CorefkitWarning, stacklevel=2)
    numbers = chain_numbers(names, links)
    chains: dict[int, list[Mention]] = {}
    for name, _, span, attributes in marked:
        chains.setdefault(numbers[name], []).append(_mention(text, span, attributes))
    entities = tuple(Entity(number, in_text_order(chain)) for number, chain in chains.items())
    other_tags = {tag.lstrip("/") for tag in tags} - {"DOC", "COREF", *_ID_TAGS, *_TEXT_TAGS}
    uninterpreted = ("other tags",) if other_tags else ()
    source = replace(source, text=text, entities=entities, uninterpreted=uninterpreted)
    return Document(text, entities, source.id, source=source)


def _marked_spans(
    pieces: list[Piece], source: Source
) -> list[tuple[str, list[str], Span, dict[str, str]]]:
    """The ID, REFs, span and other attributes of each COREF, in text order."""
    marked = []
    opened: list[tuple[int, int, dict[str, str]]] = []
    position = line = 0
    for raw, text, tag in pieces:
        if tag == "COREF":
            opened.append((position, line, _attributes(raw)))
        elif tag == "/COREF":
            if not opened:
                raise source.error("this </COREF> closes nothing. Open or remove it", line)
            start, first_line, attributes = opened.pop()
            own = {key.upper(): key for key in attributes}
            name = attributes.pop(own.get("ID", ""), "").strip()
            if not name or start == position:
                raise source.error('this COREF needs text and an ID="…". Add them', first_line)
            targets = attributes.pop(own.get("REF", ""), "").split()
            marked.append((name, targets, (start, position), attributes))
        elif tag is None and raw == text and (broken := re.search(r"</?COREF\b", raw)):
            cause = "this COREF tag has no '>' or an unclosed quotation mark. Mend it"
            raise source.error(cause, line + raw.count("\n", 0, broken.start()))
        position += len(text)
        line += raw.count("\n")
    if opened:
        raise source.error("this <COREF> is never closed. Add its </COREF>", opened[-1][1])
    return sorted(marked, key=lambda item: (item[2][0], -item[2][1]))


def _mention(text: str, span: Span, attributes: dict[str, str]) -> Mention:
    start, end = span
    extra: dict[str, Any] = {}
    minimal = None
    for key, value in attributes.items():
        if key.upper() == "MIN":
            found = find_minimal(text[start:end], value)
            minimal = found and (start + found[0], start + found[1])
            if not found or "|" in value:
                extra["MIN"] = value
        elif key.upper() in _STATUS and value.upper() == "OPT":
            extra["optional"] = True
        elif (key.upper(), value.upper()) != ("TYPE", "IDENT"):
            extra[key] = value
    return Mention(start, end, text[start:end], minimal=minimal, extra=extra)
