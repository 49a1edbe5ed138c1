"""Fetching a corpus from its makers, or from local copies.

A file is written only once its checksum holds, and files already in place are skipped, so a fetch
that was interrupted continues where it stopped.
"""

import codecs
import io
import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from os import PathLike
from pathlib import Path
from typing import Any

from corefkit.corpora.archives import MAX_FILE_BYTES, files_named
from corefkit.corpora.catalogue import find_corpus
from corefkit.corpora.sources import CorpusFile, Source, find_source
from corefkit.errors import CorefkitError, InputError

_GITHUB = "https://raw.githubusercontent.com"
_CONNECTIONS = 4
_TIMEOUT_SECONDS = 30
_RETRY_AFTER_SECONDS = (0.2, 2.0)


def fetch_corpus(
    name: str,
    *,
    copies: Sequence[str | PathLike[str]] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Path:
    """Put a corpus in the data folder, verified, and return its folder.

    With `copies` (archives, folders or single files) no connection is opened. `progress` is called
    with the number of files in place and the number of all.
    """
    source = find_source(name)
    places = [Path(copy) for copy in copies]
    for place in places:
        if not place.exists():
            raise InputError("there is no such archive or folder. Check the path", path=place)
    missing = {file: None for file in source.files if not file.is_in_place()}
    if missing and source.local_only and not places:
        raise CorefkitError(
            f"{name} cannot be downloaded: {source.local_only}. Give a copy with --from. "
            f"To use another edition, unverified, save it as {source.files[0].path}"
        )
    wanted = list(missing)
    for file, content in _copied(name, wanted, places) if places else _downloaded(wanted):
        _write(file.path, content)
        del missing[file]
        if progress:
            progress(len(source.files) - len(missing), len(source.files))
    if missing:
        raise InputError(_shortfall(name, source, list(missing)), path=", ".join(map(str, places)))
    return source.folder


def _shortfall(name: str, source: Source, missing: Sequence[CorpusFile]) -> str:
    example = missing[0].path.relative_to(source.folder).as_posix()
    if source.local_only:
        remedy = f"To use another edition, unverified, save it as {missing[0].path}"
    else:
        owner, repository, commit, _ = str(missing[0].address).split("/", 3)
        remedy = (
            f"Add --from with a copy of github.com/{owner}/{repository} at commit {commit}, "
            "or leave out --from to download what is missing"
        )
    return (
        f"{len(missing)} of the {len(source.files)} files of {name} are absent or differ from "
        f"their checksums, such as {example}. {remedy}"
    )


def _copied(
    name: str, wanted: Sequence[CorpusFile], places: Sequence[Path]
) -> Iterator[tuple[CorpusFile, bytes]]:
    """Recognise files by name and checksum, wherever the copy keeps them."""
    by_name: dict[str, list[CorpusFile]] = defaultdict(list)
    for file in wanted:
        by_name[file.path.name].append(file)
    archive = find_corpus(name).folder.split("/")[0]
    for place in places:
        packed = [*place.glob(f"{archive}*.tar*"), *place.glob(f"{archive}*.zip")]
        for holder in [place, *sorted(packed)]:
            if not any(by_name.values()):
                return
            for file_name, content in files_named(by_name, holder):
                # Git on Windows, or an editor, may have changed the line ends or added a BOM.
                restored = content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
                for version in {content, restored}:
                    for file in [file for file in by_name[file_name] if file.matches(version)]:
                        by_name[file_name].remove(file)
                        yield file, version


def _downloaded(wanted: Sequence[CorpusFile]) -> Iterator[tuple[CorpusFile, bytes]]:
    pool = ThreadPoolExecutor(_CONNECTIONS)
    try:
        yield from zip(wanted, pool.map(_download, wanted), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _download(file: CorpusFile) -> bytes:
    url = f"{(os.environ.get('COREFKIT_MIRROR') or _GITHUB).rstrip('/')}/{file.address}"
    try:
        content = _get(url)
    except OSError as error:
        status = _status(error)
        cause = f"the server answered {status}" if status else "the connection failed"
        raise CorefkitError(
            f"could not download {url}: {cause}. Run the command again to continue, "
            "or give a local copy with --from"
        ) from error
    if not file.matches(content):
        raise CorefkitError(
            f"{url} does not match its checksum, and was not kept. "
            "Check your proxy or mirror, or give a local copy with --from"
        )
    return content


def _get(url: str) -> bytes:
    import pooch

    pauses = list(_RETRY_AFTER_SECONDS)
    while True:
        received = _BoundedBuffer()
        try:
            pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)(url, received, None)
        except OverflowError:
            pass  # what arrived fails its checksum
        except OSError as error:  # the errors of `requests` are among these
            status = _status(error)
            if not pauses or (status and status < 500 and status != 429):
                raise
            time.sleep(pauses.pop(0))
            continue
        return received.getvalue()


def _status(error: OSError) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


class _BoundedBuffer(io.BytesIO):
    def write(self, chunk: Any, /) -> int:
        if self.tell() > MAX_FILE_BYTES:
            raise OverflowError
        return super().write(chunk)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
