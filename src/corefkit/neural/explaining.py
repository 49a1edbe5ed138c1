"""The network's candidates for each mention, and what became of them."""

from collections.abc import Iterator, Sequence

from corefkit.document import Mention
from corefkit.explanation import Candidate, Explanation
from corefkit.neural.analysis import Analysis
from corefkit.neural.linking import Linker

_OUTCOMES = {
    "new": "no antecedent",
    "link": "linked to the entity whose mentions together are likeliest",
    "rule": "linked by its speaker or its name",
}


def explanations(
    analysis: Analysis, linker: Linker, groups: Sequence[Sequence[int]], mentions: Sequence[Mention]
) -> Iterator[Explanation]:
    """`groups` are the linker's entities, and `mentions` all that it was offered."""
    entity_of = {index: number for number, members in enumerate(groups) for index in members}
    for index in sorted(entity_of):
        ranking = analysis.rankings[index]
        options = sorted(zip(ranking.probabilities, ranking.antecedents, strict=True), reverse=True)
        candidates = [
            Candidate(mentions[other], round(share, 4), entity_of.get(other) == entity_of[index])
            for share, other in options
        ]
        outcome = _OUTCOMES[linker.decisions[index].how]
        yield Explanation(
            mentions[index],
            candidates,
            f"{outcome} (confidence {mentions[index].confidence:.2f})",
            [f"the probability of no antecedent is {ranking.new:.3f}"],
        )
