"""JSON Lines: one record a line. An indented record, or an array of records, is read as well."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TextIO

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.formats.record import from_record, to_record
from corefkit.formats.source import Source
from corefkit.text.decoding import split_lines

# Lone surrogates are not UTF-8, some tools end a line at U+2028, and C1 controls drive terminals.
_ESCAPED = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_BETWEEN_RECORDS = re.compile(r"[\s,]*")


def read(pieces: Iterable[str], name: str) -> Iterator[Document | InputError]:
    """A document, or an error, for each record."""
    return read_records(pieces, name, "jsonl", from_record)


def write(documents: Iterable[Document], stream: TextIO, lost: set[str]) -> None:
    """Write a line for each document."""
    for document in documents:
        stream.write(json_line(to_record(document)))


def json_line(record: Mapping[str, Any]) -> str:
    """A record as one line of JSON, with its newline."""
    try:
        line = json.dumps(record, ensure_ascii=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"a field is not JSON ({error}). Convert or remove it") from None
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def read_records(
    pieces: Iterable[str], name: str, format: str, parse: Callable[[Any], Document]
) -> Iterator[Document | InputError]:
    """What `parse` makes of each record, with the place of any fault added."""
    for line, record in _records(split_lines(pieces)):
        try:
            if isinstance(record, InputError):
                raise record
            document = replace(parse(record), source=Source(format, name, line))
        except InputError as error:
            yield InputError(error.cause, path=name, line=line)
        else:
            yield document


def _records(lines: Iterator[str]) -> Iterator[tuple[int, Any]]:
    is_first = True
    for number, line in enumerate(lines, 1):
        bare = line.strip().removeprefix("\ufeff")  # files with a BOM that were joined
        if not bare:
            continue
        if is_first and (bare in ("{", "[", "[]") or re.match(r"\[\s*\{", bare)):
            yield from _records_across_lines("\n".join([bare, *lines]), number)
            return
        is_first = False
        try:
            record = json.loads(bare)
        except (ValueError, RecursionError) as error:
            record = _not_json(error)
        yield number, record


def _records_across_lines(text: str, first_line: int) -> Iterator[tuple[int, Any]]:
    text = text.rstrip()
    is_array = text.startswith("[")
    position, line, counted = int(is_array), first_line, 0
    while True:
        gap = _BETWEEN_RECORDS.match(text, position)
        position = gap.end() if gap else position
        line += text.count("\n", counted, position)
        counted = position
        if text[position : position + 2] == "]" * is_array:
            return
        try:
            record, position = json.JSONDecoder().raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            yield first_line + getattr(error, "lineno", 1) - 1, _not_json(error)
            return
        yield line, record


def _not_json(error: Exception) -> InputError:
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
    else:
        cause = "it is nested too deeply or has too long a number"
    return InputError(
        f'this is not valid JSON ({cause}). Put one whole record on each line, like {{"text": "…"}}'
    )
