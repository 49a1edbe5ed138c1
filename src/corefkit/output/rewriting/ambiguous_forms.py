"""Reading the forms that stand for two words: "her", "'s" and "'d".

The next words decide where they can, since tags are sometimes wrong. Then the tag decides, and
without one the likelier reading.
"""

from corefkit.output.grammar import english
from corefkit.output.grammar.english import CONJUNCTIONS, DETERMINERS, PREPOSITIONS, RELATIVES
from corefkit.output.grammar.passage import Passage
from corefkit.text.abbreviations import word_set
from corefkit.text.pronouns import PRONOUN_FAMILY

CLITICS = {"'s": "is", "'d": "would", "'ll": "will", "'re": "are", "'ve": "have", "'m": "am"}

_OPENING_MARKS = word_set("\" “ ‘ ' ` `` [ $ £ €")
_NEVER_POSSESSED = (
    (DETERMINERS | PREPOSITIONS | CONJUNCTIONS | RELATIVES | english.AUXILIARIES)
    | (frozenset(PRONOUN_FAMILY) - {"mine"})
    | word_set("""
        again away here there up down out off too alone anyway aside anymore yet instead together
        something anything nothing everything enough be
    """)
) - word_set("every will might can")
_ADVERBIAL = word_set("""
    back yesterday today tomorrow tonight well much more most once twice now then later soon
    goodbye forward first last upstairs downstairs inside outside
""")
_GIVING = word_set("""
    give gives gave given giving offer offers offered hand hands handed send sends sent lend lent
    owe owes owed teach teaches taught wish wished tell tells told ask asks asked
""")
_CAUSING = word_set("""
    let lets letting make makes made making help helps helped see sees saw seen hear hears heard
    watch watched find finds found keep keeps kept leave leaves left
""")
_COMPLEMENTS = word_set("""
    go come leave know stay feel think laugh cry sing speak say take get do run win sit see look
    wait finish find carry understand fall walk happy sad angry ill sick proud safe asleep awake
    nervous anxious uncomfortable famous rich dead alive busy
""")
_NEVER_PASSIVE = word_set("""
    been got gotten had become come arrived died happened fallen risen gone lived stayed waited
    slept seemed appeared remained existed occurred emerged succeeded resigned arisen
""")
# These have a passive, but seldom with a pronoun as subject and no "by".
_SELDOM_PASSIVE = word_set("""
    agreed decided refused promised managed tried started begun stopped continued failed learned
    learnt wanted hoped worked moved grown changed crashed spoken talked travelled traveled
    returned improved won quit helped eaten
""")
_STATES = word_set("""
    tired bored interested excited worried scared frightened pleased delighted disappointed
    surprised exhausted supposed born based located situated concerned convinced determined
    embarrassed annoyed confused satisfied prepared allowed engaged married divorced retired
    called named considered known
""")
_QUANTITIES = word_set("one several many lots plenty nothing something everything everyone")
_STRIVING = word_set("do does did done doing try tries tried trying at look looks looked")
_BEFORE_CLAUSES = word_set("after before since until till as than like for")
_TIMES = word_set("times days weeks months years hours")
_WISHES = word_set("luck well goodbye good goodnight farewell happiness joy success")


def her_is_possessive(sentence: Passage, index: int, *, opens_mention: bool) -> bool:
    """Tell "her keys" from "saw her". `opens_mention` means that a longer mention starts here."""
    following = index + 1
    if sentence[following].form in _OPENING_MARKS:
        opens = sentence[following].start > sentence[index].end
        following += opens and sentence[following].end == sentence[following + 1].start
    word, after = sentence[following], sentence[following + 1]
    if word.lower == "own" or (after.form == "-" and word.end == after.start):
        return True
    if word.lower in ("and", "or") and after.lower in english.POSSESSIVE_DETERMINERS:
        return after.lower != "her" and sentence[index].tag == "PRP$"
    if word.is_punctuation or (word.lower in _NEVER_POSSESSED and not word.form.istitle()):
        return False
    if word.form == "I" or (word.lower == "every" and after.lower in ("day", "week", "year")):
        return False
    if sentence[index - 1].lower.startswith(("wish", "bid", "bade")) and word.lower in _WISHES:
        return False
    if opens_mention or not index or _is_set_phrase(sentence, index):
        return True
    if sentence[index].tag in ("PRP", "PRP$"):
        return sentence[index].tag == "PRP$"
    return _likelier_possessive(sentence, index, following)


