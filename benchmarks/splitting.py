"""Word and sentence splitting against GUM's, and its speed.

    python benchmarks/splitting.py [--split dev]

The raw text is GUM's own sentence texts, with a space between sentences and a blank line between
paragraphs. A word or sentence counts when both its ends match. The wrapped row breaks the same
text into lines of 72 characters.
"""

import argparse
import textwrap
import time
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise

from corefkit.corpora import load_corpus
from corefkit.corpora.catalogue import corpus_lines
from corefkit.text.words import split_words

Sentences = list[list[str]]


def raw_document(document_id: str) -> tuple[list[str], Sentences]:
    """A document's paragraphs as they were written, and its gold words."""
    paragraphs: list[list[str]] = [[]]
    sentences: Sentences = []
    for line in corpus_lines("gum", f"dep/{document_id}.conllu"):
        columns = line.split("\t")
        if line.strip() == "# newpar":
            paragraphs.append([])
        elif line.startswith("# text = "):
            paragraphs[-1].append(line.removeprefix("# text = ").strip())
            sentences.append([])
        elif columns[0].isdigit():
            sentences[-1].append("".join(columns[1].split()))
    return [" ".join(paragraph) for paragraph in paragraphs if paragraph], sentences


def predict(text: str) -> Sentences:
    spans, starts = split_words(text)
    return [[text[a:b] for a, b in spans[i:j]] for i, j in pairwise([*starts, len(spans)])]


def units(sentences: Sentences) -> Iterator[tuple[str, set[tuple[int, int]]]]:
    """Words and sentences as ranges of the characters that are not white space."""
    yield "word", set(pairwise(accumulate((len(w) for s in sentences for w in s), initial=0)))
    yield "sentence", set(pairwise(accumulate((len("".join(s)) for s in sentences), initial=0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="dev")
    documents = [raw_document(str(d.id)) for d in load_corpus("gum", parser.parse_args().split)]
    split_words("")  # compiles the pattern
    for name, width in (("as written", None), ("wrapped", 72)):
        matched: Counter[str] = Counter()
        total: Counter[str] = Counter()
        words, seconds = 0, 0.0
        for paragraphs, gold in documents:
            text = "\n\n".join(
                textwrap.fill(p, width, break_long_words=False, break_on_hyphens=False)
                if width
                else p
                for p in paragraphs
            )
            began = time.process_time()
            words += len(split_words(text)[0])
            seconds += time.process_time() - began
            for (unit, key), (_, response) in zip(units(gold), units(predict(text)), strict=True):
                matched[unit] += 2 * len(key & response)
                total[unit] += len(key) + len(response)
        scores = "  ".join(f"{unit} F1 {100 * matched[unit] / total[unit]:.2f}" for unit in total)
        print(f"{name:<11} {scores}  {words / seconds:,.0f} words a CPU second")


if __name__ == "__main__":
    main()
