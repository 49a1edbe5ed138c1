"""Heads for head and partial matching, where the documents don't all give them.

Given heads are used as they are. The CorefUD scorer takes a mention's first word for a missing
head, which means something only when both files lack heads; then we do the same, and say so.
"""

from collections.abc import Callable
from dataclasses import replace

from corefkit.document import Document, Entity, Mention, Span
from corefkit.scoring.pairing import warn
from corefkit.scoring.places import Ruler
from corefkit.scoring.settings import Settings, source_format


def with_matchable_heads(key: Ruler, response: Ruler, settings: Settings) -> tuple[Ruler, Ruler]:
    """Both sides, with the heads that matching should compare."""
    if settings.match == "exact":
        return key, response
    if settings.heads == "first":
        settings.circumstances.add("heads:first")
        return _changed(key, _headless), _changed(response, _headless)
    if settings.heads == "tree":
        settings.circumstances.add("heads:tree")
        return _reheaded(key, response)

    partial = settings.match == "partial"
    key_gives = _gives_heads(key.document, or_minimal=partial)
    response_gives = _gives_heads(response.document, or_minimal=False)
    if key_gives and (response_gives or partial):
        return key, response if partial else _with_whole_heads(response, key)
    if not key.document.entities or not response.document.entities:
        return key, response
    remedy = "heads:key" if key_gives else "heads:tree"
    if source_format(key.document) == source_format(response.document) == "conllu":
        if not key_gives and not response_gives:
            _say_once(
                settings,
                "heads:first",
                "neither file gives heads, so a mention's first word is its head, as in the "
                "CorefUD scorer. Use --heads tree for the key's syntactic heads, or --match exact",
            )
            return key, response
        _say_once(
            settings,
            remedy,
            f"the {'response' if key_gives else 'key'} gives no heads, so they come from the key's "
            "syntax. The CorefUD scorer would compare heads with first words, and score lower",
        )
    settings.circumstances.add(remedy)
    if key_gives:
        return key, _with_whole_heads(with_inferred_heads(response, key), key)
    return _reheaded(key, response)


def with_inferred_heads(side: Ruler, key: Ruler) -> Ruler:
    """Fill in missing heads and kinds by looking at the same words in the key.

    A span that the key has too gets the key's head, so that equal mentions always match.
    """
    from corefkit.text.heads import with_heads

    key_heads = {(m.start, m.end, m.nodes): m.head for m in key.document.mentions}

    def moved(span: Span, source: Ruler, target: Ruler) -> Span:
        return target.offsets(source.extent(span))

    def in_key(mention: Mention) -> Mention:
        start, end = moved((mention.start, mention.end), side, key)
        nodes = mention.nodes if side.unit == "tokens" else ()
        head = mention.head and moved(mention.head, side, key)
        head = head or key_heads.get((start, end, nodes))
        return Mention(start, end, "", head, mention.kind, nodes=nodes, head_node=mention.head_node)

    written = [m for entity in side.document.entities for m in entity.mentions if m.start < m.end]
    stand_ins = Entity(0, tuple(map(in_key, written)))
    [analysed] = with_heads(replace(key.document, entities=(stand_ins,))).entities
    found = dict(zip(map(id, written), analysed.mentions, strict=True))

    def completed(mention: Mention) -> Mention:
        twin = found.get(id(mention))
        if twin is None or twin.head is None:
            return mention
        return replace(mention, head=mention.head or moved(twin.head, key, side), kind=twin.kind)

    return _changed(side, completed)


def _with_whole_heads(response: Ruler, key: Ruler) -> Ruler:
    """ACE's head is a whole name, such as "Supreme Court". Any of its words stands for it."""
    if source_format(key.document) == "conllu":
        return response
    text = key.document.text
    heads = {m.head for entity in key.document.entities for m in entity.mentions if m.head}
    long = [key.extent(head) for head in heads if len(text[slice(*head)].split()) > 1]
    if not long:
        return response
    own = set(map(key.extent, heads))
    around = {unit: head for head in sorted(long) for unit in range(*head)}

    def widened(mention: Mention) -> Mention:
        head = mention.head and response.extent(mention.head)
        if not head or head in own or head[0] not in around:
            return mention
        return replace(mention, head=response.offsets(around[head[0]]))

    return _changed(response, widened)


def _reheaded(key: Ruler, response: Ruler) -> tuple[Ruler, Ruler]:
    """One rule for both sides, so that a head depends on the span alone."""
    key = _changed(key, _headless)
    key = with_inferred_heads(key, key)
    return key, with_inferred_heads(_changed(response, _headless), key)


def _gives_heads(document: Document, *, or_minimal: bool) -> bool:
    if or_minimal and source_format(document) == "muc":
        return True
    given = [
        mention.head or mention.head_node or (or_minimal and mention.minimal)
        for entity in document.entities
        for mention in entity.mentions
    ]
    # CorefUD files may leave out the head where it is the first word.
    return any(given) if source_format(document) == "conllu" else all(given)


def _headless(mention: Mention) -> Mention:
    return replace(mention, head=None, head_node=None)


def _changed(side: Ruler, change: Callable[[Mention], Mention]) -> Ruler:
    entities = [replace(e, mentions=tuple(map(change, e.mentions))) for e in side.document.entities]
    return replace(side, document=replace(side.document, entities=tuple(entities)))


def _say_once(settings: Settings, circumstance: str, message: str) -> None:
    if circumstance not in settings.circumstances:
        warn(message)
    settings.circumstances.add(circumstance)
