"""Trained models run on one test set. Results are kept, so that a new model costs only its own."""

import hashlib
import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from corefkit.classic.examples import Example, keys
from corefkit.classic.fitting import respond
from corefkit.classic.loading import find_knowledge
from corefkit.classic.markables.phrases import find_phrases
from corefkit.classic.markables.table import Markables
from corefkit.classic.parse_cache import parse_document
from corefkit.classic.storage import read_model
from corefkit.document import Document, Entity, Mention
from corefkit.formats.atomic import atomic_write
from corefkit.model_folder import ModelFolder
from corefkit.resolver import Resolver
from corefkit.version import __version__


class Entrant(NamedTuple):
    name: str
    family: str
    folder: ModelFolder
    load: Callable[..., Resolver]  # takes the options of `corefkit.load`


class Trial(NamedTuple):
    response: list[Document]
    seconds: float  # of CPU time on one thread, from given tokens to entities


class Track:
    def __init__(self, examples: Sequence[Example], scheme: str, cache: Path) -> None:
        self.scheme, self._examples, self._cache = scheme, examples, cache
        self.key, self.words = keys(examples), sum(len(example.parse) for example in examples)
        content = [(e.parse.text, list(e.parse.layout.spans), list(e.gold)) for e in examples]
        self._digest = _digest([__version__, scheme, content])

    def run(self, entrant: Entrant, *, gold_mentions: bool = False) -> Trial:
        run = self._run_classic if entrant.folder.family == "classic" else self._run_resolver

        def record() -> dict[str, Any]:
            response, seconds = run(entrant, gold_mentions)
            spans = [[[(m.start, m.end) for m in e.mentions] for e in d.entities] for d in response]
            return {"spans": spans, "seconds": seconds}

        folder = entrant.folder
        found = self._remembered([folder.checksums, folder.settings, gold_mentions], record)
        return Trial(list(map(_with_entities, self.key, found["spans"])), found["seconds"])

    def _run_classic(self, entrant: Entrant, gold_mentions: bool) -> Trial:
        """They share one parse and one table of markables, and each is charged their time."""
        model = read_model(entrant.folder, self.scheme)
        examples = self._given if gold_mentions else self._examples
        knowledge = find_knowledge(entrant.folder, None)
        for some in (examples[:1], examples):  # the first round loads what the model reads
            for example in some:
                example.markables.start_afresh(knowledge)
            start = time.process_time()
            response = respond(model, some)
        seconds = time.process_time() - start
        return Trial(response, seconds + self._remembered("preparation", self._prepare)["seconds"])

    def _run_resolver(self, entrant: Entrant, gold_mentions: bool) -> Trial:
        resolver = entrant.load(scheme=self.scheme, singletons="keep", threads=1)
        documents, start = [example.document for example in self._examples], time.process_time()
        response = list(resolver.pipe(documents, gold_mentions=gold_mentions))
        return Trial(response, time.process_time() - start)

    @cached_property
    def _given(self) -> list[Example]:
        return [
            Example(e.document, e.parse, self.scheme, gold_mentions=True) for e in self._examples
        ]

    def _prepare(self) -> dict[str, Any]:
        parse_document(Document("This loads the parser."), cached=False)
        start = time.process_time()
        for example in self._examples:
            parse = parse_document(example.document, cached=False)
            Markables(parse, find_phrases(parse, self.scheme))
        return {"seconds": time.process_time() - start}

    def _remembered(self, what: object, make: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        path = self._cache / f"{_digest([self._digest, what])}.json"
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads(path.read_bytes()))
        record = make()
        with atomic_write(path) as file:
            json.dump(record, file, separators=(",", ":"))
        return record


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:32]


def _with_entities(key: Document, groups: Sequence[Sequence[Sequence[int]]]) -> Document:
    entities = tuple(
        Entity(number, tuple(Mention(start, end, key.text[start:end]) for start, end in group))
        for number, group in enumerate(groups)
    )
    return Document(key.text, entities, key.id)
