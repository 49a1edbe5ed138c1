import textwrap
from itertools import pairwise

import pytest

from corefkit.text.words import split_words


def sentences(text):
    spans, starts = split_words(text)
    ranges = pairwise([*starts, len(spans)])
    return [" ".join(text[spans[a][0] : spans[b - 1][1]].split()) for a, b in ranges]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "marked",
    [
        "Ann left. |Did Bob? |No!",
        "Mr. Li met J. K. Obi at 5 p.m. on St. Mark's Day. |It rained.",
        "She moved to the U.S. |He joined the U.S. Navy.",
        "They chose plan B. |It failed.",
        '"Go!" she said. |"Why?" Tom asked. |"Now." |He went.',
        "It grew.[3] |It fell. [4] [5] |It ended.",
        "i saw ann. |she waved! |so did i",
        "他来了。|她走了。",
        "A title\n\n|no stop here\n\n|The end",
        "# Plans\n|Ann has some\n|- buy milk\n|- call Bob\n|1. Rest\n|2. Sleep",
        "Ann: hello\n|Bob Stone: hi\n|[10:02] Ann: bye",
        "Rates rise\n|The bank raised its rates on Monday for the third time this year.",
        "Ann wrote to\nBob about it.",
    ],
)
def test_sentences(marked, newline):
    marked = marked.replace("\n", newline)
    assert sentences(marked.replace("|", "")) == [" ".join(s.split()) for s in marked.split("|")]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("width", range(40, 90, 7))
def test_wrapping_changes_nothing(width, newline):
    text = (
        "When Mrs. Adeyemi reached Port Ellen on Tuesday, Captain T. Rourke had already told "
        "Inspector Vale everything. Nobody in Glasgow believed Rourke until Martha Quill, the "
        "harbour master, showed Vale the log. It proved that Adeyemi was right."
    )
    assert sentences(newline.join(textwrap.wrap(text, width))) == sentences(text)
    assert len(sentences(text)) == 3
