"""A trained mention-pair model for one scheme: it scores candidate links and clusters them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from corefkit.classic.arrays import Bools, Floats
from corefkit.classic.candidates import candidate_blocks
from corefkit.classic.decoders.catalogue import find_decoder
from corefkit.classic.decoders.links import Links
from corefkit.classic.decoders.partition import Partition
from corefkit.classic.features.anaphoricity import each_markable
from corefkit.classic.features.pairs import Pairs
from corefkit.classic.features.soon import ALIAS, STR_MATCH
from corefkit.classic.learners.catalogue import scorer_from_record, scorer_to_record
from corefkit.classic.learners.scorer import Scorer
from corefkit.classic.markables.table import Markables


def _outside_own_root(p: Pairs) -> Bools:
    """Soon et al.: in "his daughter's eyes", "his" is neither the daughter nor the eyes."""
    return np.asarray(~(p.same("root") & p.of("j", "embedded")))


def _no_pronoun_before_noun(p: Pairs) -> Bools:
    """Bengtson and Roth: only a pronoun can have a pronoun as its antecedent."""
    return np.asarray(p.of("j", "pronoun") | ~p.of("i", "pronoun"))


def _anaphoric(p: Pairs) -> Bools:
    """Ng and Cardie's filter, which a string match or an alias overrules."""
    passes = p.markables.anaphoricity > 0.5
    passes[p.j[(p[STR_MATCH] | p[ALIAS]) & p.both("proper")]] = True
    return passes[p.j]


# Which candidates a model considers.
RESTRICTIONS = {
    "nested": _outside_own_root,
    "pronoun-antecedents": _no_pronoun_before_noun,
    "anaphoric": _anaphoric,
}


def considered(markables: Markables, restrictions: Sequence[str]) -> Iterator[Pairs]:
    for pairs in filter(len, candidate_blocks(markables)):
        allowed = np.ones(len(pairs), bool)
        for name in restrictions:
            allowed &= RESTRICTIONS[name](pairs)
        yield pairs.where(allowed)


def estimate_anaphoricity(markables: Markables, scorer: Scorer | None) -> None:
    if scorer:
        markables.anaphoricity = scorer.score(each_markable(markables).matrix(scorer.features))


@dataclass(frozen=True)
class Model:
    scorer: Scorer
    clustering: str
    threshold: float = 0.5
    restrictions: Sequence[str] = ()
    anaphoricity: Scorer | None = None

    def links(self, markables: Markables) -> Links:
        estimate_anaphoricity(markables, self.anaphoricity)
        i, j = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        scores: list[Floats] = [np.zeros(0)]
        for pairs in considered(markables, self.restrictions):
            i.append(pairs.i.astype(np.int32))
            j.append(pairs.j.astype(np.int32))
            scores.append(self.scorer.score(pairs.matrix(self.scorer.features)))
        return Links(
            np.concatenate(i), np.concatenate(j), np.concatenate(scores), markables.anaphoricity
        )

    def cluster(self, links: Links, partition: Partition, min_confidence: float = 0) -> Links:
        """Join entities in `partition`. Returns the links that were made."""
        if min_confidence:
            links = links.where(links.probabilities >= min_confidence)
        rows = find_decoder(self.clustering)(links, self.threshold, partition)
        return links.where(np.array(rows, dtype=int))

    def __str__(self) -> str:
        if self.anaphoricity is None:
            return str(self.scorer)
        return f"Links:\n{self.scorer}\n\nAnaphoricity:\n{self.anaphoricity}"

    def to_record(self) -> dict[str, Any]:
        return {
            "clustering": self.clustering,
            "threshold": self.threshold,
            "restrictions": self.restrictions,
            "scorer": scorer_to_record(self.scorer),
            "anaphoricity": self.anaphoricity and scorer_to_record(self.anaphoricity),
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Model":
        find_decoder(record["clustering"])
        if unknown := set(record["restrictions"]) - set(RESTRICTIONS):
            raise ValueError(f"unknown restriction {min(unknown)}")
        return cls(
            scorer_from_record(record["scorer"]),
            record["clustering"],
            float(record["threshold"]),
            record["restrictions"],
            record["anaphoricity"] and scorer_from_record(record["anaphoricity"]),
        )
