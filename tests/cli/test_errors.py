import json

import pytest
from scoring_samples import conll, conllu, saved


@pytest.fixture
def files(tmp_path):
    key = conll(d="Ada/(1) said\x1b she/(1) left")
    return saved(tmp_path, ".conll", key=key, response=key.replace("she\t(1)", "she\t(2)"))


def test_errors_are_counted_and_shown_in_context(cli, files):
    out = cli("errors", *files).out
    assert ["Divided", "entities", "0", "0", "1", "1"] in [
        line.split() for line in out.splitlines()
    ]
    assert "    Ada said\\x1b [she] left\n    not joined to: [Ada] said\\x1b she left\n" in out


def test_json_has_the_counts_and_as_many_examples_as_asked(cli, files):
    record = json.loads(cli("errors", *files, "--json").out)
    assert record["counts"]["divided"] == {"name": 0, "nominal": 0, "pronoun": 1}
    assert record["examples"][0]["mention"]["start"] == 10
    assert json.loads(cli("errors", *files, "--json", "--examples", 0).out)["examples"] == []


def test_examples_show_gaps_and_empty_nodes(cli, tmp_path):
    rows = "1 men 0 _ {}", "1.1 _ _ _ _", "2 all 1 _ {}", "3 came 1 _ _", "4 armed 1 _ {}"
    template = ";".join(rows)
    key = template.format("(e1[1/2]-x-1", "e1[1/2])", "(e1[2/2]-x-1)")
    response = template.format("(e1-x-1", "_", "e1)").replace("1.1 _ _ _ _;", "")
    files = saved(
        tmp_path, ".conllu", key=conllu(key.split(";")), other=conllu(response.split(";"))
    )
    shown = cli("errors", *files, "--singletons", "keep").out
    assert "[men all came armed]\n    should be: [men ∅ all … armed]" in shown
