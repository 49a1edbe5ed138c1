"""Speed and memory of the transformer models, on a quiet machine.

    python benchmarks/speed.py NOVEL.txt [MODEL...] [--book]

NOVEL.txt is any English text of 200,000 words or more; a shorter one is repeated. Words are counted
as the model splits them. The yardstick, distilroberta-base in PyTorch with 512-token windows and
nothing else, is the least that a resolver built on it must spend. It needs the `train` extra.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import corefkit
from corefkit.models import find_folder
from corefkit.neural.loading import read_model
from corefkit.neural.resolver import NeuralResolver
from corefkit.resolver import Options
from corefkit.text.decoding import read_text
from corefkit.text.words import split_words

WORDS, ARTICLE = 6000, 800
SHARE_RUNS = 5  # one run's share varies by a point or two


def best_seconds(work: Callable[[], object], runs: int = 2) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def yardstick(text: str) -> float:
    import torch
    import transformers

    torch.set_num_threads(1)
    name = "distilbert/distilroberta-base"
    encoder = transformers.AutoModel.from_pretrained(name, add_pooling_layer=False).eval()
    # Line breaks would cost it subwords that a careful user wouldn't spend.
    ids = transformers.AutoTokenizer.from_pretrained(name)(" ".join(text.split()))["input_ids"]
    with torch.inference_mode():
        return best_seconds(
            lambda: [encoder(piece[None]) for piece in torch.tensor(ids).split(512)]
        )


def encoder_share(model: str, text: str) -> float:
    loaded, spent = read_model(find_folder(model)), Counter()

    def timed(part: str, *inputs: object) -> object:
        started = time.perf_counter()
        outputs = loaded.engine(part, *inputs)
        spent[part] += time.perf_counter() - started
        return outputs

    seconds = 0.0
    for _ in range(SHARE_RUNS):  # each with a new resolver, which remembers no word
        resolver = NeuralResolver(model, Options("gum", threads=1), loaded._replace(engine=timed))
        seconds += best_seconds(lambda r=resolver: r.resolve(text), runs=1)
    return spent["encoder"] / seconds


def command(model: str, text: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of one whole `corefkit resolve`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "text.txt"
        path.write_text(text, encoding="utf-8")
        call = [sys.executable, "-m", "corefkit", "resolve", "-m", model, path]
        started = time.perf_counter()
        process = subprocess.Popen(call, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{call} failed")
        return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6


def main(novel: str, *arguments: str) -> None:
    models = [name for name in arguments if name != "--book"] or ["fast", "default"]
    whole = read_text(novel)
    ends = [end for _, end in split_words(whole)[0]]

    def opening(words: int) -> str:
        copies, rest = divmod(words, len(ends))
        return (whole + "\n\n") * copies + whole[: ends[rest]]

    # Processes first: a child's peak memory starts from its parent's size.
    for model in models:
        first = min(command(model, "Ada lost her keys. She found them later.")[0] for _ in range(3))
        seconds, megabytes = command(model, opening(ARTICLE))
        print(f"{model}: first result {first:.2f} s; article {seconds:.2f} s, {megabytes:.0f} MB")
        if "--book" in arguments:
            short, long = command(model, opening(20_000)), command(model, opening(200_000))
            print(f"  20,000 words {short[0]:.1f} s; 200,000 {long[0]:.1f} s, {long[1]:.0f} MB")
    text = opening(WORDS)
    results = {}
    for model in models:
        resolvers = [corefkit.load(model, threads=threads) for threads in (1, 2)]
        one, two = (best_seconds(lambda r=resolver: r.resolve(text)) for resolver in resolvers)
        results[model] = one, two, encoder_share(model, text)
    # Last, because PyTorch's many objects slow the garbage collector, and resolving needs none.
    bare = yardstick(text)
    print(f"yardstick: {WORDS / bare:,.0f} words a second")
    for model, (one, two, share) in results.items():
        print(
            f"{model}: {WORDS / one:,.0f} words a second, {bare / one:.2f} times the yardstick; "
            f"two threads {one / two:.2f} times one; encoder {share:.1%}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
