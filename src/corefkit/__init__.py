"""Entity coreference resolution: which phrases in a text refer to the same thing."""

from corefkit.document import Document, Entity, Mention
from corefkit.version import __version__

__all__ = ["Document", "Entity", "Mention", "__version__"]
