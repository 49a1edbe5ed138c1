"""The page as HTML. What its script does is tested in test_browser.py."""

from collections import Counter, defaultdict
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.document import Document, Entity, Mention, Node
from corefkit.errors import InputError
from corefkit.formats import read
from corefkit.output.viewer import render_page
from corefkit.scoring import analyse_errors


class Page(HTMLParser):
    """Each view's text, and each mark's attributes with the text of its parts."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.marks, self.rows, self._open = [], [], [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        element = dict(attributes, tag=tag, text="")
        self.tags.append(element)
        if tag not in ("meta", "input"):
            self._open.append(element)
        if element.get("class") == "text":
            self.texts.append(element)
            self.marks.append(defaultdict(list))
        elif tag == "mark":
            self.marks[-1][int(element["data-mark"])].append(element)
        elif tag == "button" and "id" not in element:
            self.rows.append(element)

    def handle_endtag(self, tag):
        assert self._open.pop()["tag"] == tag

    def handle_data(self, data):
        for element in self._open[-12:]:
            element["text"] += data

    def errors(self):
        """Each error's type, with the text of the marks that it lies on."""
        return [
            (row["data-type"], [parts[0]["text"] for parts in self._marks_with(row["data-error"])])
            for row in self.rows
            if "data-error" in row
        ]

    def _marks_with(self, error):
        return [p for p in self.marks[0].values() if error in p[0].get("data-errors", "").split()]


def document(text, *chains, **fields):
    """A mention is its offsets, or else a text that occurs once."""

    def mention(where):
        if isinstance(where, str):
            where = text.index(where), text.index(where) + len(where)
        return Mention(*where, text[where[0] : where[1]])

    entities = (Entity(n, tuple(map(mention, chain))) for n, chain in enumerate(chains))
    return Document(text, tuple(entities), **fields)


@st.composite
def tangled_documents(draw):
    text = draw(st.text("ab <>&\"'\n😀$", max_size=30))
    span = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    return document(text, *draw(st.lists(st.lists(span, min_size=1, max_size=3), max_size=3)))


@given(tangled_documents())
def test_every_mention_covers_its_own_text_however_mentions_overlap(doc):
    page = Page(render_page(doc))
    assert page.texts[0]["text"] == doc.text
    drawn = [
        (int(parts[0]["data-entity"]), "".join(part["text"] for part in parts))
        for parts in page.marks[0].values()
    ]
    assert Counter(drawn) == Counter((e.id, m.text) for e in doc.entities for m in e.mentions)


def test_a_mention_with_a_gap_leaves_the_gap_unmarked():
    text, tokens = "a man came who sang", ((0, 1), (2, 5), (6, 10), (11, 14), (15, 19))
    mention = Mention(0, 19, text, nodes=tuple(map(Node, (0, 1, 3, 4))))
    page = Page(render_page(Document(text, (Entity("e1", (mention,)),), tokens=tokens)))
    assert [part["text"] for part in page.marks[0][0]] == ["a man", "who sang"]


def test_mentions_may_nest_deeper_than_python_recurses():
    doc = document("x" * 1500, [(0, end) for end in range(1, 1501)])
    assert len(Page(render_page(doc)).marks[0]) == 1500


@pytest.mark.parametrize("separator", ["\n", " "])
def test_a_long_text_comes_in_blocks_that_lose_nothing(separator):
    line = "Ada lost her keys." + separator
    doc = document(line * 2500, [(at, at + 3) for at in range(0, len(line) * 2500, len(line) * 9)])
    html = render_page(doc)
    assert html.count(f".{separator}</div><div>") >= 2
    assert Page(html).texts[0]["text"] == doc.text


def test_text_names_types_and_ids_stay_text():
    markup = "\"'></title></script><img src=x>$script"
    mention = Mention(0, len(markup), markup)
    doc = Document(markup, (Entity(markup, (mention,), markup, markup),), id=markup)
    page = Page(render_page(doc, key=replace(doc, entities=())))
    tags = Counter(element["tag"] for element in page.tags)
    assert (tags["img"], tags["script"]) == (0, 1)
    assert page.texts[0]["text"] == page.rows[0]["data-id"] == markup


