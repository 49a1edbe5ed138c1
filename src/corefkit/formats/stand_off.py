"""Offsets made by other tools, which may have counted characters differently."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator


def offset_readings(text: str) -> Iterator[Callable[[int], int]]:
    """Ways to turn a stand-off offset into an index of `text`, the plain one first.

    The others suit a text that gained CRLF line ends or lost its BOM after it was annotated. The
    caller takes the first under which every quoted span is found.
    """
    yield lambda offset: offset
    if "\r\n" in text:
        breaks = [found.start() - count for count, found in enumerate(re.finditer("\r\n", text))]
        yield lambda offset: offset + bisect_left(breaks, offset)
    yield lambda offset: max(offset - 1, 0)
