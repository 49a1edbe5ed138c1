import json
import sys

import pytest

from corefkit.formats import read
from corefkit.models import load
from corefkit.output.viewer import render_page

TEXT = "Ada lost her keys. She found them later."


def record(id, *chains):
    entities = [{"mentions": [{"start": a, "end": b} for a, b in chain]} for chain in chains]
    return json.dumps({"id": id, "text": TEXT, "entities": entities}) + "\n"


@pytest.fixture
def response(tmp_path):
    path = tmp_path / "response.jsonl"
    path.write_text(record("a", [(0, 3), (29, 33)]) + record("b"))
    return path


@pytest.fixture
def key(tmp_path):
    path = tmp_path / "key.jsonl"
    path.write_text(record("a", [(0, 3), (9, 12)], [(29, 33)]) + record("b"))
    return path


@pytest.fixture(scope="module")
def fast():
    return load("fast", threads=1)


def test_a_file_with_entities_is_shown_as_it_is_with_its_empty_documents(cli, response, tmp_path):
    outcome = cli("view", response, "-o", tmp_path / "page.html")
    assert (outcome.status, outcome.out, outcome.err) == (0, "", "")
    assert (tmp_path / "page.html").read_text(encoding="utf-8") == render_page(read(response))


def test_only_the_files_without_entities_are_resolved(cli, response, tmp_path, fast, monkeypatch):
    asked = []
    monkeypatch.setattr("corefkit.cli.view.load", lambda name, **_: asked.append(name) or fast)
    story = tmp_path / "story.txt"
    story.write_text(TEXT)
    expected = render_page([*fast.pipe(read(story)), *read(response)])
    assert (cli("view", story, response).out, asked) == (expected, ["default"])


def test_a_model_resolves_a_text_and_replaces_a_file_s_entities(cli, response, fast):
    options = "-m", "fast", "--threads", 1
    assert cli("view", "--text", TEXT, *options).out == render_page(fast.resolve(TEXT))
    assert cli("view", response, *options).out == render_page(fast.pipe(read(response)))


def test_a_key_adds_the_errors(cli, response, key):
    assert "<b>Conflated:</b>" in cli("view", response, "--key", key).out
    dropped = cli("view", response, "--key", key, "--singletons", "drop").out
    assert "<b>Conflated:</b>" not in dropped and "<b>Extra mention:</b>" in dropped


def test_a_bad_record_is_reported_and_the_rest_are_shown(cli):
    outcome = cli("view", "--from", "jsonl", stdin=(record("a", [(0, 3)]) + "{oops\n").encode())
    assert outcome.status == 1 and "line 2" in outcome.err and "<mark" in outcome.out


def test_wrong_calls_are_refused(cli, response, monkeypatch):
    before = response.read_text()
    assert cli("view", response, "-o", response).status == 2
    assert response.read_text() == before
    assert "add -m default" in cli("view", response, "--scheme", "litbank").err
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "-o page.html" in cli("view", response).err
