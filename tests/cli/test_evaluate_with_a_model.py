"""`evaluate` with a shipped model. Nothing here depends on its links being right."""

import json

import pytest
from format_samples import SAMPLES

from corefkit.formats import read

# "her _ hat" holds an empty node, "a man … in red" has a gap, and "0.1" is a zero.
ROWS = """\
1 Ada Entity=(e1-person-1)
2 saw _
3 a Entity=(e2[1/2]-person-2
4 man Entity=e2[1/2])
5 there _
6 in Entity=(e2[2/2]-person-2
7 red Entity=e2[2/2])

0.1 _ Entity=(e1-person-1)
1 Gave _
2 him Entity=(e2-person-1)
3 her Entity=(e3-object-3(e1-person-1)
3.1 _ _
4 hat Entity=e3)

"""


@pytest.fixture
def key(tmp_path):
    rows = (line.split() for line in ROWS.split("\n"))
    lines = ("\t".join([*row[:2], *"_" * 7, row[2]]) if row else "" for row in rows)
    heading = "# newdoc id = d\n# global.Entity = eid-etype-head-other\n"
    (tmp_path / "key.conllu").write_text(heading + "\n".join(lines))
    return tmp_path / "key.conllu"


def figures(outcome):
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)["metrics"]


@pytest.mark.parametrize("flags", [(), ("--gold-mentions",)])
def test_the_kept_response_scores_as_evaluate_said(cli, key, tmp_path, flags):
    options, kept = ("--singletons", "keep", "--json"), tmp_path / "out.conllu"
    said = figures(cli("evaluate", key, "-m", "fast", "-o", kept, *flags, *options))
    assert figures(cli("score", key, kept, *options)) == said
    assert not flags or said["mor"]["f1"] == 100


def test_raw_text_is_given_no_zeros(cli, key, tmp_path):
    flags = "--raw-text", "--gold-mentions", "--singletons", "keep"
    assert cli("evaluate", key, "-m", "fast", *flags, "-o", tmp_path / "out.jsonl").status == 0
    [kept] = read(tmp_path / "out.jsonl")
    texts = [mention.text for mention in kept.mentions]
    assert texts == ["Ada", "a man there in red", "him", "her hat", "her"]


def test_a_muc_response_keeps_the_keys_other_tags(cli, tmp_path):
    cli("evaluate", SAMPLES / "keys.sgml", "-m", "fast", "-o", tmp_path / "out.sgml")
    assert "<HL>" in (tmp_path / "out.sgml").read_text(encoding="utf-8")
