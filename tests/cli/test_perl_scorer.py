import re

import pytest
from scoring_samples import conll, saved

from corefkit.cli.perl_scorer import main

KEY = conll(one="Ada/(1) said she/(1) lost her/(2|(1) keys/2)", two="Bo/(1) hurt himself/(1)")
RESPONSE = KEY.replace("(2|(1)", "(2|(3)")
RULE = "-" * 74
# The pattern with which e2e-coref and its descendants read the scorer's output.
PARSED = re.compile(
    r".*Coreference: Recall: \([0-9.]+ / [0-9.]+\) ([0-9.]+)%\tPrecision: \([0-9.]+ / [0-9.]+\) "
    r"([0-9.]+)%\tF1: ([0-9.]+)%.*",
    re.DOTALL,
)


@pytest.fixture
def scorer(tmp_path, capsys):
    def run(metric, *more, response=RESPONSE):
        files = saved(tmp_path, ".conll", key="\ufeff" + KEY, response=response)
        with pytest.raises(SystemExit) as stopped:
            main([metric, *map(str, files), *more])
        return stopped.value.code, capsys.readouterr().out

    return run


def test_totals_parse_with_the_usual_pattern_and_are_truncated(scorer):
    status, out = scorer("muc", "none")
    assert (status, PARSED.match(out).groups()) == (0, ("66.66", "100", "80"))
    assert out.startswith("version: 8.01 ")


def test_one_document_is_printed_in_full(scorer):
    name = "(one); part 000"
    listing = [f"====> {name}:", f"File {name}:"]
    figures = "Recall: (1 / 2) 50%\tPrecision: (1 / 1) 100%\tF1: 66.66%"
    assert scorer("muc", name)[1].splitlines()[1:] == [
        f"{name}:",
        *[*listing, "Entity 0: (0,0) (2,2) (4,4)", "Entity 1: (4,5)"],
        *[*listing, "Entity 0: (0,0) (2,2)", "Entity 1: (4,4)", "Entity 2: (4,5)"],
        "Total key mentions: 4",
        "Total response mentions: 4",
        "Strictly correct identified mentions: 4",
        "Partially correct identified mentions: 0",
        "No identified: 0",
        "Invented: 0",
        *[figures, RULE, "", "====== TOTALS ======="],
        "Identification of Mentions: Recall: (4 / 4) 100%\tPrecision: (4 / 4) 100%\tF1: 100%",
        *[RULE, f"Coreference: {figures}", RULE],
    ]


def test_all_prints_five_metrics_and_blanc_in_its_own_form(scorer):
    out = scorer("all")[1]
    assert re.findall(r"METRIC (\w+):", out) == ["muc", "bcub", "ceafm", "ceafe", "blanc"]
    assert "\nBLANC: Recall: (0.75 / 1) 75%\tPrecision: (0.8 / 1) 80%\tF1: 70.83%\n" in out


def test_what_the_perl_scorer_passes_over_is_an_error(scorer):
    short = conll(two="Bo/(1) hurt himself/(1)")
    assert scorer("muc", "none", response=short) == (1, "")
    assert "(1 / 3) 33.33%" in scorer("muc", "none", "--missing", "empty", response=short)[1]
    assert scorer("muc", "three") == (1, "")
    assert scorer("lea") == (2, "")
