"""Which response document answers which key document. None is ever skipped silently."""

import re
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from corefkit.document import Document
from corefkit.errors import CorefkitWarning, InputError
from corefkit.scoring.settings import Settings, source_format


def paired(
    key: Iterable[Document], response: Iterable[Document], settings: Settings
) -> Iterator[tuple[int, Document, Document]]:
    """Each key document with its index and its response, by id and in any order.

    Only responses that come early are held in memory.
    """
    responses = iter(response)
    early: dict[str | None, deque[Document]] = {}
    unanswered: list[tuple[int, Document]] = []
    answered = 0
    for index, wanted in enumerate(key):
        name = pairing_name(wanted)
        while not early.get(name) and (given := next(responses, None)) is not None:
            early.setdefault(pairing_name(given), deque()).append(given)
        if early.get(name):
            answered += 1
            yield index, wanted, early[name].popleft()
        else:
            unanswered.append((index, wanted))

    extra = [document for queue in [*early.values(), responses] for document in queue]
    missing = [document for _, document in unanswered]
    if not answered and len(extra) == len(missing) and (_unnamed(extra) or _unnamed(missing)):
        for (index, wanted), given in zip(unanswered, extra, strict=True):
            yield index, wanted, given
        return
    if extra:
        lacking = f", and the response lacks {_listed(missing)}" if missing else ""
        raise fault(
            extra[0],
            f"the key has no place for the response's {_listed(extra)}{lacking}. "
            "Give both sides the same documents, once each and with the same ids",
        )
    if missing and settings.missing == "error":
        raise fault(
            missing[0],
            f"the response lacks {_listed(missing)}. Add what is missing, or score it as empty "
            "with --missing empty",
        )
    if missing:
        settings.circumstances.add("missing:empty")
        warn(f"the response lacks {_listed(missing)}: scored as empty")
    for index, wanted in unanswered:
        yield index, wanted, replace(wanted, entities=())


def label(document: Document) -> str:
    """How messages name a document."""
    return "a document without an id" if document.id is None else f"document {document.id}"


def fault(document: Document, cause: str, token: int | None = None) -> InputError:
    """An error at the place in its file where a document starts, or where one of its tokens is."""
    path, line = getattr(document.source, "path", None), getattr(document.source, "line", None)
    if line is not None and token is not None:
        line += _token_line(document, token)
    return InputError(cause, path=path, line=line)


def warn(message: str) -> None:
    warnings.warn(message, CorefkitWarning, stacklevel=3)


def _token_line(document: Document, token: int) -> int:
    """How many lines into its document a token is, in the formats with a token a line."""
    row = {"conll": r"\s*[^#\s]", "conllu": r"\s*\d+\s"}.get(getattr(document.source, "format", ""))
    lines = getattr(document.source, "raw", "").split("\n")
    rows = [offset for offset, line in enumerate(lines) if row and re.match(row, line)]
    return rows[min(token, len(rows) - 1)] if rows else 0


def pairing_name(document: Document) -> str | None:
    """The id, but e2e-coref's NAME_0 for a first part is the CoNLL-2012 reader's NAME."""
    return None if document.id is None else re.sub(r"(_0)+$", "", str(document.id))


def _unnamed(documents: list[Document]) -> bool:
    """Do they have no ids, or is it one document that only its file's name identifies?"""
    if len(documents) == 1 and source_format(documents[0]) in ("brat", "text"):
        return True
    return all(document.id is None for document in documents)


def _listed(documents: list[Document]) -> str:
    more = f" and {len(documents) - 1} more" if len(documents) > 1 else ""
    return label(documents[0]) + more
