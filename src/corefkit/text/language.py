"""Noticing text that is plainly not English, from its script and its function words.

The test asks for evidence of another language, never for mere lack of English, so that names,
code and tables pass.
"""

from __future__ import annotations

import re
import unicodedata

from corefkit.text.abbreviations import word_set

_WINDOW = 800  # characters, at each of three places
_WORD = re.compile(r"(?<![^\s(\"“„«¿¡'’])[^\W\d_]++(?![^\s)\"”“».,;:!?'’])(?!\.\w)")
_CODE = re.compile(r"[{}=<>_|\\]")
_ENGLISH = word_set("""
    the and of to that it with he she they you his her their this from have has had are were not
    but by at be been which who would what there said or we our your my its for is was
""")
# Common in other languages of the Latin script, and not English words.
_FOREIGN = word_set("""
    das und ist nicht ein eine einen einem einer ich sie er es wir mit auf für dem sich auch nach
    bei aus aber wie dass sind hatte wird wurde sein seine seinen ihr ihre ihm ihn im zum zur weil
    les des une un est et il elle ils elles je nous vous que qui dans pas sur avec au aux ce cette
    ses sa mais qu été était sont avait lui leur très à où
    una por para con su sus se lo como pero más está fue muy ella él y porque cuando este esta era
    het een niet dat ik zij ze hij zijn haar voor naar maar ook op aan te uit dan heeft werd hem en
    che non è gli sono questo ma anche nel alla suo sua lei si ha perché aveva
    não uma um com os ao ele ela foi seu mas em na são você
    och att det som är på inte jag hon av ett og ikke jeg af til har
    nie się jest że od ale jak jsem byl și în cu pe nu că az és egy hogy nem
    ve bir bu için ile çok ja ei oli että hän yang itu dengan tidak untuk ini dari ke dia
""")
# These occur in names too, so they count only beside the words above.
_PARTICLES = word_set("de la le el los las del der den die van von du di da do dos della zu e")


def plainly_not_english(text: str) -> bool:
    """Whether a bounded sample of the text is clearly in another language."""
    sample = text
    if len(text) > 3 * _WINDOW:
        middles = (len(text) * sixth // 6 for sixth in (1, 3, 5))
        sample = " ".join(text[at - _WINDOW // 2 : at + _WINDOW // 2] for at in middles)
    sample = unicodedata.normalize("NFKC", sample)
    words = _WORD.findall(sample)
    english = sum(word.lower() in _ENGLISH for word in words)
    if english > 0.2 * len(words) and len(words) > 15:
        return False
    if len(_CODE.findall(sample)) > 0.04 * len(sample):
        return False
    return _in_another_script(sample, words) or _has_foreign_words(words, english)


def _in_another_script(sample: str, words: list[str]) -> bool:
    letters = [character for character in sample if character.isalpha()]
    other = [c for c in letters if not c.isascii() and "LATIN" not in unicodedata.name(c, "")]
    # A Chinese, Japanese or Korean character says about as much as three letters.
    weight = sum(3 if unicodedata.east_asian_width(c) == "W" else 1 for c in other)
    only_names = len(words) > 1 and all(word.istitle() for word in words)
    return weight >= 20 and weight > 2 * (len(letters) - len(other)) and not only_names


def _has_foreign_words(words: list[str], english: int) -> bool:
    if len(words) < 6:
        return False
    # In capitals these are as likely to be initials or codes; and a name is capitalised.
    plain = [w.lower() for i, w in enumerate(words) if w.islower() or (i == 0 and w.istitle())]
    foreign = [word for word in plain if word in _FOREIGN]
    accented = [word for word in plain if not word.isascii() and word not in _FOREIGN]
    if len(set(foreign)) < 2 and (len(set(foreign + accented)) < 3 or english):
        return False
    evidence = len(foreign) + len(accented) + sum(word in _PARTICLES for word in plain)
    return evidence >= max(3, 0.15 * len(words), 2 * english + 1)
