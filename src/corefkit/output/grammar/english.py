"""The closed word classes and the inflection of English, as far as rewriting needs them."""

from corefkit.text.abbreviations import word_set

POSSESSIVE_DETERMINERS = word_set("my our your his her its their")
DETERMINERS = POSSESSIVE_DETERMINERS | word_set(
    "the a an this that these those some any no every each another"
)
SUBJECTS = word_set("i we you he she it they")
RELATIVES = word_set("who whom whose which that where when why how what")
PREPOSITIONS = word_set("""
    of in on at to for from with without by about between among under over near into onto against
    during like through across behind beside besides beyond below above around towards toward upon
    within after before since until till as than despite via including beneath along
""")
CONJUNCTIONS = word_set("and or but nor because if unless although though while whether so")
MODALS = word_set("will would shall should can could may might must ought ca wo sha 'll 'd")
BE = word_set("am is are was were be been being 's 're 'm")
AUXILIARIES = MODALS | word_set("am is are was were has have had do does did ai 're 've 'm")
NUMERALS = word_set("""
    two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
    sixty seventy eighty ninety hundred thousand million dozen
""")
_ADVERBS = word_set("""
    not n't never always already just still also often seldom sometimes even ever now then soon
    once almost quite rather too very long since later again perhaps maybe both all each first
    yet therefore thus however indeed somehow sooner no longer twice
""")
_NOT_ADVERBS = word_set("""
    apply reply rely supply imply comply multiply fly ally rally bully tally family belly lily
    assembly jelly butterfly folly melancholy monopoly anomaly
""")

# Irregular verbs, by the parts that a form can play.
PAST_ONLY = word_set("""
    ate began bit blew broke came chose drank drew drove fell flew forgave forgot froze gave grew
    hid knew ran rang rode rose sang sank saw shook spoke sprang stole swam swore threw took tore
    went woke wore wrote became arose awoke withdrew undertook overcame bore forbade did was were
""")
_PARTICIPLE_ONLY = word_set("""
    been begun bitten blown born borne broken chosen done drawn driven drunk eaten fallen flown
    forbidden forgiven forgotten frozen given gone gotten grown hidden known ridden risen rung seen
    shaken shown spoken stolen sung sunk sworn swum taken thrown torn withdrawn woken worn written
    beaten proven undertaken arisen mistaken
""")
_PAST_OR_PARTICIPLE = word_set("""
    bent bought bound brought built burnt caught clung crept dealt dreamt dug fed felt fled fought
    found got had heard held hung kept knelt laid learnt led left lent lit lost made meant met paid
    said sat sent shone shot slept slid sold sought spent spun stood struck stuck swept swung taught
    thought told understood wept won overheard rebuilt sped bled bred
""")
SAME_IN_PAST = word_set(
    "beat bet burst cast cost cut hit hurt let put quit read set shed shut split spread upset"
)
SAME_AS_PARTICIPLE = SAME_IN_PAST | word_set("come become overcome run")
_NOT_PAST = word_set("""
    need feed bleed breed speed heed proceed succeed exceed seed weed bed shed red embed shred sled
    deed creed greed steed reed hundred indeed naked wicked sacred
""")
_IRREGULAR_PLURALS = word_set("""
    people children police cattle clergy feet teeth mice geese oxen data media criteria phenomena
    bacteria personnel alumni fungi folk kin livestock poultry brethren
""")
_THIRD_PERSON = {"am": "is", "are": "is", "were": "was", "have": "has"}


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word not in _NOT_ADVERBS)


def is_participle(word: str) -> bool:
    """Whether `word` can be a past participle, and cannot be a verb's base form."""
    regular = word.endswith("ed") and word not in _NOT_PAST
    return regular or word in _PARTICIPLE_ONLY or word in _PAST_OR_PARTICIPLE


def is_past(word: str) -> bool:
    return word in PAST_ONLY or (is_participle(word) and word not in _PARTICIPLE_ONLY)


def ends_like_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def is_plural_noun(word: str) -> bool:
    irregular = word in _IRREGULAR_PLURALS or word.endswith(("people", "children"))
    of_man = word.endswith("men") and word not in ("omen", "specimen", "abdomen", "regimen")
    return irregular or of_man or ends_like_plural(word)


def third_person(verb: str) -> str:
    """The form of a lower-case verb that goes with "she"."""
    if verb in _THIRD_PERSON:
        return _THIRD_PERSON[verb]
    if verb.endswith(("s", "x", "z", "ch", "sh")) or (verb[-1] == "o" and verb[-2:] != "oo"):
        return verb + "es"
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + "s"
