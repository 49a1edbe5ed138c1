"""A key and a response as clusters of numbers, in which matched mentions share a number."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, TypeVar

from corefkit.document import Document, Entity, Mention
from corefkit.errors import InputError, OptionError
from corefkit.scoring.head_choice import with_inferred_heads, with_matchable_heads
from corefkit.scoring.matching import Located, match_mentions
from corefkit.scoring.pairing import fault, label, paired, warn
from corefkit.scoring.places import Place, Ruler, common_unit, rulers
from corefkit.scoring.settings import Settings

PlainClusters = Iterable[Iterable[Hashable | list[int]]]
Scorable = Document | Iterable[Document] | PlainClusters
_Placed = list[tuple[Place, Mention]]
_Item = TypeVar("_Item", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Side:
    """One side's clusters, and what their numbers stand for (nothing, for plain clusters)."""

    clusters: list[list[int]]
    places: Mapping[int, Place] = field(default_factory=dict)
    located: Located | None = None

    @property
    def ruler(self) -> Ruler:
        assert self.located is not None
        return self.located.ruler

    def mention(self, number: int) -> Mention:
        assert self.located is not None
        return self.located.mentions[self.places[number]]

    def position(self, number: int) -> tuple[float, float, int]:
        """Sorts mentions in text order."""
        return self.places[number][:3]

    def kinds(self) -> dict[int, str]:
        """Each mention's kind. One that is headed by an empty node is a zero."""
        zeros = self.located.zeros() if self.located else {}
        return {
            number: "zero" if place in zeros else self.mention(number).kind or "nominal"
            for number, place in self.places.items()
        }


@dataclass(frozen=True, slots=True)
class Alignment:
    """One document, ready for counting. `index` is its position in the key."""

    index: int
    id: str | int | None
    key: Side
    response: Side


def align(
    key: Scorable, response: Scorable, asked: Settings, *, kinds: bool = False
) -> tuple[Settings, Iterator[Alignment]]:
    """The settings in force, and the documents one at a time."""
    (first_key, keys), (first_response, responses) = _peek(key), _peek(response)
    given = [isinstance(each, Document) for each in (first_key, first_response) if each is not None]
    settings = asked.for_key(first_key if isinstance(first_key, Document) else None)
    if any(given) and not all(given):
        raise InputError("give documents on both sides, or lists of clusters on both sides")
    if any(given):
        pairs = paired(keys, responses, settings)
        return settings, (_align_documents(*pair, settings, kinds) for pair in pairs)
    if given and (settings.match != "exact" or kinds):
        raise OptionError("plain clusters have no words, so no heads or kinds. Give documents")
    return settings, iter([_align_clusters(keys, responses, settings)])


def _peek(side: Scorable) -> tuple[object, Iterator[Any]]:
    if isinstance(side, str | bytes) or not isinstance(side, Iterable | Document):
        raise InputError(
            f"cannot score a {type(side).__name__}. Give documents, such as corefkit.read(path), "
            "or a list of clusters"
        )
    items = iter([side] if isinstance(side, Document) else side)
    first = next(items, None)
    return first, items if first is None else chain([first], items)


def _align_clusters(key: PlainClusters, response: PlainClusters, settings: Settings) -> Alignment:
    numbers: dict[Hashable, int] = {}

    def numbered(clusters: PlainClusters, side: str) -> list[list[int]]:
        try:
            found = [
                [numbers.setdefault(_hashable(each), len(numbers)) for each in cluster]
                for cluster in clusters
            ]
        except TypeError as error:
            raise InputError(
                f"the {side} must be one document's clusters, like [[(0, 1), (4, 5)], [(7, 7)]]"
            ) from error
        if repeated := _repeated(found):
            warn(f"the {side} repeats {len(repeated)} of its mentions")
        return scored_clusters(found, settings)

    wanted, given = numbered(key, "key"), numbered(response, "response")
    return Alignment(0, None, Side(wanted), Side(_without_second_matches(wanted, given, settings)))


def _hashable(mention: Hashable | list[int]) -> Hashable:
    return tuple(mention) if isinstance(mention, list) else mention


