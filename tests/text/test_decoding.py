import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.errors import InputError
from corefkit.text.decoding import decode, decode_blocks, read_lines, read_text, split_lines

TEXT = "“Zoë’s café” costs €5.\r\nShe left.\rHe stayed.\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings_read_alike_and_newlines_stay(tmp_path, encoding):
    (tmp_path / "a").write_bytes(TEXT.encode(encoding))
    assert read_text(tmp_path / "a") == TEXT
    assert list(read_lines(tmp_path / "a")) == TEXT.splitlines()


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("size", [1, 7])
def test_blocks_may_end_anywhere(encoding, size):
    text = "plain " * 700 + TEXT
    data = text.encode(encoding)
    blocks = (data[start : start + size] for start in range(0, len(data), size))
    assert "".join(decode_blocks(blocks, name="a")) == text


@given(st.lists(st.text("ab\r\n", max_size=4)))
def test_lines_do_not_depend_on_the_pieces(pieces):
    assert list(split_lines(pieces)) == "".join(pieces).splitlines()


@pytest.mark.parametrize("text", ["", "é", "café", "Hi", "Анна ушла домой. Она устала."])
def test_short_and_foreign_texts(text):
    assert decode(text.encode(), name="a") == decode(text.encode("utf-16-le"), name="a") == text


def test_a_last_letter_in_windows_1252():
    assert decode("café".encode("cp1252"), name="a") == "café"


@pytest.mark.parametrize(
    "data",
    [
        b"\x00\x01\x02\x03",
        b"\x00" * 100,
        b"%PDF-1.7\nmostly letters",
        random.Random(1).randbytes(2000).replace(b"\0", b""),
        b"text " * 2000 + b"\0",
    ],
    ids=range(5),
)
def test_binary_data_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"photo\.bin: this is .*not text"):
        decode(data, name="photo.bin")


def test_damaged_utf8_is_reported_rather_than_garbled():
    with pytest.raises(InputError, match="line 2: the file is UTF-8, but byte 0xe9"):
        decode("Zoë’s\n".encode() + b"caf\xe9 ", name="a")


def test_gzip_with_several_members_or_cut_short():
    packed = gzip.compress(b"a" * 600_000)
    assert decode(packed * 2, name="a") == "a" * 1_200_000
    with pytest.raises(InputError, match="cut short"):
        decode(packed[:-9], name="a")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: there is no such file"):
        read_text(tmp_path / "gone.txt")
