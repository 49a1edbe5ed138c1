import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marked_text import marked

from corefkit.document import Document, Entity, Mention, Turn
from corefkit.errors import OptionError

STORY = (
    "{1 Ada Byron} met {2 Sam}. {1@0.9 She} said {1@0.4 she}'d lost {1 her} hat. "
    '{2 They} are kind. "{1 She} is late," {2 they} said.'
)


def test_edits_give_both_spans_the_entity_and_the_confidence():
    edits = marked("{1 Sam} rang. {1@0.75 They} are late.").rewrite().edits
    shared = {"entity": 1, "confidence": 0.75}
    assert json.loads(json.dumps([edit.to_dict() for edit in edits])) == [
        {"old": "They", "new": "Sam", "old_span": [10, 14], "new_span": [10, 13], **shared},
        {"old": "are", "new": "is", "old_span": [15, 18], "new_span": [14, 16], **shared},
    ]


def test_offset_maps():
    result = marked("{1 Ada Byron} said {1 she} won.").rewrite()
    assert [result.to_new(offset) for offset in (0, 15, 16, 18, 23)] == [0, 15, 15, 24, 29]
    assert [result.to_old(offset) for offset in (0, 15, 20, 24, 29)] == [0, 15, 15, 18, 23]
    assert result.span_to_old(19, 22) == (15, 18)
    assert result.span_to_new(10, 16) == (10, 24)
    with pytest.raises(OptionError, match="from 0 to 23"):
        result.to_new(24)


def test_min_confidence():
    assert "Ada Byron said she'd lost Ada Byron's" in marked(STORY).rewrite(min_confidence=0.5).text
    early = marked("When {1@1 she} won, {1@0.3 Ada} smiled.")
    assert not early.rewrite(min_confidence=0.5).edits
    assert early.rewrite().edits[0].confidence == 0.3


def test_skip_quotations():
    assert marked(STORY).rewrite(skip_quotations=True).text.endswith('"She is late," Sam said.')


def test_once_per_sentence():
    assert marked(STORY).rewrite(once_per="sentence").text == (
        "Ada Byron met Sam. Ada Byron said she'd lost her hat. "
        'Sam is kind. "Ada Byron is late," Sam said.'
    )


@pytest.mark.parametrize("options", [{"once_per": "chunk"}, {"min_confidence": 50}])
def test_bad_options(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        marked(STORY).rewrite(**options)


@pytest.mark.parametrize(
    ("name", "used"), [("Dr Byron", "Dr Byron"), (None, "Ada"), ("she", "Ada")]
)
def test_the_callers_name_is_used(name, used):
    document = marked("{1 Ada} said {1 she} won.")
    renamed = replace(document, entities=(replace(document.entities[0], name=name),))
    assert renamed.rewrite().text == f"Ada said {used} won."


def test_speakers_who_are_not_in_the_text():
    turns = Turn("Ada", 0, 15), Turn("Bo", 16, 28)
    document = marked("{2 {1 My} sister} rang.\nIs {2 she} well?", turns=turns)
    assert document.rewrite().text == "My sister rang.\nIs Ada's sister well?"
    assert document.rewrite(first_and_second_person=True).text.startswith("Ada's sister rang.")


def test_given_tokens_of_another_convention():
    markup = "{1 Sam} rang . {1 They} don't drive ."
    tokens = tuple(word.span() for word in re.finditer(r"\S+", marked(markup).text))
    document = marked(markup, tokens=tokens, sentence_starts=(0, 3))
    assert document.rewrite().text == "Sam rang . Sam doesn't drive ."


def test_chunks_make_sense_alone():
    document = marked(STORY)
    second, third = document.text.index("She said"), document.text.index("They are")
    chunks = document.chunks([(second, third - 1), (third, len(document.text))], once_per="chunk")
    assert [(chunk.text, [entity.name for entity in chunk.entities]) for chunk in chunks] == [
        ("Ada Byron said she'd lost her hat.", ["Ada Byron"]),
        ('Sam is kind. "Ada Byron is late," they said.', ["Sam", "Ada Byron"]),
    ]
    assert chunks[1].span_to_old(0, 3) == (third, third + 4)


def test_a_cut_through_a_pronoun_loses_nothing():
    chunks = marked("{1 Ada} said {1 she} won.").chunks([(0, 10), (10, 17)])
    assert [chunk.text for chunk in chunks] == ["Ada said s", "he won."]


@pytest.mark.parametrize("spans", [[0, 5], [(5, 2)], [(-1, 3)], [(0, 999)], ["some text"]])
def test_bad_chunks(spans):
    with pytest.raises(OptionError, match="chunk"):
        marked(STORY).chunks(spans)


PIECES = re.findall(
    r"\S+",
    """Ada Sam Inc. The the a A of and called who she her He they They it I my you 's ’d n't are
    have sing left men , . ( ) [ ] " ' ** ` - 7 é 🎉""",
)


@st.composite
def any_documents(draw):
    gaps = st.sampled_from([" ", " ", " ", "", "\r\n", "\n\n"])
    text, spans = "", []
    for piece, gap in draw(st.lists(st.tuples(st.sampled_from(PIECES), gaps), min_size=8)):
        spans.append((len(text), len(text) + len(piece)))
        text += piece + gap
    groups = [set(), set()]
    for first, (start, _) in enumerate(spans):
        end = spans[min(first + draw(st.sampled_from([0, 0, 0, 1, 2, 5])), len(spans) - 1)][1]
        groups[draw(st.integers(0, 1))].add((start, end))
    entities = (
        Entity(number, tuple(Mention(start, end, text[start:end]) for start, end in sorted(group)))
        for number, group in enumerate(groups)
    )
    return Document(text, tuple(entities))


@given(any_documents(), st.booleans())
def test_only_the_edits_change_the_text_whatever_the_links(document, everything):
    options = {"descriptions": everything, "first_and_second_person": everything}
    result = document.rewrite(**options)
    restored = result.text
    for edit in reversed(result.edits):
        start, end = edit.new_span
        assert (restored[start:end], document.text[slice(*edit.old_span)]) == (edit.new, edit.old)
        assert result.span_to_old(start, end) == edit.old_span
        restored = restored[:start] + edit.old + restored[end:]
    assert restored == document.text
    edited = {offset for edit in result.edits for offset in range(*edit.old_span)}
    for offset in set(range(len(document.text))) - edited:
        assert result.text[result.to_new(offset)] == document.text[offset]
        assert result.to_old(result.to_new(offset)) == offset
    assert document.chunks([(0, len(document.text))], **options)[0].text == result.text
