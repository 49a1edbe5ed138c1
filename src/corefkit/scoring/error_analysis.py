"""What went wrong, as the repairs that would turn a response into the key.

The seven types are those of Kummerfeld and Klein (2013), "Error-Driven Analysis of Challenges in
Coreference Resolution": mend spans, split what was conflated, remove what is extra, add what is
missing, and merge what was divided.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from random import Random
from typing import Any

from corefkit.document import KINDS, Document, Mention
from corefkit.scoring.alignment import Alignment, Side, align
from corefkit.scoring.assignment import best_pairs
from corefkit.scoring.metrics import entity_numbers
from corefkit.scoring.settings import Settings

ERROR_TYPES = (
    "span",
    "conflated",
    "divided",
    "missing_mention",
    "extra_mention",
    "missing_entity",
    "extra_entity",
)
_CONTEXT = 40


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A mention in its context. Offsets are into its own side's text."""

    before: str
    text: str
    after: str
    start: int
    end: int
    # Where `text` doesn't tell what the mention holds: its words, … for a gap, ∅ for an empty node.
    words: str | None = None


@dataclass(frozen=True, slots=True)
class Mistake:
    """One error. `other` is the right span, or the mention that explains what is wrong."""

    type: str
    kind: str
    document: str | int | None
    mention: Excerpt
    other: Excerpt | None


@dataclass(frozen=True, slots=True)
class ErrorAnalysis:
    """The result of `analyse_errors`."""

    signature: str
    mistakes: tuple[Mistake, ...] = field(repr=False)

    @property
    def counts(self) -> dict[str, dict[str, int]]:
        """The number of errors by type, then by mention kind."""
        found = Counter((mistake.type, mistake.kind) for mistake in self.mistakes)
        kinds = dict.fromkeys([*KINDS, *(kind for _, kind in found)])
        return {type: {kind: found[type, kind] for kind in kinds} for type in ERROR_TYPES}

    def examples(self, limit: int) -> list[Mistake]:
        """Up to `limit` errors of each type and kind: a random sample, the same on every run."""
        groups: dict[tuple[str, str], list[Mistake]] = {
            (type, kind): [] for type, kinds in self.counts.items() for kind in kinds
        }
        for mistake in self.mistakes:
            groups[mistake.type, mistake.kind].append(mistake)
        return [
            group[index]
            for group in groups.values()
            for index in sorted(Random(0).sample(range(len(group)), min(limit, len(group))))
        ]

    def to_dict(self, *, examples: int = 2) -> dict[str, Any]:
        """What `corefkit errors --json` prints."""
        shown = [asdict(mistake) for mistake in self.examples(examples)]
        return {"signature": self.signature, "counts": self.counts, "examples": shown}


def analyse_errors(
    key: Document | Iterable[Document], response: Document | Iterable[Document], **options: Any
) -> ErrorAnalysis:
    """Classify a response's errors. `options` are those of `score`, but matching is exact by
    default, since another matching forgives span errors."""
    options["match"] = options.get("match") or "exact"
    settings, alignments = align(key, response, Settings(**options), kinds=True)
    mistakes = tuple(mistake for alignment in alignments for mistake in _mistakes(alignment))
    return ErrorAnalysis(settings.signature(), mistakes)


def _mistakes(alignment: Alignment) -> Iterator[Mistake]:
    key, response = alignment.key, alignment.response
    key_kinds, response_kinds = key.kinds(), response.kinds()
    mended = _span_errors(key, response)
    for given, wanted in mended.items():
        excerpts = _excerpt(response, given), _excerpt(key, wanted)
        yield Mistake("span", key_kinds[wanted], alignment.id, *excerpts)

    in_key, in_response = entity_numbers(key.clusters), entity_numbers(response.clusters)
    in_key |= {given: in_key[wanted] for given, wanted in mended.items()}
    in_response |= {wanted: in_response[given] for given, wanted in mended.items()}
    for side, kinds, other_entity, types in (
        (response, response_kinds | key_kinds, in_key, ("extra", "conflated")),
        (key, key_kinds, in_response, ("missing", "divided")),
    ):
        for cluster in side.clusters:
            ordered = sorted(dict.fromkeys(cluster), key=side.position)
            for type, mention, other in _entity_errors(ordered, other_entity, *types):
                explanation = None if other is None else _excerpt(side, other)
                yield Mistake(
                    type, kinds[mention], alignment.id, _excerpt(side, mention), explanation
                )


def _span_errors(key: Side, response: Side) -> dict[int, int]:
    """Unmatched response mentions, each with the unmatched key mention that has its head."""

    def heads(side: Side, other: Side) -> list[tuple[int, float]]:
        unmatched = (mention for mention in side.places if mention not in other.places)
        return [(mention, side.ruler.head(side.mention(mention))) for mention in unmatched]

    wanted, given = heads(key, response), heads(response, key)
    headed: dict[float, list[int]] = {}
    for column, (_, head) in enumerate(given):
        headed.setdefault(head, []).append(column)
    weights = {}
    for row, (mention, head) in enumerate(wanted):
        for column in headed.get(head, ()):
            right, wrong = key.places[mention], response.places[given[column][0]]
            weights[row, column] = 1 + right.overlap(wrong) / (right.size + wrong.size)
    return {given[column][0]: wanted[row][0] for row, column in sorted(best_pairs(weights))}


def _entity_errors(
    mentions: list[int], other_entity: dict[int, int], unmatched: str, split: str
) -> Iterator[tuple[str, int, int | None]]:
    """(type, mention, explaining mention) for one entity, whose mentions are in text order."""
    matched = [mention for mention in mentions if mention in other_entity]
    if not matched:
        yield f"{unmatched}_entity", mentions[0], mentions[1] if len(mentions) > 1 else None
        return
    previous, parts = matched[0], {other_entity[matched[0]]}
    for mention in mentions:
        if mention not in other_entity:
            yield f"{unmatched}_mention", mention, previous
            continue
        if other_entity[mention] not in parts:
            parts.add(other_entity[mention])
            yield split, mention, previous
        previous = mention


def _excerpt(side: Side, number: int) -> Excerpt:
    text, mention = side.ruler.document.text, side.mention(number)
    start, end = mention.start, mention.end
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    return Excerpt(before, mention.text, after, start, end, _words(side.ruler.document, mention))


def _words(document: Document, mention: Mention) -> str | None:
    if not mention.nodes or document.tokens is None:
        return None
    words, previous = [], mention.nodes[0].token
    for token, empty in mention.nodes:
        if token > previous + (not empty):
            words.append("…")
        words.append("∅" if empty else document.text[slice(*document.tokens[token])])
        previous = token
    return " ".join(words)
