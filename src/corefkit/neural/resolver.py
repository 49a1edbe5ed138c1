"""The transformer as a Resolver: windows are read in parallel, and linked in order."""

import os
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from corefkit.document import KINDS, Document, Entity, Kind, Mention, Span, TaggedWords
from corefkit.explanation import Explanation
from corefkit.neural.analysis import Analysis
from corefkit.neural.antecedents import AntecedentRanker
from corefkit.neural.commonsense.advice import Adviser
from corefkit.neural.commonsense.questions import Judge
from corefkit.neural.confidence import Decision, confidence
from corefkit.neural.detection import Detected, Detector, Reading, Wanted
from corefkit.neural.embeddings import Embeddings
from corefkit.neural.engine import Engine
from corefkit.neural.explaining import explanations
from corefkit.neural.linking import Linker
from corefkit.neural.mention_table import MentionDescriber
from corefkit.neural.settings import Settings
from corefkit.neural.subwords import Subwords
from corefkit.neural.windows import WindowCutter
from corefkit.resolver import Input, Options, Prediction, Resolver, Task, make_task
from corefkit.text.layout import Layout, lay_out
from corefkit.text.name_constraints import NameConstraints

_MOST_THREADS = 8  # beyond this, linking is the bottleneck
T = TypeVar("T")


class NeuralModel(NamedTuple):
    engine: Engine
    tokenizer: Subwords
    embeddings: Embeddings
    settings: Settings


@dataclass(frozen=True)
class Job:
    task: Task
    layout: Layout
    constraints: NameConstraints
    given: list[tuple[tuple[int, int], Mention]]  # the caller's mentions, by first and last word


