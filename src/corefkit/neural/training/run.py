"""One whole run of `corefkit train` for a transformer: data, training, export and card."""

import shutil
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace

import torch

from corefkit.document import SCHEMES
from corefkit.errors import OptionError
from corefkit.model_folder import ModelFolder, check_replaceable
from corefkit.neural.recipes import RECIPES, STANDARD_DATA, Request
from corefkit.neural.training.distillation import with_taught_sources
from corefkit.neural.training.examples import PENN_TAGS
from corefkit.neural.training.loop import Schedule, StepReport, fit
from corefkit.neural.training.losses import WEIGHTS
from corefkit.neural.training.network import Network
from corefkit.neural.training.packaging import package
from corefkit.neural.training.pretrained import new_network
from corefkit.neural.training.restoring import borrow_heads, restore_network
from corefkit.neural.training.sampling import Source
from corefkit.neural.training.sources import load_sources
from corefkit.neural.training.teacher import Teacher
from corefkit.neural.training.torch_engine import torch_model
from corefkit.neural.training.validation import DevSet, load_dev_sets, validate

_HEAD_RATE = 1e-3
_FINE_TUNING = 0.4  # of both rates, when starting from a trained model
_BORROWED = 0.6  # of the heads' rate, when they come from another model
_EPOCHS, _STEP_WORDS = 12, 570
_DEV_SAMPLE = 20_000  # characters of each dev set that are scored during training
_REPORT_SECONDS = 30

Report = Callable[[str], None]


def train_transformer(
    request: Request,
    report: Report,
    *,
    start: ModelFolder | None = None,
    heads: ModelFolder | None = None,
    teacher: Teacher | None = None,
) -> None:
    """`start` is the model to fine-tune, `heads` lends its heads, and `teacher` labels text."""
    check_replaceable(request.output)
    device = request.device or ("cuda" if torch.cuda.is_available() else "cpu")
    if device not in ("cpu", "cuda") or (device == "cuda" and not torch.cuda.is_available()):
        raise OptionError(f"PyTorch has no device {device!r} here. Use --device cpu")
    if request.threads:
        torch.set_num_threads(request.threads)
    request = replace(request, data=request.data or STANDARD_DATA)
    scheme = request.scheme or "gum"
    recipe = RECIPES[request.recipe]
    gold = load_sources(request.data, scheme=scheme, commercial=request.commercial, recipe=recipe)
    output = request.output.resolve()
    checkpoint = request.checkpoint or output.with_name(f"{output.name}.checkpoint.safetensors")
    labels = checkpoint.with_suffix(".labels")
    sources = list(gold.values())
    if teacher:
        sources = with_taught_sources(
            gold,
            teacher,
            request.unlabelled,
            commercial=request.commercial,
            cache=labels,
            report=report,
        )
    dev_sets = load_dev_sets(request.dev, request.data, scheme)
    with torch.random.fork_rng():
        torch.manual_seed(request.seed)
        network = _network(request, sources, start)
    borrowed = heads is not None and borrow_heads(network, heads)
    network.to(device)
    for dev in dev_sets:
        if dev.scheme not in network.settings.schemes:
            raise OptionError(f"{dev.name} is in the {dev.scheme} scheme, and no training data is")

    words = sum(len(example.layout.forms) for source in sources for example in source.examples)
    # An adapter needs a higher rate than a whole encoder, whichever recipe was named.
    if bool(network.settings.adapter_rank) != bool(recipe.adapter_rank):
        recipe = RECIPES["large" if network.settings.adapter_rank else "default"]
    gentler = _FINE_TUNING if start else 1.0
    length = request.steps or min(recipe.steps, max(100, _EPOCHS * words // _STEP_WORDS))
    schedule = Schedule(
        length,
        request.learning_rate or recipe.encoder_rate * gentler,
        _HEAD_RATE * (_BORROWED if borrowed else gentler),
        request.seed,
        int(length * recipe.rest_after),
        recipe.masked_share,
    )
    report(
        f"{'Resuming' if checkpoint.exists() else 'Training'} {network.settings.encoder} on "
        f"{words:,} words for {schedule.steps} steps ({device}). Checkpoint: {checkpoint}"
    )
    run = {
        "encoder": network.settings.encoder,
        "starting model": request.start_from,
        "data": [*request.data, *request.unlabelled, scheme, request.commercial],
        "seed": request.seed,
    }
    watcher = _Watcher(network, schedule.steps, dev_sets, report)
    with closing(fit(network, sources, schedule, checkpoint=checkpoint, run=run)) as steps:
        for step in steps:
            watcher.note(step)

    lender = recipe.heads_from if borrowed else None
    package(network.cpu().eval(), request, sources, dev_sets, schedule, lender, report)
    if request.checkpoint is None:
        checkpoint.unlink()
        shutil.rmtree(labels, ignore_errors=True)


def _network(request: Request, sources: Sequence[Source], start: ModelFolder | None) -> Network:
    examples = [example for source in sources for example in source.examples]
    annotations = [annotation for example in examples for annotation in example.annotations]
    schemes = [name for name in SCHEMES if any(a.scheme == name for a in annotations)]
    recipe = RECIPES[request.recipe]
    if start:
        if unknown := set(schemes) - set(start.schemes):
            raise OptionError(
                f"{request.start_from} has no {min(unknown)} scheme. "
                f"Give --scheme {start.schemes[0]}, or train without --from"
            )
        network = restore_network(start)
        if network.settings.encoder == recipe.encoder:
            network.settings = replace(network.settings, window=recipe.window)
        return network
    types = {label.type for annotation in annotations for label in annotation.labels if label.type}
    tags = {tag for example in examples for tag in example.tags}
    return new_network(
        request.encoder or recipe.encoder,
        window=recipe.window,
        schemes=schemes,
        types=sorted(types),
        tags=PENN_TAGS if {"NN", "PRP"} <= tags else [],
        adapter_rank=recipe.adapter_rank,
    )


class _Watcher:
    """Reports the pace and the loss now and then, and dev scores after each quarter."""

    def __init__(self, network: Network, steps: int, dev: list[DevSet], report: Report) -> None:
        self._network, self._steps, self._report = network, steps, report
        self._dev = [each.sample(_DEV_SAMPLE) for each in dev]
        self._recent: list[StepReport] = []
        self._since = time.monotonic()

    def note(self, step: StepReport) -> None:
        self._recent.append(step)
        seconds = time.monotonic() - self._since
        if seconds > _REPORT_SECONDS or step.step == self._steps:
            words = sum(each.words for each in self._recent)
            losses = sum((each.losses for each in self._recent), Counter[str]())
            loss = sum(WEIGHTS[name] * total for name, total in losses.items()) / words
            left = (self._steps - step.step) * seconds / len(self._recent) / 60
            self._report(
                f"step {step.step}/{self._steps}: loss {loss:.3f}, "
                f"{words / seconds:,.0f} words a second, {left:.0f} min left"
            )
            self._recent, self._since = [], time.monotonic()
        if self._dev and step.step in {self._steps * quarter // 4 for quarter in (1, 2, 3)}:
            model = torch_model(self._network)
            scores = (f"{dev.name} {validate(model, dev, 1).conll:.1f}" for dev in self._dev)
            self._report(f"step {step.step}: CoNLL F1 on a dev sample: {', '.join(scores)}")
