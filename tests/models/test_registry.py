import json
import shutil

import pytest

import corefkit
from corefkit.models import find_folder, list_models


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(find_folder("fast").path, tmp_path / "copy")


def test_a_copied_folder_loads(copy):
    assert corefkit.load(copy).resolve("Ada left. She ran.").entities[0].name == "Ada"


@pytest.mark.parametrize("name", ["encoder.onnx", "tokenizer.json.gz", "manifest.json"])
def test_a_cut_file_is_named(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[:200])
    with pytest.raises(corefkit.ModelError, match=f"damaged: {name}"):
        corefkit.load(copy)


def test_a_missing_file_is_named(copy):
    (copy / "fine.onnx").unlink()
    with pytest.raises(corefkit.ModelError, match=r"cannot read fine\.onnx"):
        corefkit.load(copy)


def test_a_newer_format_asks_for_an_upgrade(copy):
    (copy / "manifest.json").write_text('{"format_version": 99}')
    with pytest.raises(corefkit.ModelError, match=r"version 99.*Upgrade"):
        corefkit.load(copy)


def test_an_unknown_name_lists_the_models():
    with pytest.raises(corefkit.ModelError, match=r"'fats'.*default, fast"):
        corefkit.load("fats")


@pytest.mark.parametrize("option", [{"scheme": "ace"}, {"singletons": "yes"}, {"threads": 0}])
def test_a_bad_option_is_named(option):
    with pytest.raises(corefkit.OptionError, match=next(iter(option))):
        corefkit.load("fast", **option)


def test_asking_for_cuda_without_it_says_so():
    if "CUDAExecutionProvider" in pytest.importorskip("onnxruntime").get_available_providers():
        pytest.skip("CUDA is installed")
    with pytest.warns(corefkit.CorefkitWarning, match="onnxruntime-gpu"):
        corefkit.load("fast", device="cuda")


@pytest.mark.parametrize("entry", list_models(), ids=lambda entry: entry.name)
def test_every_shipped_model_is_whole_and_has_a_card(entry):
    folder = find_folder(entry.name)
    assert all(len(folder.read(name)) < 50_000_000 for name in folder.checksums)
    assert "corefkit train" in (folder.path / "README.md").read_text(encoding="utf-8")


def test_the_models_command(cli):
    listed = json.loads(cli("models", "--json").out)
    assert {"default", "fast"} <= {model["name"] for model in listed}
    assert all(model["paper"] for model in listed)
    assert "fast" in cli("models").out


def edit_manifest(folder, **fields):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


@pytest.mark.parametrize("schemes", ["gum", ["ace"]])
def test_unknown_schemes_are_the_folders_fault(copy, schemes):
    edit_manifest(copy, schemes=schemes)
    with pytest.raises(corefkit.ModelError, match="schemes"):
        corefkit.load(copy)


def test_one_call_notices_that_a_folder_has_changed(copy):
    corefkit.resolve("Ada ran.", model=copy)
    edit_manifest(copy, family="newer")
    with pytest.raises(corefkit.ModelError, match="newer"):
        corefkit.resolve("Ada ran.", model=copy)


@pytest.mark.parametrize("model", [None, ""])
def test_no_model_is_a_wrong_call(model):
    with pytest.raises(corefkit.OptionError, match="name or a folder"):
        corefkit.load(model)


def test_one_damaged_model_does_not_hide_the_list(cli, monkeypatch, tmp_path):
    entry = list_models()[0]._replace(folder=tmp_path)
    monkeypatch.setattr("corefkit.cli.models.list_models", lambda: [entry])
    outcome = cli("models", "--json")
    assert (json.loads(outcome.out)[0]["schemes"], "warning" in outcome.err) == ([], True)
