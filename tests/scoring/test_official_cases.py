import json

import pytest

from corefkit.formats import read
from corefkit.scoring import score


@pytest.mark.filterwarnings("ignore::corefkit.errors.CorefkitWarning")
def test_every_figure_that_the_official_scorers_print_for_their_own_cases(corpus_folder):
    folder = corpus_folder("scorer-cases")
    rows = list(map(json.loads, (folder / "expected.jsonl").read_text().splitlines()))
    wrong = []
    for row in rows:
        key, response = (read(folder / row[side]) for side in ("key", "response"))
        scores = score(key, response, match=row["match"], singletons=row["singletons"])
        for name, figures in row["expected"].items():
            ours = {figure: getattr(scores.metrics[name], figure) for figure in figures}
            if ours != pytest.approx(figures, abs=0.011):
                wrong.append((row["response"], row["match"], row["singletons"], name, ours))
    assert len(rows) == 433
    assert wrong == []
