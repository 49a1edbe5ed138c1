"""Install spaCy's small English pipeline into this Python, unless it is already there.

spaCy's own download needs GitHub. Where only package registries can be reached, the same
pipeline is unpacked from conda-forge's package, which holds plain Python and data.
"""

import hashlib
import importlib.util
import io
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import urllib.request
import zipfile
from pathlib import Path

PIPELINE = "en_core_web_sm"
PACKAGE = "spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0"
URL = f"https://conda.anaconda.org/conda-forge/noarch/{PACKAGE}.conda"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
SECONDS = 45


def download_with_spacy() -> bool:
    command = [sys.executable, "-m", "spacy", "download", PIPELINE]
    try:
        return subprocess.run(command, capture_output=True, timeout=SECONDS).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def unpack_from_conda_forge() -> None:
    with urllib.request.urlopen(URL, timeout=SECONDS) as response:
        package = response.read()
    if hashlib.sha256(package).hexdigest() != SHA256:
        sys.exit(f"{URL} does not match its checksum")
    packed = zipfile.ZipFile(io.BytesIO(package)).read(f"pkg-{PACKAGE}.tar.zst")
    target = Path(sysconfig.get_path("purelib"))
    with tarfile.open(fileobj=io.BytesIO(decompress(packed))) as archive:
        for member in archive:
            content = archive.extractfile(member)
            if content and member.name.startswith("site-packages/"):
                path = target / member.name.removeprefix("site-packages/")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.read())


def decompress(packed: bytes) -> bytes:
    """Python reads Zstandard only from 3.14, so a throwaway copy of `zstandard` does it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if importlib.util.find_spec("zstandard") is None:
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
            subprocess.run([*pip, "zstandard"], check=True)
            sys.path.append(folder)
        import zstandard

        return zstandard.ZstdDecompressor().stream_reader(packed).read()


def main() -> None:
    if importlib.util.find_spec("spacy") is None:
        sys.exit('spaCy is not installed. First run: pip install ".[classic]"')
    if importlib.util.find_spec(PIPELINE) is not None:
        print(f"{PIPELINE} is already installed")
    elif download_with_spacy():
        print(f"installed {PIPELINE} with spaCy's download")
    else:
        try:
            unpack_from_conda_forge()
        except OSError as error:
            sys.exit(f"neither spaCy's download nor conda-forge could be reached: {error}")
        print(f"installed {PIPELINE} from conda-forge")


if __name__ == "__main__":
    main()
