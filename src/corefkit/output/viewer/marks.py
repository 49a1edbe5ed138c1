"""What the page draws over a text: a mark for each mention."""

from dataclasses import dataclass, field

from corefkit.document import Document, Mention, Span


@dataclass(slots=True)
class Mark:
    """A mention as it is drawn. One that only the key has belongs to no entity."""

    mention: Mention
    pieces: list[Span]
    entity: int | None  # an index into the document's entities
    errors: list[int] = field(default_factory=list)  # indices into the list of errors


def mark_mentions(document: Document) -> list[Mark]:
    return [
        Mark(mention, pieces_of(mention, document), number)
        for number, entity in enumerate(document.entities)
        for mention in entity.mentions
    ]


def pieces_of(mention: Mention, document: Document) -> list[Span]:
    """The stretches of text that a mention holds: several if it has gaps."""
    pieces: list[Span] = []
    if document.tokens:
        tokens = [node.token for node in mention.nodes if not node.empty]
        for position, token in enumerate(tokens):
            start, end = document.tokens[token]
            if position and tokens[position - 1] == token - 1:
                start = pieces.pop()[0]
            pieces.append((start, end))
    return pieces or [(mention.start, mention.end)]
