"""Unlabelled text, labelled by a teacher for a student to learn from."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from corefkit.errors import InputError
from corefkit.formats import read, write
from corefkit.neural.training.examples import make_example
from corefkit.neural.training.sampling import Source
from corefkit.resolver import Resolver

_SHARE = 1.0  # about as many words as from all the gold corpora together


def taught_source(
    teacher: Resolver, paths: Sequence[str], cache: Path, report: Callable[[str], None]
) -> Source:
    """Labels are kept in the folder `cache`, so that a resumed run doesn't pay for them again."""
    examples = []
    cache.mkdir(parents=True, exist_ok=True)
    for path in paths:
        report(f"Labelling {path} with {teacher.name}")
        for document in read(path):
            identity = ascii((teacher.name, teacher.scheme, document.text, document.tokens))
            stored = cache / f"{hashlib.sha256(identity.encode()).hexdigest()[:32]}.jsonl"
            if not stored.exists():
                write([replace(teacher.resolve(document), source=None)], stored)
            [labelled] = read(stored)
            if labelled.entities:
                examples.append(make_example(labelled, teacher.scheme, partial=False))
    if not examples:
        raise InputError(f"the teacher found no mentions in {', '.join(paths)}")
    return Source(examples, _SHARE)
