"""`corefkit train`: train or fine-tune a model."""

import shlex
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from corefkit.cli.options import Scheme, Threads
from corefkit.cli.reporting import tell
from corefkit.errors import OptionError, require
from corefkit.models import list_models
from corefkit.neural.recipes import RECIPES, Request


def command(
    context: typer.Context,
    recipe: Annotated[str, typer.Argument(help="A model's name; see `corefkit models`.")],
    output: Annotated[Path, Option("-o", "--output", help="The folder to write.")],
    data: Annotated[
        list[str] | None,
        Option(help="A corpus, or a labelled file or folder; repeat it. Default: the recipe's."),
    ] = None,
    dev: Annotated[
        list[str] | None, Option(help="What to score on. Default: the corpora's dev splits.")
    ] = None,
    scheme: Scheme = None,
    seed: Annotated[int, Option(min=0, max=2**32)] = 0,
    all_genres: Annotated[
        bool, Option("--all-genres", help="Also use GUM's non-commercial texts.")
    ] = False,
    encoder: Annotated[
        str | None, Option(help="Transformers: a Hugging Face encoder's name or folder.")
    ] = None,
    start_from: Annotated[
        str | None, Option("--from", help="Transformers: the model to fine-tune.")
    ] = None,
    unlabelled: Annotated[
        list[str] | None, Option(help="Transformers: text for the teacher to label; repeat it.")
    ] = None,
    teacher: Annotated[
        str | None, Option(help="Transformers: the model that labels it. Default: default.")
    ] = None,
    steps: Annotated[
        int | None, Option(min=1, help="Transformers: steps of about 570 words.")
    ] = None,
    learning_rate: Annotated[
        float | None, Option(min=0, help="Transformers: the encoder's peak rate.")
    ] = None,
    device: Annotated[
        str | None, Option(help="Transformers: cpu or cuda. Default: cuda if present.")
    ] = None,
    checkpoint: Annotated[
        Path | None, Option(help="Transformers: the file to resume from, and to keep.")
    ] = None,
    threads: Threads = None,
    features: Annotated[
        str | None, Option(help="Classical models: feature groups, as a,b or +a,-b.")
    ] = None,
    learner: Annotated[
        str | None, Option(help="Classical models: the learner, as c45:min_instances=5.")
    ] = None,
    sampler: Annotated[str | None, Option(help="Classical models: the training pairs.")] = None,
    clustering: Annotated[
        str | None, Option(help="Classical models: the decoder, as best-first or ilp:30.")
    ] = None,
) -> None:
    """Train a model on corpora or your own files. Run it again to resume."""
    names = [entry.name for entry in list_models()]
    if recipe not in names:
        raise OptionError(f"there is no recipe {recipe!r}. Choose from: {', '.join(names)}")
    shared: dict[str, Any] = {
        "data": data or [],
        "dev": dev or [],
        "scheme": scheme,
        "seed": seed,
        "commercial": not all_genres,
        "command": shlex.join(["corefkit", *context.obj]),
    }
    neural: dict[str, Any] = {
        "encoder": encoder,
        "start_from": start_from,
        "unlabelled": unlabelled or (),
        "teacher": teacher,
        "steps": steps,
        "learning_rate": learning_rate,
        "device": device,
        "checkpoint": checkpoint,
    }
    classic: dict[str, Any] = {
        "features": features,
        "learner": learner,
        "sampler": sampler,
        "clustering": clustering,
    }
    for name, value in (classic if recipe in RECIPES else neural).items():
        if value:
            flag = name.removeprefix("start_").replace("_", "-")
            raise OptionError(f"--{flag} does not apply to the recipe {recipe}. Leave it out")
    if recipe in RECIPES:
        _train_transformer(Request(recipe, output, threads=threads, **shared, **neural))
    else:
        from corefkit.classic.training import train_classic

        train_classic(recipe, output, report=tell, **shared, **classic)


def _train_transformer(request: Request) -> None:
    if request.encoder and request.start_from:
        raise OptionError("--from brings its own encoder. Leave out --encoder")
    if request.teacher and not request.unlabelled:
        raise OptionError("--teacher needs text to label. Give --unlabelled")
    for module in ("torch", "transformers", "onnx", "safetensors"):
        require(module, extra="train")
    from corefkit.models import find_folder, load
    from corefkit.neural.training.run import train_transformer

    start = find_folder(request.start_from) if request.start_from else None
    teacher = None
    if request.unlabelled:
        teacher = load(
            request.teacher or "default",
            scheme=request.scheme,
            singletons="keep",
            threads=request.threads,
        )
    train_transformer(request, tell, start=start, teacher=teacher)
