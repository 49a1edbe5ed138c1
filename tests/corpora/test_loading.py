import pytest
import small_corpora

from corefkit.corpora import CORPORA, litbank_quotations, load_corpus
from corefkit.errors import InputError, OptionError


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    return small_corpora.install(tmp_path, monkeypatch)


def chains(document):
    return [[mention.text for mention in entity.mentions] for entity in document.entities]


def test_gum_splits_leave_out_reddit_and_on_request_non_commercial_genres():
    def ids(*arguments, **options):
        return [document.id for document in load_corpus(*arguments, **options)]

    assert ids("gum", "test") == ["GUM_news_c"]
    assert ids("gum", "train") == ["GUM_bio_a", "GUM_fiction_b"]
    assert ids("ontogum", "train", commercial=True) == ["GUM_bio_a"]


def test_gum_has_heads_and_kinds():
    (document,) = load_corpus("gum", "test")
    found = [(document.text[slice(*m.head)], m.kind) for m in document.mentions]
    assert found == [("Ada", "name"), ("She", "pronoun"), ("Gulls", "nominal")]
    assert chains(load_corpus("ontogum", "test")[0]) == [["Ada Quill", "She"]]


def test_litbank_has_kinds_types_and_speakers():
    (document,) = load_corpus("litbank", "test")
    assert [entity.type for entity in document.entities] == ["person", "object"]
    assert [mention.kind for mention in document.mentions] == ["pronoun", "name", "nominal"]
    (quotation,) = litbank_quotations("test")[document.id]
    assert document.text[quotation.start : quotation.end] == "“ I ca n't , ”"
    assert quotation.speaker == document.entities[0].id


def test_gap_joins_what_is_labelled_true():
    first, second, _ = load_corpus("gap", "test")
    assert (chains(first), chains(second)) == ([["Ada", "she"], ["Ruth"]], [["Tom"], ["Ivo", "he"]])


def test_winobias_labels_both_occupations():
    documents = {document.id: document for document in load_corpus("winobias", "test")}
    assert chains(documents["pro-type1-1"]) == [["The sailor", "he"], ["a weaver"]]
    assert chains(documents["anti-type2-1"]) == [["a weaver", "he"], ["The sailor"]]


def test_wsc_locates_paraphrased_answers():
    documents = load_corpus("wsc", "test")
    assert documents[1].text == "Ivo rang Ivo's aunt, as we owed her."
    assert [chains(document) for document in documents] == [
        [["vase", "it"], ["The kettle"]],
        [["aunt", "her"], ["Ivo", "Ivo"]],
        [["Red hens", "they"], ["grey ones"]],
        [["cat", "it"], ["rowers"]],
    ]


@pytest.mark.parametrize("content", ["<collection><schema>", "<c><schema><text/></schema></c>"])
def test_a_damaged_wsc_file_is_named(data, content):
    (data / "pronouns/wsc/WSCollection.xml").write_text(content)
    with pytest.raises(InputError, match=r"WSCollection\.xml"):
        load_corpus("wsc", "test")


def test_errors_give_the_remedy():
    with pytest.raises(InputError, match="corefkit data fetch wikinews"):
        load_corpus("wikinews", "train")
    with pytest.raises(OptionError, match="Choose from: dev, test"):
        load_corpus("winobias", "train")
    with pytest.raises(OptionError, match="Choose from: gum, "):
        load_corpus("muc", "train")


@pytest.mark.parametrize(
    ("name", "size"), [("ontogum", 30), ("litbank", 10), ("gap", 454), ("winobias", 1584)]
)
def test_real_dev_splits(corpus_folder, monkeypatch, name, size):
    monkeypatch.setenv(
        "COREFKIT_DATA", str(corpus_folder(CORPORA[name].folder.split("/")[0]).parent)
    )
    documents = load_corpus(name, "dev")
    assert len({document.id for document in documents}) == size
    for document in documents:
        assert document.mentions
        assert all(document.text[m.start : m.end] == m.text for m in document.mentions)
