"""Reading CoNLL-U: sentences of ten-column rows, with CorefUD's coreference in the last column.

The text is rebuilt from the words and their `SpaceAfter` and `SpacesAfter` attributes.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import add
from sys import intern

from corefkit.document import Document, EmptyNode, Node, Span, Syntax
from corefkit.formats.corefud import DEFAULT_FIELDS, LINKS, EntityDecoder
from corefkit.formats.source import Source
from corefkit.text.decoding import split_lines

# "# newdoc genre = news" describes a document, and starts none.
NEWDOC = re.compile(r"#\s*newdoc\b(?!\s+(?!id\b)\w+\s*=)(?:\s+id\s*=?)?(.*)")
GLOBAL_ENTITY = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
_SPEAKER = re.compile(r"#\s*speaker(?:_id)?\s*=(.*)")
_SENTENCE_ID = re.compile(r"#\s*sent_id\s*=\s*(.*)")
_UNDERSTOOD = re.compile(r"#\s*(global\.Entity|speaker|text|sent_id)\b")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|.)")
_UNESCAPED = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|"}
_READ_ATTRIBUTES = {"Entity", *LINKS, "SpaceAfter", "SpacesAfter", "SpacesBefore"}
_LATER_WORDS = frozenset(map(str, range(2, 1000)))
_Row = tuple[int, list[str]]  # how many lines into the document, and the columns


def read(pieces: Iterable[str], name: str) -> Iterator[Document]:
    """The documents of a file, each starting with the sentence that has `# newdoc`."""
    fields: Sequence[str] = DEFAULT_FIELDS
    for lines, line in _split_documents(split_lines(pieces)):
        source = Source("conllu", name, line, "\n".join(lines) + "\n")
        parser = _Parser(source, fields)
        yield parser.parse(lines)
        fields = parser.fields  # declared once, they hold for the rest of the file


def split_row(line: str) -> list[str]:
    """The columns of a row, whether tabs or spaces separate them."""
    row = line.strip().split("\t")
    return row if len(row) == 10 else line.split()


def sentence_id(name: str, sentence: int) -> str:
    """The `sent_id` for a sentence that came without one."""
    return re.sub(r"[\s/]", "_", name) + f"-{sentence + 1}"


def _split_documents(lines: Iterable[str]) -> Iterator[tuple[list[str], int]]:
    held: list[str] = []
    first, body_end, has_body = 1, 0, False
    for line in lines:
        line = line.removeprefix("\ufeff")  # files with a BOM that were joined
        if not line.startswith("#"):
            body_end = len(held) + 1
            has_body = has_body or bool(line.strip())
        elif NEWDOC.match(line):
            if has_body:
                cut = body_end or len(held)
                yield held[:cut], first
                held, first = held[cut:], first + cut
            has_body, body_end = True, 0
        held.append(line)
    if has_body:
        yield held, first


def _attributes(misc: str) -> dict[str, str]:
    attributes = {}
    for item in misc.split("|") if misc != "_" else ():
        key, _, value = item.partition("=")
        attributes[key] = value
    return attributes


@lru_cache(maxsize=1024)
def _number(cell: str) -> int:
    return int(cell) if cell.isdecimal() and len(cell) < 10 else 0


def _unescape(spaces: str) -> str:
    return _ESCAPE.sub(
        lambda found: (
            chr(int(found[1][1:], 16)) if len(found[1]) > 1 else _UNESCAPED.get(found[1], found[1])
        ),
        spaces,
    )


def _gap_after(attributes: dict[str, str]) -> str | None:
    if "SpacesAfter" in attributes:
        return _unescape(attributes["SpacesAfter"])
    return "" if attributes.get("SpaceAfter") == "No" else None


@dataclass
class _Parser:
    source: Source
    fields: Sequence[str]
    name: str | None = None
    syntax: list[Syntax] = field(default_factory=list)
    gaps: list[str | None] = field(default_factory=list)  # after each word; None for the usual
    before: dict[int, str] = field(default_factory=dict)
    sentence_starts: list[int] = field(default_factory=list)
    speakers: list[str | None] = field(default_factory=list)
    empty_nodes: list[EmptyNode] = field(default_factory=list)
    uninterpreted: set[str] = field(default_factory=set)

    def parse(self, lines: list[str]) -> Document:
        rows: list[_Row] = []
        speaker = None
        for offset, line in enumerate([*lines, ""]):
            line = line.strip()
            row = line.split("\t")
            if len(row) == 10 and row[0] in _LATER_WORDS:  # most lines, which need no other check
                rows.append((offset, row))
                continue
            row = split_row(line) if line and line[0] != "#" else []
            if rows and (not line or self._starts_sentence(line, rows[-1][1][0])):
                self._add_sentence(rows, speaker)
                rows, speaker = [], None
            if row:
                rows.append((offset, self._checked(row, offset)))
            elif named := _SPEAKER.match(line):
                speaker = named[1].strip() or None
            elif line:
                self._read_comment(line)
        return self._document()

    @cached_property
    def _decoder(self) -> EntityDecoder:
        """Made for the first annotation, which the document's name and fields come before."""
        return EntityDecoder(replace(self.source, id=self.name), self.fields)

    @staticmethod
    def _starts_sentence(line: str, previous_id: str) -> bool:
        """A comment or a first word after rows, where the blank line was lost."""
        first_word = line.startswith(("1\t", "1 ", "1-")) and not previous_id.startswith(
            ("1-", "0.")
        )
        return first_word or bool(_UNDERSTOOD.match(line) or NEWDOC.match(line))

    def _checked(self, row: list[str], offset: int) -> list[str]:
        if len(row) != 10 or not _ID.fullmatch(row[0]):
            raise self.source.error(
                f"a CoNLL-U row has ten columns and starts with a word's number, but this one has "
                f"{len(row)} and starts with {row[0][:20]!r}. Separate columns with tabs, write _ "
                "in empty ones, and start comments with '#'",
                offset,
            )
        return row

    def _read_comment(self, line: str) -> None:
        if newdoc := NEWDOC.match(line):
            self.name = newdoc[1].strip() or None
        elif declared := GLOBAL_ENTITY.match(line):
            self.fields = declared[1].split("-")
        elif numbered := _SENTENCE_ID.match(line):
            if numbered[1] != sentence_id(self.name or "", len(self.sentence_starts)):
                self.uninterpreted.add("sentence ids")
        elif not _UNDERSTOOD.match(line):
            self.uninterpreted.add("comments")

    def _add_sentence(self, rows: list[_Row], speaker: str | None) -> None:
        base = len(self.syntax)
        words = [item for item in rows if item[1][0].isdigit()]
        count = len(words)
        if words:
            self._add_words(words)
        multiword = []
        token = base - 1  # the latest word
        for offset, row in rows:
            is_word, misc = row[0].isdigit(), row[9]
            token += is_word
            if is_word and misc == "_":
                continue
            if is_word and misc[:7] == "Entity=" and "|" not in misc:
                self._decoder.add_brackets(Node(token), misc[7:], offset)
                continue
            attributes = _attributes(misc)
            if not _READ_ATTRIBUTES.issuperset(attributes) or (
                not is_word and (row[5], row[1 if "." in row[0] else 8]) != ("_", "_")
            ):
                self.uninterpreted.add("other columns")
            if "SpacesBefore" in attributes:
                self.before[token + (not is_word)] = _unescape(attributes["SpacesBefore"])
            if is_word:
                node = Node(token)
                self.gaps[token] = _gap_after(attributes)
            elif "." in row[0]:
                node = self._add_empty_node(row, token)
            else:
                first, last = map(int, row[0].split("-"))
                if not 1 <= first <= last <= count or "Entity" in attributes:
                    raise self.source.error(
                        f"the multiword token {row[0]} must cover words of its sentence and leave "
                        "coreference to them. Renumber it, or move its Entity to a word",
                        offset,
                    )
                self.uninterpreted.add("multiword tokens")
                multiword.append((base + first - 1, base + last, row[1], _gap_after(attributes)))
                continue
            if "Entity" in attributes or not attributes.keys().isdisjoint(LINKS):
                self._decoder.add(node, attributes, offset)
        for first, stop, form, gap in multiword:
            # Words that don't spell their token, as "de el" for "del", stay apart in the text.
            if "".join(word.form for word in self.syntax[first:stop]) == form:
                self.gaps[first : stop - 1] = [""] * (stop - 1 - first)
            if gap is not None:
                self.gaps[stop - 1] = gap
        if count:
            self.sentence_starts.append(base)
            self.speakers += [speaker] * count

    def _add_words(self, words: list[_Row]) -> None:
        """A column at a time, which is much quicker than a row at a time."""
        before, count = len(self.syntax) - 1, len(words)
        offsets, rows = zip(*words, strict=True)
        ids, forms, lemmas, upos, xpos, features, heads, relations, edges, _ = zip(
            *rows, strict=True
        )
        if list(map(_number, ids)) != list(range(1, count + 1)):
            wrong = next(at for at, cell in enumerate(ids) if _number(cell) != at + 1)
            raise self.source.error(
                f"this is word {ids[wrong]}, where word {wrong + 1} should be. Number each "
                "sentence's words from 1, with blank lines only between sentences",
                offsets[wrong],
            )
        if features.count("_") < count or edges.count("_") < count:
            self.uninterpreted.add("other columns")
        spelled = [form or "_" for form in forms]
        parents = [before + head if 0 < head <= count else -1 for head in map(_number, heads)]
        # One copy of each word and tag keeps a long document small.
        shared = (map(intern, column) for column in (spelled, lemmas, upos, xpos))
        columns = zip(*shared, parents, map(intern, relations), strict=True)
        self.syntax += map(Syntax._make, columns)
        self.gaps += [None] * count

    def _add_empty_node(self, row: list[str], after: int) -> Node:
        node = Node(after, 1)
        if self.empty_nodes and self.empty_nodes[-1].node.token == node.token:
            node = Node(node.token, self.empty_nodes[-1].node.empty + 1)
        edges = (edge.partition(":") for edge in row[8].split("|") if edge != "_")
        dependencies = tuple((parent, relation) for parent, _, relation in edges)
        self.empty_nodes.append(EmptyNode(node, len(self.sentence_starts), row[0], dependencies))
        return node

    def _text(self) -> tuple[str, tuple[Span, ...]]:
        usual = {start - 1: "\n" for start in self.sentence_starts} | {len(self.gaps) - 1: ""}
        forms = [word.form for word in self.syntax]
        gaps = [usual.get(at, " ") if gap is None else gap for at, gap in enumerate(self.gaps)]
        for token, spaces in self.before.items():
            if 0 < token < len(gaps):
                gaps[token - 1] += spaces
        opening = self.before.get(0, "") if forms else ""
        pieces = list(map(add, forms, gaps))
        starts = list(accumulate(map(len, pieces), initial=len(opening)))
        ends = map(add, starts, map(len, forms))
        return opening + "".join(pieces), tuple(zip(starts, ends, strict=False))

    def _document(self) -> Document:
        text, tokens = self._text()
        entities = self._decoder.entities(text, tokens, [empty.node for empty in self.empty_nodes])
        return Document(
            text,
            entities,
            self.name,
            tokens,
            tuple(self.sentence_starts),
            tuple(self.speakers) if any(self.speakers) else (),
            syntax=tuple(self.syntax),
            empty_nodes=tuple(self.empty_nodes),
            source=replace(
                self.source,
                text=text,
                tokens=tokens,
                entities=entities,
                id=self.name,
                entity_fields=tuple(self.fields),
                uninterpreted=tuple(sorted(self.uninterpreted)),
            ),
        )
