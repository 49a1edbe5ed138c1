"""The experiments by name, and the data that they run on."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from corefkit.classic.sources import by_scheme, load_examples
from corefkit.classic.study import learning_curve, ng_cardie_table, recall_errors, soon_features
from corefkit.classic.study.lab import Lab
from corefkit.classic.study.report import Report
from corefkit.corpora import CORPORA
from corefkit.errors import InputError, OptionError, require

EXPERIMENTS: dict[str, Callable[[Lab], Report]] = {
    "features": soon_features.run,
    "curve": learning_curve.run,
    "errors": recall_errors.run,
    "ng-cardie": ng_cardie_table.run,
}


def run_experiments(
    names: Sequence[str],
    folder: Path,
    *,
    data: str,
    test: str | None,
    split: str,
    scheme: str | None,
    commercial: bool,
    seed: int,
) -> Iterator[Report]:
    """Each experiment's report, once it is written into the folder."""
    if unknown := [name for name in names if name not in EXPERIMENTS]:
        raise OptionError(
            f"there is no study {unknown[0]!r}. Choose from: {', '.join(EXPERIMENTS)}"
        )
    if test is None and data not in CORPORA:
        raise OptionError(f"{data} is not a corpus with splits. Name what to score on with --test")
    if folder.exists() and not folder.is_dir():
        raise OptionError(f"{folder} is a file. Choose a folder for the tables and plots")
    test = test or data
    scheme, *others = by_scheme([data, test], scheme)
    if others:
        raise OptionError(f"{data} and {test} are in different schemes. Choose two of one scheme")
    require("matplotlib", extra="classic")
    held_out = load_examples([test], split, scheme)
    if len(held_out) < 2:
        raise InputError("significance tests resample documents. Give at least two", path=test)
    lab = Lab(load_examples([data], "train", scheme, commercial=commercial), held_out, seed)
    for name in dict.fromkeys(names or EXPERIMENTS):
        report = EXPERIMENTS[name](lab)
        report.write(folder, name)
        yield report
