"""What to call an entity: its best name, its other names and the pronouns used for it.

A name beats a speaker's label, which beats a description, which beats a predicate. Among names
the fullest wins, provided that it is no rarity: one bad link must not rename a character.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter, itemgetter
from typing import NamedTuple

from corefkit.document import Document, Entity, Mention
from corefkit.output.grammar.passage import passage_around
from corefkit.output.grammar.phrases import Phrase, Referent, short_phrase
from corefkit.output.grammar.proper_names import is_title
from corefkit.output.grammar.roles import is_predicate, is_vocative
from corefkit.text.pronouns import PRONOUN_FAMILY

_POINTERS = ("this", "that", "these", "those")
_RARE = 0.05  # of an entity's names
_QUOTATION_REACH = 600  # characters before "I" in which an open quotation mark is looked for


class Naming(NamedTuple):
    """A best name and the phrase that it comes from, which a speaker's label lacks."""

    text: str
    phrase: Phrase | None = None
    refers: bool = True  # false for a predicate or a vocative, which cannot replace a pronoun


def best_name(entity: Entity, document: Document) -> str | None:
    """A short name or description, or None if the entity has only pronouns and clauses."""
    naming = find_naming(entity, document)
    return naming.text if naming else None


def find_naming(entity: Entity, document: Document) -> Naming | None:
    names, descriptions = _phrases(entity, document)
    speaker = _speaker(entity, document)
    if names:
        # "The Prime Minister" has capitals, but only describes a person who has a name.
        own = [name for name in names if name.parts[0].words[0].lower != "the"]
        if 3 * len(own) >= len(names) and Referent.of(entity).person:
            names = own
        name = _fullest(names)
        if speaker and _name_words(name) < set(speaker.lower().split()):
            return Naming(speaker)
        return Naming(name.text, name)
    if speaker:
        return Naming(speaker)
    addressed = any(pronoun_family(mention) == "you" for mention in entity.mentions)
    # "This is a box" and "on the table was a box" introduce something, and predicate nothing.
    introduction = next((m for m in entity.mentions if m.text.lower() not in _POINTERS), None)
    for phrase in descriptions:
        first, end = phrase.passage.range_of(phrase.mention.start, phrase.mention.end)
        predicate = phrase.mention is not introduction and is_predicate(phrase.passage, first)
        if not predicate and not (addressed and is_vocative(phrase.passage, first, end)):
            return Naming(phrase.text, phrase)
    return Naming(descriptions[0].text, descriptions[0], refers=False) if descriptions else None


def aliases(entity: Entity) -> tuple[str, ...]:
    """The entity's proper names other than `entity.name`, in the order of first use."""
    referent = Referent.of(entity)
    found = {_key(entity.name or ""): ""}
    for mention in {m.text: m for m in entity.mentions if not pronoun_family(m)}.values():
        head = mention.head and (mention.head[0] - mention.start, mention.head[1] - mention.start)
        alone = replace(mention, start=0, end=len(mention.text), head=head)
        phrase = short_phrase(alone, passage_around(Document(mention.text), alone), referent)
        if phrase and phrase.proper:
            found.setdefault(_key(phrase.text), phrase.text)
    return tuple(filter(None, found.values()))


def pronouns_used(entity: Entity) -> tuple[str, ...]:
    """The personal pronouns among the entity's mentions, in the order of first use."""
    used = dict.fromkeys(m.text.lower() for m in entity.mentions if pronoun_family(m))
    return tuple("I" if pronoun == "i" else pronoun for pronoun in used)


def pronoun_family(mention: Mention) -> str | None:
    """The subject form of a personal pronoun, or None for any other mention."""
    if mention.text in ("US", "IT", "mine") and mention.kind in ("name", "nominal"):
        return None
    return PRONOUN_FAMILY.get(mention.text.lower())


def speaker_at(document: Document, offset: int) -> str | None:
    """Who says the word at `offset`, if the input gave turns or speakers."""
    if document.turns:
        turn = bisect_right(document.turns, offset, key=attrgetter("start")) - 1
        return document.turns[max(turn, 0)].speaker
    if document.speakers and document.tokens:
        token = bisect_right(document.tokens, offset, key=itemgetter(0)) - 1
        return document.speakers[max(token, 0)]
    return None


def _key(name: str) -> str:
    return name.casefold().removeprefix("the ").removesuffix("'s").removesuffix("’s")


def _phrases(entity: Entity, document: Document) -> tuple[list[Phrase], list[Phrase]]:
    """The names, one for each use, and the descriptions. A repeated name is cut down once."""
    referent = Referent.of(entity)
    known: dict[str, Phrase] = {}
    names: list[Phrase] = []
    descriptions: list[Phrase] = []
    for mention in entity.mentions:
        if pronoun_family(mention) or (names and mention.text.islower() and mention.kind != "name"):
            continue
        phrase = known.get(mention.text) or short_phrase(
            mention, passage_around(document, mention), referent
        )
        if phrase and phrase.proper:
            names.append(known.setdefault(mention.text, phrase))
        elif phrase:
            descriptions.append(phrase)
    return names, descriptions


def _name_words(name: Phrase) -> set[str]:
    words = (word for part in name.parts for word in part.words)
    return {w.lower for w in words if w.is_capitalised and w.lower != "the" and not is_title(w)}


def _fullest(names: Sequence[Phrase]) -> Phrase:
    uses = Counter(name.text for name in names)
    distinct = {name.text: name for name in reversed(names)}
    candidates = [
        distinct[text]
        for text, count in uses.items()
        if count >= _RARE * len(names) or text == names[0].text
    ]
    # The commonest word of all the names marks the ones that are variants of each other.
    words: Counter[str] = Counter()
    for text, count in uses.items():
        words.update(dict.fromkeys(sorted(_name_words(distinct[text])), count))
    most = max(words.values(), default=0)
    commonest = {word for word, count in words.items() if count == most}
    firsts = next((own for name in candidates if (own := _name_words(name) & commonest)), set())

    def rank(name: Phrase) -> tuple[bool, int, bool, bool, int]:
        own = _name_words(name)
        initials = "".join(word[0] for word in name.text.lower().split() if word in own)
        related = bool(own & firsts) or (len(initials) > 1 and initials in firsts)
        titled = len(own) < 2 and is_title(name.parts[0].words[0])
        return related, min(len(own), 2), not name.text.isupper(), titled, uses[name.text]

    return max(candidates, key=rank)


def _speaker(entity: Entity, document: Document) -> str | None:
    """The speaker who says most of the entity's "I", quoted speech aside."""
    if not document.turns and not document.speakers:
        return None
    speakers: Counter[str] = Counter()
    for mention in entity.mentions:
        if pronoun_family(mention) == "i" and (speaker := speaker_at(document, mention.start)):
            start = max(mention.start - _QUOTATION_REACH, 0)
            before = document.text[start : mention.start].rpartition("\n")[2]
            if before.count('"') % 2 == 0 and before.rfind("“") <= before.rfind("”"):
                speakers[speaker] += 1
    return " ".join(speakers.most_common(1)[0][0].split()) if speakers else None
