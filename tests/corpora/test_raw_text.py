import pytest
import small_corpora
from hypothesis import given
from hypothesis import strategies as st

from corefkit.corpora.raw_text import as_running_text
from corefkit.document import Document, Entity
from corefkit.formats import read
from corefkit.formats.tokens import join_tokens, token_mention


@pytest.mark.parametrize(
    ("lines", "running"),
    [
        (
            "“ I ca n't , ” said Ada .\nShe ’s ( very ) tired !",
            "“I can't,” said Ada. She’s (very) tired!",
        ),
        ('He said " no . "\n" Yes " won .', 'He said "no." "Yes" won.'),
    ],
)
def test_spaced_out_tokens_are_joined(lines, running):
    text, tokens = join_tokens(lines.split(), [0, len(lines.split("\n")[0].split())])
    document = Document(text, tokens=tokens, sentence_starts=(0, len(lines.split("\n")[0].split())))
    assert as_running_text(document).text == running


def test_conllu_keeps_its_spacing_paragraphs_and_speakers(tmp_path):
    (tmp_path / "a.conllu").write_text(small_corpora.conllu("a"))
    document = as_running_text(*read(tmp_path / "a.conllu"))
    assert document.text == "Ada Quill rows. She sings\n\nGulls cry"
    turns = [(turn.speaker, document.text[turn.start : turn.end]) for turn in document.turns]
    assert turns == [("Ruth", "Ada Quill rows. She sings"), ("Tom", "Gulls cry")]


@given(st.lists(st.sampled_from(["Ada", "'s", ",", '"', "(", ")", "n't"]), min_size=1), st.data())
def test_mentions_stay_on_their_tokens(words, data):
    text, tokens = join_tokens(words, [0])
    first = data.draw(st.integers(0, len(words) - 1))
    stop = data.draw(st.integers(first + 1, len(words)))
    entity = Entity(0, (token_mention(text, tokens, first, stop),))
    document = as_running_text(Document(text, (entity,), tokens=tokens))
    assert [document.text[start:end] for start, end in document.tokens] == words
    assert document.mentions == [token_mention(document.text, document.tokens, first, stop)]
