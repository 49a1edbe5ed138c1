"""Head words and kinds for mentions that lack them: from a dependency tree, or else by rule.

Heads follow Universal Dependencies, so a flat name and a coordination are headed by their first
member.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from corefkit.document import Document, Kind, Mention, Span, Syntax
from corefkit.text.pronouns import PRONOUN_FAMILY


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_DEMONSTRATIVES = _word_set("this that these those")
_PRONOUNS = _DEMONSTRATIVES.union(PRONOUN_FAMILY) | _word_set(
    """oneself who whom whose which what someone somebody something anyone anybody anything everyone
    everybody everything nobody nothing"""
)
_DETERMINERS = _DEMONSTRATIVES | _word_set(
    "the a an my our your his her its their some any no every each all both another"
)
# Words that open what follows a head: prepositions, relative pronouns, conjunctions, punctuation.
_AFTER_HEAD = _word_set(
    """of in on at to for from with without by about between among under over near into against
    during like who whom whose which that where when and or , ; : ( – — --"""
)
_POSSESSIVES = ("'s", "’s")
_WORD = re.compile(r"['’]s\b|\w+(?:[-.&]\w+|['’](?!s\b)\w+)*|--|\S")


def with_heads(document: Document) -> Document:
    """Return the document with `head` and `kind` on every mention that has words.

    What a mention already has is kept.
    """
    analyse: Callable[[Mention], tuple[Span, Kind] | None]
    if document.tokens and any(word.parent >= 0 for word in document.syntax):
        starts, ends = zip(*document.tokens, strict=True)
        analyse = partial(_from_tree, document.syntax, starts, ends)
    else:
        analyse = partial(_by_rule, document.text)

    def completed(mention: Mention) -> Mention:
        if (mention.head and mention.kind) or not (found := analyse(mention)):
            return mention
        return replace(mention, head=mention.head or found[0], kind=mention.kind or found[1])

    entities = [replace(e, mentions=tuple(map(completed, e.mentions))) for e in document.entities]
    return replace(document, entities=tuple(entities))


def _from_tree(
    syntax: Sequence[Syntax], starts: Sequence[int], ends: Sequence[int], mention: Mention
) -> tuple[Span, Kind] | None:
    start, end = mention.head or (mention.start, mention.end)
    tokens: Sequence[int] = range(bisect_right(ends, start), bisect_left(starts, end))
    if mention.nodes and not mention.head:
        tokens = [node.token for node in mention.nodes if not node.empty]
    if not tokens or (mention.head_node and mention.head_node.empty):
        return None
    head = min(tokens, key=lambda token: (syntax[token].upos == "PUNCT", _depth(syntax, token)))
    word = syntax[head]
    kind: Kind = "nominal"
    if word.upos == "PROPN":
        kind = "name"
    elif word.upos == "PRON" or (word.upos == "DET" and word.form.lower() in _DEMONSTRATIVES):
        kind = "pronoun"
    return (starts[head], ends[head]), kind


def _depth(syntax: Sequence[Syntax], token: int) -> int:
    above: set[int] = set()
    while token >= 0 and token not in above:  # a damaged file may hold a cycle
        above.add(token)
        token = syntax[token].parent
    return len(above)


def _by_rule(text: str, mention: Mention) -> tuple[Span, Kind] | None:
    words = _before_modifiers(list(_WORD.finditer(text, mention.start, mention.end)))
    if not words:
        return None
    if mention.head:
        head = mention.head
    else:
        last = len(words) - 1
        while last > 0 and _is_name(words[last][0]) and _is_name(words[last - 1][0]):
            last -= 1
        # After a determiner capitals mark a compound ("the Supreme Court"), not a flat name.
        head = words[-1 if words[0][0].lower() in _DETERMINERS else last].span()
    form = text[slice(*head)]
    if form.lower() in _PRONOUNS and form not in ("US", "IT", "WHO"):
        return head, "pronoun"
    return head, "name" if _is_name(form) else "nominal"


def _before_modifiers(words: list[re.Match[str]]) -> list[re.Match[str]]:
    """The words up to the first postmodifier, without punctuation or a closing possessive."""
    kept: list[re.Match[str]] = []
    for word in words:
        if kept and word[0] in _AFTER_HEAD:
            break
        if word[0][-1].isalnum():
            kept.append(word)
    if len(kept) > 1 and kept[-1][0] in _POSSESSIVES:
        kept.pop()
    return kept or words[:1]


def _is_name(word: str) -> bool:
    return word[:1].isupper() and word.lower() not in _DETERMINERS
