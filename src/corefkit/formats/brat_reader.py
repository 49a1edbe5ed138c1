"""Reading brat stand-off: `name.ann` annotates `name.txt` by character offsets.

Stenetorp et al. (2012), "brat: a Web-based Tool for NLP-Assisted Text Annotation". brat has no
coreference of its own. Mentions corefer when an equivalence joins them, or a relation with a name
like "Coreference", or when they share a numbered label such as `Ada-3`, as in LitBank.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from corefkit.document import KINDS, Document, Entity, Kind, Mention, Span
from corefkit.errors import CorefkitWarning, InputError
from corefkit.formats.chains import chain_numbers
from corefkit.formats.folders import companion
from corefkit.formats.source import Source, file_stem
from corefkit.formats.stand_off import offset_readings
from corefkit.formats.tokens import in_text_order
from corefkit.text.decoding import read_text, split_lines

UNTYPED = "Mention"
CHAIN_LABEL = re.compile(r".+-\d+")
_SPAN = re.compile(r"(T\S+)\s+(\S+) +(\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)(?:\s(.*))?")
_LINKING = re.compile(r"(?i)co-?ref|ident|anaph|anteced|equiv|alias|same|refers")
_CATEGORY = re.compile(r"(PROP|NOM|PRON)_([A-Z]+)")
_KINDS: dict[str, Kind] = {"PROP": "name", "NOM": "nominal", "PRON": "pronoun"}


@dataclass
class _Marked:
    label: str
    fragments: list[Span]
    quoted: str | None
    line: int
    attributes: dict[str, Any] = field(default_factory=dict)


def read(pieces: Iterable[str], name: str) -> Iterator[Document]:
    """The document of an `.ann` file, or of the text beside one."""
    text_path = companion(Path(name), "brat")
    if text_path == Path(name):
        name = str(Path(name).with_suffix(".ann"))
        pieces = [read_text(name)]
    if text_path is None or not text_path.is_file():
        raise InputError(f"brat needs the text in {text_path}. Put it there", path=name)
    lines = list(split_lines(pieces))
    source = Source("brat", name, 1, "".join(f"{line}\n" for line in lines))
    marked, links, uninterpreted = _parse(lines, source)
    text = read_text(text_path)
    _fit(list(marked.values()), text, source)
    entities = _entities(marked, links, text)
    if "other relations" in uninterpreted and all(len(one.mentions) == 1 for one in entities):
        message = f"{name}: no relation has a name like Coreference, so no mentions were linked"
        warnings.warn(message, CorefkitWarning, stacklevel=2)
    source = replace(source, text=text, entities=entities, uninterpreted=uninterpreted)
    yield Document(text, entities, file_stem(name), source=source)


def _parse(
    lines: list[str], source: Source
) -> tuple[dict[str, _Marked], list[tuple[str, str]], tuple[str, ...]]:
    marked: dict[str, _Marked] = {}
    others: list[tuple[int, list[str]]] = []
    for offset, line in enumerate(lines):
        if span := _SPAN.fullmatch(line.lstrip()):
            if span[1] in marked:
                raise source.error(f"{span[1]} is used twice. Renumber one", offset)
            pairs = [fragment.split() for fragment in span[3].split(";")]
            fragments = sorted((int(start), int(end)) for start, end in pairs)
            marked[span[1]] = _Marked(span[2], fragments, span[4], offset)
        elif re.match(r"\s*(([REAMN]\d+|\*)\s+\S+\s+\S|#)", line):
            others.append((offset, line.split()))
        elif line.strip():
            cause = "this is no brat annotation. Write one like 'T1<tab>Person 0 3<tab>Ada'"
            raise source.error(cause, offset)
    links: list[tuple[str, str]] = []
    uninterpreted = set()
    for offset, (name, *cells) in others:
        if name == "*" or (name[0] == "R" and _LINKING.search(cells[0])):
            members = [cell.rpartition(":")[2] for cell in cells[1:]]
            for member in members:
                if member not in marked and not member.startswith("E"):
                    raise source.error(f"{member} is no span of this file. Add it", offset)
            links += pairwise(members)
        elif name[0] in "AM" and cells[1] in marked:
            marked[cells[1]].attributes[cells[0]] = " ".join(cells[2:]) or True
        else:
            uninterpreted.add("other relations" if name[0] == "R" else "notes and events")
    return marked, links, tuple(sorted(uninterpreted))


def _fit(marked: list[_Marked], text: str, source: Source) -> None:
    """Make the offsets those of `text`, or say which annotation doesn't fit it."""
    misfits = []
    for locate in offset_readings(text):
        moved = [[(locate(start), locate(end)) for start, end in one.fragments] for one in marked]
        wrong = [one for one, to in zip(marked, moved, strict=True) if not _fits(one, to, text)]
        if not wrong:
            for one, fragments in zip(marked, moved, strict=True):
                one.fragments = fragments
            return
        misfits.append(wrong[0])
    start, end = misfits[0].fragments[0][0], misfits[0].fragments[-1][1]
    raise source.error(
        f"offsets {start} to {end} of the text hold {text[start:end]!r:.40}, not "
        f"{misfits[0].quoted!r:.40}. Restore the text that was annotated, or mend the offsets",
        misfits[0].line,
    )


def _fits(marked: _Marked, fragments: list[Span], text: str) -> bool:
    if not all(start < end <= len(text) for start, end in fragments):
        return False
    found = " ".join(text[start:end] for start, end in fragments)
    return marked.quoted is None or found.split() == marked.quoted.split()


def _entities(
    marked: dict[str, _Marked], links: list[tuple[str, str]], text: str
) -> tuple[Entity, ...]:
    marked = dict(sorted(marked.items(), key=lambda item: item[1].fragments[0]))
    labelled = {name: one for name, one in marked.items() if CHAIN_LABEL.fullmatch(one.label)}
    # A plain label on the very span of a chain label only classifies that mention.
    by_span = {tuple(one.fragments): name for name, one in labelled.items()}
    categories = {}
    links = links + [(name, f"label {one.label}") for name, one in labelled.items()]
    for name, one in list(marked.items()):
        if name not in labelled and tuple(one.fragments) in by_span:
            categories[tuple(one.fragments)] = marked.pop(name).label
            links.append((name, by_span[tuple(one.fragments)]))
    numbers = chain_numbers(marked, links)
    chains: dict[int, list[Mention]] = {}
    types: dict[int, str] = {}
    for name, one in marked.items():
        label = categories.get(tuple(one.fragments), UNTYPED) if name in labelled else one.label
        extra = one.attributes
        kind = extra.pop("kind") if extra.get("kind") in KINDS else None
        if category := _CATEGORY.fullmatch(label):
            kind, label = _KINDS[category[1]], category[2]
        if label != UNTYPED and types.setdefault(numbers[name], label) != label:
            extra["etype"] = label
        if any(text[a[1] : b[0]].strip() for a, b in pairwise(one.fragments)):
            extra["fragments"] = list(map(list, one.fragments))
        start, end = one.fragments[0][0], max(end for _, end in one.fragments)
        mention = Mention(start, end, text[start:end], kind=kind, extra=extra)
        chains.setdefault(numbers[name], []).append(mention)
    return tuple(Entity(n, in_text_order(chain), None, types.get(n)) for n, chain in chains.items())
