"""The card of a trained transformer: its data, licences, command and dev scores."""

from collections.abc import Mapping

from corefkit.corpora import CORPORA
from corefkit.corpora.licences import ALL_GUM, COMMERCIAL_GUM
from corefkit.neural.recipes import Request
from corefkit.neural.settings import Settings
from corefkit.neural.training.loop import Schedule
from corefkit.version import __version__

_ENCODER_LICENCES = {
    "sentence-transformers/all-MiniLM-L6-v2": "Apache-2.0",
    "distilbert/distilroberta-base": "Apache-2.0",
    "FacebookAI/roberta-base": "MIT",
}
_NOTES = {
    "gap": "GAP's passages are from Wikipedia (CC BY-SA). Its development file was used.",
    "wikinews": "`wikinews` is TNE's training set in corefkit's JSON Lines. `corefkit data fetch` "
    "cannot make that file from TNE's own; without it, list the other corpora with `--data`.",
}


def model_card(
    request: Request,
    settings: Settings,
    schedule: Schedule,
    scores: Mapping[str, float],
    heads_from: str | None,
) -> str:
    licence = _ENCODER_LICENCES.get(settings.encoder, "see its own card for its licence")
    origin = f"the corefkit model `{request.start_from}`, whose card also applies, and so from "
    notes = [note for name, note in _NOTES.items() if name in request.data]
    if {"gum", "ontogum"} & set(request.data):
        notes.insert(0, COMMERCIAL_GUM if request.commercial else ALL_GUM)
    notes.append(
        "In a quarter of the training crops, people's names were swapped for invented ones."
    )
    if schedule.masked_share:
        notes.append(f"In training, {schedule.masked_share:.0%} of the words were masked.")
    teacher = request.teacher or "default"
    rows = [_data_row(name) for name in request.data]
    for name in request.unlabelled:
        text, licence_ = (name, CORPORA[name].licence) if name in CORPORA else (f"`{name}`", None)
        rows.append(f"| {text} | {licence_ or 'see its source'} | the model `{teacher}` |")
    results = [f"| {name} | {conll:.1f} |" for name, conll in scores.items()]
    parts = []
    if settings.adapter_rank:
        parts.append(
            f"The folder holds the heads and an adapter of rank {settings.adapter_rank}. "
            "The encoder is downloaded at the first use."
        )
    if heads_from:
        parts.append(f"The heads started from those of `{heads_from}`, whose card also applies.")
    sections = [
        f"# {request.output.resolve().name}",
        f"A transformer coreference model for corefkit {__version__} and later, as int8 ONNX. "
        f"Schemes: {', '.join(settings.schemes)}.\nIt was trained from "
        f"{origin if request.start_from else ''}`{settings.encoder}` ({licence}).",
        *parts,
        "## Data",
        "\n".join(["| training data | licence | labelled by |", "|---|---|---|", *rows]),
        *notes,
        "## Training",
        f"```sh\n{request.command}\n```",
        f"{schedule.steps} steps with seed {schedule.seed}; peak learning rates "
        f"{schedule.encoder_rate:g} (encoder) and {schedule.head_rate:g} (heads).",
        "## Scores",
        "CoNLL F1 of these weights on dev data, with exact match.\n\n"
        + "\n".join(["| dev data | CoNLL F1 |", "|---|---|", *results])
        if results
        else "No dev data was given.",
    ]
    return "\n\n".join(sections) + "\n"


def _data_row(name: str) -> str:
    if name in CORPORA:
        return f"| {name} | {CORPORA[name].licence} | {CORPORA[name].credit} |"
    if name == "everyday":
        return "| everyday | Apache-2.0, part of corefkit | model-written and model-labelled |"
    return f"| `{name}` | its owner's | not recorded |"
