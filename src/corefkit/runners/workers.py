"""Resolving a stream of documents in several processes, in order and in bounded memory."""

import signal
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from itertools import islice
from multiprocessing import get_context

from corefkit.document import Document
from corefkit.errors import CorefkitError
from corefkit.resolver import Resolver

_BATCH_CHARACTERS = 4000  # enough work to outweigh the cost of sending it

_resolver: Resolver | None = None


def resolve_in_workers(
    load: Callable[[], Resolver],
    documents: Iterable[Document],
    *,
    workers: int,
    gold_mentions: bool = False,
) -> Iterator[Document]:
    """Each worker calls `load` once. It must be a function that another process can import."""
    # A forked child would inherit the locks of threads that it doesn't have.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _leave_interrupts_to_parent)
    try:
        started = (
            (
                batch,
                pool.submit(_work, load, [replace(d, source=None) for d in batch], gold_mentions),
            )
            for batch in _batches(documents)
        )
        running = deque(islice(started, 3 * workers))
        while running:
            batch, future = running.popleft()
            results, raised = future.result()
            running.extend(islice(started, 1))
            for warning in raised:
                warnings.warn(warning, stacklevel=2)
            for document, result in zip(batch, results, strict=True):
                yield replace(result, source=document.source)
    except BrokenProcessPool as error:
        raise CorefkitError("a worker was killed, perhaps for memory. Use fewer workers") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 20
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _work(
    load: Callable[[], Resolver], batch: list[Document], gold_mentions: bool
) -> tuple[list[Document], list[Warning | str]]:
    global _resolver
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always")
        _resolver = _resolver or load()
        results = list(_resolver.pipe(batch, gold_mentions=gold_mentions))
    return results, [warning.message for warning in raised]
