"""The files of each corpus: their checksums, and their places in the makers' repositories."""

import hashlib
import tomllib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from corefkit.corpora.catalogue import data_folder, find_corpus

_HERE = Path(__file__).parent


@dataclass(frozen=True, slots=True)
class CorpusFile:
    """One file, as it must be."""

    path: Path  # where it belongs on this computer
    sha256: str
    address: str | None  # OWNER/REPOSITORY/COMMIT/PATH on GitHub

    def matches(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256

    def is_in_place(self) -> bool:
        return self.path.is_file() and self.matches(self.path.read_bytes())


@dataclass(frozen=True, slots=True)
class Source:
    """All the files of a corpus."""

    folder: Path
    files: tuple[CorpusFile, ...]
    local_only: str | None = None  # why it cannot be downloaded

    def status(self) -> str:
        """`ready`, `absent`, `incomplete`, or `altered` when a file fails its checksum."""
        present = [file for file in self.files if file.path.is_file()]
        if not all(file.is_in_place() for file in present):
            return "altered"
        if len(present) == len(self.files):
            return "ready"
        return "incomplete" if present else "absent"


def find_source(name: str) -> Source:
    """The files of a named corpus. Corpora that share a folder share their files."""
    folder = data_folder() / find_corpus(name).folder
    entry = tomllib.loads((_HERE / "sources.toml").read_text(encoding="utf-8"))[folder.name]
    listing = (_HERE / "checksums" / f"{folder.name}.sha256").read_text(encoding="utf-8")
    files = [
        CorpusFile(folder / relative, sha256, _address(relative, entry.get("repositories", [])))
        for sha256, relative in map(str.split, listing.splitlines())
    ]
    return Source(folder, tuple(files), entry.get("local_only"))


def _address(relative: str, repositories: list[dict[str, str]]) -> str | None:
    for repository in repositories:
        if relative.startswith(repository.get("files", "")):
            path = repository.get("folder", "") + relative
            return quote(f"{repository['name']}/{repository['commit']}/{path}")
    return None
