"""Where the core of a noun phrase ends, and the marks and asides that are no part of it."""

from collections.abc import Sequence

from corefkit.output.grammar import english
from corefkit.output.grammar.english import DETERMINERS, PREPOSITIONS, RELATIVES
from corefkit.output.grammar.passage import NO_WORD, Word
from corefkit.text.abbreviations import word_set
from corefkit.text.pronouns import PRONOUN_FAMILY

PAUSES = word_set(", ; : -- — – . ! ? ... … |")
NAMING = word_set("called named nicknamed titled entitled dubbed")
_QUOTES = word_set("\" “ ” ‘ ’ ' ` `` ''")
_BEFORE_NOUN = word_set("and or nor 's all both -")
_AFTER_NOUN_TAGS = ("VB", "MD", "TO", "IN", "W", "RB", "DT", "PRP", "JJ")

Words = Sequence[Word]


def without_asides(words: Words) -> list[Word]:
    """Drop what stands in brackets, but keep the text of a Markdown link."""
    kept: list[Word] = []
    depth = 0
    for word, following in zip(words, [*words[1:], NO_WORD], strict=False):
        opens = word.form in ("(", "{", "-LRB-") or (word.form == "[" and following.form.isdigit())
        if opens and kept:
            depth += 1
        elif word.form in (")", "]", "}", "-RRB-"):
            depth = max(depth - 1, 0)
        elif not depth and not opens and word.form != "[":
            kept.append(word)
    return kept


def trimmed(words: Words) -> Words:
    first, end = 0, len(words)
    while first < end and words[first].is_punctuation and words[first].form not in "$£€":
        first += 1
    while first < end and words[end - 1].is_punctuation and words[end - 1].form != "%":
        end -= 1
    return words[first:end]


def balanced(words: Words) -> Words:
    marks = [
        word
        for before, word in zip([NO_WORD, *words], words, strict=False)
        if word.form in _QUOTES and not (word.lower == "'" and before.lower.endswith("s"))
    ]
    return [word for word in words if word not in marks] if len(marks) % 2 else words


def stem_length(words: Words, head: int | None) -> int:
    """How many words stand before the first modifier that follows the noun."""
    for index in range((head or 0) + 1, len(words)):
        before, word = words[index - 1], words[index]
        following = words[index + 1] if index + 1 < len(words) else NO_WORD
        if word.form in PAUSES:
            between_adjectives = (
                head is None
                and (word.form, index) == (",", 2)
                and words[0].lower in DETERMINERS
                and following.form.islower()
                and following.lower not in DETERMINERS | RELATIVES | PREPOSITIONS
            )
            if not between_adjectives:
                return index
        elif word.form == "-" and before.end < word.start:
            return index
        elif before.lower in DETERMINERS or before.lower in _BEFORE_NOUN:
            continue
        elif _opens_modifier(before, word, following):
            return index
    return len(words)


def _opens_modifier(before: Word, word: Word, following: Word) -> bool:
    if word.form == "I":
        return not before.is_capitalised
    if word.is_capitalised or (following.form == "-" and following.start == word.end):
        return False
    if any(word.lower in closed for closed in (PREPOSITIONS, RELATIVES, DETERMINERS, NAMING)):
        return True
    if word.lower in PRONOUN_FAMILY and word.lower != "mine":
        return True
    if word.tag:
        if following is NO_WORD and word.tag.startswith(("VBG", "VBZ", "JJ")):
            return False  # more likely a noun with a wrong tag, as in "the staff meeting"
        return before.tag.startswith("NN") and word.tag.startswith(_AFTER_NOUN_TAGS)
    verbal = english.is_participle(word.lower) or word.lower.endswith("ing")
    return verbal and (following.lower in DETERMINERS or following.lower in PREPOSITIONS - {"of"})
