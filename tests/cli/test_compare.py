import json

import pytest
from scoring_samples import conll, saved


@pytest.fixture
def files(tmp_path):
    key = conll(**{f"d{n}": "Bo/(1) hurt himself/(1)" for n in range(10)})
    return saved(tmp_path, ".conll", key=key, a=key.replace("self\t(1)", "self\t(2)"), b=key)


def test_the_table_gives_the_gain_and_both_p_values(cli, files):
    rows = [line.split() for line in cli("compare", *files, "--trials", 99).out.splitlines()]
    assert rows[1][:8] == ["MUC", "0.00", "100.00", "+100.00", "+100.00", "to", "+100.00", "0.0100"]


def test_json_names_the_seed_and_the_trials(cli, files):
    record = json.loads(cli("compare", *files, "--json", "--seed", 7).out)
    assert "|trials:10000|seed:7|version:" in record["signature"]
    assert record["conll"]["p_randomisation"] == pytest.approx(2 / 2**10, abs=0.002)


def test_a_confidence_in_percent_is_a_wrong_call(cli, files):
    assert cli("compare", *files, "--confidence", 95).status == 2
