"""Where the markables are: noun phrases, named entities and nested phrases (Soon et al. 2001).

A phrase is its head's subtree, trimmed to what the scheme takes for the mention.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corefkit.classic.knowledge.lexicon import noun_type, singular
from corefkit.classic.markables.pleonastic import is_pleonastic
from corefkit.classic.markables.words import BE, DEMONSTRATIVES
from corefkit.classic.parsing import Parse
from corefkit.text.abbreviations import word_set

PRENOMINAL = ("compound", "nmod", "amod", "nummod", "quantmod")
_ARGUMENTS = word_set("nsubj nsubjpass dobj pobj attr dative appos conj poss")
_NUMERIC = word_set("CARDINAL ORDINAL PERCENT QUANTITY MONEY")
_LEFT_PARTS = word_set("det predet poss amod compound nmod nummod quantmod advmod npadvmod")
_RIGHT_PARTS = word_set("prep relcl acl case nummod amod advmod ccomp xcomp npadvmod quantmod")
_CLOSING = {"(": ")", "[": "]", '"': '"'}
_PUNCTUATION = word_set(", . : `` '' -LRB- -RRB- HYPH NFP CC")


class Phrase(NamedTuple):
    first: int
    end: int
    head: int
    coordinated: bool = False


def find_phrases(parse: Parse, scheme: str, names: Iterable[tuple[int, int]] = ()) -> list[Phrase]:
    """In text order, an outer phrase before those inside it.

    Each range in `names`, and each speaker's label, heads a phrase whatever the parser thinks.
    """
    found: dict[tuple[int, int], Phrase] = {}
    for head in range(len(parse)):
        if _heads_markable(parse, head, scheme):
            for phrase in _phrases_of(parse, head, scheme):
                found.setdefault(phrase[:2], phrase)
    by_head = {phrase.head: phrase for phrase in found.values() if not phrase.coordinated}
    for first, end in parse.layout.speaker_labels:
        label = phrase_over(parse, first, end)
        if mistaken := by_head.get(label.head):
            found.pop(mistaken[:2], None)
        found[first, end] = by_head[label.head] = label
    for first, end in names:
        around = (by_head[word] for word in range(first, end) if word in by_head)
        if not any(phrase.first <= first and end <= phrase.end for phrase in around):
            found[first, end] = phrase_over(parse, first, end)
    return sorted(found.values(), key=lambda phrase: (phrase.first, -phrase.end))


def phrase_over(parse: Parse, first: int, end: int) -> Phrase:
    """The phrase for a span that the caller gave."""
    parents = parse.parents
    tops = [w for w in range(first, end) if parents[w] == w or not first <= parents[w] < end]
    nouns = [w for w in tops if parse.tags[w].startswith(("NN", "PRP"))]
    words = [w for w in tops if parse.tags[w] not in _PUNCTUATION]
    head = (nouns or words or tops)[0]
    while head + 1 in nouns:
        head += 1
    return Phrase(first, end, head, any(w < end for w in _conjuncts(parse, head)))


def _heads_markable(parse: Parse, word: int, scheme: str) -> bool:
    tag, relation, form = parse.tags[word], parse.relations[word], parse.lower[word]
    if parse.family(word) or tag in ("PRP", "PRP$"):
        return not (is_pleonastic(parse, word) or _in_filler(parse, word) or _stresses(parse, word))
    if not any(map(str.isalnum, form)):
        return form == "%"
    entity = parse.entity_at.get(word)
    if scheme == "ontonotes" and (
        (relation == "attr" and parse.lower[parse.parents[word]] in BE and tag != "NNP")
        or _is_apposed(parse, word)
        or (entity and entity[2] in _NUMERIC and tag == "CD")
    ):
        return False
    if scheme == "litbank" and not _is_person_or_place(parse, word):
        return False
    if relation in PRENOMINAL:
        return _is_nested_noun(parse, word, scheme)
    if tag.startswith("NN"):
        return relation not in ("intj", "advmod", "acomp")
    if tag == "CD":
        return relation in _ARGUMENTS or parse.label(word) == "DATE"
    if tag == "DT":
        return relation in _ARGUMENTS and (form in DEMONSTRATIVES or bool(parse.children[word]))
    if entity and entity[2] in ("PERSON", "ORG", "GPE", "WORK_OF_ART", "PRODUCT"):
        return not entity[0] <= parse.parents[word] < entity[1]
    return relation in _ARGUMENTS and bool(parse.dependents(word, "det", "poss"))


def _is_person_or_place(parse: Parse, word: int) -> bool:
    if parse.tags[word].startswith("NNP"):
        return parse.label(word) not in ("DATE", "TIME")
    lemma = singular(parse.lower[word]) if parse.tags[word] == "NNS" else parse.lower[word]
    return noun_type(lemma) in ("person", "place", "organization")


def _in_filler(parse: Parse, word: int) -> bool:
    """The pronoun of "you know" between commas."""
    verb = parse.parents[word]
    return (
        verb == word + 1
        and (parse.lower[word], parse.lower[verb]) == ("you", "know")
        and parse.relations[verb] == "parataxis"
    )


def _stresses(parse: Parse, word: int) -> bool:
    """The reflexive of "the island itself"."""
    return (
        parse.lower[word].endswith(("self", "selves"))
        and parse.relations[word] == "appos"
        and parse.parents[word] == word - 1
    )


def _is_nested_noun(parse: Parse, word: int, scheme: str) -> bool:
    tag, entity, parent = parse.tags[word], parse.entity_at.get(word), parse.parents[word]
    if entity and entity[0] <= parent < entity[1]:
        return (
            scheme == "gum" and entity[2] == "DATE" and len(parse.forms[word]) == 4 and tag == "CD"
        )
    if tag.startswith("NNP"):
        return entity is not None or (scheme == "gum" and not parse.tags[parent].startswith("NNP"))
    if tag == "CD":
        return parse.label(word) == "DATE" and len(parse.forms[word]) == 4
    return scheme == "gum" and tag.startswith("NN") and parse.label(parent) != "PERSON"


def renames_parent(parse: Parse, word: int) -> bool:
    """The parser also calls captions, lists, regions, dates and citations appositions."""
    parent = parse.parents[word]
    if parse.relations[word] != "appos" or parent > word:
        return False
    label, before = parse.label(word), parse.lower[parse.extents[word][0] - 1]
    if parse.tags[word] == "CD" or label == "DATE":
        age = len(parse.forms[word]) <= 2 and before == "," and parse.label(parent) == "PERSON"
        return age or label == parse.label(parent) == "DATE"
    names = parse.tags[word] == parse.tags[parent] == "NNP" and before == ","
    return not (
        before in (":", ";")
        or (names and (label == "GPE" or label == parse.label(parent) == "PERSON"))
        or parse.dependents(word, "conj")
    )


def _is_apposed(parse: Parse, word: int) -> bool:
    """Whether the `ontonotes` scheme makes the word part of its parent's mention."""
    pronoun = parse.family(word) or parse.family(parse.parents[word])
    return renames_parent(parse, word) and not pronoun


