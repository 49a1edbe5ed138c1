"""Checks on the values of a JSON record, with errors that say what was expected."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from corefkit.document import Span
from corefkit.errors import InputError


def wrong(field: str, value: object, expected: str) -> InputError:
    """The error for a field with a value of the wrong shape."""
    return InputError(f'"{field}" is {value!r:.60}. Make it {expected}')


def is_list(value: object) -> bool:
    """Records made in Python may have tuples where JSON has lists."""
    return isinstance(value, list | tuple)


def is_whole(value: object) -> bool:
    """Is this an integer, and not true or false?"""
    return isinstance(value, int) and not isinstance(value, bool)


def is_pair(value: Any) -> bool:
    """Is this a list of two integers?"""
    return is_list(value) and len(value) == 2 and is_whole(value[0]) and is_whole(value[1])


def objects(field: str, value: Any, example: str) -> list[dict[str, Any]]:
    """Copies of the objects in a list, from which known fields can be taken."""
    if not is_list(value) or not all(isinstance(item, Mapping) for item in value):
        raise wrong(field, value, f"a list of objects like {example}, or rename the field")
    return [dict(item) for item in value]


def optional_string(field: str, value: object) -> str | None:
    """A string or null."""
    if value is not None and not isinstance(value, str):
        raise wrong(field, value, "a string")
    return value


def span(field: str, value: Any, length: int) -> Span:
    """A [start, end] pair within a sequence of this length. Data frames write 3 as 3.0."""
    if is_list(value) and not is_pair(value):
        value = [int(one) if isinstance(one, float) and one.is_integer() else one for one in value]
    if not is_pair(value) or not 0 <= value[0] <= value[1] <= length:
        raise wrong(field, value, f"two whole numbers in order, from 0 to {length}, end exclusive")
    return value[0], value[1]


def ordered_spans(field: str, value: Any, length: int) -> tuple[Span, ...]:
    """A list of spans that follow each other."""
    if not is_list(value):
        raise wrong(field, value, "a list of [start, end] pairs")
    spans = tuple(span(field, item, length) for item in value)
    if any(before[1] > after[0] for before, after in pairwise(spans)):
        raise wrong(field, value, "spans in text order that don't overlap")
    return spans
