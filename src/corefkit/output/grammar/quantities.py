"""The words before a noun that count or stress it: "more than 40", "half of", "even"."""

from corefkit.output.grammar.boundaries import Words
from corefkit.output.grammar.english import DETERMINERS, NUMERALS
from corefkit.output.grammar.passage import Word
from corefkit.text.abbreviations import word_set

_STRESSING = word_set("only even just also especially particularly such")
_HEDGES = word_set("""
    about around approximately roughly nearly almost over under more less fewer than at least most
    up to as many few
""")
_MULTITUDES = word_set("dozens scores tens hundreds thousands millions billions")
_SHARES = word_set("""
    half third thirds quarter quarters fifth fifths tenth majority minority rest remainder
    percent cent % proportion fraction
""")


def is_number(word: Word) -> bool:
    return word.lower in NUMERALS or word.form.replace(",", "").replace(".", "").isdigit()


def unstressed(words: Words) -> Words:
    """Without the "even" of "even the cook", which belongs to one sentence only."""
    if len(words) > 2 and words[0].lower in _STRESSING:
        opener = words[1]
        if (opener.lower in DETERMINERS or is_number(opener)) and not opener.is_capitalised:
            return words[1:]
    return words


def estimate_length(words: Words) -> int:
    """How many words "at least three" or "thousands of" takes up before a noun, or else 0."""
    lowers = [word.lower for word in words] + [""]
    index = 0
    while lowers[index] in _HEDGES:
        index += 1
    hedged = index > 0
    index += hedged and lowers[index] == "a"
    counted = index
    while index < len(words) and hedged and is_number(words[index]):
        index += 1
    while lowers[index] in _MULTITUDES and lowers[index + 1] == "of":
        index += 2
    has_noun = lowers[index].isalpha() and lowers[index] not in _SHARES | DETERMINERS | {"of"}
    return index if index > counted and has_noun else 0


def share_length(words: Words) -> int:
    """How many words "two thirds" or "about 40%" takes up before "of", or else 0."""
    for index in range(1, min(len(words) - 1, 6)):
        if words[index].lower == "of":
            last = words[index - 1]
            hedged = words[0].lower in _HEDGES and is_number(last)
            is_name = index > 1 and last.is_capitalised
            return index if (last.lower in _SHARES or hedged) and not is_name else 0
    return 0
