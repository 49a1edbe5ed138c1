"""Our figures beside an official scorer's, on a corpus with seeded mistakes and repeated mentions.

    python benchmarks/scorer_agreement.py conll DATA "perl PATH/scorer.pl"
    python benchmarks/scorer_agreement.py corefud DATA "python PATH/corefud-scorer.py" [--add-heads]

For the Perl scorer every printed line of totals is compared; for the CorefUD scorer every figure,
under each matching, with singletons and without. Exits with 1 if any differs.
"""

import argparse
import re
import shlex
import subprocess
import sys
import warnings
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from scorer_responses import with_mistakes

from corefkit.errors import CorefkitWarning
from corefkit.formats import read, write
from corefkit.scoring import score
from corefkit.text.heads import with_heads

DROP_IN = [sys.executable, "-c", "from corefkit.cli.perl_scorer import main; main()"]
COREFUD_FIGURES = re.compile(r"(\w+)\nRecall: (\S+) +Precision: (\S+) +F1: (\S+)")


def output(command: list[str | Path]) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def beside_perl(scorer: list[str], key: Path, response: Path) -> list[tuple[object, object]]:
    def totals(command: list[str]) -> list[str]:
        lines = output([*command, "all", key, response, "none"]).splitlines()
        # Sums of fractions differ in their last digits with the order of addition.
        shortened = (re.sub(r"\d+\.\d{5,}", lambda n: f"{float(n[0]):.10g}", x) for x in lines)
        return [line for line in shortened if "Recall" in line]

    return list(zip(totals(scorer), totals(DROP_IN), strict=True))


def beside_corefud(scorer: list[str], key: Path, response: Path) -> list[tuple[object, object]]:
    pairs: list[tuple[object, object]] = []
    for match, singletons in product(("exact", "head", "partial"), ("keep", "drop")):
        printed = output([*scorer, key, response, "-a", match, *["-s"] * (singletons == "keep")])
        ours = score(read(key), read(response), match=match, singletons=singletons).metrics
        for name, *figures in COREFUD_FIGURES.findall(printed):
            mine = ours[name].recall, ours[name].precision, ours[name].f1
            case = f"{match} {singletons} {name}"
            pairs.append(((case, *figures), (case, *(f"{figure:.2f}" for figure in mine))))
    return pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("scorer", choices=["conll", "corefud"])
    parser.add_argument("data", type=Path, help="a file or a folder in that scorer's format")
    parser.add_argument("command", type=shlex.split, help="how to start the official scorer")
    parser.add_argument("--documents", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--add-heads", action="store_true", help="write heads from the tree")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", CorefkitWarning)

    random, is_conll = Random(arguments.seed), arguments.scorer == "conll"
    documents = random.sample(list(read(arguments.data)), arguments.documents)
    if arguments.add_heads:
        documents = [replace(with_heads(document), source=None) for document in documents]
    with TemporaryDirectory() as folder:
        key, response = (Path(folder, f"{n}.conll{'' if is_conll else 'u'}") for n in "kr")
        write(documents, key)
        # The Perl scorer refuses more than ten repeats, counted over all five metrics.
        repeats = [2 if not is_conll or number == 0 else 0 for number in range(len(documents))]
        mistaken = (with_mistakes(d, random, n) for d, n in zip(read(key), repeats, strict=True))
        write(mistaken, response)
        pairs = (beside_perl if is_conll else beside_corefud)(arguments.command, key, response)
    differing = [pair for pair in pairs if pair[0] != pair[1]]
    for official, ours in differing:
        print(f"official: {official}\nours:     {ours}")
    print(f"{len(pairs) - len(differing)} of {len(pairs)} lines of figures agree")
    sys.exit(1 if differing or not pairs else 0)


if __name__ == "__main__":
    main()
