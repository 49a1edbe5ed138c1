import json

import pytest
from format_samples import SAMPLES, chains, parse, sample, written

from corefkit import Document, formats
from corefkit.errors import CorefkitWarning, InputError
from corefkit.formats.record import from_record, to_record


def gold(record, **mention):
    return record | {"entities": [{"mentions": [mention]}]}


def test_unknown_fields_pass_through_at_every_level():
    mention = {"start": 0, "end": 3, "text": "Ada", "head": [0, 3], "kind": "name", "by": "x"}
    entity = {"id": 0, "name": "Ada", "type": "person", "link": 7, "mentions": [mention]}
    record = {"id": 0, "text": "Ada left.", "meta": {"a": [1]}, "entities": [entity]}
    assert from_record(record).to_dict() == record


def test_turns_are_joined_and_mentions_know_theirs():
    turns = [{"speaker": "Ben", "text": "", "start": 1.5}, {"speaker": None, "text": "I see."}]
    record = to_record(from_record(gold({"turns": turns}, start=1, end=2)))
    assert (record["text"], record["turns"]) == ("\nI see.", turns)
    assert record["entities"][0]["mentions"] == [{"start": 1, "end": 2, "text": "I", "turn": 1}]
    assert to_record(from_record(record)) == record


def test_given_tokens_are_kept_and_mentions_know_theirs():
    given = {"sentences": [["New York", "."], ["It"]], "speakers": [["-", "-"], ["Ben"]]}
    document = from_record(gold(given, token_start=2, token_end=3))
    assert (document.text, chains(document)) == ("New York .\nIt", [["It"]])
    assert (document.mentions[0].token_start, document.speakers) == (2, (None, None, "Ben"))
    assert to_record(document).items() >= given.items()


def test_tokens_are_placed_in_a_text_that_is_given_too():
    assert from_record({"text": "a,  a", "sentences": [["a", ",", "a"]]}).tokens[2] == (4, 5)


def test_tokens_that_searching_would_misplace_get_offsets():
    document = Document("a a", tokens=((2, 3),), sentence_starts=(0,))
    assert from_record(to_record(document)) == document


def test_beside_a_text_other_shapes_are_the_users_own_fields():
    record = {"id": 1.5, "text": "Hi.", "turns": 3, "sentences": ["Hi."], "speakers": ["Ben"]}
    assert to_record(from_record(record)) == record | {"entities": []}


def test_offsets_from_a_data_frame():
    assert chains(from_record(gold({"text": "Ada"}, start=0.0, end=3.0))) == [["Ada"]]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("Ada", "a record is an object"),
        ({"body": "Ada"}, 'it has "body"'),
        ({"text": 3}, "a string"),
        ({"turns": ["Hi"]}, "a list of objects"),
        ({"turns": [{"speaker": "Ben"}]}, "in every turn"),
        ({"sentences": ["Ada left"]}, "lists of words"),
        ({"sentences": [["a", "b"]], "speakers": [["-"]]}, "as long as"),
        ({"text": "a", "sentences": [["b"]]}, "not in"),
        ({"text": "Ada", "entities": [{"label": "PER"}]}, "rename"),
        (gold({"text": "Ada"}, start=0, end=4), "from 0 to 3"),
        (gold({"text": "Ada"}, start=-1, end=2), "from 0 to 3"),
        (gold({"text": "Ada"}, start=1, end=1), "empty"),
        (gold({"text": "😀 Ada!"}, start=3, end=6, text="Ada"), "UTF-16"),
        (gold({"text": "Ada"}, start=0, end=3, kind="NNP"), "name, nominal, pronoun"),
        (gold({"sentences": [["a"]]}, start=0, end=1, nodes=[[0, 1]]), "empty_nodes"),
    ],
)
def test_a_bad_record_is_refused_with_its_line(record, cause):
    with pytest.raises(InputError, match=cause) as raised:
        parse('{"text": ""}\n\n' + json.dumps(record), "input.jsonl")
    assert raised.value.line == 3


def test_lone_surrogates_and_line_separators_survive(tmp_path):
    document = Document("a\ud83d b\u2028é\x00")
    formats.write(document, tmp_path / "out.jsonl")
    assert len((tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()) == 1
    assert formats.read(tmp_path / "out.jsonl") == [document]


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_or_an_indented_record_is_read(indent):
    records = [{"text": "a"}, {"text": "b"}]
    assert parse(json.dumps(records, indent=indent)) == [Document("a"), Document("b")]
    assert parse(json.dumps(records[0], indent=indent)) == [Document("a")]
    with pytest.raises(InputError, match="not valid JSON"):
        parse(json.dumps(records, indent=indent)[:-1], "cut.json")


def test_e2e_ends_are_inclusive_and_the_file_comes_back():
    documents = formats.read(SAMPLES / "keys.jsonlines")
    assert (documents[0].id, chains(documents[0])) == ("keys_0", [["Zoë", "her"], ["her keys"]])
    assert written(documents, "jsonlines") == (sample("keys.jsonlines"), "")


def test_e2e_predictions_are_read_in_place_of_gold():
    record = {"doc_key": "d", "sentences": [["a", "b"]], "speakers": [["-", "-"]]}
    record |= {"clusters": [[[0, 0]]], "predicted_clusters": [[[1, 1]]]}
    with pytest.warns(CorefkitWarning, match="predicted"):
        documents = parse(json.dumps(record))
    assert chains(documents[0]) == [["b"]]
    assert json.loads(written(documents, "jsonlines")[0]) == record


def test_an_e2e_mention_beyond_the_tokens_is_refused():
    with pytest.raises(InputError, match="inclusive"):
        parse('{"doc_key": "d", "sentences": [["a"]], "clusters": [[[0, 1]]]}')
