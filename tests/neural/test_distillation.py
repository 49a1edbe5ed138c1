"""What a teacher gives a student to learn from."""

import pytest

import corefkit
from corefkit.models import find_folder
from corefkit.neural.recipes import RECIPES
from corefkit.neural.training.distillation import with_taught_sources
from corefkit.neural.training.examples import make_example
from corefkit.neural.training.sources import load_sources
from corefkit.neural.training.teacher import transformer_teacher

TEXT = "Mara Quill, a baker, sold her van to Tom. He drove it to the coast, and she took a train."
GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
    f"1\t{TEXT}\tHe\t{TEXT.index('He')}\tMara Quill\t0\tFALSE\tTom\t{TEXT.index('Tom')}\tTRUE\t-\n"
)


def teacher_of(*schemes, name="fast"):
    return transformer_teacher(name, find_folder(name), schemes, 1)


def teach(names, cache, gold=None):
    options = {"commercial": True, "cache": cache, "report": print}
    return with_taught_sources(gold or {}, teacher_of("gum"), list(map(str, names)), **options)


def test_one_reading_gives_the_labels_of_a_run_for_each_scheme(tmp_path):
    schemes = "gum", "ontonotes", "litbank"
    taught = teacher_of(*schemes).label(corefkit.Document(TEXT), tmp_path)
    for scheme, annotation in zip(schemes, taught.annotations, strict=True):
        resolved = corefkit.load("fast", scheme=scheme, singletons="keep").resolve(TEXT)
        alone = make_example(resolved, scheme, partial=False)
        assert [annotation] == alone.annotations
        assert taught.tags == alone.tags
    assert len({tuple(annotation.labels) for annotation in taught.annotations}) == 3


def test_labels_are_reused_only_for_the_same_weights_and_schemes(tmp_path):
    teachers = [teacher_of("gum"), teacher_of("gum"), teacher_of("litbank")]
    stored = []
    for teacher in [*teachers, teacher_of("gum", name="default")]:
        teacher.label(corefkit.Document(TEXT), tmp_path)
        stored.append({path: path.stat().st_ino for path in tmp_path.iterdir()})
    assert stored[0] == stored[1]
    assert [len(files) for files in stored] == [1, 1, 2, 3]


def test_a_book_is_labelled_in_passages_that_lose_no_word(tmp_path):
    (tmp_path / "book.txt").write_text("\n\n".join([TEXT] * 260))
    (tmp_path / "note.txt").write_text(TEXT)
    book, note = teach([tmp_path / "book.txt", tmp_path / "note.txt"], tmp_path / "labels")
    assert len(book.examples) == 2
    words = [form for example in book.examples for form in example.layout.forms]
    assert words == list(note.examples[0].layout.forms) * 260
    assert book.share / note.share == pytest.approx(260**0.5)


def test_a_partly_labelled_corpus_keeps_its_gold_beside_the_teachers_labels(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFKIT_DATA", str(tmp_path))
    (tmp_path / "pronouns" / "gap").mkdir(parents=True)
    (tmp_path / "pronouns" / "gap" / "gap-development.tsv").write_text(GAP)
    gold = load_sources(["gap"], scheme="gum", commercial=True, recipe=RECIPES["fast"])
    [source] = teach(["gap"], tmp_path / "labels", gold)
    taught, own = source.examples[0].annotations
    assert [own] == gold["gap"].examples[0].annotations
    assert not taught.partial
    assert len(taught.labels) > len(own.labels)


def test_text_without_mentions_is_refused(tmp_path):
    (tmp_path / "dots.txt").write_text("...")
    with pytest.raises(corefkit.InputError, match=r"no mentions in .*dots\.txt"):
        teach([tmp_path / "dots.txt"], tmp_path / "labels")
