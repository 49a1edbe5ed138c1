"""Rewriting a resolved document, whole or as chunks that each make sense alone."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import index, itemgetter

from corefkit.document import Document, Entity, Span
from corefkit.errors import OptionError
from corefkit.output.rewriting.edits import Replacement, Rewritten, apply_replacements
from corefkit.output.rewriting.reading import Reading
from corefkit.output.rewriting.replacements import Settings, find_replacements


@dataclass(frozen=True, slots=True)
class Chunk(Rewritten):
    """A rewritten piece of a document, with the entities that it mentions, by first mention."""

    entities: tuple[Entity, ...]


def rewrite(document: Document, settings: Settings, once_per: str | None) -> Rewritten:
    """See `Document.rewrite`."""
    _check(settings, once_per, (None, "sentence"))
    reading = Reading(document)
    chosen = _thinned(find_replacements(reading, settings), reading, once_per)
    return apply_replacements(document.text, chosen, 0, len(document.text))


def cut_chunks(
    document: Document, spans: Iterable[Span], settings: Settings, once_per: str | None
) -> list[Chunk]:
    """See `Document.chunks`."""
    _check(settings, once_per, (None, "sentence", "chunk"))
    checked = [_checked_span(span, len(document.text)) for span in spans]
    reading = Reading(document)
    replacements = find_replacements(reading, settings)
    starts = [replacement.mention.start for replacement in replacements]
    # A mention counts for the chunk that holds its head.
    heads = sorted(
        (mention.head[0] if mention.head else mention.start, number)
        for number, entity in enumerate(document.entities)
        for mention in entity.mentions
    )
    chunks = []
    for start, end in checked:
        near = replacements[bisect_left(starts, start) : bisect_left(starts, end)]
        inside = (replacement for replacement in near if replacement.mention.end <= end)
        new = apply_replacements(document.text, _thinned(inside, reading, once_per), start, end)
        first, last = (bisect_left(heads, offset, key=itemgetter(0)) for offset in (start, end))
        numbers = dict.fromkeys(number for _, number in heads[first:last])
        entities = tuple(document.entities[number] for number in numbers)
        chunks.append(Chunk(new.text, new.edits, start, end, entities))
    return chunks


def _check(settings: Settings, once_per: str | None, offered: Sequence[str | None]) -> None:
    if once_per not in offered:
        choices = ", ".join(map(repr, offered))
        raise OptionError(f"once_per cannot be {once_per!r}. Choose from: {choices}")
    if not 0 <= settings.min_confidence <= 1:
        raise OptionError(f"min_confidence must be from 0 to 1, not {settings.min_confidence}")


def _checked_span(span: Span, length: int) -> Span:
    try:
        start, end = map(index, span)
    except (TypeError, ValueError):
        raise OptionError(
            f"a chunk is a pair of offsets such as (0, 500), not {span!r:.60}"
        ) from None
    if not 0 <= start <= end <= length:
        raise OptionError(
            f"the chunk ({start}, {end}) does not lie in a text of {length} characters. "
            "Give offsets into the document's own text"
        )
    return start, end


def _thinned(
    replacements: Iterable[Replacement], reading: Reading, once_per: str | None
) -> Iterator[Replacement]:
    seen = set()
    for replacement in replacements:
        start = replacement.mention.start
        key = replacement.entity, reading.sentence_number(start) if once_per == "sentence" else 0
        if once_per is None or key not in seen:
            seen.add(key)
            yield replacement
