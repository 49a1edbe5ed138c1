import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.document import Document, Entity, Mention, Node, Syntax
from corefkit.formats.tokens import join_tokens
from corefkit.text.heads import with_heads


def analysed(document):
    (mention,) = with_heads(document).mentions
    return mention.head and document.text[slice(*mention.head)], mention.kind


def plain(text, **fields):
    return Document(text, (Entity(0, (Mention(0, len(text), text, **fields),)),))


def parsed(tree, **fields):
    """The whole of a phrase written as form/UPOS/parent, with parents counted from 0."""
    rows = [word.split("/") for word in tree.split()]
    text, tokens = join_tokens([row[0] for row in rows], [0])
    syntax = tuple(Syntax(form, form, upos, "_", int(up), "dep") for form, upos, up in rows)
    return Document(text, plain(text, **fields).entities, tokens=tokens, syntax=syntax)


@pytest.mark.parametrize(
    ("phrase", "head", "kind"),
    [
        ("the old ferry to the island", "ferry", "nominal"),
        ("Ada Quill", "Ada", "name"),
        ("the Harbour Board", "Board", "name"),
        ("Ada’s brother", "brother", "nominal"),
        ("Ada 's", "Ada", "name"),
        ("her mother, Ruth", "mother", "nominal"),
        ("cats and dogs", "cats", "nominal"),
        ("a baker who sings", "baker", "nominal"),
        ("“Her”", "Her", "pronoun"),
        ("those", "those", "pronoun"),
        ("that plan", "plan", "nominal"),
        ("the US", "US", "name"),
        ("?", "?", "nominal"),
    ],
)
def test_rules(phrase, head, kind):
    assert analysed(plain(phrase)) == (head, kind)


@pytest.mark.parametrize(
    ("tree", "head", "kind"),
    [
        ("the/DET/1 boat/NOUN/-1 leaving/VERB/1", "boat", "nominal"),
        ("Ada/PROPN/-1 Quill/PROPN/0", "Ada", "name"),
        ("(/PUNCT/-1 we/PRON/0", "we", "pronoun"),
        ("all/DET/1 this/DET/-1", "this", "pronoun"),
        ("round/NOUN/1 about/NOUN/0", "round", "nominal"),
    ],
)
def test_trees(tree, head, kind):
    assert analysed(parsed(tree)) == (head, kind)


def test_a_given_head_is_kept_and_decides_the_kind():
    assert analysed(parsed("poet/NOUN/-1 Ada/PROPN/0", head=(5, 8))) == ("Ada", "name")
    assert analysed(plain("Ada", kind="nominal")) == ("Ada", "nominal")


def test_a_gap_holds_no_head():
    document = parsed("one/NUM/1 left/VERB/-1 here/ADV/0", nodes=(Node(0), Node(2)))
    assert analysed(document) == ("one", "nominal")


@given(st.text())
def test_any_visible_mention_gets_a_head_inside_it(text):
    document = with_heads(plain(text))
    head = document.mentions[0].head
    assert (head is None) == (not text.strip())
    assert head is None or 0 <= head[0] < head[1] <= len(text)
    assert with_heads(document) == document
