"""Pronounceable names that belong to nobody, with the sounds of many languages."""

from random import Random

# Common sounds are repeated, so that they are drawn more often.
_ONSETS = """b d f g h j k k l l m m n n p r r s s t t v w y z ch sh th kh ng nk mb bh br dr gr kr
    tr kw sz ts x q gw zh"""
_VOWELS = "a a a a e e e i i i o o o u u ai ei ia ou oa ee y é ö í"
_CODAS = "n n r l s m k t d ng sh nd z v th"


def invent_name(random: Random) -> str:
    onsets, vowels, codas = _ONSETS.split(), _VOWELS.split(), _CODAS.split()
    syllables = [
        random.choice(onsets) + random.choice(vowels) for _ in range(random.choice([2, 2, 2, 3]))
    ]
    if random.random() < 0.2:
        syllables[0] = random.choice(vowels[:15])
    for index in range(len(syllables)):
        if random.random() < (0.45 if index == len(syllables) - 1 else 0.15):
            syllables[index] += random.choice(codas)
    return "".join(syllables).capitalize()
