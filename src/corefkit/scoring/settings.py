"""The choices that affect a score, their defaults, and the signature that names them."""

from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from corefkit.document import Document
from corefkit.errors import OptionError
from corefkit.scoring.results import Rules
from corefkit.version import __version__

Match = Literal["exact", "head", "partial"]
Singletons = Literal["keep", "drop"]
Heads = Literal["tree", "first"]
Zeros = Literal["dependencies", "position"]
Missing = Literal["error", "empty"]
_CHOICES = {
    "match": Match,
    "singletons": Singletons,
    "heads": Heads,
    "zeros": Zeros,
    "missing": Missing,
    "rules": Rules,
}


def source_format(document: Document) -> str | None:
    """The format that a document was read from, if it was read."""
    return getattr(document.source, "format", None)


@dataclass(frozen=True, slots=True)
class Settings:
    """What the caller asked for. None leaves the choice to the key's format."""

    match: Match | None = None
    singletons: Singletons | None = None
    heads: Heads | None = None
    zeros: Zeros = "dependencies"
    missing: Missing = "error"
    rules: Rules | None = None
    # What the documents turned out to need, such as "heads:tree". It grows while they are read.
    circumstances: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            value = getattr(self, name)
            if value is not None and value not in get_args(choices):
                offered = ", ".join(get_args(choices))
                raise OptionError(f"{name} cannot be {value!r}. Choose one of: {offered}")

    def for_key(self, key: Document | None) -> "Settings":
        """Fill what was left open as the official scorer of this key's format would."""
        corefud = key is not None and source_format(key) == "conllu"
        return replace(
            self,
            match=self.match or ("head" if corefud else "exact"),
            singletons=self.singletons or ("drop" if corefud else "keep"),
            rules=self.rules or ("corefud" if corefud else "conll"),
        )

    def signature(self) -> str:
        """Matching, singletons and the version always; the rest where it isn't the default."""
        fields = [f"match:{self.match}", f"singletons:{self.singletons}"]
        if self.rules == "corefud":
            fields.append("rules:corefud")
        if self.zeros == "position":
            fields.append("zeros:position")
        return "|".join([*fields, *sorted(self.circumstances), f"version:{__version__}"])
