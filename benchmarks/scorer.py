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
    spaced = [with_spaces(key), with_spaces(response)]
    runs, spaced_runs, perl = [], [], []
    for metric in "muc", "bcub", "ceafe":  # in turns, so that both meet the same load
        runs += [run([*SCORE, key, response]) for _ in range(repeats)]
        spaced_runs += [run([*SCORE, *spaced]) for _ in range(repeats)]
        perl.append(run(["perl", scorer, metric, key, response, "none"]))
    cpu, wall, _ = map(sum, zip(*perl, strict=True))
    print(f"Perl scorer, three metrics: {cpu:.2f} s CPU, {wall:.2f} s wall")
    ours = [Cost(*map(median, zip(*each, strict=True))) for each in (runs, spaced_runs)]
    for layout, cost in zip(("as given", "spaces and CRLF"), ours, strict=True):
        print(
            f"corefkit score, all metrics, {layout}: {cost.cpu:.2f} s CPU, {cost.wall:.2f} s wall"
        )
        print(f"times faster: {cpu / cost.cpu:.1f} by CPU, {wall / cost.wall:.1f} by wall")
    return all(cpu / cost.cpu >= LEAST_SPEED_UP for cost in ours)


def with_spaces(path: Path) -> Path:
    copy = path.with_stem(f"{path.stem}-spaced")
    spaced = path.read_bytes().replace(b"\t\n", b"\t-\n").replace(b"\t", b" ")
    copy.write_bytes(spaced.replace(b"\n", b"\r\n"))
    return copy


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
        response = save("huge-response.conll", guesses)
        within_targets &= is_small_enough(key, response, f"{share:.0%} of them in a random entity")
    return within_targets


def huge_corefud_document(folder: Path) -> bool:
    """Three words to a mention. The response misplaces some mentions, and cuts some to the head."""

    def save(name: str, misplaced: float, cut: float) -> Path:
        random, mistakes, count = Random(0), Random(1), HUGE_MENTIONS // 5
        lines = ["# newdoc id = huge", "# global.Entity = eid-etype-head-other"]
        for sentence in range(count):
            cells = []
            for _ in range(5):
                entity = random.randrange(count)
                entity = mistakes.randrange(count) if mistakes.random() < misplaced else entity
                whole = [f"Entity=(e{entity}-person-2", f"Entity=e{entity})", "_"]
                short = ["_", f"Entity=(e{entity}-person-1)", "_"]
                cells += short if mistakes.random() < cut else whole
            lines.append(f"# sent_id = huge-{sentence + 1}")
            row = "{}\tword\tword\tNOUN\tNN\t_\t0\troot\t_\t{}"
            lines += [*(row.format(*word) for word in enumerate(cells, 1)), ""]
        (folder / name).write_text("\n".join(lines) + "\n")
        return folder / name

    key, response = save("huge-key.conllu", 0, 0), save("huge-response.conllu", 0.3, 0.2)
    return is_small_enough(key, response, "CorefUD, head matching")


def is_small_enough(key: Path, response: Path, job: str) -> bool:
    cost = run([*SCORE, key, response])
    print(f"{HUGE_MENTIONS:,} mentions, {job}: {cost.cpu:.1f} s CPU, {cost.megabytes:.0f} MB")
    return cost.cpu < MOST_SECONDS and cost.megabytes < MOST_MEGABYTES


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
        small_enough = huge_document(Path(name)) & huge_corefud_document(Path(name))
        fast_enough = against_perl(arguments.scorer, arguments.data, Path(name), arguments.repeats)
    sys.exit(0 if small_enough and fast_enough else 1)


if __name__ == "__main__":
    main()
