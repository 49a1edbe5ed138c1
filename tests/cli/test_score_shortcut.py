import json
import re
from random import Random

import pytest
from scoring_samples import conll, saved

CELLS = ["", "", "", "(1)", "(2)", "(1|(2)", "(1", "1)", "1)|(1", "(3)(1)"]
DAMAGE = [
    ("\t-\n", "\t\n"),
    (")\n", ")\t\n"),
    ("\t-\n", "\n"),
    ("\t-\n", "\toops\n"),
    ("\t-\n", "\t|\n"),
    ("\t-\n", "\t-\n\n\n"),
    ("\t-\n", "\t-\n# note\n"),
    ("\n", "\r\n"),
    ("\t", " "),
    ("\t", "   "),
    ("\n", "\r"),
    ("#begin", "\ufeff#begin"),
    ("\tw\t", "\tw" + "\t*" * 8 + "\t"),
    ("\tw\t", "\tw\f\t"),
    ("\tw\t", "\tW\t"),
    ("\nb\t", "\n#\t"),
    ("(b)", "(c)"),
    ("#end document\n", ""),
]


def like_ontonotes(text, separator):
    """Twelve columns, and thirteen in some rows."""
    text = re.sub(r"(?m)\t(?=[^\t\n]*$)", "\t*" * 7 + "\t", text)
    return text.replace("\t(", "\t(V*)\t(").replace("\t", separator)


def some_file(random):
    def words():
        # The last cell repeats a mention, which sends its document to the ordinary reader.
        cells = ["(1", *random.choices(CELLS, [5] * (len(CELLS) - 1) + [1], k=4), "1)"]
        balance = "".join(cells).count("(") - "".join(cells).count(")")
        return (
            " ".join(f"w/{c}" for c in cells) if not balance or random.random() < 0.02 else words()
        )

    text = conll(**{name: words() for name in random.sample("ab", 2)})
    if random.random() < 0.3:
        text = like_ontonotes(text, random.choice(["\t", "  "]))
    if random.random() < 0.3:
        text = text.replace(*random.choice(DAMAGE), random.choice([1, -1]))
    return text


@pytest.mark.parametrize("singletons", ["keep", "drop"])
def test_the_shortcut_changes_no_figure_and_no_message(cli, tmp_path, monkeypatch, singletons):
    random, statuses = Random(singletons), set()
    for _ in range(40):
        files = saved(tmp_path, ".conll", key=some_file(random), response=some_file(random))
        command = "score", *files, "--json", "--per-document", "--singletons", singletons
        quick = cli(*command)
        with monkeypatch.context() as patch:
            patch.setattr("corefkit.cli.score_inputs.aligned_quickly", lambda *_: None)
            ordinary = cli(*command)
        assert (quick.status, _rounded(quick.out)) == (ordinary.status, _rounded(ordinary.out))
        # Of several faults, either may be met first.
        assert quick.err == ordinary.err or quick.status == 1
        statuses.add((quick.status, bool(quick.err)))
    assert statuses == {(0, False), (0, True), (1, True)}


@pytest.mark.parametrize(
    "saved_as",
    [
        str,
        lambda text: text.replace("\t", " "),
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: like_ontonotes(text, "   "),
        lambda text: like_ontonotes(text, "\t"),
    ],
)
def test_tidy_files_take_the_shortcut(cli, tmp_path, monkeypatch, saved_as):
    text = saved_as(conll(a="Bo/(1) hurt himself/(1)", b="the/(2 end/2)"))
    monkeypatch.delattr("corefkit.formats.conll_reader.read")
    outcome = cli("score", *saved(tmp_path, ".conll", key=text, response=text), "--json")
    assert json.loads(outcome.out)["conll"] == 100


def _rounded(out):
    return out and json.loads(out, parse_float=lambda figure: round(float(figure), 8))