def its_is_misspelt(sentence: Passage, index: int) -> bool:
    """Whether the "it's" at `index` is meant for "its"."""
    before, noun = sentence[index - 1], sentence[index + 2]
    governed = before.lower in PREPOSITIONS - _BEFORE_CLAUSES and noun.tag.startswith("NN")
    return noun.lower == "own" or (governed and sentence[index].lower == "it")


def _is_set_phrase(sentence: Passage, index: int) -> bool:
    """Possessives before words that are seldom nouns: "did her best", "against her will"."""
    before, word = sentence[index - 1].lower, sentence[index + 1].lower
    if word in ("best", "worst", "utmost"):
        return before in _STRIVING
    return word in ("will", "might") and before in ("against", "all")


def _likelier_possessive(sentence: Passage, index: int, following: int) -> bool:
    verb, word, after = sentence[index - 1].lower, sentence[following], sentence[following + 1]
    ends_phrase = after.is_punctuation or after.lower in _NEVER_POSSESSED
    if word.lower in _ADVERBIAL or english.is_adverb(word.lower):
        if word.lower in ("last", "first") and after.lower in ("night", "week", "month", "year"):
            return False
        return not ends_phrase or (word.lower == "back" and verb in PREPOSITIONS | {"turned"})
    if word.lower == "every":
        return after.lower in ("move", "word", "wish", "whim", "need", "step")
    if verb in _CAUSING:
        verbal = word.lower.endswith(("ing", "ed")) and ends_phrase and len(word.lower) > 5
        return not (verbal or word.lower in _COMPLEMENTS)
    if verb in _GIVING:
        has_other_object = after.lower in DETERMINERS | RELATIVES | {"to", "about", "for", "if"}
        recipient = any(sentence[following + ahead].lower == "to" for ahead in (1, 2, 3))
        return has_other_object or recipient or verb.startswith(("tell", "told", "ask"))
    return not (english.is_past(word.lower) and ends_phrase)


def expand_clitic(sentence: Passage, index: int) -> str:
    """The full verb for the contracted one at `index`."""
    clitic = sentence[index].lower
    if clitic == "'s" and _is_perfect(sentence, index):
        return "has"
    if clitic == "'d" and _is_pluperfect(sentence, index):
        return "had"
    return CLITICS[clitic]


def _is_perfect(sentence: Passage, index: int) -> bool:
    position = sentence.past_adverbs(index + 1)
    verb, after, next_after = (sentence[position + step] for step in range(3))
    tag = sentence[index].tag
    if verb.is_punctuation or verb.form.istitle() or after.form == "-":
        return False
    if not english.is_participle(verb.lower) and verb.lower not in english.SAME_AS_PARTICIPLE:
        return tag == "VBZ:have" and verb.tag == "VBN"
    if verb.lower in _NEVER_PASSIVE:
        return True
    if after.lower == "by":
        return False
    of_person = sentence[index - 1].lower != "it"
    if verb.lower in _SELDOM_PASSIVE and (of_person or after.lower not in ("that", "in", "with")):
        return True
    if (
        of_person
        and verb.lower in ("left", "said")
        and (after.is_punctuation or after.lower == "so")
    ):
        return True
    has_object = after.lower in PRONOUN_FAMILY or after.lower in DETERMINERS - {"that", "every"}
    has_object &= next_after.lower not in ("lot", "bit")
    if verb.lower in _STATES:
        return has_object and after.lower not in english.SUBJECTS | {"a", "an", "the", "this"}
    counted = after.lower in english.NUMERALS | _QUANTITIES and next_after.lower not in _TIMES
    if has_object or counted or after.form.istitle() or after.tag == "NNS":
        return True
    if tag in ("VBZ:be", "VBZ:have"):
        return tag == "VBZ:have"
    # Things have things done to them more often than people do.
    return sentence[index - 1].lower != "it" or sentence[index + 1].lower in ("just", "already")


def _is_pluperfect(sentence: Passage, index: int) -> bool:
    position = sentence.past_adverbs(index + 1)
    between = {sentence[other].lower for other in range(index + 1, position)}
    verb = sentence[position]
    if "no" in between and "longer" not in between and "sooner" not in between:
        return verb.lower != "doubt"  # "he'd no idea"
    if verb.lower in ("better", "best") or verb.lower in DETERMINERS:
        return True
    if english.is_participle(verb.lower) or verb.lower in english.PAST_ONLY:
        return True
    if "rather" in between or verb.lower in ("have", "'ve", "be", "like"):
        return False
    tag = sentence[index].tag
    if verb.lower in english.SAME_AS_PARTICIPLE:
        if between & {"already", "just"}:
            return True
        return tag == "VBD:have" or (tag != "MD" and verb.tag == "VBN")
    return tag == "VBD:have" and verb.tag == "VBN"
