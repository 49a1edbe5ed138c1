"""Cutting a mention down to the words that name or describe its referent.

Mentions are maximal: "my sister Ada (34), who lives in Leeds" is one, and "Ada" is what is wanted.
"""

from collections.abc import Sequence
from typing import NamedTuple

from corefkit.document import Entity, Mention
from corefkit.output.grammar import english
from corefkit.output.grammar.boundaries import (
    NAMING,
    PAUSES,
    Words,
    balanced,
    stem_length,
    trimmed,
    without_asides,
)
from corefkit.output.grammar.english import DETERMINERS, PREPOSITIONS, RELATIVES
from corefkit.output.grammar.literals import joined_literals
from corefkit.output.grammar.passage import NO_WORD, Passage, Word
from corefkit.output.grammar.proper_names import is_work, proper_name
from corefkit.output.grammar.quantities import estimate_length, share_length, unstressed
from corefkit.text.abbreviations import word_set
from corefkit.text.pronouns import PRONOUN_FAMILY

NO_CONTENT = frozenset(PRONOUN_FAMILY) | RELATIVES | DETERMINERS | word_set("""
    someone somebody something anyone anybody anything everyone everybody everything nobody nothing
    one ones oneself none all both either neither other others here there whoever whatever 's 'em
    such many most few several much more same former latter else ya y'all
""")  # fmt: skip
_FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")
_LONGEST = 7  # words of a description


class Referent(NamedTuple):
    """What an entity's type and pronouns say about it."""

    person: bool  # one person
    several: bool  # may be more than one
    type: str | None

    @classmethod
    def of(cls, entity: Entity) -> "Referent":
        families = [PRONOUN_FAMILY.get(mention.text.lower()) for mention in entity.mentions]
        gendered = sum(map(families.count, ("he", "she", "i")))
        plural = sum(map(families.count, ("they", "we")))
        person = gendered > families.count("it") or entity.type == "person"
        return cls(person, plural >= gendered + families.count("it"), entity.type)


class Part(NamedTuple):
    """A name or description without coordination. `stem` counts the words up to its noun."""

    words: Words
    stem: int
    proper: bool


class Phrase(NamedTuple):
    """A mention's short form: one part, or several that "and" joins."""

    parts: Sequence[Part]
    mention: Mention
    passage: Passage

    @property
    def proper(self) -> bool:
        return all(part.proper for part in self.parts)

    @property
    def text(self) -> str:
        return join_parts([spell(part.words) for part in self.parts])


def join_parts(texts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(texts[:-1]), texts[-1]]))


def spell(words: Words) -> str:
    """The words with one space wherever the text has a gap, a line break or a dropped aside."""
    text = ""
    for before, word in zip([NO_WORD, *words], words, strict=False):
        attached = before.end == word.start or word.lower in ("'s", ",") or not text
        attached = attached or (text.endswith("-") and not text.endswith(" -"))  # wrapped there
        text += word.form if attached else " " + word.form
    return text


def short_phrase(mention: Mention, passage: Passage, referent: Referent) -> Phrase | None:
    """The mention's short form, or None for a pronoun or a clause."""
    first, end = passage.range_of(mention.start, mention.end)
    words = without_asides(joined_literals(passage, first, end))
    if not referent.person and is_work(title := trimmed(words), passage):
        return Phrase([Part(title, len(title), True)], mention, passage)
    if len(words) > 1 and words[-1].lower in ("'s", "'"):
        # A shop's name may end so, and then no possessed noun follows.
        follower = passage[end]
        stands_alone = follower.lower in english.AUXILIARIES or follower.tag.startswith(
            (*_FINITE_TAGS, "IN", ".", ",")
        )
        stands_alone |= english.is_past(follower.lower) and passage[end + 1].lower in DETERMINERS
        if not (stands_alone and words[-2].is_capitalised and not referent.person):
            words = words[:-1]
    parts = []
    for conjunct in _conjuncts(unstressed(trimmed(words)), mention, referent):
        opens = passage.opens_sentence(passage.range_of(conjunct[0].start, conjunct[0].end)[0])
        part = _shorten(conjunct, mention, referent, opens_sentence=opens)
        if part is None:
            return None
        kept = balanced(part.words)
        parts.append(Part(kept, sum(word in kept for word in part.words[: part.stem]), part.proper))
    if all(_lacks_content(word) for part in parts for word in part.words[: part.stem]):
        return None
    return Phrase(parts, mention, passage)


