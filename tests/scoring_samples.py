"""Small documents for the scorer's tests."""

import re

from corefkit import Document, Entity, Mention


def marked(markup, id="d", tokenizer=None):
    """A document from text like "[1 Ada] lost [2 [1 her] *keys]". A star marks a head."""
    text, opened, spans = "", [], []
    for piece in re.findall(r"\[\d+ |\]|\*|[^][*]+", markup):
        if piece[0] == "[":
            opened.append([int(piece[1:]), len(text), None])
        elif piece == "*":
            opened[-1][2] = len(text)
        elif piece == "]":
            spans.append((*opened.pop(), len(text)))
        else:
            text += piece
    tokens = tokenizer and tuple(word.span() for word in re.finditer(tokenizer, text))
    entities = {}
    for entity, start, head, end in sorted(spans, key=lambda span: (span[1], -span[3])):
        fields = {}
        if head is not None:
            fields["head"] = re.compile(r"\w+").match(text, head).span()
        if tokens:
            starts, ends = zip(*tokens, strict=True)
            fields |= {"token_start": starts.index(start), "token_end": ends.index(end) + 1}
        entities.setdefault(entity, []).append(Mention(start, end, text[start:end], **fields))
    found = tuple(Entity(number, tuple(mentions)) for number, mentions in entities.items())
    return Document(text, found, id, tokens, (0,) if tokens else ())


def conll(**documents):
    """A CoNLL-2012 file from documents like "Ada/(1) lost her/(2|(1) keys/2)"."""
    lines = []
    for name, words in documents.items():
        lines.append(f"#begin document ({name}); part 000")
        for number, word in enumerate(words.split()):
            form, _, cell = word.partition("/")
            lines.append(f"{name}\t0\t{number}\t{form}\t{cell or '-'}")
        lines += ["", "#end document"]
    return "\n".join(lines) + "\n"


def conllu(rows, fields="eid-etype-head-other"):
    """A CorefUD file of one sentence from rows of "ID FORM PARENT DEPENDENCIES ENTITY"."""
    lines = ["# newdoc id = d", f"# global.Entity = {fields}", "# sent_id = d-1"]
    for row in rows:
        number, form, parent, dependencies, entity = row.split()
        misc = "_" if entity == "_" else f"Entity={entity}"
        lines.append("\t".join([number, form, *"____", parent, "_", dependencies, misc]))
    return "\n".join(lines) + "\n\n"


def saved(folder, suffix, **texts):
    """Write each text to NAME + suffix, and give the paths."""
    for name, text in texts.items():
        (folder / (name + suffix)).write_text(text, encoding="utf-8")
    return [folder / (name + suffix) for name in texts]
