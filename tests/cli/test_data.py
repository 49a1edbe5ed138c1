import hashlib
import io
import json
import shutil
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from corefkit.corpora import CORPORA, fetching, sources

FOLDS = "litbank_tenfold_splits/0/dev.ids"
FILES = {"coref/tsv/tale.ann": b"one\n", "quotations/tsv/tale.ann": b"two\n", FOLDS: b"tale\n"}
LITBANK = "/dbamman/litbank/3e50db0ffc033d7ccbb94f4d88f6b99210328ed8/"
PAPER = "/dbamman/lrec2020-coref/e30de53743d36d1ea2c9e7292c69477fa332713c/data/"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answers = self.server.answers.get(self.path, [404])
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        self.send_response(answer if isinstance(answer, int) else 200)
        self.end_headers()
        self.wfile.write(b"" if isinstance(answer, int) else answer)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """A mirror on loopback. Every test has one, so none can reach the makers."""
    with HTTPServer(("127.0.0.1", 0), Handler) as mirror:
        mirror.asked = []
        mirror.answers = {(PAPER if k == FOLDS else LITBANK) + k: [v] for k, v in FILES.items()}
        monkeypatch.setenv("COREFKIT_MIRROR", f"http://127.0.0.1:{mirror.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(fetching, "_RETRY_AFTER_SECONDS", (0,))
        threading.Thread(target=mirror.serve_forever, args=(0.005,), daemon=True).start()
        yield mirror
        mirror.shutdown()


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFKIT_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def litbank(tmp_path, data, monkeypatch):
    """Where LitBank goes, under a catalogue in which it has only FILES."""
    catalogue = tmp_path / "catalogue"
    shutil.copytree(sources._HERE / "checksums", catalogue / "checksums")
    shutil.copy(sources._HERE / "sources.toml", catalogue)
    lines = [f"{hashlib.sha256(content).hexdigest()}  {name}\n" for name, content in FILES.items()]
    (catalogue / "checksums/litbank.sha256").write_text("".join(lines))
    monkeypatch.setattr(sources, "_HERE", catalogue)
    return data / "litbank"


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def pack(path, files):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
    elif path.suffix == ".xz":
        with tarfile.open(path, "w:xz") as archive:
            for name, content in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    else:
        for name, content in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content)
    return path


def status(cli):
    listed = json.loads(cli("data", "list", "--json").out)
    return next(corpus["status"] for corpus in listed if corpus["name"] == "litbank")


def test_download_from_the_pinned_commits(cli, litbank):
    assert status(cli) == "absent"
    outcome = cli("data", "fetch", "litbank")
    assert (outcome.status, outcome.out) == (0, f"{litbank}\n")
    assert "CC BY 4.0" in outcome.err
    assert contents(litbank) == FILES
    assert status(cli) == "ready"


@pytest.mark.parametrize(("answer", "cause"), [(404, "404"), (503, "503"), (b"ta", "checksum")])
def test_a_failed_download_keeps_only_sound_files_and_resumes(cli, litbank, server, answer, cause):
    server.answers[PAPER + FOLDS] = [answer]
    outcome = cli("data", "fetch", "litbank")
    assert outcome.status == 1
    assert cause in outcome.err
    assert contents(litbank).keys() == FILES.keys() - {FOLDS}
    assert status(cli) == "incomplete"
    server.answers[PAPER + FOLDS], server.asked = [503, FILES[FOLDS]], []
    assert cli("data", "fetch", "litbank").status == 0
    assert server.asked == [PAPER + FOLDS] * 2


def test_an_oversized_download_is_refused(cli, litbank, server, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_FILE_BYTES", 100)
    server.answers[PAPER + FOLDS] = [b"x" * 5000]
    assert "checksum" in cli("data", "fetch", "litbank").err


def test_an_altered_file_is_noticed_and_replaced(cli, litbank):
    pack(litbank, FILES | {FOLDS: b"other"})
    assert status(cli) == "altered"
    cli("data", "fetch", "litbank")
    assert contents(litbank) == FILES


@pytest.mark.parametrize("name", ["copy.zip", "copy.tar.xz", "copy"])
def test_local_copies_need_no_connection(cli, litbank, server, tmp_path, name):
    windows = {f"top/{k}": b"\xef\xbb\xbf" + v.replace(b"\n", b"\r\n") for k, v in FILES.items()}
    copy = pack(tmp_path / name, windows | {"top/other.txt": b"unwanted"})
    assert cli("data", "fetch", "litbank", "--from", copy).status == 0
    assert (contents(litbank), server.asked) == (FILES, [])


def test_a_folder_of_archives(cli, litbank, tmp_path):
    pack(tmp_path / "litbank.tar.xz", FILES)
    assert cli("data", "fetch", "litbank", "--from", tmp_path).status == 0
    assert contents(litbank) == FILES


@pytest.mark.parametrize("name", ["copy.zip", "copy.tar.xz"])
def test_archive_paths_cannot_escape(cli, litbank, data, tmp_path, name):
    hostile = {f"../../{k}": v for k, v in FILES.items()} | {f"{tmp_path}/dev.ids": b"planted"}
    copy = pack(tmp_path / name, hostile)
    before = contents(tmp_path)
    assert cli("data", "fetch", "litbank", "--from", copy).status == 0
    assert contents(tmp_path) == before | {f"data/litbank/{k}": v for k, v in FILES.items()}


def test_a_copy_that_lacks_files_says_where_they_are(cli, litbank, server, tmp_path):
    copy = pack(tmp_path / "copy.zip", FILES | {FOLDS: b"another version"})
    outcome = cli("data", "fetch", "litbank", "--from", copy)
    assert (outcome.status, server.asked) == (1, [])
    assert "1 of the 3 files" in outcome.err
    assert "dbamman/lrec2020-coref" in outcome.err
    rest = pack(tmp_path / "rest", {"dev.ids": FILES[FOLDS]}) / "dev.ids"
    assert cli("data", "fetch", "litbank", "--from", copy, "--from", rest).status == 0


@pytest.mark.parametrize("name", ["copy.zip", "copy.tar.xz"])
def test_a_truncated_archive_is_named(cli, litbank, tmp_path, name):
    copy = pack(tmp_path / name, FILES)
    copy.write_bytes(copy.read_bytes()[:60])
    outcome = cli("data", "fetch", "litbank", "--from", copy)
    assert outcome.status == 1
    assert f"{name}: this is not a whole" in outcome.err


def test_wrong_calls(cli, server, tmp_path):
    assert cli("data", "fetch", "gap", "muc").status == 2
    assert "no such archive" in cli("data", "fetch", "gap", "--from", tmp_path / "none").err
    assert "Give a copy with --from" in cli("data", "fetch", "wsc").err
    assert server.asked == []


def test_every_corpus_is_listed(cli):
    assert {line.split()[0] for line in cli("data", "list").out.splitlines() if line} > {*CORPORA}


@pytest.mark.parametrize("name", CORPORA)
def test_the_checksums_are_those_of_the_real_files(corpus_folder, monkeypatch, name):
    top = CORPORA[name].folder.split("/")[0]
    monkeypatch.setenv("COREFKIT_DATA", str(corpus_folder(top).parent))
    assert sources.find_source(name).status() == "ready"
