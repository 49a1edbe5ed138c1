"""spaCy's tags with the refinements that rewriting needs."""

from corefkit.classic.markables.pleonastic import is_pleonastic
from corefkit.classic.parsing import Parse
from corefkit.document import TaggedWords

_REFINED = {
    ("VBZ", "is"): "VBZ:be",
    ("VBZ", "has"): "VBZ:have",
    ("VBD", "had"): "VBD:have",
    ("VBD", "'d"): "VBD:have",
    ("VBD", "did"): "VBD:do",
}


def tagged_words(parse: Parse) -> TaggedWords:
    spans = parse.layout.spans
    return TaggedWords(
        [start for start, _ in spans],
        [end for _, end in spans],
        [_refined(parse, word) for word in range(len(parse))],
        parse.layout.sentence_starts,
    )


def _refined(parse: Parse, word: int) -> str:
    tag, form = parse.tags[word], parse.lower[word]
    if is_pleonastic(parse, word):
        return "PRP:expletive"
    if (tag, form) == ("VBZ", "'s"):
        verb = parse.parents[word]
        active = parse.relations[word] == "aux" and parse.tags[verb] in ("VBN", "VBD")
        perfect = active or parse.lower[word + 1 : word + 2] in (["been"], ["got"])
        return "VBZ:have" if perfect else "VBZ:be"
    return _REFINED.get((tag, form), tag)
