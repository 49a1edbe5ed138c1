"""A rewritten text, the edits that made it, and the maps between its offsets and the original's."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

from corefkit.document import Span
from corefkit.errors import OptionError


class Change(NamedTuple):
    """New text for a span of the original."""

    start: int
    end: int
    text: str


class Replacement(NamedTuple):
    """The change of one mention, and of the verbs that must agree with its new form."""

    mention: Change
    verbs: tuple[Change, ...]
    entity: int | str
    confidence: float | None


@dataclass(frozen=True, slots=True)
class Edit:
    """`old` stood at `old_span` of the document, and `new` stands at `new_span` of the result."""

    old: str
    new: str
    old_span: Span
    new_span: Span
    entity: int | str  # the id
    confidence: float | None

    def to_dict(self) -> dict[str, Any]:
        """This edit as an item of a record's `edits`."""
        return {
            "old": self.old,
            "new": self.new,
            "old_span": list(self.old_span),
            "new_span": list(self.new_span),
            "entity": self.entity,
            "confidence": self.confidence,
        }


@dataclass(frozen=True, slots=True)
class Rewritten:
    """The new form of the document's text from `start` to `end`. Edits are in text order."""

    text: str
    edits: tuple[Edit, ...]
    start: int
    end: int

    def to_new(self, offset: int) -> int:
        """Where an offset of the document lies in `text`. Inside an edit, that is its start."""
        return self.span_to_new(offset, offset)[0]

    def to_old(self, offset: int) -> int:
        """Where an offset of `text` lies in the document. Inside an edit, that is its start."""
        return self.span_to_old(offset, offset)[0]

    def span_to_new(self, start: int, end: int) -> Span:
        """The span of `text` that covers a span of the document, widened to whole edits."""
        return self._map((start, end), (self.start, self.end), 0, "old_span", "new_span")

    def span_to_old(self, start: int, end: int) -> Span:
        """The span of the document that covers a span of `text`, widened to whole edits."""
        return self._map((start, end), (0, len(self.text)), self.start, "new_span", "old_span")

    def _map(self, span: Span, limits: Span, origin: int, source: str, target: str) -> Span:
        if not limits[0] <= span[0] <= span[1] <= limits[1]:
            raise OptionError(f"offsets must run from {limits[0]} to {limits[1]}, not {span}")
        source_of, target_of = attrgetter(source), attrgetter(target)

        def mapped(offset: int, side: int) -> int:
            index = bisect_right(self.edits, offset, key=lambda edit: source_of(edit)[0])
            if not index:
                return origin + offset - limits[0]
            before: Span = source_of(self.edits[index - 1])
            after: Span = target_of(self.edits[index - 1])
            if offset >= before[1]:
                return after[1] + offset - before[1]
            return after[side if offset > before[0] else 0]

        return mapped(span[0], 0), mapped(span[1], 1)


def apply_replacements(
    text: str, replacements: Iterable[Replacement], start: int, end: int
) -> Rewritten:
    """Rewrite `text[start:end]`. A change that reaches outside, or into another, is not made."""
    changes = [(change, r) for r in replacements for change in (r.mention, *r.verbs)]
    pieces: list[str] = []
    edits: list[Edit] = []
    done, length = start, 0
    for change, replacement in sorted(changes, key=lambda pair: pair[0].start):
        if change.start < done or change.end > end:
            continue
        length += change.start - done
        edits.append(
            Edit(
                old=text[change.start : change.end],
                new=change.text,
                old_span=(change.start, change.end),
                new_span=(length, length + len(change.text)),
                entity=replacement.entity,
                confidence=replacement.confidence,
            )
        )
        pieces += text[done : change.start], change.text
        done, length = change.end, length + len(change.text)
    return Rewritten("".join([*pieces, text[done:end]]), tuple(edits), start, end)
