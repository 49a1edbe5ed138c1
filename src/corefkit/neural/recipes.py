"""The transformer recipes, and a request to train one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Recipe:
    encoder: str
    window: int
    encoder_rate: float
    steps: int  # of about 570 words each
    adapter_rank: int = 0  # if not 0, the encoder stays as it is and an adapter is trained
    rest_after: float = 0.4  # the share of the steps after which the lowest layers rest
    heads_from: str | None = None  # a model whose heads give this one's a start
    shares: Mapping[str, float] = field(default_factory=dict)  # changes to the mix of corpora
    long_crops: Sequence[str] = ()  # corpora whose crops are twice as long, to teach distant links
    masked_share: float = 0.0  # of the words, which the encoder does not see in training


RECIPES = {
    "fast": Recipe("sentence-transformers/all-MiniLM-L6-v2", 288, 2e-4, 3200),
    "default": Recipe(
        "distilbert/distilroberta-base", 384, 8e-5, 2000, shares={"gum": 0.38, "litbank": 0.4}
    ),
    "large": Recipe(
        "FacebookAI/roberta-base",
        512,
        4e-4,
        1600,
        adapter_rank=32,
        rest_after=0.1,
        heads_from="default",
        shares={"litbank": 0.6, "gap": 0.17, "wikinews": 0.04, "everyday": 0.07},
        long_crops=("litbank",),
        masked_share=0.12,
    ),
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
