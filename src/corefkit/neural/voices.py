"""Who "I" and "you" are, from turns, transcript labels and attributed quotations."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field

from corefkit.neural.analysis import Analysis
from corefkit.neural.partition import Partition
from corefkit.text.attribution import attribute_quotations

# How much of a pronoun's probability goes to a guess at its speaker or addressee.
_GUESSED_SPEAKER, _GUESSED_ADDRESSEE = 0.5, 0.4


@dataclass
class Voices:
    """Both are keyed by a mention. One that has a leader goes wherever the leader goes."""

    leaders: dict[int, int] = field(default_factory=dict)
    guesses: dict[int, tuple[int, float]] = field(default_factory=dict)


def hear_voices(analysis: Analysis, partition: Partition) -> Voices:
    """Also tells `partition` that one voice's "I", "you" and "he" differ, as two speakers do."""
    table, voices = analysis.table, Voices()
    said: dict[tuple[str | None, int, str], list[int]] = defaultdict(list)
    for index, family in enumerate(analysis.families):
        if family in ("i", "you"):
            speaker = analysis.layout.speakers[table["first"][index]]
            quotation = int(table["quotation"][index])
            said[speaker, quotation, family].append(index)
            if speaker or quotation or not analysis.layout.quotations:
                partition.profile(index).roles[speaker, quotation] = family
        elif family in ("he", "she") and analysis.layout.has_turns:
            speaker = analysis.layout.speakers[table["first"][index]]
            if speaker and not table["quotation"][index]:
                partition.profile(index).roles[speaker, 0] = "other"
    _tie_speakers(analysis, partition, said, voices)
    if any(quotation for _, quotation, _ in said):
        _tie_quotations(analysis, said, voices)
    return voices


def _tie_speakers(
    analysis: Analysis,
    partition: Partition,
    said: dict[tuple[str | None, int, str], list[int]],
    voices: Voices,
) -> None:
    layout, found = analysis.layout, analysis.mentions
    own: dict[str, list[int]] = defaultdict(list)
    for first, end in layout.speaker_labels:
        index = bisect_left(found.firsts, first)
        if index < len(found.firsts) and found.firsts[index] < end:
            own[layout.speakers[first] or ""].append(index)
    everyone = set(filter(None, layout.speakers)) if layout.has_turns else set()
    for (speaker, quotation, family), pronouns in said.items():
        if speaker and not quotation and family == "i":
            own[speaker] += pronouns
        elif speaker and not quotation and len(everyone) == 2:
            own[min(everyone - {speaker})] += pronouns
    if layout.has_turns:
        by_name = {speaker.casefold(): speaker for speaker in everyone}
        for index, words in analysis.names.items():
            if speaker := by_name.get(" ".join(words).casefold()):
                own[speaker].append(index)
    for speaker, members in own.items():
        leader, *followers = sorted(set(members))
        partition.profile(leader).claims["speaker"] = speaker
        partition.profile(leader).roles[speaker, 0] = "i"
        voices.leaders.update(dict.fromkeys(followers, leader))


def _tie_quotations(
    analysis: Analysis, said: dict[tuple[str | None, int, str], list[int]], voices: Voices
) -> None:
    layout, found = analysis.layout, analysis.mentions
    people = [
        index
        for index, family in enumerate(analysis.families)
        if analysis.is_person[index] or family in ("i", "he", "she")
    ]
    attributions = attribute_quotations(
        layout.forms,
        layout.sentence_starts,
        layout.quotations,
        [(int(found.firsts[index]), int(found.lasts[index]) + 1) for index in people],
        paragraph_starts=layout.paragraph_starts,
    )
    for (_, quotation, family), (leader, *followers) in said.items():
        if not quotation:
            continue
        speaker, addressee, explicit = attributions[quotation - 1]
        if family == "i":
            voices.leaders.update(dict.fromkeys(followers, leader))
            if speaker is not None and explicit:
                voices.leaders[leader] = people[speaker]
            elif speaker is not None:
                voices.guesses[leader] = people[speaker], _GUESSED_SPEAKER
        elif addressee is not None:
            voices.guesses[leader] = people[addressee], _GUESSED_ADDRESSEE
