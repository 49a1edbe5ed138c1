"""The everyday texts: short, model-written and model-labelled, in the `gum` scheme.

They teach what corpora of long documents show too seldom. A line of `everyday_texts/*.txt` is one
text, with `\\n` for a line break. `{2 phrase}` is a mention of entity 2, and `{phrase}` or
`{0 phrase}` a singleton. `her|obj` and `'s|has` are word tags. `$F1`, `$M1`, `$N1`, `$L1`, `$C1`
and `$P1` are slots for a woman's, man's or anyone's given name, a surname, a company and a town.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from zlib import crc32

from corefkit.document import Document, Entity, Mention, TaggedWords
from corefkit.text.invented_names import invent_name
from corefkit.text.words import split_words

_FOLDER = Path(__file__).with_name("everyday_texts")
_MARKUP = re.compile(r"(\{(?:\d+ )?|\}|\|(?:poss|obj|is|has|us|had|would))")
_TAGS = {"obj": "PRP", "us": "PRP", "is": "VBZ:be", "has": "VBZ:have", "had": "VBD:have"}
_COPIES = 5  # of each training text, with other names
_DEV_EVERY = 14


def read_everyday(split: str) -> Iterator[Document]:
    """The `train` or the `dev` texts, with their slots filled the same way every time."""
    rows = (_FOLDER / "names.tsv").read_text(encoding="utf-8").splitlines()
    names = {row[0]: row[2:].split() for row in rows}
    for path in sorted(_FOLDER.glob("*.txt")):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            key = crc32(line.encode())
            if (key % _DEV_EVERY == 0) == (split == "dev"):
                for copy in range(_COPIES if split == "train" else 1):
                    yield _parse(_vary(line, names, Random(key + copy)), f"{key:08x}-{copy}")


def _vary(line: str, names: dict[str, list[str]], random: Random) -> str:
    chosen: dict[str, str] = {}
    for slot in dict.fromkeys(re.findall(r"\$[FMNLCP]\d", line)):
        unused = [name for name in names[slot[1]] if name not in chosen.values()]
        chosen[slot] = invent_name(random) if random.random() < 0.3 else random.choice(unused)
    return re.sub(r"\$[FMNLCP]\d", lambda slot: chosen[slot[0]], line).replace("\\n", "\n")


def _parse(marked: str, name: str) -> Document:
    text = ""
    opened: list[tuple[int, int]] = []
    mentions: dict[int, list[Mention]] = defaultdict(list)
    tag_ending_at = {}
    for position, piece in enumerate(_MARKUP.split(marked)):
        if position % 2 == 0:
            text += piece
        elif piece == "}":
            entity, start = opened.pop()
            mentions[entity].append(Mention(start, len(text), text[start:]))
        elif piece[0] == "{":
            opened.append((int(piece[1:] or 0) or -position, len(text)))
        elif piece == "|poss":
            tag_ending_at[len(text)] = "POS" if text.endswith("'s") else "PRP$"
        else:
            tag_ending_at[len(text)] = _TAGS.get(piece[1:], "MD")
    spans, sentence_starts = split_words(text)
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    tags = [tag_ending_at.get(end, "") for end in ends]
    entities = tuple(
        Entity(number, tuple(sorted(own, key=lambda mention: mention.start)))
        for number, own in enumerate(mentions.values())
    )
    return Document(text, entities, name, words=TaggedWords(starts, ends, tags, sentence_starts))
