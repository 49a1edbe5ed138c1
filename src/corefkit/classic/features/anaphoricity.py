"""Features of one markable that tell whether it has an antecedent (Ng and Cardie 2002, COLING)."""

from collections.abc import Callable

import numpy as np

from corefkit.classic.arrays import Array, Bools
from corefkit.classic.candidates import candidate_blocks
from corefkit.classic.features import context, grammatical, semantic, soon, strings
from corefkit.classic.features.pairs import NO_YES, Feature, Pairs, category, feature, lexical
from corefkit.classic.markables.attributes import NUMBERS
from corefkit.classic.markables.table import Markables

_PATTERNS = ("other", "THE_N", "THE_2N", "THE_PN", "THE_PN_N", "THE_ADJ_N", "THE_NUM_N")
_PATTERN_OF_TAGS = {"NN": 1, "NN NN": 2, "NNP": 3, "NNP NN": 4, "JJ NN": 5, "CD NN": 6}
_UNIQUE = ("first", "last", "only", "same", "next", "most", "least")


def each_markable(markables: Markables) -> Pairs:
    indices = np.arange(len(markables))
    return Pairs(markables, indices, indices)


def _any_earlier(name: str, test: Callable[[Pairs], Array]) -> Feature:
    def search(markables: Markables) -> Bools:
        found = np.zeros(len(markables), bool)
        for p in filter(len, candidate_blocks(markables)):
            found[p.j[test(p) & p[grammatical.SPAN]]] = True
        return found

    return Feature(name, lambda p: p.markables.derived(search)[p.j], NO_YES)


def _patterns(markables: Markables) -> Array:
    tags = markables.parse.tags
    after_the = (
        " ".join(tag.removesuffix("S") for tag in tags[row.first + 1 : row.end]) * row.definite
        for row in markables.rows
    )
    return np.array([_PATTERN_OF_TAGS.get(each, 0) for each in after_the])


def _unique(markables: Markables) -> Array:
    words, tags = markables.parse.lower, markables.parse.tags
    return np.array(
        [
            any(
                words[w] in _UNIQUE or tags[w] in ("JJS", "JJR") for w in range(row.first, row.head)
            )
            for row in markables.rows
        ]
    )


@feature("POSTMODIFIED", NO_YES)
def POSTMODIFIED(p: Pairs) -> Array:
    return p.size("j", "postmodifiers") > 0


ANAPHORICITY_FEATURES = (
    _any_earlier("EARLIER_STRING", lambda p: p[soon.STR_MATCH]),
    _any_earlier("EARLIER_HEAD", lambda p: p[strings.HEAD_MATCH]),
    _any_earlier("EARLIER_ALIAS", lambda p: p[soon.ALIAS]),
    _any_earlier("EARLIER_SUBCLASS", lambda p: p[semantic.HYPERNYMS]),
    context.FORM_2,
    context.ROLE_2,
    context.TYPE_2,
    category("NUMBER_2", "j", "number", NUMBERS),
    grammatical.EMBEDDED_2,
    Feature("TITLE_2", lambda p: p.of("j", "title"), NO_YES),
    Feature("HAS_NAME", lambda p: p.size("j", "proper_words") > 0, NO_YES),
    Feature("PREMODIFIED", lambda p: p.size("j", "modifiers") > 0, NO_YES),
    POSTMODIFIED,
    Feature("SPECIAL_NOUN", lambda p: p.markables.derived(_unique)[p.j], NO_YES),
    Feature("PATTERN", lambda p: p.markables.derived(_patterns)[p.j], _PATTERNS),
    Feature("LENGTH", lambda p: p.of("j", "length")),
    Feature("FIRST_SENT", lambda p: p.of("j", "sentence") == 0, NO_YES),
    Feature("FIRST_PARA", lambda p: p.of("j", "paragraph") == 0, NO_YES),
)
# For the linear learners, which can weigh single words.
ANAPHORICITY_WORDS = (
    lexical("HEAD_2", ("j", "head_word")),
    lexical("FIRST_WORD_2", ("j", "first_word")),
    lexical("WORD_BEFORE_2", ("j", "word_before")),
    lexical("WORD_AFTER_2", ("j", "word_after")),
)
