"""What to call an entity."""

from corefkit.document import Document, Entity


def best_name(entity: Entity, document: Document) -> str | None:
    """The entity's first name or description, or None if it has only pronouns."""
    for kind in ("name", "nominal"):
        for mention in entity.mentions:
            if mention.kind == kind:
                return mention.text
    return None
