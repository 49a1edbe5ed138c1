"""The verbs that report speech or thought, in all their forms."""

from corefkit.text.abbreviations import word_set

_REGULAR = """
    acknowledge add admit advise affirm agree announce answer argue ask assent assert assure bark
    bawl beg bellow blurt boast breathe call caution chuckle claim comment complain concede
    conclude confess confide confirm continue counter cry declare demand drawl echo ejaculate
    emphasise emphasize enquire entreat exclaim explain falter gasp groan growl grumble grunt hiss
    implore inform inquire insist interject interpose interrupt joke lament maintain moan mumble
    murmur muse mutter note object observe order persist plead pray proclaim promise protest pursue
    query quip reason recall recite reflect rejoin remark remind repeat reply report respond resume
    retort roar scream shout shriek sigh snap snarl sneer sob stammer state stress suggest testify
    text tweet urge venture vow wail warn whisper wonder yell
"""
_IRREGULAR = """
    say says said saying sez quoth tell tells told telling write writes wrote written writing
    think thinks thought thinking speak speaks spoke speaking sang sings singing
    admitted begged quipped snapped sobbed
"""


def _inflect(verb: str) -> tuple[str, ...]:
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return verb, verb[:-1] + "ies", verb[:-1] + "ied", verb + "ing"
    stem = verb.removesuffix("e")
    return verb, verb + ("es" if verb[-1] in "so" else "s"), stem + "ed", stem + "ing"


SPEECH_VERBS = word_set(_IRREGULAR) | {form for v in _REGULAR.split() for form in _inflect(v)}
# These report speech only when they stand right beside it: "No," returned Ann.
TAG_VERBS = SPEECH_VERBS | word_set("""
    began begins returned returns went goes put broke chimed laughed laughs smiled finished offered
    posted typed panted piped proceeded corrected teased
""")
# The object of one of these is the hearer.
TAKE_HEARER = word_set("tell tells told telling") | {
    form
    for verb in word_set(
        "advise answer ask assure beg implore inform promise remind text urge warn"
    )
    for form in _inflect(verb)
}
