"""Soon et al.'s causes of missing links. They read a sample; here rules sort every one.

A gold tree, where the data has one, serves only to tell which step went wrong.
"""

from collections import Counter
from collections.abc import Iterator

from corefkit.classic.examples import Example
from corefkit.classic.markables.markable import Markable
from corefkit.classic.recipes import RECIPES
from corefkit.classic.study.lab import Lab
from corefkit.classic.study.report import OURS, PUBLISHED, Cell, Report, Table, draw_bars
from corefkit.document import Document, Entity, Mention, Syntax

# Each cause's share of the 60 errors in the paper's Table 6.
_PUBLISHED = {
    "surface features": 63.3,
    "noun phrase identification": 11.7,
    "semantic class": 11.7,
    "part of speech": 8.3,
    "apposition": 3.3,
    "tokenisation": 1.7,
    "not a noun phrase": None,
}


def run(lab: Lab) -> Report:
    response = lab.run(RECIPES["soon"]).response
    causes: Counter[str] = Counter()
    for example, predicted in zip(lab.test, response, strict=True):
        diagnosis = _Diagnosis(example)
        causes.update(diagnosis.cause(*link) for link in _missing(example.document, predicted))
    shares = [100 * causes[cause] / max(1, causes.total()) for cause in _PUBLISHED]
    rows: list[list[Cell]] = [
        [cause, causes[cause], share, published]
        for (cause, published), share in zip(_PUBLISHED.items(), shares, strict=True)
    ]
    series = ("here", OURS, shares), ("published", PUBLISHED, list(_PUBLISHED.values()))
    return Report(
        "Soon et al.: causes of missing links",
        [Table("errors", ["cause", "links", "%", "published %"], rows)],
        lambda axes: draw_bars(axes, list(_PUBLISHED), series, "% of missing links"),
    )


def _missing(key: Document, response: Document) -> Iterator[tuple[Entity, Mention, Mention]]:
    """MUC's missing links: each further piece of an entity, and the mention before its first."""
    piece_of = {(m.start, m.end): each.id for each in response.entities for m in each.mentions}
    for entity in key.entities:
        mentions, seen = [m for m in entity.mentions if m.start < m.end], set()
        for index, mention in enumerate(mentions):
            span = mention.start, mention.end
            if index and piece_of.get(span, span) not in seen:
                yield entity, mentions[index - 1], mention
            seen.add(piece_of.get(span, span))


class _Diagnosis:
    def __init__(self, example: Example) -> None:
        self._document, self._parse = example.document, example.parse
        self._markables = {(row.first, row.end): row for row in example.markables.rows}

    def cause(self, entity: Entity, antecedent: Mention, anaphor: Mention) -> str:
        """The earliest step of the pipeline that failed."""
        i, j = self._markable(antecedent), self._markable(anaphor)
        if i is None or j is None:
            return self._why_missed(anaphor if j is None else antecedent)
        gold = self._gold_head(anaphor)
        if gold and gold[1].relation == "appos" and j.apposed_to != i.head:
            return "apposition"
        types = {i.type, j.type} - {"unknown"}
        if entity.type == "person" and types - {"person"}:
            return "semantic class"
        if entity.type != "person" and len(types) == 2 and "person" in types:
            return "semantic class"
        return "surface features"

    def _markable(self, mention: Mention) -> Markable | None:
        exact = self._on_words(mention)
        return self._markables.get(self._words(mention)) if exact else None

    def _why_missed(self, mention: Mention) -> str:
        if not self._on_words(mention):
            return "tokenisation"
        if gold := self._gold_head(mention):
            word, syntax = gold
            if syntax.upos not in ("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM", "X"):
                return "not a noun phrase"
            if syntax.xpos[:2] != self._parse.tags[word][:2]:
                return "part of speech"
        return "noun phrase identification"

    def _words(self, mention: Mention) -> tuple[int, int]:
        return self._parse.layout.words_of(mention.start, mention.end)

    def _on_words(self, mention: Mention) -> bool:
        first, end = self._words(mention)
        return first < end and self._parse.text_of(first, end) == mention.text

    def _gold_head(self, mention: Mention) -> tuple[int, Syntax] | None:
        if not (mention.head and self._document.syntax):
            return None
        word = self._parse.layout.words_of(*mention.head)[0]
        return word, self._document.syntax[word]
