"""Telling a file's format from its first lines and its name.

Content that is unmistakable wins. Otherwise the extension decides, so that a damaged file gets its
own format's error. What is left is plain text.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, takewhile

from corefkit.formats import conll_table
from corefkit.formats.catalogue import format_of_name

_SAMPLE = 1 << 16
_ROWS = 20
_CONLLU_COMMENT = re.compile(r"#\s*(newdoc( id|$)|sent_id\s*=|global\.Entity\s*=)")
_CONLLU_ID = re.compile(r"(1|1-\d+|0\.1)\s")
_CONLLU_ROW = re.compile(r"[\d.-]+(\t[^\t]*){5}\t(\d+|_)(\t[^\t]*){3}\s*")
_CONLL_BEGIN = re.compile(r"#\s*begin document \(.*\);")
_JSON_START = re.compile(r'(\[\s*)?\{\s*"')
_JSON_KEY = re.compile(r'"(text|turns|sentences|doc_key)"\s*:')
_BRAT_ROW = re.compile(r"T\d+\t\S+ \d+ \d+(;\d+ \d+)*\t")
_XML_PROLOGUE = re.compile(r"\s*(<\?[^>]*>|<!--.*?-->)", re.DOTALL)
_ACE = re.compile(r"<(!DOCTYPE\s+)?source_file\b")
_MUC = re.compile(r"<COREF\s+\w+\s*=|<DOC\b.*<(DOCNO|DOCID|COREF)\b", re.DOTALL)


def detect(pieces: Iterator[str], name: str) -> tuple[str, Iterator[str]]:
    """The format of a text, and the whole text again. Reads no further than it must."""
    named = format_of_name(name)
    held = _take_head(pieces)
    head = "".join(held).lstrip()
    found = _json_format(head, named) or _markup_format(head[:_SAMPLE]) or _row_format(head)
    return found or named or "text", chain(held, pieces)


def _take_head(pieces: Iterator[str]) -> list[str]:
    held: list[str] = []
    size, is_json, has_line = 0, False, False
    for piece in pieces:
        held.append(piece)
        if size < _SAMPLE:
            is_json = bool(_JSON_START.match("".join(held).lstrip()))
        size += len(piece)
        has_line = has_line or "\n" in piece.lstrip()
        # One record is enough, and a pipe may wait for its answer before it sends the next.
        if is_json and piece.endswith(("}\n", "}\r\n")):
            break
        if size >= _SAMPLE and (has_line or not is_json):
            break
    return held


def _json_format(head: str, named: str | None) -> str | None:
    if not _JSON_START.match(head):
        return None
    import json

    from corefkit.formats.e2e import is_e2e

    start = head.index("{")
    try:
        record, end = json.JSONDecoder().raw_decode(head, start)
    except (ValueError, RecursionError):
        return "jsonl" if named is None and _JSON_KEY.search(head.partition("\n")[0]) else None
    same_line, _, later = head[end:].partition("\n")
    if not start and same_line.strip() and named is None:
        return None
    if named == "text" and not start and (same_line + later).strip()[:1] not in ("", "{"):
        return None
    if is_e2e(record):
        return "jsonlines"
    is_record = not record.keys().isdisjoint(("text", "turns", "sentences"))
    return "jsonl" if is_record or (named is None and not start) else None


def _markup_format(head: str) -> str | None:
    position = 0
    while prologue := _XML_PROLOGUE.match(head, position):
        position = prologue.end()
    body = head[position:].lstrip()
    return "ace" if _ACE.match(body) else "muc" if _MUC.match(body) else None


def _row_format(head: str) -> str | None:
    if _CONLL_BEGIN.match(head):
        return "conll"
    lines = head[:_SAMPLE].splitlines()[:400]
    lines = [line for line in lines[: -1 if len(head) > _SAMPLE else None] if line.strip()]
    comments = list(takewhile(lambda line: line.startswith("#"), lines))
    rows = [line for line in lines if not line.startswith("#")][:_ROWS]
    if rows and _BRAT_ROW.match(rows[0]):
        return "brat"
    for comment in comments:
        begin = conll_table.BEGIN.match(comment)
        if begin and (
            _CONLL_BEGIN.match(comment)
            or any(map(conll_table.END.fullmatch, lines))
            or _ends_in_brackets(rows)
        ):
            return "conll"
    declared = any(map(_CONLLU_COMMENT.match, comments))
    if declared and (not rows or _CONLLU_ID.match(rows[0])):
        return "conllu"
    if _ends_in_brackets(rows) and _is_headless_conll(rows):
        return "conll"
    tabbed = [row if "\t" in row else "\t".join(row.split()) for row in rows]
    if rows and _CONLLU_ID.match(rows[0]) and all(map(_CONLLU_ROW.fullmatch, tabbed)):
        # A table of figures has ten columns too, but no underscores for missing values.
        return "conllu" if any("_" in row.split("\t") for row in tabbed) else None
    return None


def _last_cells(rows: list[str]) -> list[str]:
    return [conll_table.split_row(row)[-1].strip() or "-" for row in rows]


def _ends_in_brackets(rows: list[str]) -> bool:
    return bool(rows) and all(map(conll_table.NUMBERED_CELL.fullmatch, _last_cells(rows)))


def _is_headless_conll(rows: list[str]) -> bool:
    """Without `#begin document`, only the standard columns with some mention are proof enough."""
    table = [conll_table.split_row(row) for row in rows]
    standard = all(len(row) >= 5 and row[1].isdigit() and row[2].isdigit() for row in table)
    one_name = len({row[0] for row in table}) == 1
    return standard and one_name and len(rows) > 1 and "(" in "".join(_last_cells(rows))
