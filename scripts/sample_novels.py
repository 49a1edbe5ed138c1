"""Passages from all over some books, as the unlabelled text that the students learn from.

    python scripts/sample_novels.py BOOKS novels.jsonl

BOOKS is a folder of text files. For the shipped models it held the whole books (`original/`) of
LitBank's training texts in fold 0. Books of dev and test must stay out.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import corefkit

PASSAGES, WORDS = 6, 800  # for each book, and for each passage
OPENING_WORDS = 2500  # which LitBank has labelled already


def passages(text: str) -> Iterator[str]:
    """Runs of whole paragraphs."""
    paragraphs, words, least = [], 0, OPENING_WORDS
    for paragraph in re.split(r"\n\s*\n", text):
        paragraphs.append(" ".join(paragraph.split()))
        words += len(paragraph.split())
        if words >= least:
            if least == WORDS and words < 2 * WORDS:
                yield "\n\n".join(paragraphs)
            paragraphs, words, least = [], 0, WORDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    documents = []
    for path in sorted(options.books.glob("*.txt")):
        [book] = corefkit.read(path)
        found = [text for text in passages(book.text) if "gutenberg" not in text.lower()]
        spread = found[:: max(1, len(found) // PASSAGES)][:PASSAGES]
        documents += [
            corefkit.Document(text, id=f"{path.stem}-{n}") for n, text in enumerate(spread)
        ]
    corefkit.write(documents, options.output)


if __name__ == "__main__":
    main()
