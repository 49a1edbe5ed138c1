"""`corefkit study`: run the papers' experiments again."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corefkit.cli.options import Scheme
from corefkit.cli.reporting import tell


def command(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[NAME]...", help="features, curve, errors or ng-cardie. Default: all."),
    ] = None,
    output: Annotated[
        Path, Option("-o", "--output", help="The folder for the tables and plots.")
    ] = Path("study"),
    data: Annotated[
        str, Option(help="A corpus, or a labelled file or folder, to train on.")
    ] = "gum",
    test: Annotated[str | None, Option(help="What to score on. Default: that corpus.")] = None,
    split: Annotated[
        str, Option(metavar="dev|test", help="A corpus's split to score on.")
    ] = "test",
    scheme: Scheme = None,
    all_genres: Annotated[
        bool, Option("--all-genres", help="Also train on GUM's non-commercial texts.")
    ] = False,
    seed: Annotated[int, Option(min=0, max=2**32)] = 0,
) -> None:
    """Rerun the experiments of Soon et al. and of Ng and Cardie, with tables and plots."""
    from corefkit.classic.study.experiments import run_experiments

    for report in run_experiments(
        names or (),
        output,
        data=data,
        test=test,
        split=split,
        scheme=scheme,
        commercial=not all_genres,
        seed=seed,
    ):
        print(report, end="\n\n", flush=True)
    tell(f"the tables and plots are in {output}")
