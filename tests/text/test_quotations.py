import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.text.quotations import find_paragraph_starts, find_quotations
from corefkit.text.words import split_words


def in_text(text):
    spans, starts = split_words(text)
    found = find_quotations([text[a:b] for a, b in spans], starts, spans=spans, text=text)
    return [text[spans[start][0] : spans[end - 1][1]] for start, end in found]


def in_tokens(text):
    forms, starts = [], []
    for sentence in text.split("|"):
        starts.append(len(forms))
        forms += sentence.split()
    return [" ".join(forms[start:end]) for start, end in find_quotations(forms, starts)]


@pytest.mark.parametrize("marks", ['" "', "“ ”", "`` ''", "' '", "‘ ’", "« »"])
def test_each_style_of_mark_on_given_tokens(marks):
    left, right = marks.split()
    first, second = f"{left} Come in , {right}", f"{left} and sit . {right}"
    assert in_tokens(f"It rained . | {first} said Ann , {second} | He sat .") == [first, second]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("The boys' coats and the girls' hats were goin' cheap in the '90s.", []),
        ("'The boys' coats are wet,' she said.", ["'The boys' coats are wet,'"]),
        ("\"He said 'no' to me,\" said Ann.", ["\"He said 'no' to me,\""]),
        ("“I read “Emma” twice,” said Ann.", ["“I read “Emma” twice,”"]),
        ('A 12" pipe burst. "Run," he said.', ['"Run,"']),
        ('"I left.\n\n"Then I ran."\n\nHe sighed.', ['"I left.', '"Then I ran."']),
        ('"Wait, said Ann.\n\nBob left.\n\n"Stop!"', ['"Wait, said Ann.', '"Stop!"']),
    ],
)
def test_raw_text(text, expected):
    assert in_text(text) == expected


def test_an_excerpt_may_start_and_end_inside_a_quotation():
    found = in_tokens('and I left , " said Ann . | " Why ? " he asked . | " Because I')
    assert found == ['and I left , "', '" Why ? "', '" Because I']


@pytest.mark.parametrize("slip", ['" Wait , said Bob .', 'Wait , " said Bob .'])
def test_a_lost_mark_spoils_only_its_own_quotation(slip):
    good = '" Come in , " said Ann . | It was late . | '
    assert in_tokens(good * 20 + slip + " | " + good * 20).count('" Come in , "') == 40


def test_paragraphs_ignore_wrapped_lines():
    text = "Ann wrote to\r\nBob.\r\n\r\nHe left."
    assert find_paragraph_starts(text, split_words(text)[0]) == [0, 5]


@given(st.lists(st.sampled_from([*"\"'“”‘’.,1", "a", "cats", "said"]), max_size=30))
def test_quotations_are_in_order_and_apart(forms):
    found = find_quotations(forms, range(0, len(forms), 7))
    edges = [0, *(edge for quotation in found for edge in quotation), len(forms)]
    assert edges == sorted(edges)
    assert all(start < end for start, end in found)
