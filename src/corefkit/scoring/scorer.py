"""Scoring a response against a key: align each document, count, and add up."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from corefkit.scoring.alignment import Alignment, Scorable, align
from corefkit.scoring.mention_metrics import count_by_kind, count_corefud_metrics
from corefkit.scoring.metrics import count_metrics
from corefkit.scoring.results import CONLL_METRICS, Rules, Scores, Tally, add_up, to_metrics
from corefkit.scoring.settings import Heads, Match, Missing, Settings, Singletons, Zeros


def score(
    key: Scorable,
    response: Scorable,
    *,
    match: Match | None = None,
    singletons: Singletons | None = None,
    heads: Heads | None = None,
    zeros: Zeros = "dependencies",
    missing: Missing = "error",
    rules: Rules | None = None,
    per_kind: bool = False,
) -> Scores:
    """Score a response against a key with every metric.

    Both are a document, several documents (paired by id), or one document's clusters as lists of
    any hashable values. `match`, `singletons` and `rules` default to those of the official scorer
    of the key's format: head, drop and corefud for CorefUD; otherwise exact, keep and conll.
    `heads` replaces the given heads by the key's tree's or by first words. `missing="empty"` scores
    a document that the response lacks as empty. `per_kind` fills `Scores.kinds`.
    """
    asked = Settings(match, singletons, heads, zeros, missing, rules)
    return score_aligned(*align(key, response, asked, kinds=per_kind), per_kind=per_kind)


def score_aligned(
    settings: Settings, alignments: Iterable[Alignment], *, per_kind: bool = False
) -> Scores:
    """Count each document, and add up."""
    rules = settings.rules or "conll"
    counted = {}
    for alignment in alignments:
        tally = count_metrics(alignment.key.clusters, alignment.response.clusters, rules)
        if rules == "corefud" and alignment.key.located:
            tally |= count_corefud_metrics(alignment)
        counted[alignment.index] = alignment.id, tally, count_by_kind(alignment) if per_kind else {}
    rows = [counted[index] for index in sorted(counted)]
    signature = settings.signature()

    def result(tally: Tally, kinds: Mapping[str, Tally]) -> Scores:
        metrics = to_metrics(tally, rules)
        conll = sum(metrics[name].f1 for name in CONLL_METRICS) / len(CONLL_METRICS)
        by_kind = {kind: to_metrics(each, rules) for kind, each in kinds.items()}
        return Scores(conll, signature, metrics, kinds=by_kind)

    seen = dict.fromkeys(kind for _, _, kinds in rows for kind in kinds)
    total = result(
        add_up(tally for _, tally, _ in rows),
        {kind: add_up(kinds.get(kind, {}) for _, _, kinds in rows) for kind in seen},
    )
    documents = tuple(replace(result(tally, kinds), id=name) for name, tally, kinds in rows)
    return replace(total, documents=documents)