def _lacks_content(word: Word) -> bool:
    is_acronym = word.form in ("US", "IT", "WHO") and not word.tag.startswith(("PRP", "WP"))
    return word.is_punctuation or (word.lower in NO_CONTENT and not is_acronym)


def _head_index(words: Words, mention: Mention) -> int | None:
    head = mention.head
    return next((i for i, w in enumerate(words) if head and w.start <= head[0] < w.end), None)


def _conjuncts(words: Words, mention: Mention, referent: Referent) -> list[Words]:
    """The members of "A, B and C", or else the whole."""
    lowers = [word.lower for word in words]
    if not referent.several or "and" not in lowers[1:-1]:
        return [words] if words else []
    joint = lowers.index("and", 1)
    head = _head_index(words, mention) or 0
    stem = stem_length(words[:joint], head if head < joint else None)
    noun, following = words[stem - 1], words[joint + 1]
    modified = stem < joint and lowers[stem] != ","
    # In "the boys who sang and danced" and "the Ministry of Food and Farming", "and" lies deeper.
    deeper = modified and (
        english.is_plural_noun(noun.lower)
        or not (following.lower in DETERMINERS or (following.is_capitalised and referent.person))
    )
    if head > joint or deeper or noun.tag == "JJ" or following.tag.startswith("VB"):
        return [words]
    last_comma = max((i for i in range(joint) if lowers[i] == ","), default=joint - 1)
    if last_comma < joint - 1 and words[0].lower not in DETERMINERS and noun.is_capitalised:
        opener = words[last_comma + 1]  # "Ada, founder and owner", "Ada, who sings and dances"
        if not opener.is_capitalised and following.lower not in DETERMINERS:
            return [words]
    members: list[Words] = []
    start = 0
    for end in [*(i for i in range(joint) if lowers[i] == ","), joint]:
        member, start = trimmed(words[start:end]), end + 1
        if member and not (members and _comments_on(members[-1], member, lowers[end])):
            members.append(member)
    return [*members, trimmed(words[joint + 1 :]) or words[joint + 1 :]]


def _comments_on(previous: Words, member: Words, closer: str) -> bool:
    """Whether what stands between two commas is an apposition or a clause, and no new member."""
    opener = member[0]
    if opener.lower in RELATIVES | PREPOSITIONS or opener.form.isdigit():
        return True
    described = previous[-1].is_capitalised != member[-1].is_capitalised
    return closer == "," and (described or opener.lower in ("a", "an"))


def _shorten(
    words: Words, mention: Mention, referent: Referent, *, opens_sentence: bool
) -> Part | None:
    head = _head_index(words, mention)
    if counted := estimate_length(words) or share_length(words):
        if words[counted].lower == "of":
            end = counted + 1 + stem_length(words[counted + 1 :], None)
            return Part(trimmed(words[:end]), counted, False)
        head = max(head or 0, counted)
    if referent.person and head and _opens_with_name(words[:head]):
        head = None
    stem = stem_length(words, head)
    if stem > _LONGEST:
        stem = stem_length(words, None)
    if _is_clause(words, stem, head):
        return None
    if introduced := _introduced_name(words, stem, referent):
        words, head, opens_sentence = introduced, None, False
        stem = stem_length(words, None)
    is_choice = any(word.form in ("or", "nor") for word in words[:stem])
    if not (counted or is_choice) and _ends_in_name(
        words[:stem], mention, referent, opens_sentence
    ):
        name = proper_name(words, stem, head, person=referent.person, kind=referent.type)
        return Part(name, len(name), name[0].lower not in ("a", "an"))
    kept = trimmed(words[:stem])
    if len(kept) > _LONGEST:
        opener = [kept[0]] if kept[0].lower in DETERMINERS else []
        kept = [*opener, *trimmed(kept[-3:])]
    elif stem + 1 < len(words) and words[stem].lower in PREPOSITIONS:
        end = stem + 1 + stem_length(words[stem + 1 :], None)
        whole = end == len(words) or words[end].form in PAUSES
        # "Of" completes a noun. Another short phrase tells one definite referent from its like.
        identifies = words[stem].lower == "of" or (whole and words[0].lower == "the")
        if identifies and end <= _LONGEST and words[end - 1].lower not in NO_CONTENT:
            return Part(trimmed(words[:end]), len(kept), False)
    return Part(kept, len(kept), False)


