"""The network's candidates for each mention, and what became of them."""

from collections.abc import Iterator, Sequence

from corefkit.document import Mention
from corefkit.explanation import Candidate, Explanation
from corefkit.neural.analysis import Analysis
from corefkit.neural.linking import Linker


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
        opener, decision = groups[entity_of[index]][0], "no antecedent"
        if index != opener:
            how = " by a rule" if linker.decisions[index].how == "rule" else ""
            decision = f"joined the entity of “{mentions[opener].text}”{how}"
        notes = [f"probability of having no antecedent: {ranking.new:.3f}"]
        yield Explanation(mentions[index], candidates, decision, notes)
