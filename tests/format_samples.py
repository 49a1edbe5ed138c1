"""What the tests of the formats share."""

import io
import warnings
from pathlib import Path

from corefkit import Entity, Mention, formats

SAMPLES = Path(__file__).parent / "formats" / "samples"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def parse(text, name="input", format=None):
    return list(formats.read_stream(io.BytesIO(text.encode()), name=name, format=format))


def written(documents, format):
    """The output, and the warning about what it lacks."""
    stream = io.StringIO(newline="")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        formats.write_stream(documents, stream, format)
    assert len(caught) <= 1
    return stream.getvalue(), str(caught[0].message) if caught else ""


def chains(document):
    return [[mention.text for mention in entity.mentions] for entity in document.entities]


def spans(document):
    return sorted([(m.start, m.end) for m in entity.mentions] for entity in document.entities)


def entities(text, *clusters):
    return tuple(
        Entity(number, tuple(Mention(start, end, text[start:end]) for start, end in cluster))
        for number, cluster in enumerate(clusters)
    )
