"""Recognising "Name: ..." transcripts.

Forms, glossaries and notes have the same shape, so labels count as speakers only when they recur
or when what follows them reads as talk.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from corefkit.document import Span
from corefkit.text.abbreviations import word_set

_TIME = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AaPp][Mm])?"
_STAMP = rf"[\[(]?(?:\d{{1,4}}[./-]\d\d?[./-]\d{{1,4}}[, T]{{1,2}})?{_TIME}[\])]?"
_NAME_WORD = r"[^\W_][\w.'’\u0300-\u036f-]{0,29}+"
_LABEL = (
    rf"(?P<label>(?P<bullet>[-*•] )?(?:> ?)?(?:{_STAMP}[ \t–-]{{1,3}})?[*_]{{0,2}}"
    rf"(?P<name>(?!\d){_NAME_WORD}(?: (?!{_TIME}){_NAME_WORD}){{0,4}})[*_]{{0,2}}"
    rf"(?: ?[\[(][^\])\r\n]{{1,40}}[\])]| {_STAMP})?[*_]{{0,2}} ?:[*_]{{0,2}})(?!\S)"
)
_AT_LINE_START = re.compile(rf"(?<![^\n\r\u2028\u2029\ufeff])[ \t]{{0,12}}+{_LABEL}")
_AT_SENTENCE_START = re.compile(rf"(?:\A|(?<=[.!?] )){_LABEL}")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")

_TALK = re.compile(
    r"\bI\b(?![./])|\?(?!\w)|\b(?i:i['’]m|me|my|hi|hello|hey|thanks|thank you|sorry)\b|(?<!\S)i\s"
)
_PERSONAL = re.compile(r"\b(?i:you|your|we|our|he|she|him|her|his|they|yes|yeah|ok|okay)\b")

_PEOPLE_IN_CHATS = word_set("user human")
_PROGRAMS_IN_CHATS = word_set("assistant ai bot chatbot model")
_CHAT_ROLES = _PEOPLE_IN_CHATS | _PROGRAMS_IN_CHATS | {"system", "tool"}
_PARTICLES = word_set("de del della der den di da du van von bin al el la le of the")
_FIELDS = word_set("""
    note notes nb warning caution tip tips hint important update edit ps p.s. example examples step
    chapter part section figure fig. table source sources image photo credit summary abstract title
    subject re fwd from to cc bcc date time sent name age address email e-mail phone url website
    status type id price cost total author category tags keywords topic goal goals result results
    input output error info debug todo pros cons problem issue cause reason fix background context
    method methods purpose overview agenda attendees participants present duration ingredients
    option item items day week rule task args returns raises usage see related message comment
    comments text body content details value key version default size speed city country born died
    monday tuesday wednesday thursday friday saturday sunday first second third finally before after
    fact myth lesson disclaimer reminder deadline priority feedback review rating verdict
