"""Where a proper name starts and ends within a longer phrase."""

from collections.abc import Sequence

from corefkit.output.grammar.english import DETERMINERS
from corefkit.output.grammar.passage import Passage, Word
from corefkit.text.abbreviations import word_set
from corefkit.text.pronouns import TITLE_PRONOUN

_PARTICLES = word_set("de del della der den di da dos du van von bin ibn al el la le ter y - &")
_NICKNAME_MARKS = word_set('" “ ”')
_EPITHETS = word_set("poor dear dearest old young little good even only both oh")
_SUFFIXES = word_set("inc ltd llc plc co corp jr sr")
_IN_ANY_NAME = word_set("of for on upon the and &")
_IN_TITLES_OF_WORKS = _IN_ANY_NAME | word_set("in with to at from a an")
_OFFICES = word_set("""
    ceo cfo cto coo executive officer chairman chairwoman chair director manager founder co-founder
    president minister secretary chancellor premier mayor governor gov senator sen rep ambassador
    representative congressman congresswoman commissioner speaker leader spokesman spokeswoman
    spokesperson coach editor chief superintendent attorney general
""")
_LONGEST = 10  # words


def is_title(word: Word) -> bool:
    return word.lower.rstrip(".") in TITLE_PRONOUN


def is_work(words: Sequence[Word], passage: Passage) -> bool:
    """Whether `words` are one title: in quotation marks, or with a capital "A" in mid-sentence."""
    if not 1 < len(words) <= _LONGEST or not words[0].is_capitalised:
        return False
    first, end = passage.range_of(words[0].start, words[-1].end)
    quoted = passage[first - 1].form in _NICKNAME_MARKS and any(
        passage[end + step].form in _NICKNAME_MARKS for step in (0, 1)
    )
    article = words[0].form in ("A", "An") and not passage.opens_sentence(first)
    in_title_case = all(w.form[0].isupper() or w.lower in _IN_TITLES_OF_WORKS for w in words)
    return (quoted or article) and in_title_case and words[-1].is_capitalised


def proper_name(
    words: Sequence[Word], stem: int, head: int | None, *, person: bool, kind: str | None
) -> Sequence[Word]:
    """The name that holds the last of the first `stem` words. `kind` is the entity's type."""
    if person and (holder := _office_holder(words, stem)):
        return holder
    first = _start_of_capitals(words, stem)
    if words[0].lower in ("a", "an") or first == stem:
        first = 0  # "an American" and "a Toyota" describe
    elif person:
        first = _start_of_person(words, first, stem, head)
    elif words[0].lower not in DETERMINERS and words[max(first - 1, 0)].lower != "'s":
        pass  # "crane maker Velmora"
    elif stem <= 5:
        first = 0  # a thing's name may need its article: "the river Thames"
    elif words[0].lower == "the":
        return [words[0], *words[first:stem]]
    own_words = sum(not is_title(word) and word.lower != "the" for word in words[first:stem])
    if person:
        links = word_set("of the") if own_words < 2 else frozenset()
    else:
        links = _IN_TITLES_OF_WORKS if kind in ("abstract", "object") else _IN_ANY_NAME
    end = _end_of_name(words, stem, links)
    name = list(words[first : end if end - first <= _LONGEST else stem][-_LONGEST:])
    while len(name) > 1 and name[-1].is_punctuation:
        name.pop()
    return name


def _office_holder(words: Sequence[Word], stem: int) -> Sequence[Word]:
    """The full name that ends "Acme CEO Ana Ruiz" or "Secretary of State Ana Ruiz", if any."""
    offices = [i for i, word in enumerate(words[:stem]) if word.lower.rstrip(".") in _OFFICES]
    if not offices:
        return ()
    first = offices[-1] + 1
    if first + 1 < len(words) and words[first].lower == "of" and words[0].lower != "the":
        end = _end_of_name(words, first + 1, frozenset())
        # The portfolio is taken to be one word, so that "Minister of Foreign Affairs" holds none.
        return words[end - 2 : end] if end - first == 4 else ()
    name = words[first:stem]
    full = sum(word.is_capitalised and not is_title(word) for word in name) > 1
    plain = all(word.is_capitalised or word.lower in _PARTICLES for word in name)
    return name if full and plain and name[0].is_capitalised else ()


def _start_of_capitals(words: Sequence[Word], stem: int) -> int:
    first = stem
    for index in range(stem - 1, -1, -1):
        word = words[index]
        if index == 0 and stem > 1 and word.lower in DETERMINERS:
            break
        is_number = word.form[0].isdigit() and first == stem
        if word.is_capitalised or (word.lower in _PARTICLES and not word.is_punctuation):
            first = index
        elif not (is_number or word.lower in _PARTICLES | _NICKNAME_MARKS | {"and", "of"}):
            break
    return first


def _start_of_person(words: Sequence[Word], first: int, stem: int, head: int | None) -> int:
    if first == 1 and words[0].lower in DETERMINERS:
        # "The Queen" and "the Smiths" keep the article, but not "our Ada" or "my Aunt Jo".
        return 0 if words[0].lower == "the" or (stem == 2 and is_title(words[1])) else 1
    if first == 0 and stem > 1 and not is_title(words[0]):
        # The first word of a sentence has a capital whatever it is.
        tagged = words[0].tag in ("JJ", "NN", "RB", "UH") and bool(head)
        return int((tagged or words[0].lower in _EPITHETS) and words[1].is_capitalised)
    if words[0].lower in ("the", "this", "that", "these", "those"):
        # "The poet Byron" can do without its article, but not "the tall Dane" or "the old King".
        after_adjective = stem - first == 1 and not words[first - 1].tag.startswith("NN")
        if after_adjective or all(map(is_title, words[first:stem])):
            return 0
    return first


def _end_of_name(words: Sequence[Word], end: int, links: frozenset[str]) -> int:
    for index in range(end, len(words)):
        word = words[index]
        if word.form == ",":
            following = words[index + 1].lower if index + 1 < len(words) else ""
            return index + 2 if index == end and following.rstrip(".") in _SUFFIXES else end
        if word.is_capitalised and word.form != "I":
            end = index + 1
        elif word.lower not in links and word.lower not in _PARTICLES:
            # In "Bank of the Velmora group", the capitals belong to another phrase.
            break
    return end
