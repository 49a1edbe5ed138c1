"""Reading the words beside a quotation that say who speaks it, and to whom.

The patterns are the high-precision sieves of Muzny et al. (2017), on words and mention spans in
place of a parse. Each looks a bounded way from its quotation.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corefkit.text.abbreviations import word_set
from corefkit.text.quotations import QUOTATION_MARKS
from corefkit.text.speech_verbs import SPEECH_VERBS, TAG_VERBS, TAKE_HEARER

_REACH = 40  # words
_SUBJECT_PRONOUNS = word_set("i he she we they you")
_NEVER_SUBJECTS = word_set("""
    me him her us them my his its our your their mine hers yours myself himself herself themselves
    yourself ourselves thee thy
""")
_PRONOUNS = _SUBJECT_PRONOUNS | _NEVER_SUBJECTS | word_set("it thou ye one who")
_POSSESSIVE_MARKS = word_set("'s ’s")
_AUXILIARIES = word_set("""
    had has have would will could might must did do does 'd ’d used to kept then also later once
    often always now again just only still first next
""")
_BE = word_set("was were is are am been be being 'm ’m")
_CLAUSE_OPENERS = word_set("and but then when while as so yet until till before after if that")
_DASHES = word_set("-- — – - ---- ——")
_STOPS = word_set(". ! ?")
_NOT_THE_QUOTATION = word_set("nothing no not that so it this he she they i goodbye something")
_CALLS = word_set("oh o ah hi hello hey dear goodbye morning night evening thanks please")


class Tag(NamedTuple):
    """Mention indices. A tag that is not `certain` had to guess at its verb's subject."""

    speaker: int
    addressee: int | None
    certain: bool


