"""Entity coreference resolution: which phrases in a text refer to the same thing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from corefkit.document import Document, Entity, Mention
from corefkit.errors import (
    CorefkitError,
    CorefkitWarning,
    InputError,
    MissingExtraError,
    ModelError,
    OptionError,
)
from corefkit.version import __version__

if TYPE_CHECKING:
    from corefkit.formats import read, write
    from corefkit.models import load, resolve
    from corefkit.resolver import Resolver
    from corefkit.scoring import Scores, score

__all__ = [
    "CorefkitError",
    "CorefkitWarning",
    "Document",
    "Entity",
    "InputError",
    "Mention",
    "MissingExtraError",
    "ModelError",
    "OptionError",
    "Resolver",
    "Scores",
    "__version__",
    "load",
    "read",
    "resolve",
    "score",
    "write",
]

# Imported on first use, so that the scorer doesn't pay for the resolver, nor the other way round.
_HOMES = {
    "read": "formats",
    "write": "formats",
    "load": "models",
    "resolve": "models",
    "Resolver": "resolver",
    "Scores": "scoring",
    "score": "scoring",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'corefkit' has no attribute {name!r}")
        return getattr(import_module(f"corefkit.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
