"""MUC, brat and ACE: the formats that work on characters."""

import shutil
from dataclasses import replace

import pytest
from format_samples import SAMPLES, chains, entities, parse, sample, written

from corefkit import Document, formats
from corefkit.errors import CorefkitWarning, InputError, OptionError

SGML = sample("keys.sgml")


@pytest.fixture
def copies(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "samples")


def edit(path, old, new):
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def test_muc_chains_minimal_spans_and_status():
    first, second = parse(SGML)
    assert (first.id, second.id, second.text) == ("keys-1", "keys-2", "Ben sighed.")
    assert chains(first) == [["Poor Zoë", "She", "her"], ["her house\nkeys", "They"]]
    assert "B&B & Co." in first.text
    assert "cost < 5" in first.text
    keys, they = first.entities[1].mentions
    assert first.text[slice(*keys.minimal)] == "keys"
    assert (keys.extra, they.extra) == ({"MIN": "keys|house keys"}, {"optional": True})


def test_muc_comes_back_whole():
    assert written(parse(SGML), "muc") == (SGML, "")


def test_muc_keeps_min_and_status_through_json_lines():
    records, warning = written(parse(SGML), "jsonl")
    assert parse(written(parse(records), "muc")[0]) == parse(SGML)
    assert warning.endswith("other tags")


def test_new_entities_leave_the_other_tags():
    first = parse(SGML)[0]
    at = first.text.index("B&B")
    output, _ = written(replace(first, entities=entities(first.text, [(at, at + 3)])), "muc")
    assert "<HL> Poor Zoë </HL>" in output
    assert 'at <COREF ID="1">B&amp;B</COREF> & Co. </s>' in output


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Ben</COREF>", "Ben", 15, "never closed"),
        ('<COREF ID="1">Ben', "Ben", 15, "closes nothing"),
        ('<COREF ID="1">Ben', "<COREF>Ben", 15, "needs text and an ID"),
        ('<COREF ID="1">Ben', '<COREF ID="1" Ben', 15, "has no '>'"),
        ("</TEXT>\n</DOC>", "", 12, "cut short"),
    ],
)
def test_damaged_muc_is_an_error_with_its_line(old, new, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        parse(SGML.replace(old, new))
    assert raised.value.line == line


def test_a_ref_to_nothing_warns():
    with pytest.warns(CorefkitWarning, match="REF names 9"):
        parse(SGML.replace('REF="3"', 'REF="9"'))


def test_brat_links_types_and_attributes():
    [document] = formats.read(SAMPLES / "keys.ann")
    assert chains(document) == [["Zoë", "her", "She"], ["a dog there with spots"]]
    assert [entity.type for entity in document.entities] == ["Person", "Animal"]
    assert document.mentions[-1].extra == {"Wet": True, "fragments": [[27, 32], [39, 49]]}
    assert formats.read(SAMPLES / "keys.txt", format="brat") == [document]


def test_brat_comes_back_whole_and_can_be_written_anew(tmp_path):
    [document] = formats.read(SAMPLES / "keys.ann")
    formats.write(document, tmp_path / "keys.ann")
    assert (tmp_path / "keys.ann").read_text(encoding="utf-8") == sample("keys.ann")
    formats.write(replace(document, source=None), tmp_path / "anew", format="brat")
    assert formats.read(tmp_path / "anew") == [document]


def test_stand_off_offsets_survive_a_change_to_crlf(copies):
    for text, annotation in [("keys.txt", "keys.ann"), ("note.sgm", "note.apf.xml")]:
        edit(copies / text, "\n", "\r\n")
        assert chains(formats.read(copies / annotation)[0]) == chains(
            formats.read(SAMPLES / annotation)[0]
        )


def test_a_text_that_was_edited_is_refused(copies):
    for text, annotation in [("keys.txt", "keys.ann"), ("note.sgm", "note.apf.xml")]:
        edit(copies / text, "lost", "mislaid")
        with pytest.raises(InputError, match="not 'her'"):
            list(formats.read(copies / annotation))


def test_brat_names_stay_in_the_folder_and_apart(tmp_path):
    documents = [Document("a", id="../x"), Document("b", id="../x"), Document("c")]
    formats.write(documents, tmp_path / "out", format="brat")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert sorted(document.text for document in formats.read(tmp_path / "out")) == ["a", "b", "c"]


def test_brat_refuses_what_would_lose_text(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="other text"):
        formats.write(Document("a"), tmp_path / "notes.ann")
    with pytest.raises(OptionError, match="one document"):
        formats.write([Document("a"), Document("b")], tmp_path / "two.ann")
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_ace_extents_and_heads():
    [document] = formats.read(SAMPLES / "note.apf.xml")
    [entity] = document.entities
    assert (document.id, entity.type, chains(document)) == ("note", "PER", [["Young Zoë", "her"]])
    assert document.text[slice(*entity.mentions[0].minimal)] == "Zoë"
    assert [mention.kind for mention in entity.mentions] == ["name", "pronoun"]


def test_ace_without_its_text_keeps_its_offsets(copies):
    (copies / "note.sgm").unlink()
    with pytest.warns(CorefkitWarning, match="note.sgm is missing"):
        [document] = formats.read(copies / "note.apf.xml")
    assert document.entities == formats.read(SAMPLES / "note.apf.xml")[0].entities


def test_ace_refuses_entity_expansion(copies):
    edit(copies / "note.apf.xml", 'SYSTEM "apf.v5.1.1.dtd"', '[<!ENTITY a "aaaa">]')
    with pytest.raises(InputError, match="expansion is refused"):
        list(formats.read(copies / "note.apf.xml"))


def test_muc_6_called_the_status_stat():
    assert parse(SGML.replace("STATUS=", "STAT=")) == parse(SGML)


def test_muc_links_pass_over_optional_mentions():
    markup = '<COREF ID="7">Ada</COREF> <COREF ID="8" REF="7" STATUS="OPT">one</COREF> '
    [document] = parse(markup + '<COREF ID="9" REF="8">she</COREF>')
    assert '<COREF ID="3" TYPE="IDENT" REF="1">she' in written(document, "muc")[0]
