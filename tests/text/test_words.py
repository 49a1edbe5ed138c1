import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.text.words import split_words

PIECES = [*"aZ1 .,'’\"-_*#@:/\n\r\t!?[]中é\u0301\u200d\ufeff👩🇩", "n't", "Mr.", "http://", "can"]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def words(text, **options):
    return [text[start:end] for start, end in split_words(text, **options)[0]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        (" \n", ""),
        ("She'll say it's Ann's, won't she?", "She 'll say it 's Ann 's , wo n't she ?"),
        ("I’d’ve known they’re in; DON’T.", "I ’d ’ve known they ’re in ; DO N’T ."),
        ("the dogs' bowls", "the dogs ' bowls"),
        ("O'Hara cannot come at two o'clock", "O'Hara can not come at two o'clock"),
        ("a well-known co-founder's e-mail", "a well - known co-founder 's e-mail"),
        ("Dr. J. R. Okafor of Acme Inc.'s U.S. arm", "Dr. J. R. Okafor of Acme Inc. 's U.S. arm"),
        ("So said I. Ask Jan. She knows", "So said I . Ask Jan . She knows"),
        ("$1,200.50, 3.5% at 10:30 on Jan. 4", "$ 1,200.50 , 3.5 % at 10:30 on Jan. 4"),
        ("(see https://example.org/a_(b)?c=1).", "( see https://example.org/a_(b)?c=1 ) ."),
        ("Mail a.b@example.org.", "Mail a.b@example.org ."),
        ("## **Ann** saw [_him_](x) `a_b`", "## ** Ann ** saw [ _ him _ ] ( x ) ` a_b `"),
        ("AT&T pays @ann for C++", "AT&T pays @ann for C++"),
        ("wait...what--no", "wait ... what -- no"),
        ("Zoe\u0308's cafe\u0301.", "Zoe\u0308 's cafe\u0301 ."),
        ("hi👩🏽‍💻🇫🇷🇯🇵❤️!", "hi 👩🏽‍💻 🇫🇷 🇯🇵 ❤️ !"),
        ("Ann住在東京です", "Ann 住 在 東 京 で す"),
        ("مَرْحَبًا، हिन्दी 한국어", "مَرْحَبًا ، हिन्दी 한국어"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


def test_a_very_long_word_stays_whole():
    assert split_words("a" * 20_000) == ([(0, 20_000)], [0])


def test_a_break_ends_the_word_and_the_sentence():
    assert split_words("yesno ok", breaks=[3, 0, 99]) == ([(0, 3), (3, 5), (6, 8)], [0, 1])


@given(texts, st.lists(st.integers(0, 40), max_size=3))
def test_every_character_but_space_is_in_exactly_one_word(text, breaks):
    spans, sentence_starts = split_words(text, breaks=breaks)
    covered = [offset for start, end in spans for offset in range(start, end)]
    assert covered == [offset for offset, character in enumerate(text) if not character.isspace()]
    assert sentence_starts[:1] == ([0] if spans else [])
    assert all(a < b for a, b in pairwise([*sentence_starts, len(spans)]))


@given(texts)
def test_a_combining_mark_stays_with_its_base(text):
    for start, _ in split_words(text)[0]:
        if start and unicodedata.category(text[start]).startswith("M"):
            assert text[start - 1].isspace()
