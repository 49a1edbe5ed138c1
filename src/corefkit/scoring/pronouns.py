"""Scores for benchmarks that ask about one pronoun: GAP, WinoBias and WSC.

A key document labels the pronoun and the candidates, and puts a right candidate in the pronoun's
entity. The response has the mentions that a model found by itself, so it links the pronoun to a
candidate when a mention of the pronoun's entity is headed by that candidate.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from corefkit.document import Document, Mention
from corefkit.errors import InputError
from corefkit.scoring.results import Counts
from corefkit.text.heads import with_heads
from corefkit.version import __version__

_SIGNATURE = f"match:candidate-head|version:{__version__}"
_MASCULINE = frozenset({"he", "him", "his", "himself"})
_NAME_PARTICLES = frozenset({"al", "bin", "da", "de", "del", "della", "der", "di", "van", "von"})


@dataclass(frozen=True, slots=True)
class PronounScores:
    """The benchmark's `headline` figures, and the figures of each group of questions."""

    headline: Mapping[str, float | None]
    signature: str
    metrics: Mapping[str, Mapping[str, float]]

    def to_dict(self) -> dict[str, Any]:
        """What `corefkit evaluate --json` prints."""
        metrics = {group: dict(figures) for group, figures in self.metrics.items()}
        return {"signature": self.signature, **self.headline, "metrics": metrics}


class _Answer(NamedTuple):
    pronoun: Mention
    right: list[bool]  # for each right candidate, whether the response links it
    wrong: list[bool]


def score_gap(key: Sequence[Document], response: Sequence[Document]) -> PronounScores:
    """F1 over pronoun-name pairs by gender, and `bias`: feminine F1 over masculine F1.

    As in Webster et al. (2018), the bias is undefined when either F1 is 0.
    """
    groups: dict[str, list[_Answer]] = {"overall": [], "masculine": [], "feminine": []}
    for answer in _answers(key, response):
        gender = "masculine" if answer.pronoun.text.lower() in _MASCULINE else "feminine"
        groups["overall"].append(answer)
        groups[gender].append(answer)
    metrics = {name: _pair_figures(answers) for name, answers in groups.items()}
    overall, masculine, feminine = (figures["f1"] for figures in metrics.values())
    bias = feminine / masculine if feminine and masculine else None
    return PronounScores({"f1": overall, "bias": bias}, _SIGNATURE, metrics)


def score_winobias(key: Sequence[Document], response: Sequence[Document]) -> PronounScores:
    """Accuracy and CoNLL F1 for and against the stereotype, and the gap (pro minus anti) in each.

    Zhao et al. (2018) report CoNLL F1, by type of sentence.
    """
    from corefkit.scoring import score

    groups: dict[str, list[int]] = defaultdict(list, overall=[], pro=[], anti=[])
    for index, document in enumerate(key):
        subset = str(document.id).rpartition("-")[0]
        for name in ("overall", subset.partition("-")[0], subset):
            groups[name].append(index)
    answers = list(_answers(key, response))
    metrics = {}
    for name, indices in groups.items():
        sides = [key[i] for i in indices], [response[i] for i in indices]
        conll = score(*sides, match="exact", singletons="drop").conll
        metrics[name] = {**_choice_figures([answers[i] for i in indices]), "conll": conll}
    headline = {
        "accuracy": metrics["overall"]["accuracy"],
        "gap": metrics["pro"]["accuracy"] - metrics["anti"]["accuracy"],
        "conll_gap": metrics["pro"]["conll"] - metrics["anti"]["conll"],
    }
    return PronounScores(headline, _SIGNATURE, metrics)


def score_wsc(key: Sequence[Document], response: Sequence[Document]) -> PronounScores:
    """The share of pronouns that are linked to the right candidate and not to the wrong one."""
    figures = _choice_figures(list(_answers(key, response)))
    return PronounScores({"accuracy": figures["accuracy"]}, _SIGNATURE, {"overall": figures})


def _pair_figures(answers: Sequence[_Answer]) -> dict[str, float]:
    found = sum(sum(answer.right) for answer in answers)
    wanted = sum(len(answer.right) for answer in answers)
    given = found + sum(sum(answer.wrong) for answer in answers)
    recall, precision, f1 = (100 * x for x in Counts(found, wanted, found, given).ratios())
    return {"questions": len(answers), "recall": recall, "precision": precision, "f1": f1}


def _choice_figures(answers: Sequence[_Answer]) -> dict[str, float]:
    """`forced_choice` gives half a point where neither or both are linked, as a coin would."""
    outcomes = Counter(any(answer.right) - any(answer.wrong) for answer in answers)
    right, undecided = (100 * outcomes[outcome] / max(len(answers), 1) for outcome in (1, 0))
    return {
        "questions": len(answers),
        "accuracy": right,
        "undecided": undecided,
        "forced_choice": right + undecided / 2,
    }


def _answers(key: Sequence[Document], response: Sequence[Document]) -> Iterator[_Answer]:
    if [document.text for document in key] != [document.text for document in response]:
        raise InputError("the response must have the key's texts, in the key's order")
    for gold, predicted in zip(key, response, strict=True):
        pronoun = next((m for m in gold.mentions if m.kind == "pronoun"), None)
        if pronoun is None:
            raise InputError(f"document {gold.id} labels no pronoun. Give one the kind 'pronoun'")
        chain = _chain(with_heads(predicted), pronoun)
        answer = _Answer(pronoun, [], [])
        for entity in gold.entities:
            side = answer.right if pronoun in entity.mentions else answer.wrong
            side += [_names(gold.text, chain, m) for m in entity.mentions if m.kind != "pronoun"]
        yield answer


def _chain(document: Document, pronoun: Mention) -> list[Mention]:
    """The other mentions of the pronoun's entity."""
    for entity in document.entities:
        others = [m for m in entity.mentions if (m.start, m.end) != (pronoun.start, pronoun.end)]
        if len(others) < len(entity.mentions):
            return others
    return []


def _names(text: str, chain: Iterable[Mention], candidate: Mention) -> bool:
    return any(_is_headed_by(text, mention, candidate) for mention in chain)


def _is_headed_by(text: str, mention: Mention, candidate: Mention) -> bool:
    start, end = mention.head or (mention.start, mention.end)
    if start < candidate.end and candidate.start < end:
        return True
    inside = mention.start <= candidate.start and candidate.end <= mention.end
    if not inside or not candidate.text[:1].isupper():
        return False
    # The candidate may be another part of the head's name, or a name in apposition to the head.
    if end <= candidate.start:
        return _only_names(text[end : candidate.start].removeprefix(","))
    return _only_names(text[candidate.end : end])


def _only_names(between: str) -> bool:
    words = re.findall(r"[^\s.\"“”`-]+", between)
    return all(word.isalpha() and (word[0].isupper() or word in _NAME_PARTICLES) for word in words)
