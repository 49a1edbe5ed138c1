from dataclasses import replace

import pytest
from format_samples import SAMPLES, chains, entities, parse, sample, written

from corefkit import Document, Mention, formats
from corefkit.errors import InputError

KEYS = sample("keys.conll")


def framed(rows):
    return f"#begin document (d); part 000\n{rows}\n#end document\n"


def test_parts_words_speakers_and_mentions():
    first, second = formats.read(SAMPLES / "keys.conll")
    assert (first.id, second.id) == ("notes/keys", "notes/keys_1")
    assert first.text == "Zoë lost her keys .\nNot them !"
    assert first.sentence_starts == (0, 5)
    assert first.speakers == ("Ben",) * 5 + (None,) * 3
    assert chains(first) == [["Zoë", "her"], ["her keys", "them"]]
    assert first.entities[1].mentions[0] == Mention(9, 17, "her keys", token_start=2, token_end=4)
    assert (second.source.format, second.source.line) == ("conll", 14)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\t", "   "),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("|", ""),
        lambda text: text.replace("\n\n", "\n \n\n"),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace("\n", "\t\n"),
        lambda text: text.replace("\t-\n", "\t\n"),
        lambda text: text.replace("0\t2\ther", "0 2 her"),
        lambda text: text.replace("#begin", "\ufeff# begin"),
        lambda text: text.rstrip(),
    ],
)
def test_untidy_files_read_the_same(change):
    assert parse(change(KEYS)) == parse(KEYS)


@pytest.mark.parametrize(
    "rows",
    [
        "Ada\t(0\n#\t-\n1\t0)",
        "0\tAda\t(0\n1\t#\t_\n2\t1\t0)",
        "d 0 Ada (0\nd 1 # -\nd 2 1 0)",
        "1 Ada ada NNP X (0\n2 # # SYM X -\n3 1 1 CD X 0)",
    ],
)
def test_the_word_column_is_found(rows):
    assert chains(parse(framed(rows))[0]) == [["Ada # 1"]]


def test_brackets_pair_as_in_the_reference_scorer():
    [document] = parse(framed("a (0\nb 0)|(0\nc 0)"))
    assert chains(document) == [["a b c", "b"]]


def test_repeated_mentions_stay_and_entities_come_as_the_scorer_meets_them():
    [document] = parse(framed("a (7|(3)|(3)|(5)\nb 7)"))
    assert [entity.id for entity in document.entities] == [3, 5, 7]
    assert chains(document) == [["a", "a"], ["a"], ["a b"]]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (framed("a -\nb (1\nc -"), 3, "in document d, '.1' opens a mention that is never closed"),
        (framed("a -\n\nb 1)"), 4, "never opened"),
        (framed("a (1)\nb 12"), 3, "not coreference"),
        (framed("a (PERSON)"), 2, "not coreference"),
        (framed("d 0 0 a -\nd 0 1\nd 0 2 c -"), 3, "has 3 columns"),
        ("#begin document (d);\na -\n", 1, "cut short"),
        ("#begin document (d);\na -\n" + framed("b -"), 3, "before the one above has ended"),
        (framed("a -") + "b -\n", 4, "tokens follow"),
    ],
)
def test_damage_is_an_error_with_its_line(text, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        parse(text)
    assert raised.value.line == line


def test_writing_gives_the_file_back():
    assert written(parse(KEYS), "conll") == (KEYS, "")


@pytest.mark.parametrize("separator", ["\t", "  "])
def test_new_entities_change_only_the_last_column(separator):
    text = KEYS.replace("\t", separator)
    first, second = parse(text)
    resolved = replace(first, entities=entities(first.text, [(0, 3), (13, 17)]))
    output, _ = written([resolved, second], "conll")
    assert chains(parse(output)[0]) == [["Zoë", "keys"]]
    for old, new in zip(text.split("\n"), output.split("\n"), strict=True):
        assert old.rpartition(separator)[0] == new.rpartition(separator)[0]


def test_the_header_survives_json_lines():
    records, _ = written(parse(KEYS), "jsonl")
    assert "#begin document (notes/keys); part 001\n" in written(parse(records), "conll")[0]


def test_mentions_that_brackets_cannot_spell_are_reported():
    document = Document("a b c", entities("a b c", [(0, 3), (2, 5)]))
    output, warning = written(document, "conll")
    assert chains(parse(output)[0]) == [["a b"]]
    assert "cross another of the same entity" in warning


def test_litbank_reads_alike_from_conll_and_brat(corpus_folder):
    folder = corpus_folder("litbank") / "coref"
    for brat in formats.read(folder / "brat")[:3]:
        [conll] = formats.read(folder / "conll" / f"{brat.id}.conll")
        assert sorted(chains(brat)) == sorted(chains(conll))
