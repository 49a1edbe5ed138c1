import json

import pytest
from scoring_samples import conll, conllu, saved

KEY = conll(one="Ada/(1) said she/(1) lost her/(2|(1) keys/2)", two="Bo/(1) hurt himself/(1)")
RESPONSE = conll(one="Ada/(1) said she/(1) lost her/(2|(3) keys/2)", two="Bo/(4) hurt himself/(4)")


@pytest.fixture
def score(cli, tmp_path):
    def run(*options, key=KEY, response=RESPONSE):
        return cli("score", *saved(tmp_path, ".conll", key=key, response=response), *options)

    return run


def test_the_table_has_figures_counts_and_the_signature(score):
    outcome = score("--per-document", "--per-kind")
    rows = [line.split() for line in outcome.out.splitlines()]
    assert (outcome.status, outcome.err) == (0, "")
    assert ["MUC", "66.67", "100.00", "80.00", "2/3", "2/2"] in rows
    assert ["two", *["100.00"] * 4] in rows
    assert ["Anaphors:", "pronoun", "66.67", "100.00", "80.00", "2/3", "2/2"] in rows
    assert rows[-1][-1].startswith("match:exact|singletons:keep|version:")


def test_json_has_unrounded_percentages(score):
    record = json.loads(score("--json", "--singletons", "drop", "--per-document").out)
    assert list(record["metrics"]) == ["muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "mentions"]
    assert record["metrics"]["muc"]["recall"] == pytest.approx(200 / 3)
    assert record["metrics"]["mentions"]["counts"]["recall_denominator"] == 5
    assert [each["id"] for each in record["documents"]] == ["one", "two"]


def test_a_corefud_key_brings_its_defaults_and_takes_another_format(cli, tmp_path):
    rows = ["1 old 2 _ (e1-x-2", "2 Bo 3 _ e1)", "3 hurt 0 _ (e2-x-1)", "4 himself 3 _ (e1-x-1)"]
    [key] = saved(tmp_path, ".conllu", key=conllu(rows))
    [response] = saved(tmp_path, ".conll", response=conll(d="old Bo/(1) hurt himself/(1)"))
    record = json.loads(cli("score", key, response, "--json").out)
    assert record["signature"].startswith("match:head|singletons:drop|")
    assert (record["conll"], list(record["metrics"])[-2:]) == (100, ["mor", "zero"])


def test_a_missing_document_is_named_with_its_line(score):
    response = RESPONSE[: RESPONSE.index("#begin document (two)")]
    outcome = score(response=response)
    assert (outcome.status, outcome.out) == (1, "")
    assert "key.conll, line 10: the response lacks document two" in outcome.err
    assert score("--missing", "empty", response=response).status == 0


def test_a_lost_token_is_named_with_its_line(score):
    outcome = score(response=RESPONSE.replace("two\t0\t1\thurt\t-\n", ""))
    assert outcome.status == 1
    assert "response.conll, line 12: document two has 2 tokens" in outcome.err


def test_any_number_of_repeated_mentions_only_warns(score):
    outcome = score("--json", response=KEY.replace("Bo\t(1)", "Bo\t" + "(1)" * 20))
    assert "line 11: in document two, the response repeats 1" in outcome.err
    assert json.loads(outcome.out)["conll"] == 100


def test_an_empty_key_and_an_unknown_matching_are_refused(score):
    assert score(key="", response="").status == 1
    assert score("--match", "fuzzy").status == 2


def test_an_id_cannot_drive_the_terminal(score):
    text = conll(**{"a\x1b[2J": "Bo/(1) left"})
    assert "a\\x1b[2J" in score("--per-document", key=text, response=text).out


def test_plain_text_is_not_scored_as_a_response_without_mentions(cli, tmp_path):
    [key] = saved(tmp_path, ".conll", key=conll(d="Bo/(1) hurt himself/(1)"))
    outcome = cli("score", key, *saved(tmp_path, ".txt", d="Bo hurt himself"))
    assert (outcome.status, "plain text" in outcome.err) == (1, True)
