"""One document resolved by a feature-based model: its entities, and the reasons for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corefkit.classic.decoders.partition import Partition
from corefkit.classic.features.pairs import Pairs
from corefkit.classic.learners.scorer import Scorer
from corefkit.classic.markables.phrases import find_phrases, phrase_over
from corefkit.classic.markables.table import Markables
from corefkit.classic.markables.tagging import tagged_words
from corefkit.classic.model import Model
from corefkit.classic.parsing import Parse, analyse
from corefkit.document import Entity, Mention
from corefkit.explanation import Candidate, Explanation
from corefkit.resolver import Options, Prediction, Task
from corefkit.text.layout import lay_out
from corefkit.text.name_constraints import NameConstraints

_PUBLIC_TYPE = {"money": "object", "percent": "abstract"}  # those that GUM lacks


class Resolution:
    def __init__(self, model: Model, task: Task, options: Options) -> None:
        layout = lay_out(task.document)
        parse = Parse(task.document.text, layout, analyse(layout, task.progress))
        constraints = NameConstraints(task.document.text, layout, task.same, task.different)
        names = constraints.occurrences
        self._given: list[Mention] = []
        self._wordless: list[Mention] = []  # such as given zeros
        phrases = find_phrases(parse, options.scheme, names) if task.mentions is None else []
        for mention in task.mentions or ():
            first, end = layout.words_of(mention.start, mention.end)
            if first < end and mention.start < mention.end:
                self._given.append(mention)
                phrases.append(phrase_over(parse, first, end))
            else:
                self._wordless.append(mention)
        self._model, self._markables = model, Markables(parse, phrases)
        rows = self._markables.rows
        self._partition = Partition(len(rows))
        for index, joins, claims in constraints.on((row.first, row.end, row.head) for row in rows):
            self._partition.claim(index, claims)
            self._partition.join(joins, index)
        self._links = model.links(self._markables)
        self._made = model.cluster(self._links, self._partition, options.min_confidence)
        self.mentions = [self._mention(*each) for each in enumerate(self._confidences())]

    def prediction(self) -> Prediction:
        entities = [
            Entity(0, tuple(self.mentions[member] for member in group), type=self._type(group))
            for group in self._partition.groups()
        ]
        entities += [Entity(0, (mention,)) for mention in self._wordless]
        return Prediction(entities, tagged_words(self._markables.parse))

    def explain(self, index: int) -> Explanation:
        model, links = self._model, self._links
        rows = np.arange(*np.searchsorted(links.j, [index, index + 1]))
        chosen = self._made.i[self._made.j == index].tolist()
        if chosen and model.clustering == "closest-first":
            rows = rows[links.i[rows] >= chosen[0]]  # it looks no further
        candidates = []
        described = self._describe(model.scorer, links.i[rows].tolist(), index)
        for row, (features, reasons) in zip(rows, described, strict=True):
            i, probability = int(links.i[row]), round(float(links.probabilities[row]), 4)
            candidates.append(
                Candidate(self.mentions[i], probability, i in chosen, features, reasons)
            )
        notes = []
        if model.anaphoricity:
            [(_, reasons)] = self._describe(model.anaphoricity, [index], index)
            notes.append(f"anaphoric with {links.anaphoricity[index]:.2f}: {'; '.join(reasons)}")
        linked = ", ".join(f"“{self.mentions[i].text}”" for i in chosen)
        outcome = f"linked to {linked}" if chosen else "no antecedent"
        decision = f"{outcome} ({model.clustering}, threshold {model.threshold:g})"
        return Explanation(self.mentions[index], candidates, decision, notes)

    def _describe(
        self, scorer: Scorer, antecedents: Sequence[int], anaphor: int
    ) -> list[tuple[dict[str, str], list[str]]]:
        """For each pair, its features' values and the scorer's reasons."""
        rows, features = self._markables.rows, scorer.features
        pairs = Pairs(
            self._markables, np.array(antecedents, int), np.full(len(antecedents), anaphor)
        )
        described = []
        for i, values in zip(antecedents, pairs.matrix(features).T, strict=True):
            spelled = {
                feature.name: feature.spell(value, rows[i], rows[anaphor])
                for feature, value in zip(features, values, strict=True)
            }
            described.append((spelled, scorer.reasons(values, list(spelled.values()))))
        return described

    def _confidences(self) -> list[float]:
        """The probability of a markable's link; if it has none, of its best one's being wrong."""
        best, made = np.zeros((2, len(self._markables)))
        np.maximum.at(best, self._links.j, self._links.probabilities)
        np.maximum.at(made, self._made.j, self._made.probabilities)
        confidences: list[float] = np.where(made > 0, made, 1 - best).round(4).tolist()
        return confidences

    def _mention(self, index: int, confidence: float) -> Mention:
        markable, parse = self._markables.rows[index], self._markables.parse
        spans = parse.layout.spans
        head = spans[markable.universal_head]
        if self._given:
            given = self._given[index]
            inside = None if given.nodes else (max(head[0], given.start), min(head[1], given.end))
            return replace(
                given, head=given.head or inside, kind=markable.kind, confidence=confidence
            )
        start, end = spans[markable.first][0], spans[markable.end - 1][1]
        return Mention(start, end, parse.text[start:end], head, markable.kind, confidence)

    def _type(self, group: Sequence[int]) -> str:
        votes = Counter(self._markables.rows[member].type for member in group)
        del votes["unknown"], votes["thing"]
        found = votes.most_common(1)[0][0] if votes else "abstract"
        return _PUBLIC_TYPE.get(found, found)
