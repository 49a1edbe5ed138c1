"""The transformer recipes, and a request to train one."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Recipe:
    encoder: str
    window: int
    encoder_rate: float
    steps: int  # of about 570 words each


RECIPES = {
    "fast": Recipe("sentence-transformers/all-MiniLM-L6-v2", 256, 2e-4, 3200),
    "default": Recipe("distilbert/distilroberta-base", 384, 8e-5, 2000),
}
STANDARD_DATA = ("gum", "ontogum", "litbank", "gap", "wikinews", "everyday")


@dataclass(frozen=True)
class Request:
    """The options of `corefkit train`, which documents them."""

    recipe: str
    output: Path
    command: str
    data: Sequence[str] = ()
    dev: Sequence[str] = ()
    unlabelled: Sequence[str] = ()
    teacher: str | None = None
    scheme: str | None = None
    encoder: str | None = None
    start_from: str | None = None
    steps: int | None = None
    learning_rate: float | None = None
    seed: int = 0
    commercial: bool = True
    device: str | None = None
    threads: int | None = None
    checkpoint: Path | None = None
