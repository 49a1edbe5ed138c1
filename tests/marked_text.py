"""Documents from a small markup: "{1 Ada} lost {1 her/PRP$} keys."

`{1:person ...}` gives entity 1 a type, `{1@0.4 ...}` a mention its confidence, `^` marks a head and
`/TAG` tags the word before it.
"""

import re
from dataclasses import replace

from corefkit.document import Document, Entity, Mention, TaggedWords
from corefkit.output.names import best_name
from corefkit.text.words import split_words

_MARK = re.compile(
    r"\{(?P<id>\d+)(?::(?P<type>\w+))?(?:@(?P<confidence>[\d.]+))? "
    r"|(?P<close>\})|(?P<head>\^)|/(?P<tag>[A-Z]{2,4}\$?(?::[a-z]+)?)"
)


def marked(markup, **fields):
    text, done = "", 0
    opened, found, types, tags = [], {}, {}, {}
    for mark in _MARK.finditer(markup):
        text, done = text + markup[done : mark.start()], mark.end()
        if mark["id"]:
            confidence = mark["confidence"] and float(mark["confidence"])
            opened.append({"id": int(mark["id"]), "start": len(text), "confidence": confidence})
            types[int(mark["id"])] = mark["type"] or types.get(int(mark["id"]))
        elif mark["head"]:
            opened[-1]["head"] = len(text), len(text) + re.match(r"\w+", markup[done:]).end()
        elif mark["tag"]:
            tags[len(text)] = mark["tag"]
        else:
            given = opened.pop()
            mentions = found.setdefault(given.pop("id"), [])
            mentions.append(Mention(end=len(text), text=text[given["start"] :], **given))
    text += markup[done:]
    document = Document(text, **fields)
    if tags:
        spans, sentence_starts = split_words(text)
        starts, ends = zip(*spans, strict=True)
        words = TaggedWords(starts, ends, [tags.get(end, "") for end in ends], sentence_starts)
        document = replace(document, words=words)
    entities = [
        Entity(number, tuple(sorted(mentions, key=lambda m: (m.start, -m.end))), type=types[number])
        for number, mentions in sorted(found.items())
    ]
    named = (replace(entity, name=best_name(entity, document)) for entity in entities)
    return replace(document, entities=tuple(named))
