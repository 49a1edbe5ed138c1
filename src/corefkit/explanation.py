"""Why a model linked a mention as it did, in terms that suit every kind of model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from corefkit.document import Mention


@dataclass(frozen=True)
class Candidate:
    """An earlier mention that was weighed as the antecedent."""

    mention: Mention
    probability: float
    chosen: bool
    features: Mapping[str, str] = field(default_factory=dict)
    reasons: Sequence[str] = ()  # a path through a tree, a rule, or the largest weights


@dataclass(frozen=True)
class Explanation:
    """One mention's candidates, in the order in which the model took them, and what it decided."""

    mention: Mention
    candidates: Sequence[Candidate]
    decision: str
    notes: Sequence[str] = ()

    def to_dict(self) -> dict[str, Any]:
        """What `corefkit explain --json` prints."""
        candidates = [
            {
                **_place(each.mention),
                "probability": each.probability,
                "chosen": each.chosen,
                "features": dict(each.features),
                "reasons": list(each.reasons),
            }
            for each in self.candidates
        ]
        outcome = {"decision": self.decision, "notes": list(self.notes)}
        return {**_place(self.mention), **outcome, "candidates": candidates}


def _place(mention: Mention) -> dict[str, Any]:
    return {"start": mention.start, "end": mention.end, "text": mention.text}
