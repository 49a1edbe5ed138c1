"""The one place where errors and warnings become messages and exit statuses."""

import io
import os
import re
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from corefkit.errors import CorefkitError, CorefkitWarning, OptionError

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out control characters, so that users' text cannot drive the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def tell(message: str) -> None:
    """Say something that is not a result, on standard error."""
    print(printable(message), file=sys.stderr, flush=True)


def _prepare_streams() -> None:
    # A stream that the caller closed is None.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, encoding="utf-8"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        if not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        sys.stdout.reconfigure(errors="backslashreplace")


@contextmanager
def _orderly_termination() -> Iterator[None]:
    """Let `kill` and `timeout` unwind the stack, so that no draft file or worker is left."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


@contextmanager
def reported_errors() -> Iterator[None]:
    """Turn faults that the user can mend into one line and an exit status."""
    _prepare_streams()
    try:
        with _orderly_termination(), warnings.catch_warnings():
            warnings.simplefilter("always", CorefkitWarning)
            warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
            yield
    except CorefkitError as error:
        tell(f"error: {error}")
        sys.exit(2 if isinstance(error, OptionError) else 1)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except MemoryError:
        tell("error: the memory ran out. Split the input into smaller documents")
        sys.exit(1)
    except BrokenPipeError:
        # The reader left early, as `head` does. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        tell(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
        sys.exit(1)
