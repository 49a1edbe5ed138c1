"""Places where a pronoun must stay, whatever it is linked to."""

from corefkit.output.grammar import english
from corefkit.output.grammar.passage import Passage
from corefkit.text.abbreviations import word_set
from corefkit.text.pronouns import PRONOUN_FAMILY

_WEATHER = word_set("""
    rain rains rained raining snow snows snowed snowing drizzling drizzled hailing hailed sleeting
    midnight noon dusk dawn
""")
_SEEMING = word_set("seem seems seemed appear appears appeared happens happened follows")
_BEFORE_THAT = word_set("""
    clear obvious likely unlikely true possible important essential evident said believed thought
    known reported expected surprising strange odd lucky unclear
""")
_BEFORE_TO = word_set("time necessary important possible essential")
_COUNTERS = english.NUMERALS | word_set("one both all each either neither none some many most any")
_EXCLAMATIONS = word_set("god goodness gosh")
_STYLES = word_set("majesty highness excellency honour honor grace holiness lordship ladyship")


def is_fixed(sentence: Passage, index: int) -> bool:
    """Whether a name in place of the pronoun at `index` would be wrong or ungrammatical."""
    word, before, after = sentence[index], sentence[index - 1], sentence[index + 1]
    in_compound = (after.form in ("-", "/") and _touching(sentence, index)) or (
        before.form in ("-", "/") and _touching(sentence, index - 2)
    )
    return (
        in_compound
        or (word.lower == "it" and _is_pleonastic(sentence, index))
        or _is_question_tag(sentence, index)
        or _is_either_gender(sentence, index)
        or _is_idiom(sentence, index)
    )


def is_counted(sentence: Passage, index: int) -> bool:
    """Whether the pronoun ends a phrase such as "one of them"."""
    return sentence[index - 1].lower == "of" and sentence[index - 2].lower in _COUNTERS


def needs_several(sentence: Passage, index: int) -> bool:
    """Whether the words around "they" or "we" show that it stands for more than one."""
    before, after = sentence[index - 1].lower, sentence[index + 1].lower
    counted = is_counted(sentence, index) or _has_plural_predicate(sentence, index)
    ahead = [sentence[index + step].lower for step in range(1, 5)]
    reciprocal = "each other" in " ".join(ahead) or "one another" in " ".join(ahead)
    return counted or reciprocal or before in ("together", "between") or after in ("both", "all")


def _has_plural_predicate(sentence: Passage, index: int) -> bool:
    """As in "they are the leaders", where "the firm is the leaders" would not do."""
    if sentence[index + 1].lower not in ("are", "were", "'re"):
        return False
    noun = sentence.past_adverbs(index + 2)
    noun += sentence[noun].lower in english.POSSESSIVE_DETERMINERS | {"the"}
    while sentence[noun].tag in ("JJ", "JJS", "NN"):
        noun += 1
    return sentence[noun].tag == "NNS" and sentence[noun + 1].tag not in ("POS", "NN", "JJ", "RB")


def _touching(sentence: Passage, first: int) -> bool:
    left, mark, right = (sentence[first + step] for step in range(3))
    return left.end == mark.start and mark.end == right.start


def _is_pleonastic(sentence: Passage, index: int) -> bool:
    if sentence[index].tag == "PRP:expletive":
        return True
    position = sentence.past_adverbs(index + 1)
    linking = english.BE | english.AUXILIARIES | {"started", "stopped", "began", "kept"}
    while sentence[position].lower in linking and position < index + 6:
        position = sentence.past_adverbs(position + 1)
    # "Likely" and "unlikely" look like adverbs.
    position -= sentence[position - 1].lower in _BEFORE_THAT
    word, after = sentence[position].lower, sentence[position + 1].lower
    linked = position > index + 1
    return (
        (word in _WEATHER and (linked or word.startswith(("rain", "snow"))))
        or (word in _SEEMING and after in ("that", "as"))
        or (
            word in ("turns", "turned") and (after, sentence[position + 2].lower) == ("out", "that")
        )
        or (linked and word in _BEFORE_THAT and after in ("that", "whether"))
        or (linked and word in _BEFORE_TO and after == "to" and _has_object(sentence, position + 2))
    )


def _has_object(sentence: Passage, verb: int) -> bool:
    """Tell "it is important to test the code" from "it is important to us"."""
    if sentence[verb].lower in english.DETERMINERS or sentence[verb].lower in PRONOUN_FAMILY:
        return False
    return not sentence[verb].is_capitalised and not sentence[verb + 1].is_punctuation


def _is_question_tag(sentence: Passage, index: int) -> bool:
    auxiliary = index - 1 - (sentence[index - 1].lower == "n't")
    closer = sentence[index + 1 + (sentence[index + 1].lower == "not")]
    return (
        sentence[index].lower in english.SUBJECTS
        and sentence[auxiliary].lower in english.AUXILIARIES
        and sentence[auxiliary - 1].form in (",", "—", "--", "–", "-")
        and closer.is_punctuation
    )


def _is_either_gender(sentence: Passage, index: int) -> bool:
    own = PRONOUN_FAMILY.get(sentence[index].lower)
    return any(
        sentence[index + step].lower == "or"
        and {own, PRONOUN_FAMILY.get(sentence[index + 2 * step].lower)} == {"he", "she"}
        for step in (-1, 1)
    )


def _is_idiom(sentence: Passage, index: int) -> bool:
    before, word, after, next_after = (sentence[index + step] for step in range(-1, 3))
    if after.lower == "own" and before.lower in ("on", "of"):  # "on her own", "a room of her own"
        closed = english.PREPOSITIONS | english.CONJUNCTIONS | {"accord"}
        return next_after.is_punctuation or next_after.lower in closed
    if word.lower in ("you", "we", "us") and after.lower in ("guys", "two", "folks", "people"):
        return True
    if before.lower == "of" and sentence[index - 3].lower == "the" and is_counted(sentence, index):
        return word.lower in ("them", "us", "you")  # "the two of them"
    if word.lower == "my" and (after.is_punctuation or after.lower in _EXCLAMATIONS):
        return before.is_punctuation or before.lower == "oh"
    if word.lower == "we" and after.lower in ("at", "in", "here"):  # "we at Acme"
        return next_after.is_capitalised or after.lower == "here"
    if word.lower in ("them", "it", "us") and after.lower in ("all", "both"):
        return next_after.is_punctuation or next_after.lower in english.PREPOSITIONS
    in_passing = before.is_punctuation and next_after.form == ","
    return (
        (after.lower in _STYLES and after.is_capitalised)
        or (before.lower, word.lower) in (("thank", "you"), ("excuse", "me"))
        or (in_passing and (word.lower, after.lower) in (("you", "know"), ("i", "mean")))
    )
