"""Deciding which mentions of a document are replaced, and by exactly what."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corefkit.document import Entity, Mention
from corefkit.output.grammar import english
from corefkit.output.grammar.passage import Passage, Word
from corefkit.output.grammar.phrases import Referent, short_phrase
from corefkit.output.grammar.roles import is_predicate
from corefkit.output.names import pronoun_family
from corefkit.output.rewriting.agreement import (
    disagreeing_verbs,
    is_conjunct,
    verb_needs_other_number,
)
from corefkit.output.rewriting.ambiguous_forms import (
    CLITICS,
    expand_clitic,
    her_is_possessive,
    its_is_misspelt,
)
from corefkit.output.rewriting.edits import Change, Replacement
from corefkit.output.rewriting.fixed_uses import is_counted, is_fixed, needs_several
from corefkit.output.rewriting.reading import Reading
from corefkit.output.rewriting.stand_ins import StandIn, StandIns
from corefkit.text.abbreviations import word_set
from corefkit.text.pronouns import PRONOUN_FAMILY

_THIRD_PERSON = word_set("he him his she her hers it its they them their theirs")
_OTHER_PERSONS = word_set("i me my mine we us our ours you your yours")
_POSSESSIVES = word_set("his hers its their theirs my mine our ours your yours")
_DEFINITE = english.POSSESSIVE_DETERMINERS | word_set("the this that these those")
_CONTRACTED = re.compile(r"(?i:(?:s?he|it|they|i|we|you) ?['’](?:s|d|ll|re|ve|m))")
_APPOSED = re.compile(r"[\s,:(*_\"“—–-]{0,6}(?:(?:called|named|or|aka) )?")
_REACH = 12  # words after a pronoun in which its reflexive is looked for


@dataclass(frozen=True)
class Settings:
    """The options of `Document.rewrite` that bear on single mentions."""

    descriptions: bool
    first_and_second_person: bool
    skip_quotations: bool
    min_confidence: float


@dataclass(frozen=True)
class _Site:
    """A mention with the facts about its place in its entity."""

    mention: Mention
    entity: int  # a position in the document's entities
    neighbours: tuple[Mention | None, Mention | None]
    container: Mention | None  # a mention of the same entity around it
    confidence: float | None


def find_replacements(reading: Reading, settings: Settings) -> list[Replacement]:
    """Every replacement that the settings allow, in text order and without overlap."""
    entities = reading.document.entities
    sites = [site for number, entity in enumerate(entities) for site in _sites(entity, number)]
    sites.sort(key=lambda site: (site.mention.start, -site.mention.end))
    replacer = _Replacer(reading, settings)
    found: list[Replacement] = []
    for site in sites:
        overlaps = found and site.mention.start < found[-1].mention.end
        if not overlaps and (replacement := replacer.replace(site)):
            found.append(replacement)
    return _unambiguous(found, reading)


def _unambiguous(found: Sequence[Replacement], reading: Reading) -> list[Replacement]:
    """Without those that would turn "he paid him" into "the man paid the man"."""
    keys = [
        (
            reading.sentence_number(each.mention.start),
            re.sub("['’]s?$", "", each.mention.text.lower()),
        )
        for each in found
    ]
    bearers = Counter(key for key, _ in set(zip(keys, (r.entity for r in found), strict=True)))
    return [each for each, key in zip(found, keys, strict=True) if bearers[key] == 1]


def _sites(entity: Entity, number: int) -> Iterator[_Site]:
    mentions = sorted(entity.mentions, key=lambda mention: (mention.start, -mention.end))
    anchor = next((mention for mention in mentions if not pronoun_family(mention)), None)
    widest: Mention | None = None
    for before, mention, after in zip(
        [None, *mentions], mentions, [*mentions[1:], None], strict=False
    ):
        container = widest if widest and mention.end <= widest.end else None
        widest = container or mention
        # A pronoun that comes before the name depends on the name's link too.
        links = [mention, anchor] if anchor and mention.start < anchor.start else [mention]
        confidence = min((m.confidence for m in links if m.confidence is not None), default=None)
        if mention.text:
            yield _Site(mention, number, (before, after), container, confidence)


class _Replacer:
    def __init__(self, reading: Reading, settings: Settings) -> None:
        self._reading, self._settings = reading, settings
        self._entities = reading.document.entities
        everyone = settings.first_and_second_person
        self._pronouns = _THIRD_PERSON | _OTHER_PERSONS if everyone else _THIRD_PERSON
        self._stand_ins = StandIns(reading, settings.min_confidence, all_persons=everyone)
        self._referents: dict[int, Referent] = {}
        self._phrase_starts = sorted(
            mention.start
            for entity in self._entities
            for mention in entity.mentions
            if " " in mention.text and not pronoun_family(mention)
        )

    def replace(self, site: _Site) -> Replacement | None:
        mention, reading, settings = site.mention, self._reading, self._settings
        is_pronoun = pronoun_family(mention) or _CONTRACTED.fullmatch(mention.text)
        if (
            not (is_pronoun or settings.descriptions)
            or (site.confidence is not None and site.confidence < settings.min_confidence)
            or (settings.skip_quotations and reading.is_quoted(mention.start))
            or reading.is_code(mention.start)
        ):
            return None
        sentence = reading.sentence_at(mention.start)
        first, end = sentence.range_of(mention.start, mention.end)
        if sentence[first].start != mention.start:
            return None
        if is_pronoun:
            changes = self._pronoun(site, sentence, first)
        else:
            changes = self._description(site, sentence, first, end)
        if not changes:
            return None
        change, *verbs = changes
        if change.text.endswith(".") and re.match(r"\.(?!\.)", reading.text[change.end :][:2]):
            change = change._replace(text=change.text[:-1])  # "Velmora Inc." ends the sentence
        return Replacement(change, tuple(verbs), self._entities[site.entity].id, site.confidence)

    def _pronoun(self, site: _Site, sentence: Passage, index: int) -> list[Change]:
        word = sentence[index]
        if word.lower not in self._pronouns or is_fixed(sentence, index):
            return []
        name = self._stand_ins.find(site.entity, word.start, word.lower)
        if name is None or _is_said_twice(site, sentence, index, name):
            return []
        singular = not name.plural and PRONOUN_FAMILY[word.lower] not in ("he", "she", "it")
        if singular and word.lower not in _POSSESSIVES and needs_several(sentence, index):
            return []
        if name.coordinated and is_counted(sentence, index):  # not "one of Rita and Jo"
            return []
        if word.lower in ("i", "we", "you") and _has_reflexive(sentence, index):
            return []
        last, text = index, name.text
        clitic = sentence[index + 1].lower in CLITICS
        misspelt = sentence[index + 1].lower == "'s" and (
            word.lower in ("her", "their", "our", "your") or its_is_misspelt(sentence, index)
        )
        if misspelt or word.lower in _POSSESSIVES or self._is_possessive_her(sentence, index):
            last, text = index + misspelt, name.possessive
        elif clitic:
            while sentence[last + 1].lower in CLITICS and last < index + 2:  # "he'd've"
                last += 1
                verb = expand_clitic(sentence, last)
                agrees = singular and last == index + 1 and not is_conjunct(sentence, index)
                if agrees and verb in ("am", "are", "have"):
                    verb = english.third_person(verb)
                text += " " + verb
        changes = [Change(word.start, sentence[last].end, _cased(text, name, sentence, index))]
        if singular and word.lower in english.SUBJECTS:
            changes += map(_conjugated, disagreeing_verbs(sentence, index))
        return changes

    def _is_possessive_her(self, sentence: Passage, index: int) -> bool:
        word, starts = sentence[index], self._phrase_starts
        if word.lower != "her":
            return False
        position = bisect_left(starts, word.start)
        opens_mention = word.start in starts[position : position + 1]
        return her_is_possessive(sentence, index, opens_mention=opens_mention)

    def _description(self, site: _Site, sentence: Passage, first: int, end: int) -> list[Change]:
        mention, text = site.mention, self._reading.text
        if sentence[first].lower not in _DEFINITE or site.container:
            return []
        before, after = site.neighbours
        gaps = [(before.end, mention.start)] if before and not pronoun_family(before) else []
        gaps += [(mention.end, after.start)] if after and not pronoun_family(after) else []
        holds_name = after and after.start < mention.end and not pronoun_family(after)
        if holds_name or any(_APPOSED.fullmatch(text, *gap) for gap in gaps if gap[0] <= gap[1]):
            return []
        name = self._stand_ins.find(site.entity, mention.start, "")
        if not name or not name.proper or is_predicate(sentence, first):
            return []
        if _is_equated(sentence, end, after):
            return []
        if site.entity not in self._referents:
            self._referents[site.entity] = Referent.of(self._entities[site.entity])
        phrase = short_phrase(mention, sentence, self._referents[site.entity])
        if phrase is None or any(part.proper for part in phrase.parts):
            return []
        _, stop = sentence.range_of(mention.start, phrase.parts[-1].words[-1].end)
        possessive = sentence[stop].lower in ("'s", "'") and (
            stop < end or sentence[stop].tag == "POS"
        )
        stop += possessive
        # "The firm that makes cranes" says more than a name does, and so does one with markup.
        replaced = text[mention.start : sentence[stop - 1].end]
        if (stop < end and sentence[stop].form not in (",", "(")) or set(replaced) & set("*_[("):
            return []
        if not possessive and verb_needs_other_number(sentence, end, plural=name.plural):
            return []
        new = _cased(name.possessive if possessive else name.text, name, sentence, first)
        return [Change(mention.start, sentence[stop - 1].end, new)]


def _is_said_twice(site: _Site, sentence: Passage, index: int, name: StandIn) -> bool:
    """Whether the name would stand in its own description, or be equated with itself."""
    if site.container:
        first, _ = sentence.range_of(site.container.start, site.container.end)
        if not (name.proper and is_predicate(sentence, first)):
            return True
    before, after = site.neighbours
    if before and sentence[index].lower in ("he", "she", "it", "they"):
        resumes = before.start == sentence[0].start and before.end == sentence[index - 2].end
        if resumes and sentence[index - 1].form == "," and not pronoun_family(before):
            return True  # "Tom, he never listens"
    if sentence[index + 1].lower in ("name", "names") and name.proper:  # "his name is Tom"
        return _is_equated(sentence, index + 2, after)
    if after is None or pronoun_family(after) or sentence[index].lower in _POSSESSIVES:
        return False
    if not set(after.text.lower().split()) & (set(name.text.lower().split()) - english.DETERMINERS):
        return False
    apposed = sentence[index + 1].form == "," and sentence[index].lower in english.SUBJECTS
    if after.start == sentence[index + 1 + apposed].start:  # "call her Ada", "I, Ada"
        return True
    return sentence[index].lower in english.SUBJECTS and _is_equated(sentence, index + 1, after)


def _is_equated(sentence: Passage, verb: int, other: Mention | None) -> bool:
    """Whether "is" or "was called" leads from `verb` to `other`."""
    if other is None:
        return False
    first, _ = sentence.range_of(other.start, other.end)
    linking = english.BE | word_set("called named known as not now also")
    return verb < first <= min(verb + 4, len(sentence) - 1) and all(
        sentence[index].lower in linking for index in range(verb, first)
    )


def _has_reflexive(sentence: Passage, subject: int) -> bool:
    """Reflexives stay, and "Ada hurt myself" is no sentence."""
    pronoun = sentence[subject].lower
    for index in range(subject + 1, subject + _REACH):
        word = sentence[index].lower
        if word == pronoun:
            break
        if word.endswith(("self", "selves")) and PRONOUN_FAMILY.get(word) == pronoun:
            return True
    return False


def _cased(text: str, name: StandIn, sentence: Passage, index: int) -> str:
    word = sentence[index]
    neighbours = sentence[index - 1].form + sentence[index + 1].form
    if len(word.form) > 1 and word.form.isupper() and neighbours.isupper():
        return text.upper()
    if name.never_capitalised:
        return text
    # "I" and a reverent "He" have their capitals anywhere, and "eBay" never has one.
    if word.form[0].isupper() and sentence.opens_sentence(index) and text.split()[0].islower():
        return text[0].upper() + text[1:]
    return text


def _conjugated(verb: Word) -> Change:
    new = english.third_person(verb.lower)
    if verb.form.isupper():
        new = new.upper()
    return Change(verb.start, verb.end, new.capitalize() if verb.form.istitle() else new)
