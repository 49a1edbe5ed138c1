"""English personal pronouns and titles, grouped by what they can refer to."""


def _by_word(groups: dict[str, str]) -> dict[str, str]:
    return {word: group for group, words in groups.items() for word in words.split()}


# Lower-case form -> the subject form of its family.
PRONOUN_FAMILY = _by_word(
    {
        "i": "i me my mine myself",
        "we": "we us our ours ourselves",
        "you": "you your yours yourself yourselves thou thee thy thine thyself ye",
        "he": "he him his himself",
        "she": "she her hers herself",
        "it": "it its itself",
        "they": "they them their theirs themselves themself",
    }
)

# Lower-case title without its full stop -> the pronoun that goes with it, or "" for either.
TITLE_PRONOUN = _by_word(
    {
        "he": "mr mister sir lord king prince duke uncle father brother master monsieur herr",
        "she": "mrs ms miss madam madame lady dame queen princess duchess aunt mother sister frau",
        "": "dr doctor prof professor captain colonel major general president senator judge mx "
        "rev reverend st saint",
    }
)
