"""The part that a mention plays in its sentence, read from the words around it."""

from corefkit.output.grammar.english import BE, DETERMINERS
from corefkit.output.grammar.passage import Passage
from corefkit.text.abbreviations import word_set

_COPULAS = BE | word_set("become becomes became becoming remain remains remained seems seemed as")
_APPOINTING = word_set("elected appointed named crowned considered called")


def is_predicate(passage: Passage, first: int) -> bool:
    """Whether the phrase that starts at `first` says what something is, as in "is a welder"."""
    verb = passage.past_adverbs(first - 1, -1)
    word = passage[verb]
    if word.lower in _APPOINTING:
        return passage[verb - 1].lower in BE
    if word.lower not in _COPULAS or word.tag == "POS":
        return False
    if word.lower == "as":  # "works as a welder", but not "as the welder left"
        return passage[first].lower in ("a", "an") and not passage.opens_sentence(verb)
    presenters = ("there", "here", "where", "how", "why", "when", "such", "so")
    presented = any(passage[verb - back].lower in presenters for back in (1, 2))
    return not presented and not passage.opens_sentence(verb)


def is_vocative(passage: Passage, first: int, end: int) -> bool:
    """Whether a description is set off like the "my dear" of "Come in, my dear"."""
    set_off = passage[first - 1].is_punctuation and passage[end].form in (",", ".", "!", "?")
    opener = passage[first].lower
    return set_off and (opener == "my" or opener not in DETERMINERS)
