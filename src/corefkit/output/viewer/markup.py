"""A text and its marks as HTML.

Elements can only nest, so a mention that crosses another is drawn in parts. The text comes in
blocks, which lets a browser lay out only the part of a novel that is on the screen.
"""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush

from corefkit.output.viewer.marks import Mark

_BLOCK = 3_000  # characters, after which a block ends with its line
_LONGEST_LINE = 20_000  # characters, after which a block ends with its sentence
_SENTENCE_END = re.compile(r"[.!?] ")
_MOST_PADDING = 3
# A browser drops or hides control characters, and UTF-8 cannot hold a lone surrogate.
_VISIBLE = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n\r"}
_VISIBLE |= dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)


def escape(text: object) -> str:
    """Users' text, fit for an element or a quoted attribute."""
    return html.escape(str(text).translate(_VISIBLE))


@dataclass(slots=True)
class _Box:
    start: int
    end: int
    mark: int
    inside: list["_Box"] = field(default_factory=list)
    height: int = 0  # how many levels of boxes it holds


def marked_text(text: str, marks: Sequence[Mark], attributes: Sequence[str]) -> str:
    """`attributes` holds what the mentions of each entity have in common."""
    parts: list[str] = []
    done = block_start = 0
    for box in [*_nest(marks), None]:
        until = box.start if box else len(text)
        while (cut := _block_end(text, block_start, done, until)) is not None:
            parts.append(f"{escape(text[done:cut])}</div><div>")
            done = block_start = cut
        parts.append(escape(text[done:until]))
        if box:
            parts.extend(_draw(box, text, marks, attributes))
            done = box.end
    return f"<div>{''.join(parts)}</div>"


def _block_end(text: str, block_start: int, start: int, end: int) -> int | None:
    """Where the block should end within a stretch that no mention covers, if anywhere."""
    newline = text.find("\n", max(start, block_start + _BLOCK), end)
    if newline >= 0:
        return newline + 1
    sentence_end = _SENTENCE_END.search(text, max(start, block_start + _LONGEST_LINE), end)
    return sentence_end.end() if sentence_end else None


def _nest(marks: Sequence[Mark]) -> list[_Box]:
    """The outermost boxes. What sticks out of a box becomes another box after it."""
    # At one place, an empty mention comes first and then the longest.
    waiting = [
        (start, start < end, -end, number)
        for number, mark in enumerate(marks)
        for start, end in mark.pieces
    ]
    heapify(waiting)
    outermost: list[_Box] = []
    around: list[_Box] = []
    while waiting:
        start, _, negated_end, number = heappop(waiting)
        box = _Box(start, -negated_end, number)
        while around and around[-1].end <= start:
            around.pop()
        if around and box.end > around[-1].end:
            box.end = around[-1].end
            heappush(waiting, (box.end, True, negated_end, number))
        (around[-1].inside if around else outermost).append(box)
        for height, outer in enumerate(reversed(around[-_MOST_PADDING:]), 1):
            outer.height = max(outer.height, height)
        around.append(box)
    return outermost


def _draw(box: _Box, text: str, marks: Sequence[Mark], attributes: Sequence[str]) -> Iterator[str]:
    # A stack, not recursion: a file may nest mentions deeper than Python nests calls.
    stack: list[tuple[_Box, bool]] = [(box, True)]
    done = box.start
    while stack:
        box, opening = stack.pop()
        until = box.start if opening else box.end
        yield escape(text[done:until])
        done = until
        yield _opening_tag(box, marks[box.mark], attributes) if opening else "</mark>"
        if opening:
            stack.append((box, False))
            stack.extend((inner, True) for inner in reversed(box.inside))


def _opening_tag(box: _Box, mark: Mark, attributes: Sequence[str]) -> str:
    start, end = mark.pieces[0][0], mark.pieces[-1][1]
    classes = {
        f"holds-{box.height}": box.height > 0,
        "continues": box.end < end,
        "continued": box.start > start,
        "missed": mark.entity is None,
    }
    confidence = mark.mention.confidence
    values = {
        "class": " ".join(name for name, applies in classes.items() if applies) or None,
        "data-mark": box.mark,
        "data-at": f"{start}:{end}",
        "data-kind": mark.mention.kind,
        "data-confidence": None if confidence is None else f"{confidence:.2f}",
        "data-errors": " ".join(map(str, mark.errors)) or None,
    }
    given = (f' {name}="{escape(value)}"' for name, value in values.items() if value is not None)
    return f"<mark{''.join(given)}{'' if mark.entity is None else attributes[mark.entity]}>"
