"""The words that take a pronoun's place: an entity's best name, fitted for use in a sentence.

"A plumber" introduces someone, so a later "he" is "the plumber". "Her brother" holds a pronoun
itself, so it is "Ada's brother". "Every network" refers to nothing, so it replaces nothing.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from corefkit.document import Entity
from corefkit.output.grammar import english
from corefkit.output.grammar.passage import Word
from corefkit.output.grammar.phrases import NO_CONTENT, Part, Phrase, join_parts, spell
from corefkit.output.grammar.quantities import estimate_length, share_length
from corefkit.output.names import Naming, find_naming, pronoun_family
from corefkit.output.rewriting.reading import Reading
from corefkit.text.abbreviations import word_set
from corefkit.text.pronouns import PRONOUN_FAMILY

_BINDERS = word_set("""
    every each no any either neither none nobody everyone everybody everything anyone anybody
    anything nothing whoever whatever whichever which what not
""")
_PROPORTIONS = word_set("many most few some all several")
_AMOUNTS = _PROPORTIONS | word_set("a an one lot lots couple number plenty of both")
_NATIONAL_ENDINGS = ("ish", "ese", "ian", "ican", "ean", "french", "dutch", "german", "greek")
_DEEPEST = 2  # names within names
_LONGEST = 14  # words


class StandIn(NamedTuple):
    """`text` and `possessive` are spelt as in the middle of a sentence."""

    text: str
    possessive: str
    plural: bool
    proper: bool
    never_capitalised: bool = False  # as "npm" is
    coordinated: bool = False


class _Profile(NamedTuple):
    naming: Naming
    plural: bool
    bound: bool
    families: Counter[str | None]


class StandIns:
    """Finds what can stand for each entity of one document. Entities go by their position."""

    def __init__(self, reading: Reading, min_confidence: float, *, all_persons: bool) -> None:
        self._reading, self._entities = reading, reading.document.entities
        self._all_persons = all_persons
        self._profiles: dict[int, _Profile | None] = {}
        self._pronoun_owners = {
            mention.start: number
            for number, entity in enumerate(self._entities)
            for mention in entity.mentions
            if pronoun_family(mention)
            and (mention.confidence is None or mention.confidence >= min_confidence)
        }

    def find(self, number: int, offset: int, pronoun: str, depth: int = 0) -> StandIn | None:
        """What can replace `pronoun` (empty for a description) at `offset`, if anything can."""
        if number not in self._profiles:
            self._profiles[number] = self._profile(self._entities[number])
        profile = self._profiles[number]
        if profile is None or profile.bound or _mismatched(profile, pronoun):
            return None
        phrase = profile.naming.phrase
        if phrase is None:
            name = profile.naming.text
            if name.split()[0] in ("The", "A", "An"):
                name = "the " + name.partition(" ")[2]
            return StandIn(name, self._possessive(name, profile.plural), profile.plural, True)
        if self._is_out_of_reach(phrase, offset, profile.plural or pronoun not in ("it", "its")):
            return None
        forms = []
        for possessive in (False, True):
            texts = [self._fit(phrase, part, offset, depth, possessive) for part in phrase.parts]
            if not all(texts):
                return None
            forms.append(join_parts(texts))
        ends_in_plural = _ends_in_plural(phrase, profile)
        possessor = self._possessive(forms[1], ends_in_plural)
        uncased = _is_never_capitalised(phrase)
        coordinated = len(phrase.parts) > 1
        return StandIn(forms[0], possessor, profile.plural, phrase.proper, uncased, coordinated)

    def _profile(self, entity: Entity) -> _Profile | None:
        naming = find_naming(entity, self._reading.document)
        given = " ".join((entity.name or "").split())
        if given and given.lower() not in NO_CONTENT and (not naming or given != naming.text):
            plural = _is_plural(naming.phrase) if naming and naming.phrase else " and " in given
            naming = Naming(given)  # the caller's own choice
        elif naming and naming.refers:
            plural = naming.phrase is not None and _is_plural(naming.phrase)
        else:
            return None
        families = Counter(map(pronoun_family, entity.mentions))
        coordinated = " and " in naming.text
        if families["he"] + families["she"] + families["i"] > families["they"] + families["we"]:
            plural = plural and coordinated
        opener = next((m.text for m in entity.mentions if not pronoun_family(m)), "")
        words = opener.lower().split()[:2] or [""]
        is_name = naming.phrase is None or naming.phrase.proper
        quantified = re.sub("['’]s$", "", words[0]) in _BINDERS or words == ["many", "a"]
        bound = (quantified and not is_name) or _is_choice(naming.phrase)
        return _Profile(naming, plural, bound, families)

    def _is_out_of_reach(self, phrase: Phrase, offset: int, countable: bool) -> bool:
        """Whether the description would pick out something else, or nothing yet, at `offset`."""
        if sum(len(part.words) for part in phrase.parts) > _LONGEST:
            return True
        if phrase.proper:
            return False
        words, start = phrase.parts[0].words, phrase.mention.start
        opener = words[0].lower
        if share_length(words):
            return True
        if estimate_length(words):
            return offset < start
        if len(words) > 1 and words[1].lower == "of" and opener not in ("lots", "plenty"):
            return opener in NO_CONTENT or opener in english.NUMERALS  # "one of the boys"
        if offset < start:
            return opener in _AMOUNTS or opener == "another"
        number = self._reading.sentence_number
        return countable and opener in _PROPORTIONS and number(start) == number(offset)

    def _fit(self, phrase: Phrase, part: Part, offset: int, depth: int, possessive: bool) -> str:
        words = list(part.words)
        if possessive and len(words) > part.stem and words[part.stem].lower != "of":
            del words[part.stem :]  # not "the man in the van's hat"
        if self._owes_capital_to_position(phrase, part):
            words[0] = words[0]._replace(form=words[0].form.lower())
        for index, word in enumerate(words):
            if word.lower in PRONOUN_FAMILY and not part.proper:
                inner = self._inner_pronoun(word, index + 1 < len(words), offset, depth)
                if not inner:
                    return ""
                words[index] = word._replace(form=inner)
        if part.proper:
            return spell(words)
        return "the " * _has_lost_its_restriction(phrase, part, words) + _definite(words)

    def _inner_pronoun(self, word: Word, has_noun: bool, offset: int, depth: int) -> str:
        """What a pronoun within a description becomes at `offset`, or nothing if it is lost."""
        personal = PRONOUN_FAMILY[word.lower] in ("i", "we", "you")
        voice = self._reading.voice_at
        keeps_meaning = not personal or voice(word.start) == voice(offset)
        owner = self._pronoun_owners.get(word.start)
        wanted = not (personal and keeps_meaning) or self._all_persons
        if wanted and owner is not None and depth < _DEEPEST:
            inner = self.find(owner, offset, word.lower, depth + 1)
            if inner and word.lower in english.POSSESSIVE_DETERMINERS and has_noun:
                return inner.possessive
            if inner:
                return inner.text
        is_member = not personal and word.lower not in english.POSSESSIVE_DETERMINERS
        return word.form if keeps_meaning and not is_member else ""  # not "he and Rita"

    def _owes_capital_to_position(self, phrase: Phrase, part: Part) -> bool:
        word, passage = part.words[0], phrase.passage
        if not word.form.istitle() or word.form == "I":
            return False
        if word.lower in english.DETERMINERS and len(part.words) > 1:
            # "The Hague" has its capital in the middle of a sentence too.
            first, _ = passage.range_of(word.start, word.end)
            gap = self._reading.text[max(passage[first - 1].end, 0) : word.start]
            return not part.proper or passage.opens_sentence(first) or "\n" in gap
        if part.proper or word.tag.startswith("NNP"):
            return False
        if word.lower in _AMOUNTS or word.lower in english.NUMERALS:
            return True
        if word.form in self._reading.capitalised_words:
            return False
        if word.lower in self._reading.lower_case_words:
            return True
        if len(part.words) == 1:  # without a tag, "Cats" cannot be told from "James"
            return bool(word.tag) or phrase.mention.kind == "nominal"
        if not word.tag or part.words[1].lower == "'s":
            return word.tag == "NNS"
        return not (word.tag == "JJ" and word.lower.endswith(_NATIONAL_ENDINGS))

    def _possessive(self, name: str, ends_in_plural: bool) -> str:
        if name.endswith(("'s", "’s")):
            return name
        last = name.rpartition(" ")[2]
        bare = last.endswith(("s", "S")) and (
            ends_in_plural or last in self._reading.bare_possessives
        )
        return name + self._reading.apostrophe + ("" if bare else "s")


def _is_never_capitalised(phrase: Phrase) -> bool:
    word = phrase.parts[0].words[0]
    first, _ = phrase.passage.range_of(word.start, word.end)
    opens = phrase.passage[first - 1].form in ("", ".", "!", "?")
    is_identifier = bool(re.search(r"\w[._]\w", word.form))
    return word.form.islower() and (is_identifier or (phrase.proper and opens))


def _is_choice(phrase: Phrase | None) -> bool:
    """Whether it is like "Rita or Jo", which stands for neither of them."""
    if phrase is None or phrase.proper:
        return False
    part = phrase.parts[0]
    return any(word.form in ("or", "nor") for word in part.words[: part.stem])


def _has_lost_its_restriction(phrase: Phrase, part: Part, words: Sequence[Word]) -> bool:
    """Whether "scientists at the zoo" must be "the scientists".

    Without an article they would be all scientists.
    """
    _, end = phrase.passage.range_of(words[-1].start, words[-1].end)
    following = phrase.passage[end]
    cut = 0 <= following.start < phrase.mention.end and following.lower not in ("and", "or")
    bare = _definite(words) == spell(words) and not any(
        word.lower in english.DETERMINERS or word.lower in ("'s", "'") for word in words
    )
    plural = english.is_plural_noun(part.words[part.stem - 1].lower)
    return cut and not following.is_punctuation and bare and plural


def _definite(words: Sequence[Word]) -> str:
    opener = words[0].lower
    if estimate := estimate_length(words):
        return "the " + spell(words[estimate:])
    if opener == "another":
        return "the other " + spell(words[1:])
    if opener in english.NUMERALS or (opener.isdigit() and len(words) > 1):
        return "the " + spell(words)
    amount = 0
    while amount < len(words) - 1 and words[amount].lower in _AMOUNTS:
        amount += 1
    if amount > 1 and words[amount - 1].lower not in ("of", "few"):
        amount = 1  # "a number plate"
    if not amount or words[amount].form == "-" or (opener in ("number", "lot", "couple")):
        return spell(words)
    rest = spell(words[amount:])
    determined = words[amount].lower in english.DETERMINERS or any(w.lower == "'s" for w in words)
    return rest if determined and opener not in ("a", "an") else "the " + rest


def _mismatched(profile: _Profile, pronoun: str) -> bool:
    """Whether "they" is linked to someone who is otherwise "she", or "he" to several."""
    family, families = PRONOUN_FAMILY.get(pronoun), profile.families
    if family in ("he", "she", "i"):
        phrase = profile.naming.phrase
        return phrase is not None and len(phrase.parts) > 1
    if family == "it":
        phrase = profile.naming.phrase
        return profile.plural and families["they"] > 0 and phrase is not None and not phrase.proper
    gendered = families["he"] + families["she"]
    return family in ("they", "we") and not profile.plural and gendered >= families[family]


def _is_plural(phrase: Phrase) -> bool:
    part = phrase.parts[0]
    if len(phrase.parts) > 1 or any(word.lower == "and" for word in part.words[: part.stem]):
        return True
    first, end = phrase.passage.range_of(phrase.mention.start, phrase.mention.end)
    if phrase.passage.opens_sentence(first):  # then the next verb is its own
        verb = phrase.passage[phrase.passage.past_adverbs(end)].lower
        if verb in ("is", "was", "has", "does", "are", "were", "have", "do"):
            return not verb.endswith("s")
    opener, noun = part.words[0].lower, part.words[part.stem - 1]
    if part.proper:
        # Only a tag tells "Romans" from "James", and plural "they" is the commoner.
        by_form = english.is_plural_noun(noun.lower) and (opener == "the" or not noun.tag)
        return by_form or noun.tag in ("NNPS", "NNS")
    if opener in english.NUMERALS or opener in ("these", "those", "both", "several", "many"):
        return True
    if opener in ("a", "an") and noun.lower in ("lot", "couple", "number"):
        return len(part.words) > part.stem
    if english.is_plural_noun(noun.lower):
        return not (noun.tag == "NN" and opener in ("a", "an", "this"))
    return noun.tag in ("NNS", "NNPS", "JJ", "CD")


def _ends_in_plural(phrase: Phrase, profile: _Profile) -> bool:
    """Whether the last word is a plural in form, as in "the gardeners" and "Velmora Systems"."""
    part = phrase.parts[-1]
    last = part.words[-1]
    families = profile.families
    gendered = families["he"] or families["she"] or families["i"]
    if len(phrase.parts) == 1 and profile.plural and len(part.words) == part.stem and not gendered:
        return True
    if not english.ends_like_plural(last.lower):
        return False
    if not last.is_capitalised or part.words[0].lower == "the":
        return True
    if gendered or len(phrase.parts) > 1:
        return False
    return last.tag in ("NNS", "NNPS") or bool(families["it"] and len(part.words) > 1)
