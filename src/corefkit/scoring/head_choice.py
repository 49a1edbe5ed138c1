"""Heads for head and partial matching, where the documents don't all give them.

Given heads are used as they are. The CorefUD scorer takes a mention's first word for a missing
head, which means something only when both files lack heads; then we do the same, and say so.
"""

from dataclasses import replace

from corefkit.document import Document, Mention
from corefkit.scoring.pairing import warn
from corefkit.scoring.settings import Settings, source_format


def with_matchable_heads(
    key: Document, response: Document, settings: Settings
) -> tuple[Document, Document]:
    """Both documents, with the heads that matching should compare."""
    if settings.match == "exact" or not key.entities:
        return key, response
    partial = settings.match == "partial"
    key_gives = _gives_heads(key) or (partial and source_format(key) == "muc")
    response_gives = _gives_heads(response)
    both_corefud = source_format(key) == source_format(response) == "conllu"

    if settings.heads == "first":
        settings.circumstances.add("heads:first")
        return _without_heads(key), _without_heads(response)
    if settings.heads is None and key_gives and (response_gives or partial):
        return key, response
    if not response.entities:
        return key if key_gives else infer_heads(key, key), response
    if settings.heads is None and both_corefud and not key_gives and not response_gives:
        _say_once(
            settings,
            "heads:first",
            "neither file gives heads, so a mention's first word is its head, as in the CorefUD "
            "scorer. Use --heads tree to take heads from the key's syntax, or --match exact",
        )
        return key, response
    if settings.heads is None and both_corefud:
        _say_once(
            settings,
            "heads:tree",
            f"the {'response' if key_gives else 'key'} gives no heads, so they were inferred. "
            "The CorefUD scorer would compare first words with heads, and score lower",
        )
    settings.circumstances.add("heads:tree")
    if settings.heads == "tree" or not key_gives:
        key = infer_heads(_without_heads(key), key)
    return key, infer_heads(_without_heads(response), key)


def infer_heads(document: Document, key: Document) -> Document:
    """Fill in heads and kinds. A span that the key has too gets the key's, so that they match."""
    from corefkit.text.heads import with_heads

    known = {(m.start, m.end, m.nodes): m for m in key.mentions if m.head or m.head_node}
    same_tokens = bool(key.tokens) and len(key.tokens or ()) == len(document.tokens or ())
    same_text = key.text == document.text

    def on_key(mention: Mention) -> Mention:
        start, end = mention.token_start, mention.token_end
        if same_tokens and not same_text and key.tokens and start is not None and end:
            offsets = key.tokens[min(start, end - 1)][0], key.tokens[end - 1][1]
            mention = replace(mention, start=offsets[0], end=offsets[1], head=None)
        twin = known.get((mention.start, mention.end, mention.nodes))
        if twin and (same_tokens or same_text) and not mention.head:
            return replace(mention, head=twin.head, head_node=twin.head_node)
        return mention

    entities = tuple(replace(e, mentions=tuple(map(on_key, e.mentions))) for e in document.entities)
    document = replace(document, entities=entities)
    if same_tokens or (same_text and document.tokens is None):
        document = replace(document, text=key.text, tokens=key.tokens, syntax=key.syntax)
    return with_heads(document)


def _gives_heads(document: Document) -> bool:
    return any(
        mention.head or mention.head_node or mention.minimal
        for entity in document.entities
        for mention in entity.mentions
    )


def _without_heads(document: Document) -> Document:
    def bare(mention: Mention) -> Mention:
        return replace(mention, head=None, head_node=None, minimal=None)

    entities = (replace(e, mentions=tuple(map(bare, e.mentions))) for e in document.entities)
    return replace(document, entities=tuple(entities))


def _say_once(settings: Settings, circumstance: str, message: str) -> None:
    if circumstance not in settings.circumstances:
        warn(message)
    settings.circumstances.add(circumstance)
