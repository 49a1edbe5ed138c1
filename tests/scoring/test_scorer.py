import subprocess
import sys
from dataclasses import replace

import pytest
from scoring_samples import conll, marked, saved

from corefkit import __version__
from corefkit.errors import CorefkitWarning, InputError
from corefkit.formats import read
from corefkit.scoring import score

ADA = marked("[1 Ada] lost [2 [1 her] keys] and [1 she] found [2 them]", "ada")
BO = marked("[1 Bo] hurt [1 himself]", "bo")


def test_documents_pair_by_id_and_their_counts_add_up():
    scores = score(iter([ADA, BO]), iter([replace(BO, entities=()), ADA]))
    assert [(each.id, each.conll) for each in scores.documents] == [("ada", 100), ("bo", 0)]
    assert scores.metrics["muc"].counts == (3, 4, 3, 3)
    assert scores.signature == f"match:exact|singletons:keep|version:{__version__}"


def test_documents_without_ids_pair_in_order():
    nameless = [replace(ADA, id=None), replace(BO, id=None)]
    assert score(nameless, nameless).conll == score([ADA, BO], nameless).conll == 100


def test_files_without_headers_pair_whatever_they_are_called(tmp_path):
    rows = "0 Bo (1)\n1 hurt -\n2 himself (1)\n"
    assert score(*map(read, saved(tmp_path, ".conll", gold=rows, system=rows))).conll == 100


def test_a_first_part_has_one_name_in_all_formats():
    assert score(BO, replace(BO, id="bo_0")).conll == 100


def test_a_missing_document_is_an_error_or_empty():
    with pytest.raises(InputError, match="lacks document ada"):
        score([ADA, BO], [BO])
    with pytest.warns(CorefkitWarning, match="lacks document ada"):
        scores = score([ADA, BO], [BO], missing="empty")
    assert [each.conll for each in scores.documents] == [0, 100]
    assert "|missing:empty|" in scores.signature


@pytest.mark.parametrize("response", [[ADA, BO], [ADA, ADA], [BO]])
def test_an_extra_document_is_always_an_error(response):
    with pytest.raises(InputError, match="no place for the response's document"):
        score([ADA], response, missing="empty")


def test_documents_and_plain_clusters_do_not_mix():
    with pytest.raises(InputError, match="both sides"):
        score(BO, [[(0, 2), (8, 15)]])


def test_scores_by_kind_add_up_to_the_totals():
    response = marked("[1 Ada] lost [2 [1 her] keys] and [2 she] found them", "ada")
    scores = score(ADA, response, per_kind=True)
    assert scores.kinds["pronoun"]["mentions"].counts == (2, 3, 2, 2)
    assert scores.kinds["pronoun"]["anaphors"].counts == (1, 3, 1, 2)
    for name in "mentions", "bcub":
        columns = zip(*(kind[name].counts for kind in scores.kinds.values()), strict=True)
        assert tuple(map(sum, columns)) == pytest.approx(scores.metrics[name].counts)


def test_exact_scoring_loads_neither_numpy_nor_scipy(tmp_path):
    [path] = saved(tmp_path, ".conll", key=conll(d="Bo/(1) hurt himself/(1)"))
    command = [sys.executable, "-X", "importtime", "-m", "corefkit", "score", path, path]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "corefkit.scoring.metrics" in imported
    assert "numpy" not in imported
