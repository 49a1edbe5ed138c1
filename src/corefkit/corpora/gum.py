"""GUM (Zeldes 2017) and its conversion to the OntoNotes scheme, OntoGUM (Zhu et al. 2021)."""

from collections.abc import Iterator

from corefkit.corpora.catalogue import corpus_file, corpus_lines
from corefkit.document import Document
from corefkit.formats import read
from corefkit.text.heads import with_heads

_FOLDERS = {"gum": "dep", "ontogum": "coref/ontogum/conllu"}
# GUM's licence is silent on textbooks. Most are by OpenStax, whose site says CC BY-NC-SA.
_NON_COMMERCIAL = frozenset({"essay", "fiction", "letter", "podcast", "textbook", "whow"})
_WITHOUT_TEXT = "reddit"


def read_gum(name: str, split: str, *, commercial: bool) -> Iterator[Document]:
    """One split of `gum` or `ontogum`, with heads and kinds from its trees."""
    for document_id in _document_ids(name, split):
        genre = document_id.split("_")[1]
        if genre != _WITHOUT_TEXT and not (commercial and genre in _NON_COMMERCIAL):
            path = corpus_file(name, f"{_FOLDERS[name]}/{document_id}.conllu")
            yield from map(with_heads, read(path))


def _document_ids(name: str, split: str) -> Iterator[str]:
    section = None
    for line in corpus_lines(name, "splits.md"):
        match line.split():
            case ["##", heading]:
                section = heading
            case ["*", document_id] if section == split:
                yield document_id
