"""Making verbs agree when "they", "I", "we" or "you" gives way to a singular name."""

from corefkit.output.grammar import english
from corefkit.output.grammar.english import AUXILIARIES, CONJUNCTIONS, PREPOSITIONS, RELATIVES
from corefkit.output.grammar.passage import Passage, Word
from corefkit.output.rewriting.ambiguous_forms import CLITICS
from corefkit.text.abbreviations import word_set
from corefkit.text.pronouns import PRONOUN_FAMILY

_AGREEING = word_set("am are were have do")
_BEFORE_INVERSION = RELATIVES | CONJUNCTIONS | word_set("neither never only rarely seldom nowhere")
_NO_VERB = (
    (english.DETERMINERS | PREPOSITIONS | CONJUNCTIONS | RELATIVES | AUXILIARIES)
    | frozenset(PRONOUN_FAMILY)
    | word_set("be been two three alone here there")
) - {"like"}
_BEFORE_CLAUSE = word_set("hope hopes think thinks guess suppose assume bet wish sure glad")
_ASIDES = ("kind of", "sort of", "at least", "of course", "in fact", "in turn", "for one")
_REACH = 30  # words after a verb in which another with the same subject is looked for


def disagreeing_verbs(sentence: Passage, subject: int) -> list[Word]:
    """The verbs to put in the third person singular. A contracted one is not among them."""
    auxiliary = subject - 1 - (sentence[subject - 1].lower == "n't")
    if _is_inverted(sentence, auxiliary, subject):
        return [sentence[auxiliary]] if sentence[auxiliary].lower in _AGREEING else []
    if is_conjunct(sentence, subject) or _is_object(sentence, subject):
        return []
    first = _first_verb(sentence, subject)
    verbs = [first] if _is_plain_present(sentence[first]) else []
    return [sentence[index] for index in (*verbs, *_later_verbs(sentence, first))]


def verb_needs_other_number(sentence: Passage, end: int, *, plural: bool) -> bool:
    """Whether the verb after a phrase would disagree with a name of this number."""
    verb = sentence[sentence.past_adverbs(end)]
    if plural:
        return verb.lower in ("is", "was", "has", "does") or verb.tag.startswith("VBZ")
    return verb.lower in ("are", "were", "have") or verb.tag == "VBP"


def is_conjunct(sentence: Passage, subject: int) -> bool:
    """Whether the pronoun ends a subject such as "Ada and I", which stays plural."""
    if sentence[subject - 1].lower != "and" or sentence[subject - 2].is_punctuation:
        return False
    if sentence[subject].lower == "i" and sentence[subject + 1].lower in ("are", "were"):
        return True
    for index in range(subject - 2, subject - 6, -1):
        word = sentence[index]
        if word.is_punctuation or word.lower in CONJUNCTIONS | RELATIVES:
            return True
        if word.tag.startswith("VB") or word.lower in AUXILIARIES or english.is_past(word.lower):
            return False
        if not word.tag and word.lower not in english.DETERMINERS and index < subject - 2:
            return False
    return False


def _is_inverted(sentence: Passage, auxiliary: int, subject: int) -> bool:
    if sentence[auxiliary].lower not in AUXILIARIES:
        return False
    before = sentence[auxiliary - 1]
    if before.lower in english.SUBJECTS:
        return False
    asks = any(sentence[subject + ahead].form == "?" for ahead in range(_REACH))
    return asks or before.is_punctuation or before.lower in _BEFORE_INVERSION


def _is_object(sentence: Passage, index: int) -> bool:
    """Of the pronouns that need agreement, only "you" can be an object."""
    if sentence[index].lower != "you":
        return False
    before, verb = sentence[index - 1], sentence[sentence.past_adverbs(index + 1)]
    if before.lower in PREPOSITIONS - {"as", "after", "before", "since", "until", "than", "like"}:
        return True
    if verb.lower in _AGREEING or verb.lower in CLITICS or verb.tag == "VBP":
        return False
    opens_clause = before.is_punctuation or before.lower in CONJUNCTIONS | RELATIVES
    if before.lower in _BEFORE_CLAUSE:
        return False
    return not opens_clause or (bool(verb.tag) and not verb.tag.startswith(("VB", "MD")))