""")
_ABSTRACT_ENDINGS = ("tion", "tions", "sion", "ility", "ment", "ments", "ness", "ology")

_SAMPLE = 400  # characters of a turn that are read to tell whether it is talk
_LONGEST_TURN = 20_000  # characters; beyond this the transcript has given way to something else


class LabelledTurn(NamedTuple):
    """One turn of a transcript. `speaker` is the text of `name`, which lies within `label`."""

    speaker: str
    label: Span  # with its timestamp, emphasis and colon
    said: Span  # without the white space around it; may be empty
    name: Span


def find_turns(text: str) -> list[LabelledTurn]:
    """The turns of a transcript in text order, or none if the text is not one."""
    if ":" not in text:
        return []
    labels = [label for label in _AT_LINE_START.finditer(text) if _may_be_speaker(label["name"])]
    if len(labels) == 1 and labels[0].start() == 0:  # a dialogue whose line breaks were lost
        inline = _AT_SENTENCE_START.finditer(text)
        labels = [m for m in inline if m["name"][0].isupper() and _may_be_speaker(m["name"])]
    names = {label["name"].casefold() for label in labels}
    if names & _PEOPLE_IN_CHATS and names & _PROGRAMS_IN_CHATS:
        turns = _turns(text, [m for m in labels if m["name"].casefold() in _CHAT_ROLES], chat=True)
        return turns if any(_is_sentence(text, turn) for turn in turns) else []
    # A wrapped line of prose may well begin "said:", so names in lower case must be everywhere.
    if 4 * sum(label["name"][0].islower() for label in labels) < text.count("\n"):
        labels = [label for label in labels if not label["name"][0].islower()]
    turns = _turns(text, _in_one_style(labels), chat=False)
    return turns if _is_dialogue(text, turns) else []


def _may_be_speaker(name: str) -> bool:
    words = name.split()
    first, last = words[0].casefold(), words[-1].casefold()
    is_surname = len(words) > 1 and last in ("day", "price", "key")
    if first in _FIELDS or (last in _FIELDS and not is_surname):
        return False
    if len(last) > 7 and last.endswith(_ABSTRACT_ENDINGS) and last != "prosecution":
        return False
    if len(words) == 2 and words[1].isdigit():
        return True
    return len(words) == 1 or not any(w[0].islower() and w not in _PARTICLES for w in words)


def _in_one_style(labels: Sequence[re.Match[str]]) -> list[re.Match[str]]:
    """Drop each label that occurs once and looks unlike the others, such as a list item."""

    def style(label: re.Match[str]) -> tuple[bool, bool]:
        return bool(label["bullet"]), label["name"][0].islower()

    counts = Counter(label["name"] for label in labels)
    styles = Counter(map(style, labels))
    return [m for m in labels if counts[m["name"]] > 1 or 3 * styles[style(m)] > len(labels)]


def _turns(text: str, labels: Sequence[re.Match[str]], *, chat: bool) -> list[LabelledTurn]:
    turns = []
    has_paragraphs = chat
    for position, label in enumerate(labels):
        is_last = position + 1 == len(labels)
        body = text[label.end() : len(text) if is_last else labels[position + 1].start()]
        start = label.end() + (len(body) - len(body.lstrip()) if body.strip() else 0)
        end = label.end() + len(body.rstrip())
        if blank := _BLANK_LINE.search(text, start, end):
            if (is_last and not has_paragraphs) or (end - start > _LONGEST_TURN and not chat):
                end = start + len(text[start : blank.start()].rstrip())
            else:
                has_paragraphs = True
        said = start, end
        turns.append(LabelledTurn(label["name"], label.span("label"), said, label.span("name")))
    return turns


def _opening(text: str, turn: LabelledTurn) -> str:
    start, end = turn.said
    return text[start : min(end, start + _SAMPLE)]


def _is_sentence(text: str, turn: LabelledTurn) -> bool:
    opening = _opening(text, turn)
    return (
        opening.endswith((".", "!", "?")) or opening.count(" ") > 6 or bool(_TALK.search(opening))
    )


def _is_dialogue(text: str, turns: Sequence[LabelledTurn]) -> bool:
    speakers = {turn.speaker.casefold() for turn in turns}
    if len(turns) < 2:
        return False
    openings = [_opening(text, turn) for turn in turns]
    talk = sum(bool(_TALK.search(opening)) for opening in openings)
    personal = sum(bool(_TALK.search(o) or _PERSONAL.search(o)) for o in openings)
    sentences = sum(_is_sentence(text, turn) for turn in turns)
    # Labels that are far apart, or few in a long text, are accidents of prose.
    reach = turns[-1].label[0] - turns[0].label[0]
    if reach > 3000 * len(turns) or (len(turns) < 6 and len(text) > 3000 * len(turns)):
        return False
    if len(speakers) == 1:
        return 2 * talk > len(turns)
    if len(speakers) < len(turns):
        return 3 * personal >= len(turns) or 3 * sentences >= 2 * len(turns)
    if 3 * talk >= len(turns):
        return True
    return len(turns) == sentences == 2 and personal > 0 and turns[0].name[0] == 0