class Passage:
    """A text's words and person mentions, indexed for looking around a quotation."""

    def __init__(self, forms: Sequence[str], mentions: Sequence[tuple[int, int]]) -> None:
        self.forms = forms
        self.mentions = mentions
        self._longest_from: dict[int, int] = {}
        self._longest_to: dict[int, int] = {}
        for index in sorted(range(len(mentions)), key=lambda i: mentions[i][1] - mentions[i][0]):
            start, end = mentions[index]
            self._longest_from[start] = self._longest_to[end] = index

    def word(self, index: int) -> str:
        """The word in lower case, or nothing beyond either end of the text."""
        return self.forms[index].lower() if 0 <= index < len(self.forms) else ""

    def name(self, mention: int) -> str:
        """The mention's first few words in lower case."""
        start, end = self.mentions[mention]
        return " ".join(self.forms[start : min(end, start + 6)]).lower()

    def last_inside(self, end: int) -> str:
        """The last word of the quotation that ends at `end`, before its closing marks."""
        words = (self.word(end - back) for back in (1, 2, 3))
        return next((word for word in words if word not in QUOTATION_MARKS), "")

    def tag_after(self, start: int, end: int, limit: int) -> Tag | None:
        """The tag in `"...," said X` or `"...," X told Y`, which must start before `limit`."""
        last = self.last_inside(end)
        at = end + (self.word(end) == "," or self.word(end) in _DASHES)
        at += self.word(at) == "("
        if at >= limit:
            return None
        runs_on = last == "," or at > end or self.forms[at].islower()
        opens_clause = not self.word(start - 1).isalpha()
        if last == "." and not runs_on:
            return None
        if self.word(at) == "according" and (source := self._subject_from(at + 2)) is not None:
            return Tag(source, None, True)
        verb = at + (self.word(at).endswith("ly") and self.word(at) not in TAG_VERBS)
        if self.forms[at].islower() and (tag := self._inverted_tag(verb, opens_clause)):
            return tag
        speaker = self._subject_from(at)
        if speaker is None or not (runs_on or last in ("?", "!", "...", "…") or last in _DASHES):
            return None
        verb = self._verb_after(self.mentions[speaker][1], limit)
        reports = self.word(verb) in (TAG_VERBS if opens_clause else SPEECH_VERBS)
        if runs_on:
            if not reports and not (opens_clause and self.word(verb).endswith("ed")):
                return None
        elif (
            self.word(verb) not in SPEECH_VERBS
            or self.word(verb + 1) in _NOT_THE_QUOTATION
            or self.word(verb + 1) in QUOTATION_MARKS
            or self.word(verb) in ("told", "tells")
            or self.forms[at] in ("He", "She", "They", "We", "The")
        ):
            return None
        return Tag(speaker, self._hearer(verb, verb + 1), True)

    def tag_before(self, start: int, limit: int) -> Tag | None:
        """The tag in `X told Y, "..."`, which must lie in the words from `limit` to `start`."""
        limit = max(limit, start - _REACH)
        introduced = self.word(start - 1) in (",", ":") or self.word(start - 1) in _DASHES
        for verb in range(start - 1, limit - 1, -1):
            word, adjacent = self.word(verb), start - verb <= 1 + introduced
            if word == "according" and (source := self._subject_from(verb + 2)) is not None:
                return Tag(source, None, self.mentions[source][1] == start - 1)
            if word == ";":
                break
            is_verb = word in (TAG_VERBS if adjacent and introduced else SPEECH_VERBS)
            if not is_verb or self.word(verb - 1) in ("the", "a", "an", "his", "their", "my"):
                continue
            if tag := self._tag_at(verb, limit):
                between = {self.name(subject) for subject in self.subjects(verb + 2, start)}
                follows_hearer = tag.addressee is not None and (
                    self.mentions[tag.addressee][1] == start
                )
                direct = (introduced or adjacent or follows_hearer) and not between
                # A fragment within reported speech: X said she was "proud of my team".
                if (
                    word in ("said", "says")
                    and "".join(self.forms[start + 1 : start + 2]).islower()
                ):
                    reported = self.word(verb + 1 + (self.word(verb + 1) == "that"))
                    direct |= reported in _SUBJECT_PRONOUNS and between <= _SUBJECT_PRONOUNS
                return tag._replace(certain=tag.certain and direct and start - verb <= 14)
        return None

    def subjects(self, start: int, end: int) -> Iterator[int]:
        """The outermost mentions in a range that stand where a clause's subject would."""
        at = start
        while at < end:
            mention = self._subject_from(at)
            if mention is None:
                at += 1
                continue
            before, after = self.word(at - 1), self.mentions[mention][1]
            opens_clause = not before.isalpha() or before in _CLAUSE_OPENERS
            if self.word(at) in _SUBJECT_PRONOUNS - {"you"} or opens_clause:
                yield mention
            at = max(after, at + 1)

    def vocative(self, start: int, end: int) -> int | None:
        """The first mention that a quotation sets off by commas as the name of its hearer."""
        for at in range(start, end):
            mention = self._longest_from.get(at)
            if mention is None or self.name(mention) in _PRONOUNS:
                continue
            stop = self.mentions[mention][1]
            before, after = self.word(at - 1), self.word(stop)
            if stop > end or stop - at > 4 or self.word(at) in ("the", "a", "an"):
                continue
            if before == ",":
                apposed = self._longest_to.get(at - 1)
                fits = after in (",", ";", *_STOPS) and (
                    apposed is None or self.name(apposed) in _PRONOUNS or after != ","
                )
            elif before in _CALLS:
                fits = after in (",", *_STOPS)
            else:
                listed = self._longest_from.get(stop + 1)
                fits = (before in QUOTATION_MARKS or before in _STOPS) and after in (",", "!")
                fits = fits and (listed is None or self.name(listed) in _PRONOUNS)
                fits = fits and self.word(stop + 1) not in ("who", "whose")
            if fits:
                return mention
        return None

    def _subject_from(self, at: int) -> int | None:
        mention = self._longest_from.get(at)
        if mention is None or self.name(mention) in _NEVER_SUBJECTS:
            return None
        end = self.mentions[mention][1]
        possesses = self.word(end) in _POSSESSIVE_MARKS and self.word(end + 1) != "voice"
        return None if possesses else mention

    def _inverted_tag(self, verb: int, opens_clause: bool) -> Tag | None:
        word = self.word(verb)
        if word not in TAG_VERBS and not (opens_clause and word.endswith("ed")):
            return None
        if word.endswith("ing") or word in ("told", "tells"):
            return None
        speaker = self._subject_from(verb + 1 + (self.word(verb + 1) in ("in", "on", "out")))
        if speaker is None:
            return None
        certain = word in TAG_VERBS or self.word(self.mentions[speaker][1]) in (",", ".", ";")
        return Tag(speaker, self._hearer(verb, self.mentions[speaker][1]), certain)

    def _verb_after(self, at: int, limit: int) -> int:
        """Where the verb stands, given where its subject ends."""
        if self.word(at) in (",", "("):
            for after in range(at + 2, min(limit, at + _REACH)):
                if self.word(after - 1) in _STOPS:
                    break
                if self.word(after - 1) in (",", ")") and self.word(after) in SPEECH_VERBS:
                    return after
        for verb in range(at, at + 4):
            word = self.word(verb)
            progressive = word in _BE and self.word(verb + 1).endswith("ing")
            if word in TAG_VERBS or not (_may_precede_verb(word) or progressive):
                break
        return verb

    def _tag_at(self, verb: int, limit: int) -> Tag | None:
        at = verb
        while at > limit and at not in self._longest_to and _may_precede_verb(self.word(at - 1)):
            at -= 1
        if self.word(at - 1) in _BE:
            if not self.word(verb).endswith("ing"):  # passive: its subject is the hearer
                agent = self._longest_from.get(verb + 2) if self.word(verb + 1) == "by" else None
                return None if agent is None else Tag(agent, self._longest_to.get(at - 1), True)
            at -= 1
        hearer = self._hearer(verb, verb + 1)
        subjects = list(self.subjects(limit, at))
        beside = self._longest_to.get(at)
        if beside is not None and beside in subjects:
            return Tag(beside, hearer, self.word(verb - 1) != "to" or self.word(at) == "used")
        if beside is not None and self.name(beside) not in _NEVER_SUBJECTS and not subjects:
            opening = self.word(self.mentions[beside][0] - 1)
            return Tag(beside, hearer, opening not in ("of", "for", "from", "with", "to", "by"))
        if self.word(at - 1) == "who":
            antecedent = self._longest_to.get(at - 1 - (self.word(at - 2) == ","))
            return None if antecedent is None else Tag(antecedent, hearer, True)
        if at == limit and (inverted := self._inverted_tag(verb, False)):
            return inverted
        shares_subject = self.word(at - 1) in (",", ")", "and", "but") or self.word(at) == "to"
        if not subjects or not (shares_subject or self.word(verb).endswith("ing")):
            return None
        if self.word(at - 1) == "," and not self.word(verb).endswith("ing") and at == verb:
            return Tag(
                subjects[0],
                hearer,
                self._verb_after(self.mentions[subjects[0]][1], verb + 1) == verb,
            )
        alone = len({self.name(subject) for subject in subjects}) == 1
        return Tag(subjects[-1], hearer, alone and shares_subject and self.word(at) != "to")

    def _hearer(self, verb: int, at: int) -> int | None:
        """The mention in "told Y" or "said softly to Y", where `at` follows verb and subject."""
        if at == verb + 1 and self.word(verb) in TAKE_HEARER and at in self._longest_from:
            hearer = self._longest_from[at]
        else:
            at += self.word(at).endswith("ly") or self.word(at) in ("out", "back")
            if self.word(at) not in ("to", "at") or at + 1 not in self._longest_from:
                return None
            hearer = self._longest_from[at + 1]
        possesses = self.word(self.mentions[hearer][1]) in _POSSESSIVE_MARKS
        return None if possesses or self.name(hearer) in ("his", "their", "my") else hearer


def _may_precede_verb(word: str) -> bool:
    return word in _AUXILIARIES or word.endswith("ly")
