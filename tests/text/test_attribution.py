import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.text.attribution import attribute_quotations
from corefkit.text.quotations import find_paragraph_starts, find_quotations
from corefkit.text.words import split_words


def attribute(marked, *, paragraphs=True):
    """Mentions are in braces. Gives "speaker>addressee", with "?" after a guessed speaker."""
    text = marked.replace("{", "").replace("}", "")
    spans, sentences = split_words(text)
    starts, ends = zip(*spans, strict=True)
    names, mentions = [None], []
    for count, match in enumerate(re.finditer(r"\{(.*?)\}", marked)):
        start = match.start() - 2 * count
        names.insert(count, match[1])
        mentions.append((starts.index(start), ends.index(start + len(match[1])) + 1))
    forms = [text[start:end] for start, end in spans]
    found = attribute_quotations(
        forms,
        sentences,
        find_quotations(forms, sentences, spans=spans, text=text),
        mentions,
        paragraph_starts=find_paragraph_starts(text, spans) if paragraphs else None,
    )
    return [
        ("" if speaker is None else names[speaker] + ("" if explicit else "?"))
        + ("" if addressee is None else f">{names[addressee]}")
        for speaker, addressee, explicit in found
    ]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ('"I won," said {Ann}.', ["Ann"]),
        ('"I won", {Emily} quietly told {Bob}.', ["Emily>Bob"]),
        ('"Did I win?" {Ann} asked.', ["Ann"]),
        ('"I won," said {Ann} to {Bob}.', ["Ann>Bob"]),
        ('"I won," {Ann}, the mayor of Leeds, said.', ["Ann"]),
        ('"I won," according to {Ann}.', ["Ann"]),
        ('{Ann} told {Bob}, "I won."', ["Ann>Bob"]),
        ('{Ann} told {him} "I won."', ["Ann>him"]),
        ('{Ann} said to {Bob}: "I won."', ["Ann>Bob"]),
        ('{Ann} turned to {Bob} and said, "I won."', ["Ann"]),
        ('{Ann}, who coaches {Bob}, said, "I won."', ["Ann"]),
        ('{Ann}, {the mayor}, said in a statement, "I won."', ["Ann"]),
        ('{Ann} thanked {Bob}, who said, "I won."', ["Bob"]),
        ('{Bob} was told by {Ann}, "I won."', ["Ann>Bob"]),
        ('{Ann} said {she} was "proud of my team".', ["Ann"]),
        ('"I won," {Ann} said, "and I know it."', ["Ann", "Ann"]),
        ('"I won," {Ann} said. "I trained hard."', ["Ann", "Ann"]),
        ('{Ann} said, "I won. I did.\n\n"I trained hard."', ["Ann", "Ann"]),
        ('"{Bob}, I won," said {Ann}.', ["Ann>Bob"]),
        ('"I won, {Bob}," said {Ann}.', ["Ann>Bob"]),
        ('"I saw {my friend}, {Bob}, there," said {Ann}.', ["Ann"]),
        ('"I won," said {Ann}. "I lost," said {Bob}.', ["Ann>Bob", "Bob>Ann"]),
    ],
)
def test_speech_tags(marked, expected):
    assert attribute(marked) == expected


@pytest.mark.parametrize(
    "marked",
    [
        '"Did I win?" {Bob} said nothing.',
        '"I won." {Bob} said that it was luck.',
        '"I won," said {Bob}\'s sister.',
        '"I won," said {his} sister.',
        '{Bob} was told, "I won."',
        '{The sister} of {Bob} said, "I won."',
        '{Bob} said that {Ann} had sung "I Will Wait".',
        '{Bob} said nothing when the radio played "I Will Wait".',
        '"Did I win?"\n\n{Bob} answered.',
    ],
)
def test_a_bystander_is_never_explicit(marked):
    assert attribute(marked)[0].partition(">")[0] not in ("Bob", "his")


def test_scare_quotes_have_no_speaker():
    assert attribute('{Ann} met the "expert" who had read "Emma".') == ["", ""]


def test_narration_gives_only_a_guess():
    assert attribute('{Ann} looked at {Bob}. "I won."') == ["Ann?"]


@pytest.mark.parametrize("paragraphs", [True, False])
def test_two_speakers_take_turns(paragraphs):
    marked = '"Ready?" asked {Ann}.\n\n{Bob} said, "No."\n\n"Why not?"\n\n"I am tired."'
    expected = ["Ann>Bob", "Bob>Ann", "Ann?>Bob", "Bob?>Ann"]
    assert attribute(marked, paragraphs=paragraphs) == expected


def test_the_answer_to_a_question_is_not_the_askers():
    assert attribute('"Ready?" {Ann} asked {Bob}. "I am."') == ["Ann>Bob", "Bob?>Ann"]


@given(st.lists(st.sampled_from([*'"",.?', "Ann", "he", "said", "told", "to", "was", "who"])))
def test_any_words_give_one_attribution_a_quotation(forms):
    sentences = range(0, len(forms), 6)
    quotations = find_quotations(forms, sentences)
    mentions = [(i, i + 1) for i, form in enumerate(forms) if form in ("Ann", "he")]
    found = attribute_quotations(forms, sentences, quotations, mentions)
    assert len(found) == len(quotations)
    for (start, end), (speaker, _, explicit) in zip(quotations, found, strict=True):
        assert not explicit or not start <= mentions[speaker][0] < end
