"""The component as users meet it: through its entry point, which no test imports."""

import shutil

import pytest

from corefkit.errors import ModelError, OptionError
from corefkit.models import load
from corefkit.models.registry import list_models

spacy = pytest.importorskip("spacy")
from spacy.tokens import Doc, DocBin  # noqa: E402

TEXTS = [
    "Ada lost her keys. She found them later.",
    "",
    " \n ",
    "😀  Tom  called\r\n\r\n\this sister.\u00a0He  missed her.",
]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("corefkit", config={"model": "fast", "threads": 1} | config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


@pytest.fixture(scope="module")
def results():
    found = list(load("fast", threads=1).pipe(TEXTS))
    assert found[0].entities and found[-1].entities
    return found


def clusters(doc):
    return {name: [(s.start_char, s.end_char) for s in group] for name, group in doc.spans.items()}


def clusters_of(result, prefix="coref_clusters"):
    return {
        f"{prefix}_{number}": [(mention.start, mention.end) for mention in entity.mentions]
        for number, entity in enumerate(result.entities, 1)
    }


def test_a_blank_pipeline_gives_what_the_resolver_gives(nlp, results):
    expected = list(map(clusters_of, results))
    assert [clusters(nlp(text)) for text in TEXTS] == expected
    piped = list(nlp.pipe(zip(TEXTS, "abcd", strict=True), as_tuples=True, batch_size=3))
    assert [clusters(doc) for doc, _ in piped] == expected
    assert [context for _, context in piped] == list("abcd")
    assert [doc._.corefkit for doc, _ in piped] == results


def test_worker_processes_give_the_same(nlp, results):
    docs = list(nlp.pipe(TEXTS, n_process=2, batch_size=2))
    assert list(map(clusters, docs)) == list(map(clusters_of, results))
    assert [doc._.corefkit for doc in docs] == results


@pytest.mark.parametrize("user_data", [False, True])
def test_clusters_survive_a_docbin(nlp, results, user_data):
    saved = DocBin(docs=[nlp(TEXTS[0])], store_user_data=user_data).to_bytes()
    [doc] = DocBin(store_user_data=user_data).from_bytes(saved).get_docs(spacy.blank("en").vocab)
    result, entity = results[0], results[0].entities[0]
    assert clusters(doc) == clusters_of(result)
    assert doc.spans["coref_clusters_1"].attrs == {
        "name": entity.name,
        "type": entity.type,
        "confidences": [mention.confidence for mention in entity.mentions],
    }
    assert doc._.corefkit == (result if user_data else None)
    if user_data:
        assert list(doc._.corefkit.words.tags) == list(result.words.tags)
        assert doc._.corefkit.rewrite().text == result.rewrite().text


def test_a_part_does_not_claim_the_result_of_the_whole(nlp):
    assert nlp(TEXTS[0])[5:].as_doc(copy_user_data=True)._.corefkit is None


def test_mentions_grow_to_whole_tokens_and_are_not_repeated(nlp, results):
    doc = nlp(Doc(nlp.vocab, words=["Ada lost her keys.", "She found them later."], spaces=[1, 0]))
    assert doc._.corefkit == results[0]
    for entity, group in zip(results[0].entities, doc.spans.values(), strict=True):
        holding = {int(mention.start >= doc[1].idx) for mention in entity.mentions}
        assert [(span.start, span.end) for span in group] == [(n, n + 1) for n in sorted(holding)]
        assert len(group.attrs["confidences"]) == len(group)


def test_old_clusters_go_and_other_groups_stay(nlp, results):
    doc = nlp.make_doc(TEXTS[0])
    doc.spans["coref_clusters_99"] = doc.spans["sc"] = [doc[:1]]
    assert clusters(nlp(doc)) == clusters_of(results[0]) | {"sc": [(0, 3)]}


def test_hints_reach_the_resolver(nlp):
    text, hints = "Ada left. Byron stayed.", {"corefkit": {"same": [["Ada", "Byron"]]}}
    for doc in (nlp(text, component_cfg=hints), *nlp.pipe([text], component_cfg=hints)):
        assert [span.text for span in doc.spans["coref_clusters_1"]] == ["Ada", "Byron"]


@pytest.mark.parametrize("from_folder", [False, True])
def test_a_saved_pipeline_keeps_its_settings_and_its_model(tmp_path, results, from_folder):
    [entry] = [entry for entry in list_models() if entry.name == "fast"]
    model = str(shutil.copytree(entry.folder, tmp_path / "mine")) if from_folder else "fast"
    pipeline(model=model, span_cluster_prefix="chain").to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "mine", ignore_errors=True)
    loaded = spacy.load(tmp_path / "saved")
    loaded.to_disk(tmp_path / "saved")
    assert clusters(loaded(TEXTS[0])) == clusters_of(results[0], "chain")


def test_a_wrong_setting_is_reported_when_the_component_is_added():
    with pytest.raises(ModelError, match="no model or folder 'fsat'"):
        pipeline(model="fsat")
    with pytest.raises(OptionError, match="singletons"):
        pipeline(singletons="yes")
