"""Reading and writing the file formats of coreference."""

import json
from collections.abc import Iterator
from pathlib import Path

from corefkit.document import Document, Entity, Mention
from corefkit.formats import conll_reader, conllu_reader
from corefkit.text.decoding import StrPath, decode_blocks, read_blocks, read_lines


def read(path: StrPath, *, format: str | None = None) -> Iterator[Document]:
    """The documents of a file or a folder."""
    for file in sorted(Path(path).iterdir()) if Path(path).is_dir() else [Path(path)]:
        kind = format or file.suffix[1:]
        if kind == "jsonl":
            for record in map(json.loads, read_lines(file)):
                text = record["text"]
                entities = tuple(
                    Entity(
                        n,
                        tuple(
                            Mention(m["start"], m["end"], text[m["start"] : m["end"]])
                            for m in e["mentions"]
                        ),
                    )
                    for n, e in enumerate(record.get("entities", ()))
                )
                yield Document(text, entities, record.get("id"))
        else:
            reader = conllu_reader if kind == "conllu" else conll_reader
            yield from reader.read(decode_blocks(read_blocks(file), name=file), str(file))
