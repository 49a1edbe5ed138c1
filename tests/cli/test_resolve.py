import csv
import json
import sys

import pytest

import corefkit

TEXT = "Zoë lost her café’s keys.\r\nShe was upset."
FAST = ("-m", "fast")


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def first_chain(record):
    return [mention["text"] for mention in record["entities"][0]["mentions"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_and_standard_input_read_alike_in_any_encoding(cli, tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(TEXT.encode(encoding))
    [from_file] = records(cli("resolve", tmp_path / "a.txt", *FAST).out)
    [from_pipe] = records(cli("resolve", *FAST, stdin=TEXT.encode(encoding)).out)
    assert from_file["text"] == from_pipe["text"] == TEXT
    assert first_chain(from_file) == first_chain(from_pipe) == ["Zoë", "her", "She"]


def test_a_folder_gives_a_record_for_each_file(cli, tmp_path):
    for name in "ba":
        (tmp_path / f"{name}.txt").write_text(TEXT, encoding="utf-8")
    assert [r["id"] for r in records(cli("resolve", tmp_path, *FAST).out)] == ["a.txt", "b.txt"]


def test_a_bad_record_is_reported_and_the_rest_go_on(cli):
    lines = b'{"id": 1, "text": "Ada ran."}\n{"id": 2}\n{"id": 3, "text": "Tom ran.", "x": 5}\n'
    outcome = cli("resolve", *FAST, stdin=lines)
    assert (outcome.status, "line 2" in outcome.err) == (1, True)
    assert [(r["id"], r.get("x")) for r in records(outcome.out)] == [(1, None), (3, 5)]


@pytest.mark.parametrize("content", [None, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"word " * 9])
def test_a_missing_binary_or_overlong_file_is_named_and_leaves_no_output(cli, tmp_path, content):
    if content:
        (tmp_path / "in.txt").write_bytes(content)
    options = ["-o", tmp_path / "out.jsonl", "--max-characters", 30]
    outcome = cli("resolve", tmp_path / "in.txt", *options, *FAST)
    assert (outcome.status, outcome.err.count("\n"), "in.txt" in outcome.err) == (1, 1, True)
    assert not (tmp_path / "out.jsonl").exists()


@pytest.mark.parametrize(
    "options", [["--scheme", "ace"], ["--to", "pdf"], ["-o", "out.pdf"], ["a.txt"], ["--nope"]]
)
def test_a_wrong_call_exits_with_2(cli, options):
    assert cli("resolve", "--text", "Ada ran.", *FAST, *options).status == 2


def test_a_terminal_gets_coloured_chains_and_no_foreign_escapes(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = cli("resolve", "--text", "Ada left. She ran. \x1b[2J", *FAST).out
    assert "\x1b[38;5;" in shown
    assert "Ada · She" in shown
    assert "\x1b[2J" not in shown


def test_the_extension_picks_the_format(cli, tmp_path):
    for name in ("out.conllu", "out.csv"):
        assert cli("resolve", "--text", TEXT, "-o", tmp_path / name, *FAST).status == 0
    assert first_chain(corefkit.read(tmp_path / "out.conllu")[0].to_dict())[-1] == "She"
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as table:
        assert next(csv.DictReader(table))["name"] == "Zoë"


def test_resolving_a_conll_file_changes_only_its_last_column(cli, tmp_path):
    rows = ["d 0 0 Ada NNP (5)", "d 0 1 lost VBD -", "d 0 2 her PRP$ (6)", "d 0 3 way NN -"]
    lines = ["#begin document (d); part 000", *rows, "", "#end document"]
    (tmp_path / "in.conll").write_text("\n".join(lines) + "\n")
    cli("resolve", tmp_path / "in.conll", "-o", tmp_path / "out.conll", "--gold-mentions", *FAST)
    written = [row.split() for row in (tmp_path / "out.conll").read_text().splitlines()[1:5]]
    assert [row[:-1] for row in written] == [row.split()[:-1] for row in rows]
    assert [row[-1] for row in written] == ["(0)", "-", "(0)", "-"]


def test_workers_give_the_same_output(cli):
    lines = "".join(json.dumps({"id": n, "text": TEXT * 12}) + "\n" for n in range(10)).encode()
    alone = cli("resolve", *FAST, stdin=lines)
    assert cli("resolve", *FAST, "--workers", 2, stdin=lines) == alone
    assert len(records(alone.out)) == 10


def test_rewriting_text_changes_nothing_else(cli):
    outcome = cli("rewrite", *FAST, stdin=b"Ada left.\r\n\r\n  She  ran.")
    assert outcome.out == "Ada left.\r\n\r\n  Ada  ran."


def test_a_rewritten_record_gains_two_fields(cli):
    [record] = records(cli("rewrite", *FAST, stdin=b'{"text": "Ada left. She ran.", "x": 1}').out)
    assert (record["x"], record["rewritten"]) == (1, "Ada left. Ada ran.")
    assert [(edit["old"], edit["new"]) for edit in record["edits"]] == [("She", "Ada")]


@pytest.mark.parametrize("command", ["resolve", "rewrite"])
def test_the_output_never_replaces_an_input(cli, tmp_path, command):
    path = tmp_path / "a.jsonl"
    path.write_text('{"id": "no text"}\n{"text": "Ada ran."}\n')
    assert cli(command, path, "-o", path, *FAST).status == 2
    assert "no text" in path.read_text()


def test_a_second_run_into_the_input_folder_gives_the_same(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Ada ran.")
    for _ in range(2):
        cli("resolve", tmp_path, "-o", tmp_path / "out.jsonl", *FAST)
    assert len(records((tmp_path / "out.jsonl").read_text())) == 1


def test_files_for_people_hold_the_entities(cli, tmp_path):
    for name in ("out.txt", "out.csv"):
        assert cli("resolve", "--text", TEXT, "-o", tmp_path / name, *FAST).err == ""
    assert "Zoë · her · She" in (tmp_path / "out.txt").read_text(encoding="utf-8")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfdocument,")


@pytest.mark.parametrize(
    ("command", "options", "remedy"),
    [
        ("resolve", ["-o", "out.html"], "corefkit view"),
        ("resolve", ["--from", "jsonl"], "plain text"),
        ("resolve", ["--to", "table"], "csv"),
        ("rewrite", ["-o", "out.conllu"], ".txt or .jsonl"),
    ],
)
def test_options_that_would_mislead_are_refused(cli, command, options, remedy):
    outcome = cli(command, "--text", "Ada ran.", *FAST, *options)
    assert (outcome.status, remedy in outcome.err) == (2, True)


def test_gold_mentions_without_any_gets_a_warning(cli):
    assert "no mentions" in cli("resolve", "--text", TEXT, "--gold-mentions", *FAST).err
