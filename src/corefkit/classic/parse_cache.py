"""Parses of the named corpora, kept in the data folder so that each is made once."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from importlib import metadata

from corefkit.classic.parsing import PIPELINE, Analysis, Parse, analyse
from corefkit.corpora.catalogue import data_folder
from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.formats.atomic import atomic_write
from corefkit.text.layout import Layout, lay_out


def parse_document(document: Document, *, cached: bool) -> Parse:
    """Users' own texts are parsed with `cached=False`, so that no copy of them is left behind."""
    layout = lay_out(document)
    return Parse(document.text, layout, _cached(layout) if cached else analyse(layout))


def _cached(layout: Layout) -> Analysis:
    content = json.dumps([_versions(), list(layout.forms), list(layout.sentence_starts)])
    path = data_folder() / "parses" / f"{hashlib.sha256(content.encode()).hexdigest()[:32]}.json"
    with suppress(OSError, ValueError, TypeError, KeyError):
        record = json.loads(path.read_bytes())
        return Analysis(**record | {"entities": list(map(tuple, record["entities"]))})
    analysis = analyse(layout)
    with suppress(OSError, InputError), atomic_write(path) as file:  # the folder may be read-only
        json.dump(asdict(analysis), file, separators=(",", ":"))
    return analysis


@cache
def _versions() -> list[str]:
    try:
        return [metadata.version("spacy"), metadata.version(PIPELINE)]
    except metadata.PackageNotFoundError:
        return []
