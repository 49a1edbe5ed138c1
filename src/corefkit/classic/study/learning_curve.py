"""Soon et al.'s learning curve: their system, trained on more and more documents."""

from statistics import mean
from typing import Any

import numpy as np

from corefkit.classic.recipes import RECIPES
from corefkit.classic.study.lab import Lab
from corefkit.classic.study.report import OURS, Cell, Report, Table

_DRAWS = 5


def run(lab: Lab) -> Report:
    soon, generator = RECIPES["soon"], np.random.default_rng(lab.seed)
    full = lab.run(soon)
    usable = [example for example in lab.train if example.anaphoric().any()]
    orders = [generator.permutation(len(usable)) for _ in range(_DRAWS)]
    sizes = [2**power for power in range((len(usable) - 1).bit_length())]
    curve, p_values = {}, []
    for size in sizes:
        outcomes = [lab.run_on(soon, [usable[n] for n in order[:size]]) for order in orders]
        outcomes.sort(key=lambda outcome: outcome.muc.f1)
        curve[size] = [outcome.muc.f1 for outcome in outcomes]
        p_values.append(lab.p_value(outcomes[_DRAWS // 2], full))
    curve[len(lab.train)] = [full.muc.f1]
    rows: list[list[Cell]] = [
        [size, mean(scores), min(scores), max(scores), p]
        for (size, scores), p in zip(curve.items(), [*p_values, None], strict=True)
    ]

    def draw(axes: Any) -> None:
        documents, means, lowest, highest, _ = zip(*rows, strict=True)
        axes.fill_between(documents, lowest, highest, color=OURS, alpha=0.2, linewidth=0)
        axes.plot(documents, means, "o-", color=OURS)
        axes.set_xscale("log")
        axes.set_xticks(documents, map(str, documents))
        axes.minorticks_off()
        axes.set(xlabel="training documents", ylabel=f"MUC F1: mean and range of {_DRAWS} draws")

    table = Table("curve", ["documents", "mean F", "lowest", "highest", "median's p"], rows)
    return Report("Soon et al.: the learning curve", [table], draw)
