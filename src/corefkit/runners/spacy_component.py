"""`nlp.add_pipe("corefkit")`: entities as span groups, in spaCy's `coref_clusters_N` convention.

The resolver gets the plain text and splits it itself, so its result is the same in every
pipeline. spaCy imports this module whenever it builds any pipeline, so it must stay light.
"""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from corefkit.document import Document, Entity, Mention, Span, TaggedWords

if TYPE_CHECKING:
    from corefkit.resolver import Resolver

# Plain lists and strings under this key of `Doc.user_data`, which spaCy can serialise.
_RESULT = "corefkit"
# The key of `nlp.meta` that lists the model folders which a saved pipeline has a copy of.
_SAVED_FOLDERS = "corefkit_folders"


class CorefComponent:
    """The pipeline component. `options` are those of `corefkit.load`."""

    def __init__(self, model: str, prefix: str, options: dict[str, Any]) -> None:
        self._model, self._prefix, self._options = model, prefix, options
        # By process: a forked worker can neither use nor safely free its parent's threads.
        self._resolvers: dict[int, Resolver] = {}

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_resolvers": {}}

    @property
    def resolver(self) -> Resolver:
        """The loaded model."""
        from corefkit.models import load

        if os.getpid() not in self._resolvers:
            self._resolvers[os.getpid()] = load(self._model, **self._options)
        return self._resolvers[os.getpid()]

    def __call__(self, doc: Doc, **hints: Any) -> Doc:
        """`hints`, from spaCy's `component_cfg`, go to `Resolver.resolve`."""
        return self._annotate(doc, self.resolver.resolve(doc.text, **hints))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 0, **hints: Any) -> Iterator[Doc]:
        """The resolver makes its own batches, whatever `batch_size` is."""
        if hints:
            return (self(doc, **hints) for doc in docs)
        ahead, behind = tee(docs)
        results = self.resolver.pipe(doc.text for doc in ahead)
        return (self._annotate(next(behind), result) for result in results)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """A model given as a folder is copied, so that the saved pipeline can be moved."""
        if _is_named(self._model) or Path(self._model).resolve() == Path(path).resolve():
            return
        if Path(path).is_dir():
            shutil.rmtree(path)
        shutil.copytree(self._model, path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> CorefComponent:
        if not _is_named(self._model) and Path(path).is_dir():
            self._model, self._resolvers = str(Path(path).resolve()), {}
        return self

    def _annotate(self, doc: Doc, result: Document) -> Doc:
        ours = re.compile(re.escape(self._prefix) + r"_\d+")
        for name in list(filter(ours.fullmatch, doc.spans)):
            del doc.spans[name]
        for number, entity in enumerate(result.entities, 1):
            name = f"{self._prefix}_{number}"
            doc.spans[name] = _span_group(doc, name, entity)
        words = result.words
        columns = words and (words.starts, words.ends, words.tags, words.sentence_starts)
        doc.user_data[_RESULT] = {
            "record": result.to_dict(),
            "words": columns and [list(column) for column in columns],
        }
        return doc


def _is_named(model: str) -> bool:
    from corefkit.models.registry import list_models

    return any(entry.name == model for entry in list_models())


def _span_group(doc: Doc, name: str, entity: Entity) -> SpanGroup:
    """A mention that ends inside one of spaCy's tokens grows to hold the whole token."""
    mentions: dict[Span, Mention] = {}
    for mention in entity.mentions:
        span = doc.char_span(mention.start, mention.end, alignment_mode="expand")
        mentions.setdefault((span.start, span.end), mention)
    attrs = {
        "name": entity.name,
        "type": entity.type,
        "confidences": [mention.confidence for mention in mentions.values()],
    }
    return SpanGroup(doc, name=name, attrs=attrs, spans=[doc[start:end] for start, end in mentions])


def _stored_result(doc: Doc) -> Document | None:
    from corefkit.formats.record import from_record

    stored = doc.user_data.get(_RESULT)
    # `Span.as_doc` can copy the data of the whole to a part.
    if stored is None or stored["record"]["text"] != doc.text:
        return None
    words = TaggedWords(*stored["words"]) if stored["words"] else None
    return replace(from_record(stored["record"]), words=words)


def make_component(
    nlp: Language,
    name: str,
    model: str = "default",
    span_cluster_prefix: str = "coref_clusters",
    scheme: str | None = None,
    singletons: str = "drop",
    min_confidence: float = 0.0,
    max_characters: int | None = None,
    threads: int | None = None,
    device: str = "cpu",
) -> CorefComponent:
    """The factory that the `spacy_factories` entry point names."""
    options = {
        "scheme": scheme,
        "singletons": singletons,
        "min_confidence": min_confidence,
        "max_characters": max_characters,
        "threads": threads,
        "device": device,
    }
    given = {option: value for option, value in options.items() if value is not None}
    component = CorefComponent(model, span_cluster_prefix, given)
    # A saved pipeline's folder may be gone, and `from_disk` comes next with its copy. Otherwise
    # load now, so that a wrong setting is reported where it was made.
    if model not in nlp.meta.get(_SAVED_FOLDERS, ()):
        _ = component.resolver
        if not _is_named(model):
            nlp.meta.setdefault(_SAVED_FOLDERS, []).append(model)
    return component


Language.factory("corefkit", assigns=["doc.spans"], func=make_component)
Doc.set_extension("corefkit", getter=_stored_result, force=True)
