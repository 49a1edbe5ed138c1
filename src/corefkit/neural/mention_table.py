"""What the surface of a mention says about it, as one row of a NumPy table."""

import re
from functools import lru_cache
from zlib import crc32

import numpy as np

from corefkit.neural.arrays import Array
from corefkit.text.layout import Layout
from corefkit.text.pronouns import PRONOUN_FAMILY, TITLE_PRONOUN

# The first three are the speech roles; up to "they" they are pronoun families.
CLASSES = (
    *("i", "we", "you", "he", "she", "it", "they"),
    *("demonstrative", "he-title", "she-title", "coordination", "capitalised"),
    *("definite", "indefinite", "bare"),
)
CLASS = {name: index for index, name in enumerate(CLASSES)}
PRONOUN_CLASSES = CLASS["they"] + 1

_SLOTS = 6
# Words are kept as hashes, and 0 means none. A mention's core is its words up to the head, and
# the rest of the name if the head starts one.
ROW = np.dtype(
    [
        *((name, np.int32) for name in ("first", "last", "head", "sentence", "quotation")),
        *((name, np.int32) for name in ("speaker", "class", "comma_after")),
        *((name, np.int32) for name in ("phrase", "head_word", "core_end", "number")),
        *((name, np.int32) for name in ("initials", "acronym")),
        ("core", np.int32, _SLOTS),
        ("names", np.int32, _SLOTS),
        ("speaker_name", np.int32, 2),
    ]
)

_DEMONSTRATIVES = frozenset(["this", "that", "these", "those"])
_DEFINITE = _DEMONSTRATIVES | {"the"} | PRONOUN_FAMILY.keys()
_INDEFINITE = frozenset(["a", "an", "some", "any", "another", "no", "each", "every", "other"])
_EMPTY = _DEMONSTRATIVES | {"the", "a", "an", "'s", "’s"}


@lru_cache(maxsize=1 << 16)
def word_hash(word: str) -> int:
    return (crc32(word.encode("utf-8", "replace")) >> 1) or 1


@lru_cache(maxsize=1 << 10)
def _speaker_columns(speaker: str | None) -> tuple[int, tuple[int, int]]:
    if not speaker:
        return 0, (0, 0)
    parts = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", speaker)) or [speaker]
    return word_hash(speaker), (word_hash(parts[0].lower()), word_hash(parts[-1].lower()))


class MentionDescriber:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._sentence_starts = np.array(layout.sentence_starts, dtype=np.int64)
        self._quotation = np.zeros(len(layout.forms), dtype=np.int32)
        for number, (opening, closing) in enumerate(layout.quotations, 1):
            self._quotation[opening:closing] = number

    def table(self, firsts: Array, lasts: Array, heads: Array) -> Array:
        """One row for each mention, given by its first, last and head word."""
        sentences = np.searchsorted(self._sentence_starts, firsts, "right")
        columns = (firsts, lasts, heads, sentences, self._quotation[heads])
        places = zip(*(column.tolist() for column in columns), strict=True)
        return np.array([place + self._describe(*place[:3]) for place in places], dtype=ROW)

    def _describe(self, first: int, last: int, head: int) -> tuple[object, ...]:
        forms = self._layout.forms
        core_last = head
        if forms[head][:1].isupper():
            while core_last < last and _continues_name(forms[core_last + 1]):
                core_last += 1
        core = [form for form in forms[first : core_last + 1] if _has_content(form)][-_SLOTS:]
        hashes = [word_hash(form.lower().rstrip(".")) for form in core]
        names = [key for key, form in zip(hashes, core, strict=True) if form[0].isupper()]
        content = [form for form in forms[first : last + 1] if _has_content(form)]
        initials = "".join(form[0] for form in content if form[0].isupper())
        letters = forms[core_last].replace(".", "")
        speaker, speaker_name = _speaker_columns(self._layout.speakers[first])
        return (
            speaker,
            self._class(first, last, head, core_last),
            last + 1 < len(forms) and forms[last + 1] in (",", "(", ":", "—", "--"),
            word_hash(" ".join(content or forms[first : last + 1]).lower()),
            word_hash(forms[head].lower()),
            word_hash(forms[core_last].lower()),
            next((word_hash(form) for form in core if form[0].isdigit()), 0),
            word_hash(initials) if len(initials) > 1 else 0,
            word_hash(letters) if len(letters) > 1 and letters.isupper() else 0,
            hashes + [0] * (_SLOTS - len(hashes)),
            names + [0] * (_SLOTS - len(names)),
            speaker_name,
        )

    def _class(self, first: int, last: int, head: int, core_last: int) -> int:
        forms = self._layout.forms
        opening = forms[first].lower()
        if first == last and opening in PRONOUN_FAMILY and forms[first] not in ("US", "IT"):
            return CLASS[PRONOUN_FAMILY[opening]]
        if first == last and opening in _DEMONSTRATIVES:
            return CLASS["demonstrative"]
        after_core = forms[core_last + 1 : min(core_last + 5, last)]
        if after_core and after_core[0] in ("and", "or", ",") and {"and", "or"} & {*after_core}:
            return CLASS["coordination"]
        if forms[head][:1].isupper() and first < last and TITLE_PRONOUN.get(opening.rstrip(".")):
            return CLASS[f"{TITLE_PRONOUN[opening.rstrip('.')]}-title"]
        if forms[head][:1].isupper():
            return CLASS["capitalised"]
        if opening in _DEFINITE:
            return CLASS["definite"]
        return CLASS["indefinite" if opening in _INDEFINITE else "bare"]


def _continues_name(form: str) -> bool:
    return form[:1].isupper() or form[:1].isdigit()


def _has_content(form: str) -> bool:
    return form[:1].isalnum() and form.lower() not in _EMPTY