def _first_verb(sentence: Passage, subject: int) -> int:
    index = subject + 1 + sentence[subject + 1].lower.endswith(("self", "selves"))
    if sentence[index].form in (",", "("):  # "They, however, are ..."
        closers = (i for i in range(index + 1, index + 9) if sentence[i].form in (",", ")"))
        index = next(closers, index - 1) + 1
    index = sentence.past_adverbs(index)
    if f"{sentence[index].lower} {sentence[index + 1].lower}" in _ASIDES:
        index = sentence.past_adverbs(index + 2)
    if sentence[index].tag == "RB" and sentence[index + 1].tag.startswith("VB"):
        index += 1
    return index


def _is_plain_present(word: Word) -> bool:
    if word.lower in _AGREEING:
        return True
    if not word.lower.isalpha() or word.lower in _NO_VERB or word.form.istitle():
        return False
    if word.lower in english.SAME_IN_PAST:
        return word.tag in ("VBP", "VB")
    inflected = english.is_participle(word.lower) or english.ends_like_plural(word.lower)
    gerund = word.lower.endswith("ing") and any(vowel in word.lower[:-3] for vowel in "aeiouy")
    # Whatever its tag, the word after a subject is a verb: only its tense is in doubt.
    return not (inflected or gerund or word.lower in english.PAST_ONLY)


def _later_verbs(sentence: Passage, first: int) -> list[int]:
    """The "dance" of "they sing and dance", but not of "they can sing and dance"."""
    found = []
    # After a modal, an auxiliary or "to", a bare verb continues the infinitive.
    may_be_bare = _is_plain_present(sentence[first]) and sentence[first].lower != "do"
    may_be_bare |= sentence[first].lower in ("'ve", "'re", "'m")
    governs_infinitive = sentence[first].lower in english.MODALS | {"do", "did"}
    last = first
    for index in range(first + 1, first + _REACH):
        word = sentence[index]
        if index <= last:
            continue
        opens_clause = word.lower in (english.SUBJECTS - {"it", "you"}) | RELATIVES
        finite = word.tag.startswith(("VBP", "VBZ", "VBD", "MD")) or word.lower in AUXILIARIES
        infinitive = sentence[index - 1].lower in ("to", "n't", "not") or index == first + 1
        if (
            word.form in ("", ";", ":", '"', "“", "”")
            or opens_clause
            or (finite and not infinitive)
        ):
            break
        if word.tag == "VB" or (word.lower == "to" and not word.tag):
            may_be_bare = False
        if word.lower not in ("and", "but", "or", ","):
            continue
        position = sentence.past_adverbs(index + 1)
        verb = sentence[position]
        following = sentence[position + 1 + (sentence[position + 1].lower == "n't")]
        asks = following.lower in english.SUBJECTS and word.form == ","
        if asks and verb.lower in AUXILIARIES:  # the "are they" of a question tag
            break
        if verb.lower in _AGREEING - {"have", "do"} or verb.tag == "VBP":
            agrees = True
        elif verb.lower in _AGREEING:
            negated = sentence[position + 1].lower in ("n't", "not")
            agrees = may_be_bare or negated or (verb.tag != "VB" and not governs_infinitive)
        elif verb.tag:
            agrees = may_be_bare and verb.tag == "VB"
        else:
            has_object = sentence[position + 1].lower in english.DETERMINERS | {"it", "them"}
            follows_verb = index == last + 1 and word.form != ","
            agrees = may_be_bare and (follows_verb or (has_object and word.form != ","))
        if agrees and _is_plain_present(verb):
            found.append(last := position)
    return found
