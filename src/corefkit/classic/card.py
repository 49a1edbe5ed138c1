"""A feature-based model's card: what it is, what it learned from, and how to make it again."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corefkit.classic.model import Model
from corefkit.classic.pair_model import PairModel
from corefkit.classic.parsing import PIPELINE
from corefkit.classic.recipes.recipe import Recipe
from corefkit.corpora import CORPORA
from corefkit.corpora.licences import ALL_GUM, COMMERCIAL_GUM
from corefkit.scoring import Scores


class Run(NamedTuple):
    scheme: str
    sources: Sequence[str]
    documents: int
    words: int
    model: Model
    dev_sources: Sequence[str]
    dev_scores: Scores | None


def write_card(
    path: Path, recipe: Recipe, runs: Sequence[Run], command: str, *, commercial: bool
) -> None:
    corpora = [CORPORA[source] for run in runs for source in run.sources if source in CORPORA]
    uses_gum = any(corpus.folder == "gum" for corpus in corpora)
    lines = [
        f"# {recipe.name}",
        f"After {recipe.paper}. For English; syntax comes from spaCy's `{PIPELINE}`.",
        "\n".join(
            [
                "| part | choice |\n|---|---|",
                f"| features | {', '.join(each.name for each in recipe.features) or 'none'} |",
                *(f"| {part} | {choice} |" for part, choice in recipe.parts().items()),
            ]
        ),
        "## Departures from the paper" if recipe.departures else "",
        "\n".join(f"- {departure}" for departure in recipe.departures),
        "## Training",
        f"    {command}" if command else "",
        _table([_row(run) for run in runs]),
        "\n".join(f"- {c.name}: by {c.credit}. Licence: {c.licence}." for c in corpora),
        (COMMERCIAL_GUM if commercial else ALL_GUM) if uses_gum else "",
    ]
    path.write_text("\n\n".join(filter(None, lines)) + "\n", encoding="utf-8", errors="replace")


def _table(rows: Sequence[dict[str, str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (rows[0], *(row.values() for row in rows))]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def _row(run: Run) -> dict[str, str]:
    def names(sources: Sequence[str]) -> str:
        return ", ".join(Path(source).absolute().name for source in sources) or "none"

    row = {"scheme": run.scheme, "data": names(run.sources)}
    row |= {"documents": f"{run.documents:,}", "words": f"{run.words:,}"}
    if isinstance(run.model, PairModel):
        row["threshold"] = f"{run.model.threshold:g}"
    conll = f"{run.dev_scores.conll:.1f}" if run.dev_scores else "not measured"
    return row | {"dev data": names(run.dev_sources), "CoNLL F1 on dev": conll}
