"""Writing brat stand-off: a text and an `.ann` file for each document."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from itertools import count, groupby, islice
from pathlib import Path

from corefkit.document import Document, Mention, Span
from corefkit.errors import InputError, OptionError
from corefkit.formats.atomic import atomic_write
from corefkit.formats.brat_reader import CHAIN_LABEL, UNTYPED
from corefkit.formats.record_checks import is_list, is_pair
from corefkit.formats.source import is_untouched, reusable_source
from corefkit.text.decoding import read_text

_NAME = re.compile(r"[\w-]+")
_LINE = re.compile(r"[^\r\n]+")


def write_files(documents: Iterable[Document], path: Path, lost: set[str]) -> None:
    """Write into a folder, or one document to `path` if it ends in `.ann`."""
    if path.suffix.lower() == ".ann":
        first = list(islice(documents, 2))
        if len(first) != 1:
            raise OptionError(
                f"{path} can hold exactly one document. Name a folder instead, and the format brat"
            )
        folder, named = path.parent, iter([(path.stem, first[0])])
    else:
        folder, named = path, _with_file_names(documents)
    if folder.exists() and not folder.is_dir():
        raise InputError("brat is written to a folder, but this is a file. Rename it", path=folder)
    # All files are made aside and then moved, so that a failure leaves none of them.
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.is_dir())
    staging = nearest / f".brat.{os.urandom(6).hex()}.part"
    try:
        for stem, document in named:
            if not _has_text(folder / f"{stem}.txt", document.text):
                with atomic_write(staging / f"{stem}.txt") as stream:
                    stream.write(document.text)
            with atomic_write(staging / f"{stem}.ann") as stream:
                stream.writelines(_annotations(document, lost))
        folder.mkdir(parents=True, exist_ok=True)
        for file in sorted(staging.glob("*")):
            file.replace(folder / file.name)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _with_file_names(documents: Iterable[Document]) -> Iterator[tuple[str, Document]]:
    taken = set()
    for number, document in enumerate(documents, 1):
        name = "" if document.id is None else str(document.id).removesuffix(".txt")
        stem = re.sub(r"[^\w.-]|^\.", "_", name).encode()[:200].decode(errors="ignore")
        stem = stem or f"document-{number}"
        while stem.casefold() in taken:
            stem += f"-{number}"
        taken.add(stem.casefold())
        yield stem, document


def _has_text(path: Path, text: str) -> bool:
    """Is the text there already? Another text that isn't brat's must not be overwritten."""
    if not path.exists():
        return False
    same = read_text(path) == text
    if not same and not path.with_suffix(".ann").exists():
        raise InputError("brat would replace this other text. Choose another name", path=path)
    return same


def _annotations(document: Document, lost: set[str]) -> Iterator[str]:
    if source := reusable_source(document, "brat"):
        if is_untouched(document, source):
            yield source.raw
            return
        lost.update(source.uninterpreted)
    if re.search("[\ud800-\udfff]", document.text):
        raise InputError(f"document {document.id} has half a surrogate pair. Write JSON Lines")
    span_numbers, attribute_numbers = count(1), count(1)
    for entity in document.entities:
        members = []
        for mention in entity.mentions:
            fragments = _fragments(mention, document)
            if not fragments:
                lost.add("mentions without words")
                continue
            members.append(f"T{next(span_numbers)}")
            label = _label(str(mention.extra.get("etype") or entity.type or UNTYPED))
            offsets = ";".join(f"{start} {end}" for start, end in fragments)
            quoted = " ".join(document.text[start:end] for start, end in fragments)
            yield f"{members[-1]}\t{label} {offsets}\t{quoted}\n"
            for key, value in _attributes(mention, lost):
                yield f"A{next(attribute_numbers)}\t{key} {members[-1]} {value}".rstrip() + "\n"
        if len(members) > 1:
            yield f"*\tCoreference {' '.join(members)}\n"


def _label(entity_type: str) -> str:
    label = re.sub(r"[^\w-]", "_", entity_type)
    return label.replace("-", "_") if CHAIN_LABEL.fullmatch(label) else label


def _attributes(mention: Mention, lost: set[str]) -> Iterator[tuple[str, str]]:
    if mention.kind:
        yield "kind", mention.kind
    for key, value in mention.extra.items():
        if key in ("fragments", "etype"):
            continue
        is_word = isinstance(value, str) and value.split() == [value]
        if _NAME.fullmatch(key) and (value is True or is_word):
            yield key, "" if value is True else value
        else:
            lost.add("other fields of mentions")


def _fragments(mention: Mention, document: Document) -> list[Span]:
    """The unbroken parts of a mention. In brat, none may hold a line break."""
    parts = mention.extra.get("fragments")
    if mention.nodes and document.tokens:
        words = [node.token for node in mention.nodes if not node.empty]
        runs = [list(run) for _, run in groupby(enumerate(words), lambda at: at[1] - at[0])]
        parts = [(document.tokens[run[0][1]][0], document.tokens[run[-1][1]][1]) for run in runs]
    elif not (parts and is_list(parts) and all(map(is_pair, parts))):
        parts = [(mention.start, mention.end)]
    return [
        line.span() for start, end in parts for line in _LINE.finditer(document.text, start, end)
    ]
