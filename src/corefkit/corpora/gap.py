"""GAP (Webster et al. 2018): a pronoun and two names, of which it may refer to one or neither."""

import csv
from collections.abc import Iterator

from corefkit.corpora.catalogue import corpus_lines
from corefkit.document import Document, Entity, Kind, Mention

_FILES = {"train": "gap-development.tsv", "dev": "gap-validation.tsv", "test": "gap-test.tsv"}


def read_gap(split: str) -> Iterator[Document]:
    """One split, with only the pronoun and the two names labelled."""
    lines = corpus_lines("gap", _FILES[split])
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        groups = [[_mention(row, "Pronoun", "pronoun")]]
        for column in "AB":
            name = _mention(row, column, "name")
            if row[f"{column}-coref"].upper() == "TRUE":
                groups[0].append(name)
            else:
                groups.append([name])
        ordered = [tuple(sorted(group, key=lambda mention: mention.start)) for group in groups]
        ordered.sort(key=lambda group: group[0].start)
        entities = tuple(Entity(i, group, type="person") for i, group in enumerate(ordered))
        yield Document(row["Text"], entities, row["ID"])


def _mention(row: dict[str, str], column: str, kind: Kind) -> Mention:
    start = int(row[f"{column}-offset"])
    end = start + len(row[column])
    return Mention(start, end, row["Text"][start:end], kind=kind)