def _opens_with_name(words: Words) -> bool:
    """As "Tom, Ana's brother" does, wherever its head is taken to be."""
    comma = next((index for index, word in enumerate(words) if word.form == ","), 0)
    name = words[:comma]
    return bool(name) and all(w.is_capitalised and w.tag[:3] in ("", "NNP") for w in name)


def _is_clause(words: Words, stem: int, head: int | None) -> bool:
    gerund = words[0].lower.endswith("ing") and words[0].tag[:2] in ("", "VB")
    if gerund and len(words) > 2 and words[1].form in DETERMINERS - {"that"}:
        return True  # "running a marathon"
    if len(words) > 1 and words[0].lower in english.SUBJECTS | {"to", "if", "whether"}:
        return words[0].form != "IT"
    if len(words) > 2 and words[0].lower == "that" and words[1].lower in DETERMINERS:
        return True
    for index, word in enumerate(words[:stem]):
        before = words[index - 1] if index else NO_WORD
        named = word.is_capitalised and (index > 0 or (head in (0, None) and word.tag != "VB"))
        if named or before.lower in DETERMINERS - {"this", "that"} or before.form == "-":
            continue
        if word.lower in english.AUXILIARIES - {"will", "can", "might"}:
            return True
        is_noun_position = index == (stem - 1 if head is None else head)
        if is_noun_position and word.tag.startswith("VB"):
            if word.tag != "VBG" or len(words) > index + 1:
                return True
        elif word.tag.startswith(_FINITE_TAGS) and before.tag.startswith("NN"):
            return True
        elif not word.tag and english.is_past(word.lower):
            return is_noun_position or before.is_capitalised
    # Without tags, the verb of "Ada resigned on Monday" has been taken for a modifier.
    verb = words[stem] if stem < len(words) else NO_WORD
    bare = words[0].lower not in DETERMINERS and words[stem - 1].is_capitalised
    return head is None and bare and english.is_past(verb.lower) and verb.lower not in NAMING


def _introduced_name(words: Words, stem: int, referent: Referent) -> Words | None:
    """The name that ends "a plumber called Tom" or "the mayor of Leeds, Ada Byron"."""
    if words[stem - 1].is_capitalised and words[0].lower not in DETERMINERS:
        return None
    for index in range(stem, len(words) - 1):
        word = words[index]
        if word.lower in RELATIVES:
            break
        apposed = word.form == "," and (index == stem or referent.person)
        if apposed or (word.lower in NAMING and index == stem):
            rest = trimmed(words[index + 1 :])
            named = rest and rest[0].is_capitalised and rest[0].lower not in PRONOUN_FAMILY
            return rest if named and not words[stem - 1].is_capitalised else None
    return None


def _ends_in_name(stem: Words, mention: Mention, referent: Referent, opens_sentence: bool) -> bool:
    noun = next((word for word in reversed(stem) if word.form[0].isalpha()), stem[0])
    if noun.lower in PRONOUN_FAMILY and noun.form != noun.form.upper():
        return False
    if not noun.is_capitalised:
        holds_head = _head_index(stem, mention) is not None or mention.head is None
        return mention.kind == "name" and holds_head
    if noun is not stem[0] or not opens_sentence or noun.form[1:] != noun.lower[1:]:
        return True
    # One word at the start of a sentence: "Thessaly", but also "Cats" and "Water".
    if referent.several and english.is_plural_noun(noun.lower):
        return noun.tag.startswith("NNP") or (bool(noun.tag) and mention.kind == "name")
    takes_name = referent.person or referent.type in ("organization", "place")
    return takes_name or noun.tag.startswith("NNP") or mention.kind != "nominal"
