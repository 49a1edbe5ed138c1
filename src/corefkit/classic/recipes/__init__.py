"""One recipe for each model: its parts, its citation and its departures from the paper."""

from corefkit.classic.recipes import (
    aone_bennett,
    baselines,
    bengtson_roth,
    ilp,
    mccarthy_lehnert,
    ng_cardie,
    soon,
)

RECIPES = {
    recipe.name: recipe
    for recipe in (
        baselines.ONE_CHAIN,
        baselines.ONE_WORD,
        baselines.HEAD_WORD,
        aone_bennett.RECIPE,
        mccarthy_lehnert.RECIPE,
        soon.RECIPE,
        ng_cardie.RECIPE,
        ng_cardie.WITH_RIPPER,
        bengtson_roth.RECIPE,
        ng_cardie.WITH_FILTER,
        ilp.RECIPE,
    )
}
