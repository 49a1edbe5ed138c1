"""`corefkit-scorer`: the arguments and the output of the CoNLL-2012 reference scorer, version 8.01.

Scripts parse that output with regular expressions, so its lines are given to the character,
truncated percentages included.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from corefkit.cli.reporting import printable, reported_errors
from corefkit.cli.score_inputs import align_files, collector_paused, read_annotated
from corefkit.document import Document
from corefkit.errors import InputError, OptionError
from corefkit.scoring.alignment import Alignment, align
from corefkit.scoring.metrics import count_metrics
from corefkit.scoring.pairing import pairing_name
from corefkit.scoring.results import BLANC_PARTS, Counts, Tally, add_up, blanc_ratios
from corefkit.scoring.settings import Missing, Settings
from corefkit.version import __version__

METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc")
USAGE = f"""\
use: corefkit-scorer METRIC KEY RESPONSE [DOCUMENT|none] [--missing empty]

Takes the arguments of the CoNLL-2012 scorer, scorer.pl, and prints its lines.

  METRIC           {", ".join(METRICS)}, or all
  KEY, RESPONSE    the gold file and the system's
  DOCUMENT         score only this one, named as after '#begin document'
  none             print only the totals
  --missing empty  score a document that the response lacks as empty"""
_HEADER = re.compile(r"^#\s*begin document (.*)$", re.MULTILINE)


class _Counted(NamedTuple):
    name: str
    listing: str
    tally: Tally


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command and exit with its status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    with reported_errors(), collector_paused():
        if {"-h", "--help"}.intersection(arguments):
            print(USAGE)
        else:
            _run(arguments)
    sys.exit(0)


def _run(arguments: list[str]) -> None:
    missing: Missing = "error"
    if arguments[-2:] == ["--missing", "empty"]:
        missing, arguments = "empty", arguments[:-2]
    if len(arguments) not in (3, 4):
        raise OptionError(f"give a metric, a key and a response\n\n{USAGE}")
    metric, key, response = arguments[0].lower(), Path(arguments[1]), Path(arguments[2])
    only = arguments[3].strip() if len(arguments) == 4 else None
    if metric not in (*METRICS, "all"):
        raise OptionError(f"{metric!r} is no metric. Choose one of: {', '.join(METRICS)}, all")

    settings = Settings("exact", "keep", missing=missing, rules="conll")
    if only == "none":
        _, alignments = align_files(key, response, settings)
    else:
        _, alignments = align(*_selected(key, response, only), settings)
    documents = [_count(alignment, listed=only != "none") for alignment in alignments]

    print(f"version: 8.01 corefkit-scorer {__version__}")
    for name in METRICS if metric == "all" else [metric]:
        if metric == "all":
            print(f"\nMETRIC {name}:")
        for document in documents if only != "none" else []:
            print(*_document_lines(document, name, chosen=only is not None), sep="\n")
        print(*_total_lines(add_up(document.tally for document in documents), name), sep="\n")


def _name(document: Document) -> str:
    header = _HEADER.search(getattr(document.source, "raw", ""))
    return header[1] if header else str(document.id)


def _selected(
    key: Path, response: Path, only: str | None
) -> tuple[Iterable[Document], Iterable[Document]]:
    wanted, given = read_annotated(key), read_annotated(response)
    if only is None:
        return wanted, given
    chosen = next((each for each in wanted if only in (_name(each).strip(), str(each.id))), None)
    if chosen is None:
        raise InputError(
            f"no document is called {only!r}. Give what follows '#begin document', or none",
            path=key,
        )
    return [chosen], [each for each in given if pairing_name(each) == pairing_name(chosen)]


def _count(alignment: Alignment, *, listed: bool) -> _Counted:
    key, response = alignment.key, alignment.response
    name, lines = "", []
    if listed:
        name = printable(_name(key.ruler.document))
        for side in key, response:
            lines += [f"====> {name}:", f"File {name}:", *_entity_lines(side.ruler.document)]
    return _Counted(name, "\n".join(lines), count_metrics(key.clusters, response.clusters, "conll"))


def _entity_lines(document: Document) -> Iterator[str]:
    for number, entity in enumerate(document.entities):
        spans = [
            (m.token_start or 0, m.token_end - 1) if m.token_end else (m.start, m.end - 1)
            for m in entity.mentions
        ]
        in_closing_order = sorted(spans, key=lambda span: (span[1], -span[0]))
        yield f"Entity {number}:" + "".join(f" ({a},{b})" for a, b in in_closing_order)


def _document_lines(document: _Counted, metric: str, *, chosen: bool) -> Iterator[str]:
    heading = [document.listing, f"{document.name}:"]
    yield from reversed(heading) if chosen else heading
    matched, wanted, _, given = document.tally["mentions"]
    yield f"Total key mentions: {wanted}"
    yield f"Total response mentions: {given}"
    yield f"Strictly correct identified mentions: {matched}"
    yield "Partially correct identified mentions: 0"
    yield f"No identified: {wanted - matched}"
    yield f"Invented: {given - matched}"
    if metric != "blanc":
        yield _figures(document.tally[metric])


def _total_lines(tally: Tally, metric: str) -> Iterator[str]:
    yield "\n====== TOTALS ======="
    yield "Identification of Mentions: " + _figures(tally["mentions"])
    if metric != "blanc":
        yield "Coreference: " + _figures(tally[metric])
        return
    together, apart = (tally[part] for part in BLANC_PARTS)
    recall, precision, f1 = blanc_ratios([together, apart], "conll")
    yield "\nCoreference:"
    yield "Coreference links: " + _figures(together)
    yield "Non-coreference links: " + _figures(apart)
    yield "BLANC: " + _figures(Counts(recall, 1, precision, 1), f1)


def _figures(counts: Counts, f1: float | None = None) -> str:
    ratios = counts.ratios() if f1 is None else (*counts.ratios()[:2], f1)
    recall, precision, mean = (f"{int(ratio * 10000) / 100:g}%" for ratio in ratios)
    found, wanted, right, given = (f"{count:.15g}" for count in counts)
    return (
        f"Recall: ({found} / {wanted}) {recall}\tPrecision: ({right} / {given}) {precision}"
        f"\tF1: {mean}\n{'-' * 74}"
    )
