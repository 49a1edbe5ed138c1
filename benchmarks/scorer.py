"""The scorer's speed, as whole processes: against the Perl scorer, and on one huge document.

    python benchmarks/scorer.py PATH/scorer.pl PATH/litbank/coref/conll [--repeats 2]

The response is the key with seeded mistakes. The Perl scorer runs once each for MUC, B³ and CEAF-e;
`corefkit score` computes every metric, and its median run counts. Exits with 1 on a missed target.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from scorer_responses import with_mistakes

from corefkit.formats import read, write

SCORE = [sys.executable, "-m", "corefkit", "score"]
LEAST_SPEED_UP = 15
HUGE_MENTIONS, MOST_SECONDS, MOST_MEGABYTES = 100_000, 10, 1000


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def run(command: list[str | Path]) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, megabytes)


def against_perl(scorer: Path, data: Path, folder: Path, repeats: int) -> bool:
    key, response, random = folder / "key.conll", folder / "response.conll", Random(0)
    write(read(data), key)
    write((with_mistakes(document, random) for document in read(key)), response)
    runs, perl = [], []
    for metric in "muc", "bcub", "ceafe":  # in turns, so that both meet the same load
        runs += [run([*SCORE, key, response]) for _ in range(repeats)]
        perl.append(run(["perl", scorer, metric, key, response, "none"]))
    ours = Cost(*map(median, zip(*runs, strict=True)))
    cpu, wall, _ = map(sum, zip(*perl, strict=True))
    print(f"Perl scorer, three metrics: {cpu:.2f} s CPU, {wall:.2f} s wall")
    print(f"corefkit score, all metrics: {ours.cpu:.2f} s CPU, {ours.wall:.2f} s wall")
    print(f"times faster: {cpu / ours.cpu:.1f} by CPU, {wall / ours.wall:.1f} by wall")
    return cpu / ours.cpu >= LEAST_SPEED_UP


def huge_document(folder: Path) -> bool:
    """From small components to one that holds every entity, which is CEAF's hardest case."""

    def save(name: str, entities: list[int]) -> Path:
        rows = "".join(f"huge\t0\t{n}\tword\t({entity})\n" for n, entity in enumerate(entities))
        (folder / name).write_text(f"#begin document (huge); part 000\n{rows}\n#end document\n")
        return folder / name

    random, count = Random(0), HUGE_MENTIONS // 5
    entities = [random.randrange(count) for _ in range(HUGE_MENTIONS)]
    key, within_targets = save("huge-key.conll", entities), True
    for share in (0.05, 0.3, 1):
        guesses = [random.randrange(count) if random.random() < share else e for e in entities]
        cost = run([*SCORE, key, save("huge-response.conll", guesses)])
        print(
            f"{HUGE_MENTIONS:,} mentions, {share:.0%} of them in a random entity: "
            f"{cost.cpu:.1f} s CPU, {cost.megabytes:.0f} MB"
        )
        within_targets &= cost.cpu < MOST_SECONDS and cost.megabytes < MOST_MEGABYTES
    return within_targets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("scorer", type=Path, help="the CoNLL-2012 scorer's scorer.pl")
    parser.add_argument("data", type=Path, help="a CoNLL-2012 file, or a folder of them")
    parser.add_argument("--repeats", type=int, default=2, help="our runs for each Perl run")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        # An installed package has its bytecode, which a checkout may lack. The first run makes it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = name
        run([*SCORE, "--help"])
        run([sys.executable, "-c", "import corefkit.scoring.large_assignment"])
        small_enough = huge_document(Path(name))
        fast_enough = against_perl(arguments.scorer, arguments.data, Path(name), arguments.repeats)
    sys.exit(0 if small_enough and fast_enough else 1)


if __name__ == "__main__":
    main()
