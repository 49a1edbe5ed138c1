"""The other ways to write a name: surnames, acronyms, names without "Inc.", and dates."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corefkit.classic.markables.words import COMPANY_ENDINGS, MONTHS
from corefkit.text.pronouns import TITLE_PRONOUN

_NUMERIC_DATE = re.compile(r"(?:(\d{4})-)?(\d\d?)[-/](\d\d?)(?:[-/](\d{4}))?")
_DAY = re.compile(r"(\d\d?)(?:st|nd|rd|th)?")


class Aliases(NamedTuple):
    """Two names are aliases if what one is `written` as is among the other's `variants`."""

    written: frozenset[str] = frozenset()
    variants: frozenset[str] = frozenset()


def name_aliases(forms: Sequence[str], label: str) -> Aliases:
    capitalised = [form for form in forms if form[:1].isupper() or form.isdigit()] or forms
    words = [form.lower().replace(".", "") for form in capitalised if form[:1].isalnum()]
    while len(words) > 1 and (
        words[0] == "the" or (label == "PERSON" and words[0] in TITLE_PRONOUN)
    ):
        del words[0]
    whole = list(words)
    while len(words) > 1 and words[-1] in COMPANY_ENDINGS:
        del words[-1]
    if not words:
        return Aliases()
    name = " ".join(words)
    written, variants = {name}, {name}
    if len(words) == 1 and label not in ("GPE", "LOC"):
        written.add(f"short {name}")  # "Aberdeen" is not short for "Aberdeen Grammar School"
    if len(words) == 1 and any(form.isupper() for form in forms):
        written.add(f"initials {name}")
    if len(words) > 1 and label == "PERSON":
        variants |= {words[0], words[-1], f"{words[0]} {words[-1]}"}
    elif len(whole) > 1:
        variants |= {"initials " + "".join(word[0] for word in each) for each in (words, whole)}
        if label == "ORG":
            variants.add(f"short {words[0]}")
    return Aliases(frozenset(written), frozenset(variants))


def date_aliases(forms: Sequence[str]) -> Aliases:
    """A day is an alias of the same day, with or without its year. Numbers are month first."""
    year = month = day = 0
    if numeric := _NUMERIC_DATE.fullmatch("".join(forms)):
        year, month, day = int(numeric[1] or numeric[4] or 0), int(numeric[2]), int(numeric[3])
    for word in () if numeric else (form.lower().rstrip(".") for form in forms):
        if re.fullmatch(r"\d{4}", word):
            year = int(word)
        elif found := _DAY.fullmatch(word):
            day = int(found[1])
        elif len(word) >= 3:
            month = next((n for n, name in enumerate(MONTHS, 1) if name.startswith(word)), month)
    if not month or not (day or year):
        return Aliases()
    written = f"date {year}-{month}-{day}"
    return Aliases(frozenset({written}), frozenset({written, f"date 0-{month}-{day}"}))