def test_control_characters_and_lone_surrogates_are_visible_and_can_be_saved():
    html = render_page(document("a\x00b\x1bc\ud800")).encode().decode()
    assert Page(html).texts[0]["text"] == "a␀b␛c\ufffd"


def test_entities_are_listed_largest_first_with_a_name_and_a_count():
    doc = document("Bo waved. She saw Ada, and her dog.", ["Bo"], ["She", "Ada", "her"])
    assert [row["text"] for row in Page(render_page(doc)).rows] == ["1Ada3She · her", "0Bo1"]


def test_a_notebook_gets_the_same_page_in_a_sandbox():
    doc = document('Ada said "<b>I</b> & you".', ["Ada", "I"])
    [frame] = Page(doc._repr_html_()).tags
    assert (frame["srcdoc"], frame["sandbox"]) == (render_page(doc), "allow-scripts")


def test_what_is_not_a_document_is_refused():
    with pytest.raises(InputError, match="cannot show a str"):
        render_page("Ada left.")


STORY = "Ada met the tall vicar. She bowed. He smiled at her, Bo waved his hat. It rained on us."


@pytest.mark.parametrize("spacing", [" ", "  \n"])
def test_errors_lie_on_their_mentions_even_if_the_key_is_spaced_differently(spacing):
    key = document(
        STORY.replace(". ", "." + spacing),
        ["Ada", "She", "her"],
        ["Bo", "his"],
        ["vicar", "He"],
    )
    response = document(STORY, ["Ada", "He", "hat"], ["She"], ["vicar."], ["It", "us"])
    errors = Page(render_page(response, key=key)).errors()
    assert errors == [
        ("span", ["vicar."]),
        ("divided", ["She"]),
        ("conflated", ["He"]),
        ("divided", ["He"]),
        ("missing_mention", ["her"]),
        ("missing_entity", ["Bo", "his"]),
        ("extra_mention", ["hat"]),
        ("extra_entity", ["It", "us"]),
    ]


@pytest.mark.filterwarnings("ignore:.*repeats")
@given(st.data())
def test_every_error_of_the_analysis_is_shown_on_a_mention(data):
    span = st.lists(st.integers(0, 5), min_size=2, max_size=2, unique=True).map(sorted)
    chain = st.lists(span.map(lambda words: (2 * words[0], 2 * words[1] - 1)), min_size=1)
    key, response = (document("a b c d e", *data.draw(st.lists(chain, max_size=3))) for _ in "kr")
    errors = Page(render_page(response, key=key)).errors()
    mistakes = analyse_errors(key, response).mistakes
    assert Counter(type for type, _ in errors) == Counter(each.type for each in mistakes)
    assert all(marks for _, marks in errors)


def test_a_missing_zero_is_shown_where_the_key_has_it(tmp_path):
    rows = [
        "# global.Entity = eid-etype-head",
        "1\tAna\t_\t_\t_\t_\t2\tnsubj\t2:nsubj\tEntity=(e1-person-1)",
        "2\tvino\t_\t_\t_\t_\t0\troot\t0:root\t_",
        "2.1\t_\t_\t_\t_\t_\t_\t_\t3:nsubj\tEntity=(e1-person-1)",
        "3\tcantando\t_\t_\t_\t_\t2\tadvcl\t2:advcl\t_",
    ]
    (tmp_path / "key.conllu").write_text("\n".join(rows) + "\n\n")
    [key] = read(tmp_path / "key.conllu")
    page = Page(render_page(replace(key, entities=()), key=key))
    assert page.errors() == [("missing_entity", ["Ana", ""])]
    assert [parts[0]["data-at"] for parts in page.marks[0].values()] == ["0:3", "8:8"]


def test_one_document_can_be_compared_with_a_key_of_many():
    keys = [document(f"{name} left.", [name], id=name) for name in ("Ada", "Bo")]
    page = Page(render_page(document("Bo left.", id="Bo"), key=keys))
    assert page.errors() == [("missing_entity", ["Bo"])]
    assert len(page.texts) == 2


def test_a_key_with_another_text_is_refused():
    with pytest.raises(InputError, match="differs from the key"):
        render_page(document("Ada left."), key=document("Bo left."))
