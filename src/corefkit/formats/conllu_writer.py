"""Writing CoNLL-U. A document that was read from it keeps everything but its coreference."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TextIO

from corefkit.document import Document, EmptyNode, Node, Syntax
from corefkit.formats.brackets import as_cell
from corefkit.formats.conllu_reader import GLOBAL_ENTITY, NEWDOC, sentence_id, split_row
from corefkit.formats.corefud import DEFAULT_FIELDS, LINKS
from corefkit.formats.corefud_encoder import EntityEncoder, entity_labels
from corefkit.formats.source import is_untouched, reusable_source
from corefkit.formats.tokenising import on_tokens, outside_mentions
from corefkit.formats.tokens import sentence_ranges

_COREFERENCE = tuple(f"{name}=" for name in ("Entity", "Split", *LINKS))
_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
_UNPARSED = Syntax("_", "_", "_", "_", -1, "_")


def write(documents: Iterable[Document], stream: TextIO, lost: set[str]) -> None:
    """Write documents under one `global.Entity`, because the official scorer reads only one."""
    fields: Sequence[str] = ()
    declared = False
    taken: set[str] = set()
    for number, document in enumerate(documents, 1):
        name = None if document.id is None else as_cell(document.id, lost)
        source = reusable_source(document, "conllu")
        if source:
            lines = source.raw.strip("\n").split("\n")
            has_start = any(map(NEWDOC.match, lines))
            if document.id != source.id or (number > 1 and not has_start):
                lines = _with_comment(lines, NEWDOC, _newdoc(name), 0)
        else:
            document = _in_whole_sentences(on_tokens(document, lost, keeps_spacing=True), lost)
            lines = [_newdoc(name), *_new_sentences(document, name or f"document-{number}", lost)]
        if source and is_untouched(document, source) and fields in ((), source.entity_fields):
            fields = source.entity_fields
            taken.update(str(entity.id) for entity in document.entities)
            if document.entities and not declared:
                lines = _with_declaration(lines, fields)
        else:
            fields = fields or DEFAULT_FIELDS
            document = on_tokens(document, lost, keeps_spacing=True) if source else document
            labels = entity_labels(document.entities, taken, number)
            taken.update(labels)
            attributes = EntityEncoder(document, fields, labels, lost).attributes()
            lines = _with_declaration(list(_with_attributes(lines, attributes)), fields)
        declared = declared or any(map(GLOBAL_ENTITY.match, lines))
        stream.write("\n".join(lines).rstrip("\n") + "\n\n")


def _newdoc(name: str | None) -> str:
    return "# newdoc" if name is None else f"# newdoc id = {name}"


def _with_comment(lines: list[str], old: re.Pattern[str], new: str, position: int) -> list[str]:
    if any(map(old.match, lines)):
        return [new if old.match(line) else line for line in lines]
    return [*lines[:position], new, *lines[position:]]


def _with_declaration(lines: list[str], fields: Sequence[str]) -> list[str]:
    after_newdoc = next((index + 1 for index, line in enumerate(lines) if NEWDOC.match(line)), 0)
    declaration = f"# global.Entity = {'-'.join(fields)}"
    return _with_comment(lines, GLOBAL_ENTITY, declaration, after_newdoc)


def _with_attributes(lines: list[str], attributes: dict[Node, list[str]]) -> Iterator[str]:
    """The lines with these in place of their coreference attributes."""
    node = Node(-1)
    for line in lines:
        if not line.strip() or line.lstrip().startswith("#"):
            yield line
            continue
        row = split_row(line)
        if "-" not in row[0]:
            node = Node(node.token, node.empty + 1) if "." in row[0] else Node(node.token + 1)
            items = [] if row[9] in ("_", "") else row[9].split("|")
            items = [item for item in items if not item.startswith(_COREFERENCE)]
            for new in attributes.get(node, ()):
                later = (index for index, item in enumerate(items) if item > new)
                items.insert(next(later, len(items)), new)
            row[9] = "|".join(items) or "_"
        yield "\t".join(row)


def _in_whole_sentences(document: Document, lost: set[str]) -> Document:
    """CorefUD has no mention across sentences, so those sentences become one."""
    spans = ((mention.token_start or 0, mention.token_end or 0) for mention in document.mentions)
    starts = outside_mentions(document.sentence_starts, spans)
    if starts == document.sentence_starts or document.empty_nodes:
        return document
    lost.add("sentence boundaries inside mentions")
    return replace(document, sentence_starts=starts)


def _new_sentences(document: Document, name: str, lost: set[str]) -> Iterator[str]:
    text, tokens = document.text, document.tokens or ()
    empty_nodes: dict[tuple[int, int], list[EmptyNode]] = defaultdict(list)
    for empty in sorted(document.empty_nodes):
        empty_nodes[empty.sentence, empty.node.token].append(empty)
    if text and not tokens:
        lost.add("the spacing of the text")
    ranges = sentence_ranges(document.sentence_starts, len(tokens))
    for sentence, (first, stop) in enumerate(ranges):
        yield f"# sent_id = {sentence_id(name, sentence)}"
        speakers = list(dict.fromkeys(document.speakers[first:stop]))
        if len(speakers) > 1:
            lost.add("changes of speaker inside a sentence")
        if speaker := next(filter(None, speakers), None):
            yield f"# speaker = {as_cell(speaker, lost)}"
        yield f"# text = {' '.join(text[tokens[first][0] : tokens[stop - 1][1]].split())}"
        for token in range(first - 1, stop):
            if token >= first:
                yield _word_row(document, token, first, stop, lost)
            for index, empty in enumerate(empty_nodes.get((sentence, token), ()), 1):
                edges = as_cell("|".join(map(":".join, empty.dependencies)) or "_", lost)
                yield "\t".join([f"{token - first + 1}.{index}", *"_" * 7, edges, "_"])
        yield ""


def _word_row(document: Document, token: int, first: int, stop: int, lost: set[str]) -> str:
    text, tokens = document.text, document.tokens or ()
    start, end = tokens[token]
    word = document.syntax[token] if len(document.syntax) == len(tokens) else _UNPARSED
    parent = word.parent - first + 1 if word.parent >= 0 else "_" if word.relation == "_" else 0
    is_last = token + 1 == len(tokens)
    gap = text[end : None if is_last else tokens[token + 1][0]]
    misc = []
    if gap != ("" if is_last else "\n" if token + 1 == stop else " "):
        misc.append(f"SpacesAfter={_escape(gap)}" if gap else "SpaceAfter=No")
    if token == 0 and start:
        misc.append(f"SpacesBefore={_escape(text[:start])}")
    form = as_cell(text[start:end], lost)
    cells = (token - first + 1, form, *word[1:4], "_", parent, word.relation, "_")
    return "\t".join([*map(str, cells), "|".join(misc) or "_"])


def _escape(gap: str) -> str:
    return re.sub(r"[\s|\\]", lambda c: _ESCAPES.get(c[0]) or f"\\u{ord(c[0]):04X}", gap)
