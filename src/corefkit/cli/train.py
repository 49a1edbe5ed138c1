"""`corefkit train`: train or fine-tune a model."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from corefkit.cli.options import Knowledge, Scheme, Threads
from corefkit.cli.reporting import tell
from corefkit.errors import OptionError, require
from corefkit.models import list_models
from corefkit.neural.recipes import RECIPES, Request

if TYPE_CHECKING:
    from corefkit.neural.training.teacher import Teacher

_NEURAL = (*RECIPES, "commonsense")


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
        list[str] | None, Option(help="Transformers: a corpus or text to label; repeat it.")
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
    knowledge: Knowledge = None,
) -> None:
    """Train a model on corpora or your own files. Run it again to resume."""
    names = dict.fromkeys([*_NEURAL, *(entry.name for entry in list_models())])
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
        "knowledge": knowledge,
    }
    for name, value in (_foreign(recipe, neural, classic)).items():
        if value:
            flag = name.removeprefix("start_").replace("_", "-")
            raise OptionError(f"--{flag} does not apply to the recipe {recipe}. Leave it out")
    if recipe == "commonsense":
        _require_pytorch()
        from corefkit.neural.commonsense.training import train_commonsense

        train_commonsense(Request(recipe, output, threads=threads, **shared, **neural), tell)
    elif recipe in RECIPES:
        _train_transformer(Request(recipe, output, threads=threads, **shared, **neural))
    else:
        from corefkit.classic.training import train_classic

        train_classic(recipe, output, report=tell, **shared, **classic)


def _foreign(recipe: str, neural: dict[str, Any], classic: dict[str, Any]) -> dict[str, Any]:
    """The options that the recipe has no use for."""
    if recipe == "commonsense":
        return classic | {
            key: neural[key] for key in ("start_from", "unlabelled", "teacher", "device")
        }
    return classic if recipe in RECIPES else neural


def _require_pytorch() -> None:
    from corefkit.neural.loading import PYTORCH_MODULES

    for module in PYTORCH_MODULES:
        require(module, extra="train")


def _train_transformer(request: Request) -> None:
    if request.encoder and request.start_from:
        raise OptionError("--from brings its own encoder. Leave out --encoder")
    if request.teacher and not request.unlabelled:
        raise OptionError("--teacher needs text to label. Give --unlabelled")
    _require_pytorch()
    from corefkit.models import find_folder
    from corefkit.neural.training.run import train_transformer

    start = find_folder(request.start_from) if request.start_from else None
    lender = None if start else RECIPES[request.recipe].heads_from
    teacher = _teacher(request, start.schemes if start else []) if request.unlabelled else None
    heads = find_folder(lender) if lender else None
    train_transformer(request, tell, start=start, heads=heads, teacher=teacher)


def _teacher(request: Request, student_schemes: Sequence[str]) -> "Teacher":
    from corefkit.models import find_folder, load
    from corefkit.neural.training.teacher import Teacher, transformer_teacher

    name = request.teacher or "default"
    folder = find_folder(name)
    shared = [scheme for scheme in folder.schemes if scheme in student_schemes]
    if folder.family == "transformer" and shared and not request.scheme:
        return transformer_teacher(name, folder, shared, request.threads)
    resolver = load(name, scheme=request.scheme, singletons="keep", threads=request.threads)
    return Teacher(folder, [resolver])
