"""How many small cases a model gets right.

    python benchmarks/user_cases.py CASES.jsonl [MODEL]

A case has `text`, pairs of character spans in `same` and `different`, and perhaps `rewritten`.
"""

import json
import sys
from pathlib import Path

import corefkit


def entity_of(document: corefkit.Document, span: list[int]) -> int | str | None:
    """That of the exact mention, or else the shortest with its head in the span that ends it."""
    start, end = span
    matches = [
        ((mention.start, mention.end) != (start, end), len(mention.text), entity.id)
        for entity in document.entities
        for mention in entity.mentions
        if (mention.start, mention.end) == (start, end)
        or (mention.head and start <= mention.head[0] and mention.head[1] <= end <= mention.end)
    ]
    return min(matches)[2] if matches else None


def link_faults(document: corefkit.Document, case: dict) -> list[str]:
    faults = []
    for relation in ("same", "different"):
        for pair in case[relation]:
            one, other = (entity_of(document, span) for span in pair)
            if (one is not None and one == other) != (relation == "same"):
                texts = [case["text"][start:end] for start, end in pair]
                faults.append(f"should be {relation}: {texts}")
    return faults


def main(path: str, model: str = "default") -> None:
    cases = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    linked = whole = 0
    documents = corefkit.load(model).pipe(case["text"] for case in cases)
    for case, document in zip(cases, documents, strict=True):
        faults = link_faults(document, case)
        linked += not faults
        if "rewritten" in case and (ours := document.rewrite().text) != case["rewritten"]:
            faults.append(f"rewritten as {ours[:300]!r}")
        whole += not faults
        for fault in faults:
            print(f"{case['id']}: {fault}")
    print(f"links right: {linked}/{len(cases)}; links and rewriting right: {whole}/{len(cases)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
