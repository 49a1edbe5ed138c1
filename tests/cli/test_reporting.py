import io
import signal
import sys

import pytest

from corefkit.cli.reporting import reported_errors
from corefkit.cli.streams import output_stream


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_leaves_no_draft_file(tmp_path, number, status):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(SystemExit) as stop, reported_errors(), output_stream(tmp_path / "a"):
            signal.raise_signal(number)
    finally:
        signal.signal(signal.SIGINT, before)
    assert (stop.value.code, list(tmp_path.iterdir())) == (status, [])
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_running_out_of_memory_is_one_message(capsys):
    with pytest.raises(SystemExit, match="1"), reported_errors():
        raise MemoryError
    assert "memory" in capsys.readouterr().err


def test_what_the_output_cannot_encode_is_spelled_out(monkeypatch):
    raw = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw, encoding="ascii"))
    with reported_errors():
        print("é\udcff", flush=True)
    assert raw.getvalue() == "é\\udcff\n".encode()


def test_a_closed_stream_is_no_crash(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    with reported_errors(), sys.stdin as stream:
        assert stream.buffer.read() == b""