def _conjuncts(parse: Parse, head: int) -> list[int]:
    found = parse.dependents(head, "conj")
    for conjunct in found:
        found.extend(parse.dependents(conjunct, "conj"))
    return [word for word in found if word > head]


def _phrases_of(parse: Parse, head: int, scheme: str) -> Iterator[Phrase]:
    conjuncts = _conjuncts(parse, head)
    first, end = _own_extent(parse, head, scheme)
    yield Phrase(first, end, head)
    if conjuncts and parse.relations[head] not in ("conj", *PRENOMINAL):
        last = max(conjuncts)
        if parse.tags[last].startswith(("NN", "PRP")):
            whole_end = _own_extent(parse, last, scheme)[1]
            yield Phrase(*_balanced(parse, first, max(end, whole_end), head), head, True)


def _own_extent(parse: Parse, head: int, scheme: str) -> tuple[int, int]:
    first, end = head, head + 1
    if parse.family(head):
        return first, end
    for child in reversed(parse.children[head]):
        if child < head and parse.relations[child] != "punct":
            if parse.relations[child] not in _LEFT_PARTS:
                break
            first = min(first, parse.extents[child][0])
    for child in parse.children[head]:
        if child > head and parse.relations[child] != "punct":
            apposed = _stresses(parse, child) or (
                scheme == "ontonotes" and _is_apposed(parse, child)
            )
            if parse.relations[child] not in _RIGHT_PARTS and not apposed:
                break
            end = max(end, parse.extents[child][1])
    if entity := parse.entity_at.get(head):
        parent = parse.parents[head]
        if (parent == head or not entity[0] <= parent < entity[1]) and entity[2] not in _NUMERIC:
            first, end = min(first, entity[0]), max(end, entity[1])
    return _balanced(parse, first, end, head)


def _balanced(parse: Parse, first: int, end: int, head: int) -> tuple[int, int]:
    """Without punctuation at the edges, except what closes a bracket or quotation inside."""
    while first < head and parse.tags[first] in _PUNCTUATION:
        first += 1
    while end - 1 > head and (parse.tags[end - 1] in _PUNCTUATION or parse.forms[end - 1] == '"'):
        end -= 1
    inside = parse.forms[first:end]
    for opening, closing in _CLOSING.items():
        unmatched = (
            inside.count(opening) % 2
            if opening == closing
            else inside.count(opening) - inside.count(closing)
        )
        if unmatched > 0 and closing in parse.forms[end : end + 2]:
            end = parse.forms.index(closing, end) + 1
        elif unmatched and first and parse.forms[first - 1] == opening:
            first -= 1
    return first, end
