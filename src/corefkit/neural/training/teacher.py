"""A model that labels text for a student, in several schemes at once."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corefkit.document import Document
from corefkit.formats import read, write
from corefkit.model_folder import ModelFolder
from corefkit.neural.arrays import Array
from corefkit.neural.engine import Engine
from corefkit.neural.loading import read_model
from corefkit.neural.resolver import NeuralResolver
from corefkit.neural.training.examples import Example, make_example
from corefkit.resolver import Options, Resolver


class Teacher:
    def __init__(
        self,
        folder: ModelFolder,
        resolvers: Sequence[Resolver],
        shared: "_SharedReading | None" = None,
    ) -> None:
        self.name = resolvers[0].name
        self._resolvers, self._shared = resolvers, shared
        self._identity = sorted(folder.checksums.items()), [each.scheme for each in resolvers]

    def label(self, document: Document, cache: Path) -> Example:
        """Labels are kept in the folder `cache`, so that nothing is paid for twice."""
        given = document.text, document.tokens, document.sentence_starts, document.turns
        digest = hashlib.sha256(ascii((self._identity, given)).encode()).hexdigest()
        stored = cache / f"{digest[:32]}.jsonl"
        if not stored.exists():
            write(self._resolve(document), stored)
        labelled = list(read(stored))
        examples = [
            make_example(each, resolver.scheme, partial=False)
            for each, resolver in zip(labelled, self._resolvers, strict=True)
        ]
        tags = labelled[0].extra["tags"].split()
        return replace(
            examples[0],
            annotations=[example.annotations[0] for example in examples],
            tags=tags if len(tags) == len(examples[0].layout.forms) else [],
        )

    def _resolve(self, document: Document) -> list[Document]:
        resolved = [resolver.resolve(document) for resolver in self._resolvers]
        if self._shared:
            self._shared.forget()
        extra = {"tags": " ".join(resolved[0].words.tags if resolved[0].words else ())}
        return [replace(each, source=None, syntax=(), extra=extra) for each in resolved]


def transformer_teacher(
    name: str, folder: ModelFolder, schemes: Sequence[str], threads: int | None
) -> Teacher:
    model = read_model(folder)
    model = model._replace(engine=(shared := _SharedReading(model.engine)))
    resolvers = [
        NeuralResolver(
            name, Options(scheme, "keep", threads=threads), model, english=folder.english
        )
        for scheme in schemes
    ]
    return Teacher(folder, resolvers, shared)


class _SharedReading:
    """An engine that runs the encoder once for a window, however many schemes ask for it."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._states: dict[bytes, list[Array]] = {}

    def __call__(self, part: str, *inputs: Array) -> list[Array]:
        if part != "encoder":
            return self._engine(part, *inputs)
        key = hashlib.sha256(b"".join(each.tobytes() for each in inputs)).digest()
        if key not in self._states:
            self._states[key] = self._engine(part, *inputs)
        return self._states[key]

    def forget(self) -> None:
        self._states.clear()
