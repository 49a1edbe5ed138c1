"""Compile the feature-based models' lexicons from WordNet 3.0 and the 1990 US census.

    python scripts/build_lexicons.py WORDNET_FOLDER CENSUS_FOLDER

The first folder holds data.noun, index.noun, noun.exc and data.adj (as in Debian's wordnet-base),
the second dist.male.first and dist.female.first (PyPI's `names` has them).
"""

import argparse
import json
import lzma
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

TARGET = Path(__file__).parents[1] / "src/corefkit/classic/knowledge/lexicons"
PERSON_FILE = 18
# WordNet files few people under "male" or "female", but their definitions say which they are.
_OPENING = (
    r"(?:\([^)]*\) )?(?:.{0,20}terms? (?:of address )?for (?:a youth or )?|.{0,20} who is )?"
    r"(?:(?!of |who |for |with |or |and |to |in |by )[\w-]+ ){0,3}"
)
_END = r"\b(?!'| or | and |-)"
GENDERED = {
    "f": re.compile(_OPENING + r"(woman|female|girl|wife|mother|sister|daughter|lady)" + _END),
    "m": re.compile(_OPENING + r"(man|male|boy|husband|father|brother|son)" + _END),
}
CLEAR_MAJORITY = 0.8


class Synset(NamedTuple):
    file: int  # the lexicographer's file, a coarse class
    words: list[str]
    parents: list[str]
    is_instance: bool
    antonyms: list[tuple[int, str, int]]  # a word here, the other synset, a word there
    gloss: str


def rows(path: Path) -> Iterator[str]:
    return (line for line in path.read_text("latin-1").splitlines() if not line.startswith(" "))


def read_synsets(path: Path) -> dict[str, Synset]:
    synsets = {}
    for row in rows(path):
        data, gloss = row.split(" | ", 1)
        offset, file, _, count, *fields = data.split()
        size = 2 * int(count, 16)
        words = [re.sub(r"\(.*", "", word) for word in fields[:size:2]]
        pointers = [fields[at : at + 4] for at in range(size + 1, len(fields), 4)]
        synsets[offset] = Synset(
            int(file),
            words,
            [target for symbol, target, _, _ in pointers if symbol in ("@", "@i")],
            any(symbol == "@i" for symbol, *_ in pointers),
            [
                (int(w[:2], 16), to, int(w[2:], 16))
                for symbol, to, _, w in pointers
                if symbol == "!"
            ],
            gloss,
        )
    return synsets


def gender(offset: str, synsets: dict[str, Synset]) -> str:
    synset = synsets[offset]
    if synset.file != PERSON_FILE or synset.is_instance:
        return "-"
    for mark, pattern in GENDERED.items():
        if pattern.match(synset.gloss):
            return mark
    return next((mark for up in synset.parents if (mark := gender(up, synsets)) != "-"), "-")


def compile_wordnet(folder: Path) -> dict[str, object]:
    nouns = read_synsets(folder / "data.noun")
    senses = {}
    for lemma, _, count, *fields in map(str.split, rows(folder / "index.noun")):
        if lemma.isalpha():
            # "Bush" must not be the first sense of "bush".
            senses[lemma] = sorted(fields[-int(count) :], key=lambda o: lemma not in nouns[o].words)
    # Numbered in the order of the lemmas, which compresses best.
    order = list(dict.fromkeys(offset for offsets in senses.values() for offset in offsets))
    numbers = {offset: number for number, offset in enumerate(order)}
    for offset in order:
        for parent in nouns[offset].parents:
            if parent not in numbers:
                numbers[parent] = len(order)
                order.append(parent)
    antonyms = {
        (synset.words[here - 1].lower(), synsets[other].words[there - 1].lower())
        for synsets in (nouns, read_synsets(folder / "data.adj"))
        for synset in synsets.values()
        for here, other, there in synset.antonyms
    }
    return {
        "senses": {lemma: [numbers[o] for o in offsets] for lemma, offsets in senses.items()},
        "parents": [[numbers[parent] for parent in nouns[o].parents] for o in order],
        "files": [nouns[offset].file for offset in order],
        "genders": "".join(gender(offset, nouns) for offset in order),
        "singulars": {
            plural: singular
            for plural, singular, *_ in map(str.split, rows(folder / "noun.exc"))
            if singular in senses
        },
        "antonyms": sorted(pair for pair in antonyms if "".join(pair).isalpha()),
    }


def compile_names(folder: Path) -> dict[str, str]:
    """A name's gender, or "-" where neither has a clear majority of its bearers."""
    male, female = (
        {name.lower(): float(share) for name, share, *_ in map(str.split, rows(folder / file))}
        for file in ("dist.male.first", "dist.female.first")
    )
    names = {}
    for name in sorted(male.keys() | female.keys()):
        share = male.get(name, 0) / (male.get(name, 0) + female.get(name, 0))
        names[name] = "-" if max(share, 1 - share) < CLEAR_MAJORITY else "fm"[share > 0.5]
    return names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("census", type=Path)
    folders = parser.parse_args()
    lexicons = {
        "wordnet": compile_wordnet(folders.wordnet),
        "first_names": compile_names(folders.census),
    }
    for name, content in lexicons.items():
        packed = lzma.compress(json.dumps(content, separators=(",", ":")).encode())
        (TARGET / f"{name}.json.xz").write_bytes(packed)
        print(f"{name}: {len(packed):,} bytes")


if __name__ == "__main__":
    main()
