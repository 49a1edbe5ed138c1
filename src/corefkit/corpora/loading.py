"""One split of a named corpus, as documents."""

from corefkit.corpora.catalogue import corpus_file, find_corpus
from corefkit.corpora.gap import read_gap
from corefkit.corpora.gum import read_gum
from corefkit.corpora.litbank import read_litbank
from corefkit.corpora.winograd import read_winobias, read_wsc
from corefkit.document import Document
from corefkit.formats import read


def load_corpus(name: str, split: str, *, commercial: bool = False) -> list[Document]:
    """Read the `train`, `dev` or `test` split of a corpus that has been fetched.

    `commercial=True` leaves out the documents whose text is for non-commercial use only.
    """
    find_corpus(name, split)
    match name:
        case "gum" | "ontogum":
            documents = read_gum(name, split, commercial=commercial)
        case "litbank":
            documents = read_litbank(split)
        case "gap":
            documents = read_gap(split)
        case "winobias":
            documents = read_winobias(split)
        case "wsc":
            documents = read_wsc()
        case _:
            documents = iter(read(corpus_file(name, "tne-train.jsonl")))
    return list(documents)