class NeuralResolver(Resolver):
    def __init__(
        self,
        name: str,
        options: Options,
        model: NeuralModel,
        *,
        english: bool = True,
        judge: Judge | None = None,
    ) -> None:
        super().__init__(name, options, english=english)
        self._engine, self._settings, self._judge = model.engine, model.settings, judge
        self._scheme = model.settings.schemes.index(options.scheme)
        self._cutter = WindowCutter(model.tokenizer, model.settings)
        self._detector = Detector(model.engine, model.embeddings, model.settings, self._scheme)

    def resolve_with_decisions(self, text: Input) -> tuple[Document, dict[Span, Decision]]:
        """Internal: also how each mention was decided, which calibration is fitted on."""
        document = self._admit(text)
        [(job, analysis)] = self._analyse(iter([make_task(document, None)]))
        prediction, decisions = self._link(job, analysis)
        return self._finish(document, prediction), decisions

    def _predict(self, tasks: Iterator[Task]) -> Iterator[Prediction]:
        for job, analysis in self._analyse(tasks):
            yield self._link(job, analysis)[0]

    def _explain(self, task: Task, wanted: Callable[[Mention], bool]) -> Iterator[Explanation]:
        [(job, analysis)] = self._analyse(iter([task]))
        if analysis:
            linker = self._linker(analysis)
            groups = linker.link(job.constraints)
            decided = sorted(linker.decisions.items())
            mentions = [self._mention(job, analysis, *each) for each in decided]
            found = explanations(analysis, linker, groups, mentions)
            yield from (each for each in found if wanted(each.mention))

    def _analyse(self, tasks: Iterator[Task]) -> Iterator[tuple[Job, Analysis | None]]:
        steps = _in_order(self._steps(tasks), self._options.threads or _usable_cores())
        for job in steps:
            assert isinstance(job, Job)
            yield job, self._gather(job, steps) if job.layout.forms else None

    def _steps(self, tasks: Iterator[Task]) -> Iterator[Callable[[], Job | Reading]]:
        """For each document, a step that announces it and then one for each window."""
        for task in tasks:
            job = _prepare(task)
            yield partial(replace, job)
            if task.mentions is None:
                names = [*job.constraints.occurrences, *job.layout.speaker_labels]
                spans = sorted((first, end - 1) for first, end in names)
            else:
                spans = [span for span, _ in job.given]
            only = task.mentions is not None
            wanted = Wanted(np.array(spans, dtype=np.int64).reshape(-1, 2), only)
            for window in self._cutter.cut(job.layout):
                yield partial(self._detector.read, window, job.layout.forms, wanted)

    def _gather(self, job: Job, steps: Iterator[Job | Reading]) -> Analysis:
        layout, describer = job.layout, MentionDescriber(job.layout)
        ranker = AntecedentRanker(self._engine, self._scheme, self._settings)
        found, tables, rankings, tags, done = [], [], [], [], 0
        while done < len(layout.forms):
            reading = next(steps)
            assert isinstance(reading, Reading)
            found.append(reading.mentions)
            tags.append(reading.tags)
            tables.append(describer.table(*reading.mentions[:3]))
            rankings += ranker.rank(tables[-1], reading.anaphors, reading.antecedents)
            done += len(reading.tags)
            if job.task.progress:
                job.task.progress(done, len(layout.forms))
        mentions = Detected(*map(np.concatenate, zip(*found, strict=True)))
        table, text = np.concatenate(tables), job.task.document.text
        inventory = self._settings.tags
        named = [inventory[tag] for tag in np.concatenate(tags).tolist()] if inventory else []
        return Analysis(text, layout, mentions, table, rankings, named, self._settings.types)

    def _link(self, job: Job, analysis: Analysis | None) -> tuple[Prediction, dict[Span, Decision]]:
        settings, layout = self._settings, job.layout
        entities, decisions = [], {}
        if analysis:
            linker = self._linker(analysis)
            for members in linker.link(job.constraints):
                if len(members) == 1 and self._options.singletons == "drop":
                    continue
                mentions = [self._mention(job, analysis, i, linker.decisions[i]) for i in members]
                for index, mention in zip(members, mentions, strict=True):
                    decisions[mention.start, mention.end] = linker.decisions[index]
                votes = analysis.mentions.types[members].sum(0)
                type_ = settings.types[votes.argmax()] if settings.types else None
                entities.append(Entity(0, tuple(mentions), type=type_))
        # A given zero has no words for the network to read.
        linked = {id(mention) for _, mention in job.given}
        entities += [Entity(0, (m,)) for m in job.task.mentions or () if id(m) not in linked]
        starts, ends = (array("q", (span[side] for span in layout.spans)) for side in (0, 1))
        words = TaggedWords(starts, ends, analysis.tags if analysis else [], layout.sentence_starts)
        return Prediction(entities, words), decisions

    def _linker(self, analysis: Analysis) -> Linker:
        adviser = Adviser(analysis, self._judge) if self._judge else None
        return Linker(analysis, self._settings.calibration, self._options.min_confidence, adviser)

    def _mention(self, job: Job, analysis: Analysis, index: int, decision: Decision) -> Mention:
        found, spans = analysis.mentions, job.layout.spans
        head = spans[found.heads[index]]
        kind: Kind = "pronoun" if analysis.families[index] else KINDS[found.kinds[index]]
        sure = round(confidence(decision, self._settings.calibration), 4)
        if job.task.mentions is None:
            start, end = spans[found.firsts[index]][0], spans[found.lasts[index]][1]
            return Mention(start, end, analysis.text[start:end], head, kind, sure)
        given = job.given[index][1]
        head = given.head or (max(head[0], given.start), min(head[1], given.end))
        return replace(given, head=None if given.nodes else head, kind=kind, confidence=sure)


def _prepare(task: Task) -> Job:
    layout = lay_out(task.document)
    ranges = ((layout.words_of(m.start, m.end), m) for m in task.mentions or () if m.end > m.start)
    given = [((first, end - 1), mention) for (first, end), mention in ranges if first < end]
    constraints = NameConstraints(task.document.text, layout, task.same, task.different)
    return Job(task, layout, constraints, given)


def _in_order(steps: Iterable[Callable[[], T]], threads: int) -> Iterator[T]:
    """Run steps a few ahead of their consumer."""
    if threads == 1:
        yield from (step() for step in steps)
        return
    with ThreadPoolExecutor(threads) as pool:
        started = (pool.submit(step) for step in steps)
        running: deque[Future[T]] = deque(islice(started, 3 * threads))
        while running:
            yield running.popleft().result()
            running.extend(islice(started, 1))


def _usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)
