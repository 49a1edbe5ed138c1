"""Turning the names of corpora and the paths of files into sources of training examples."""

from collections.abc import Sequence
from pathlib import Path

from corefkit.corpora import CORPORA, load_corpus
from corefkit.corpora.everyday import read_everyday
from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.formats import read
from corefkit.neural.recipes import Recipe
from corefkit.neural.training.examples import Example, join_schemes, make_example
from corefkit.neural.training.sampling import Source
from corefkit.text.heads import with_heads

# Shares of the words seen. GUM has the most labels a word, and the most genres.
_SHARES = {"gum": 0.46, "ontogum": 0.46, "litbank": 0.29, "gap": 0.13, "wikinews": 0.08}
_EVERYDAY_SHARE, _FILE_SHARE = 0.17, 0.46
# GAP labels one link in a whole paragraph. Wikinews draws its spans and links in its own way.
_LOSS_WEIGHTS = {"gap": 5.0, "wikinews": 0.5}


def load_sources(
    data: Sequence[str], *, scheme: str, commercial: bool, recipe: Recipe
) -> dict[str, Source]:
    """`scheme` is that of the user's files; a named corpus has its own."""
    named: dict[str, list[Example]] = {}
    own: list[Example] = []
    for name in dict.fromkeys(data):
        if name in CORPORA:
            corpus, weight = CORPORA[name], _LOSS_WEIGHTS.get(name, 1.0)
            named[name] = [
                make_example(document, corpus.scheme, partial=corpus.partial, weight=weight)
                for document in load_corpus(name, "train", commercial=commercial)
            ]
        elif name == "everyday":
            named[name] = [
                make_example(document, "gum", partial=False) for document in read_everyday("train")
            ]
        else:
            own += [make_example(document, scheme, partial=False) for document in read_gold(name)]
    if "gum" in named and "ontogum" in named:
        pairs = zip(named["gum"], named.pop("ontogum"), strict=True)
        named["gum"] = [join_schemes(*pair) for pair in pairs]
    sources = {
        name: Source(
            examples,
            {**_SHARES, **recipe.shares}.get(name, _EVERYDAY_SHARE),
            late=name == "everyday",
            crop_scale=2 if name in recipe.long_crops else 1,
        )
        for name, examples in named.items()
    }
    return sources | {"files": Source(own, _FILE_SHARE)} if own else sources


def read_gold(path: str) -> list[Document]:
    if not Path(path).exists():
        raise InputError(
            f"no such file, and not a corpus ({', '.join(CORPORA)}, everyday)", path=path
        )
    documents = [with_heads(document) for document in read(path)]
    if not any(m.end > m.start for document in documents for m in document.mentions):
        raise InputError("has no labelled mentions to learn from or score against", path=path)
    return documents
