"""Who speaks each quotation, and to whom.

Sieves run from the surest to the weakest, as in Muzny et al. (2017): a speech tag; the other half
of a tagged quotation; the subject of the narration that leads in; then two speakers taking turns.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corefkit.text.quotations import QUOTATION_MARKS
from corefkit.text.speech_tags import Passage, Tag

_SAME_CONVERSATION = 100  # words of narration between two turns
_LEAD_IN = 60  # words before a quotation in which to look for a subject


class Attribution(NamedTuple):
    """Indices into the mentions. `explicit` means that a speech tag names the speaker.

    Otherwise the speaker is a guess. An addressee is never surer than a guess.
    """

    speaker: int | None
    addressee: int | None
    explicit: bool


@dataclass
class _Turn:
    """Quotations in a row by one speaker."""

    start: int
    end: int
    speaker: int | None
    addressee: int | None
    explicit: dict[int, bool] = field(default_factory=dict)  # by the index of the quotation


def attribute_quotations(
    forms: Sequence[str],
    sentence_starts: Sequence[int],
    quotations: Sequence[tuple[int, int]],
    mentions: Sequence[tuple[int, int]],
    *,
    paragraph_starts: Sequence[int] | None = None,
) -> list[Attribution]:
    """One attribution for each quotation. Titles and scare quotes get no speaker.

    All positions are word indices in text order, ends exclusive. `mentions` are those that may be
    people. Pass `paragraph_starts` only when the text has its real paragraphs.
    """
    reader = _Reader(Passage(forms, mentions), sentence_starts, paragraph_starts)
    turns = reader.turns(quotations)
    reader.guess(turns)
    attributions = [Attribution(None, None, False)] * len(quotations)
    for turn in turns:
        for index, explicit in turn.explicit.items():
            attributions[index] = Attribution(turn.speaker, turn.addressee, explicit)
    return attributions


def _start_of(starts: Sequence[int], word: int) -> int:
    position = bisect_right(starts, word)
    return starts[position - 1] if position else 0


@dataclass
class _Reader:
    passage: Passage
    sentence_starts: Sequence[int]
    paragraph_starts: Sequence[int] | None

    def turns(self, quotations: Sequence[tuple[int, int]]) -> list[_Turn]:
        """Group the quotations that are speech into turns, with what their tags say."""
        turns: list[_Turn] = []
        edges = [(0, 0), *quotations, (len(self.passage.forms), 0)]
        trailing = None  # the tag that follows the last quotation
        for index, (start, end) in enumerate(quotations):
            earlier_end, later_start = edges[index][1], edges[index + 2][0]
            last = turns[-1] if turns else None
            other_half = (
                last is not None
                and last.end == earlier_end
                and (self._is_other_half(last, start, trailing is not None))
            )
            trailing = self._tag_after(start, end, later_start)
            limit = max(earlier_end, _start_of(self.sentence_starts, start - 1))
            leading = (
                None
                if other_half or self._opens_sentence(start)
                else (self.passage.tag_before(start, limit))
            )
            tag = max(filter(None, (trailing, leading)), key=lambda t: t.certain, default=None)
            if not tag and not other_half and not self._looks_like_speech(start, end):
                continue
            if last and not tag and (other_half or self._continues(last, start)):
                turn = last
                explicit = other_half and last.explicit.get(index - 1, False)
            else:
                turn = _Turn(start, end, *(tag[:2] if tag else (None, None)))
                explicit = bool(tag and tag.certain)
                if last and last.speaker is None and (other_half or self._continues(last, start)):
                    turn.start, turn.explicit = last.start, turns.pop().explicit
                    turn.addressee = last.addressee if turn.addressee is None else turn.addressee
                turns.append(turn)
            turn.end, turn.explicit[index] = end, explicit
            if turn.addressee is None:
                turn.addressee = self.passage.vocative(start, end)
        return turns

    def guess(self, turns: Sequence[_Turn]) -> None:
        """Fill in the speakers and addressees that no tag names."""
        conversations: list[list[_Turn]] = []
        for position, turn in enumerate(turns):
            earlier_end = turns[position - 1].end if position else 0
            if not position or turn.start - earlier_end > _SAME_CONVERSATION:
                conversations.append([])
            is_last = position + 1 == len(turns)
            following = len(self.passage.forms) if is_last else turns[position + 1].start
            so_far = conversations[-1]
            if turn.speaker is None:
                turn.speaker = self._guess_speaker(turn, so_far[-2:], earlier_end, following)
            so_far.append(turn)
        for conversation in conversations:
            for position in reversed(range(len(conversation))):
                turn = conversation[position]
                if turn.speaker is None and position + 2 < len(conversation):
                    turn.speaker = conversation[position + 2].speaker
                if turn.speaker is None and position + 1 < len(conversation):
                    turn.speaker = conversation[position + 1].addressee
            for position, turn in enumerate(conversation):
                if turn.speaker is None:
                    turn.speaker = self._subject_before(turn.start, turn.start - _LEAD_IN)
                if turn.addressee is None:
                    neighbours = conversation[max(position - 1, 0) : position + 2]
                    turn.addressee = self._other_speaker(turn, neighbours)

    def _guess_speaker(
        self, turn: _Turn, last_two: Sequence[_Turn], limit: int, following: int
    ) -> int | None:
        paragraph = _start_of(self.paragraph_starts or (), turn.start)
        subject = self._subject_before(turn.start, max(limit, paragraph))
        tags_last_turn = last_two and (
            subject == last_two[-1].speaker
            or _start_of(self.sentence_starts, turn.start - 1) < limit
        )
        if subject is not None and not tags_last_turn:
            return subject
        if (actor := self._subject_after(turn, following)) is not None:
            return actor
        if last_two and last_two[-1].addressee is not None:
            addressee = last_two[-1].addressee
            if not self.passage.name(addressee).endswith("self"):
                return addressee
        return last_two[0].speaker if len(last_two) == 2 else None

    def _other_speaker(self, turn: _Turn, neighbours: Sequence[_Turn]) -> int | None:
        own = None if turn.speaker is None else self.passage.name(turn.speaker)
        speakers = (other.speaker for other in neighbours if other.speaker is not None)
        return next((s for s in speakers if self.passage.name(s) != own), None)

    def _subject_before(self, start: int, limit: int) -> int | None:
        """The first subject of the nearest sentence before `start` that has one."""
        limit = max(limit, start - _LEAD_IN, 0)
        while start > limit:
            sentence = max(_start_of(self.sentence_starts, start - 1), limit)
            if (subject := next(self.passage.subjects(sentence, start), None)) is not None:
                return subject
            start = sentence
        return None

    def _subject_after(self, turn: _Turn, limit: int) -> int | None:
        """The subject of narration that follows in the turn's own paragraph."""
        if not self._has_paragraphs() or not self._same_paragraph(turn, turn.end):
            return None
        return next(self.passage.subjects(turn.end, min(turn.end + 1, limit)), None)

    def _tag_after(self, start: int, end: int, limit: int) -> Tag | None:
        if self.paragraph_starts and _start_of(self.paragraph_starts, end) == end:
            return None
        tag = self.passage.tag_after(start, end, limit)
        # In `"Why?" Ann said, "Because."` the tag belongs to what follows.
        asks = self.passage.last_inside(end) in ("?", "!")
        if tag and asks and self.passage.forms[end].istitle() and not self._has_paragraphs():
            same_sentence = _start_of(self.sentence_starts, limit - 1) <= end
            if same_sentence and self.passage.word(limit - 1) in (",", ":"):
                return None
        return tag

    def _has_paragraphs(self) -> bool:
        return len(self.paragraph_starts or ()) > 1

    def _same_paragraph(self, turn: _Turn, start: int) -> bool:
        return bool(self.paragraph_starts) and (
            _start_of(self.paragraph_starts or (), start) < turn.end
        )

    def _opens_sentence(self, start: int) -> bool:
        return self.passage.last_inside(start) in ("", ".", "?", "!")

    def _is_other_half(self, turn: _Turn, start: int, tagged: bool) -> bool:
        """Whether only a tag, or a paragraph break in one speech, parts this from `turn`."""
        passage = self.passage
        if start == turn.end:
            return passage.word(start - 1) not in QUOTATION_MARKS
        if not tagged or _start_of(self.sentence_starts, start - 1) > turn.end:
            return False
        if not self._opens_sentence(start):
            subjects = {passage.name(s) for s in passage.subjects(turn.end + 2, start)}
            return len(subjects - {"he", "she"}) == 0 and not passage.word(start - 1).isalpha()
        asked = passage.last_inside(turn.end) == "?"
        return self._same_paragraph(turn, start) and (self._has_paragraphs() or not asked)

    def _continues(self, turn: _Turn, start: int) -> bool:
        """Whether the speaker of `turn` probably goes on at `start`."""
        if self._has_paragraphs():
            return self._same_paragraph(turn, start)
        one_sentence = _start_of(self.sentence_starts, start - 1) <= turn.end < start
        return one_sentence and self.passage.last_inside(turn.end) != "?"

    def _looks_like_speech(self, start: int, end: int) -> bool:
        passage = self.passage
        in_clause = passage.word(start - 1).isalnum() and (
            _start_of(self.sentence_starts, start) != start
        )
        return not in_clause and not passage.last_inside(end).isalnum()
