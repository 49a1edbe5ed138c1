"""The catalogue of corpora, and where their files lie on this computer."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Literal

from corefkit.errors import InputError, OptionError


@dataclass(frozen=True, slots=True)
class Corpus:
    """What a corpus holds, and on what terms."""

    name: str
    summary: str
    folder: str
    splits: tuple[str, ...]
    scheme: str
    singletons: Literal["keep", "drop"]  # how the corpus is customarily scored
    partial: bool  # only some of its mentions are labelled
    licence: str
    credit: str


def _read_catalogue() -> Mapping[str, Corpus]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for entry in entries.values():
        entry["splits"] = tuple(entry["splits"])
    return MappingProxyType({name: Corpus(name, **entry) for name, entry in entries.items()})


CORPORA = _read_catalogue()


def find_corpus(name: str, split: str | None = None) -> Corpus:
    """The catalogue's entry, after checking that it has the split."""
    if name not in CORPORA:
        raise OptionError(f"there is no corpus {name!r}. Choose from: {', '.join(CORPORA)}")
    corpus = CORPORA[name]
    if split is not None and split not in corpus.splits:
        raise OptionError(f"{name} has no split {split!r}. Choose from: {', '.join(corpus.splits)}")
    return corpus


def data_folder() -> Path:
    """The folder that $COREFKIT_DATA names, or else corefkit's folder in the user's cache."""
    if chosen := os.environ.get("COREFKIT_DATA"):
        return Path(chosen).expanduser()
    import pooch

    return Path(pooch.os_cache("corefkit"))


def corpus_file(name: str, relative: str) -> Path:
    """The path of one file of a corpus, which must have been fetched."""
    path = data_folder() / CORPORA[name].folder / relative
    if not path.is_file():
        raise InputError(
            f"this file of the {name} corpus is missing. Run: corefkit data fetch {name}", path=path
        )
    return path


def corpus_lines(name: str, relative: str) -> list[str]:
    """The lines of one file of a corpus."""
    return corpus_file(name, relative).read_text(encoding="utf-8-sig").split("\n")