def _align_documents(
    index: int, key: Document, response: Document, settings: Settings, kinds: bool
) -> Alignment:
    unit = common_unit(key, response)
    if unit != "tokens" and (settings.match != "exact" or settings.rules == "corefud"):
        settings.circumstances.add("unit:characters")
    key_ruler, response_ruler = with_matchable_heads(*rulers(key, response, unit), settings)
    wanted, key_side = _locate(key_ruler, "key", settings)
    given, response_side = _locate(response_ruler, "response", settings)
    matches = match_mentions(key_side, response_side, settings)

    optional = {p for p, m in key_side.mentions.items() if m.extra and m.extra.get("optional")}
    if unanswered := optional.difference(matches.values()):
        required = [[place for place in cluster if place not in unanswered] for cluster in wanted]
        wanted = scored_clusters(required, settings)
    if kinds:
        key_side = _with_kinds(key_side, key_ruler)
        response_side = _with_kinds(response_side, key_ruler)

    key_numbers = {place: number for number, place in enumerate(chain.from_iterable(wanted))}
    response_numbers = {
        place: key_numbers.get(matches.get(place), -number)  # type: ignore[arg-type]
        for number, place in enumerate(response_side.mentions, 1)
    }
    key_clusters = [[key_numbers[place] for place in cluster] for cluster in wanted]
    response_clusters = [[response_numbers[place] for place in cluster] for cluster in given]
    return Alignment(
        index,
        key.id,
        Side(key_clusters, _inverse(key_numbers), key_side),
        Side(
            _without_second_matches(key_clusters, response_clusters, settings),
            _inverse(response_numbers),
            response_side,
        ),
    )


def _locate(ruler: Ruler, side: str, settings: Settings) -> tuple[list[list[Place]], Located]:
    document, by_head = ruler.document, settings.match == "head"
    entities = [
        [(ruler.place(m, ruler.head(m) if by_head else None), m) for m in entity.mentions]
        for entity in document.entities
    ]
    located = dict(chain.from_iterable(entities))
    if len(located) < sum(map(len, entities)):
        repeated = _repeated([[place for place, _ in entity] for entity in entities])
        example = located[repeated[0]]
        cause = (
            f"in {label(document)}, the {side} repeats {len(repeated)} of its mentions, such as "
            f"{example.text[:40]!r}; they are scored as the official scorer does"
        )
        warn(str(fault(document, cause, example.token_start)))
        if settings.rules == "corefud":
            entities = _in_corefud_order(entities, document.entities)

    clusters, located = [], {}
    for entity in entities:
        if scored := scored_clusters([[place for place, _ in entity]], settings):
            clusters += scored
            for place, mention in entity:
                located.setdefault(place, mention)  # Of copies, the first gives the head.
    return clusters, Located(located, ruler)


def _with_kinds(side: Located, key: Ruler) -> Located:
    """The same mentions with heads and kinds, which come too late to affect matching."""
    document = replace(side.ruler.document, entities=(Entity(0, tuple(side.mentions.values())),))
    [entity] = with_inferred_heads(replace(side.ruler, document=document), key).document.entities
    return Located(dict(zip(side.mentions, entity.mentions, strict=True)), side.ruler)


def _in_corefud_order(clusters: list[_Placed], entities: Sequence[Entity]) -> list[_Placed]:
    """Order decides which entity a repeated mention counts for: by first mention, then by id."""
    ranks = [
        (min(((p.first, -p.size, p.last) for p, _ in cluster), default=()), str(entity.id))
        for cluster, entity in zip(clusters, entities, strict=True)
    ]
    return [clusters[number] for number in sorted(range(len(ranks)), key=ranks.__getitem__)]


def scored_clusters(clusters: list[list[_Item]], settings: Settings) -> list[list[_Item]]:
    """The clusters that count. CorefUD's scorer first drops copies within an entity."""
    if settings.rules == "corefud":
        clusters = [list(dict.fromkeys(cluster)) for cluster in clusters]
    smallest = 2 if settings.singletons == "drop" else 1
    return [cluster for cluster in clusters if len(cluster) >= smallest]


def _without_second_matches(
    key: list[list[int]], response: list[list[int]], settings: Settings
) -> list[list[int]]:
    """The Perl scorer keeps only the first copy of a mention that the key has."""
    if settings.rules == "corefud" or len(set(chain(*response))) == sum(map(len, response)):
        return response
    in_key, seen = set(chain(*key)), set()
    kept: list[list[int]] = [[] for _ in response]
    for cluster, survivors in zip(response, kept, strict=True):
        for mention in cluster:
            if mention not in seen or mention not in in_key:
                survivors.append(mention)
            seen.add(mention)
    return [cluster for cluster in kept if cluster]


def _repeated(clusters: list[list[_Item]]) -> list[_Item]:
    return [each for each, copies in Counter(chain.from_iterable(clusters)).items() if copies > 1]


def _inverse(numbers: Mapping[Place, int]) -> dict[int, Place]:
    return dict(zip(numbers.values(), numbers, strict=True))
