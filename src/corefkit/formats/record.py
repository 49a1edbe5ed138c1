"""corefkit's own JSON record, to and from a document. docs/formats.md lists its fields."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from corefkit.document import Document, EmptyNode, Node, Span, Turn
from corefkit.errors import InputError
from corefkit.formats import record_checks as check
from corefkit.formats.record_entities import entities_from_records, entity_records
from corefkit.formats.tokens import join_tokens, sentence_ranges

_NO_SPEAKER = ("-", "", None)


def to_record(document: Document) -> dict[str, Any]:
    """The record of a document: plain lists, dicts, strings and numbers."""
    text, extra = document.text, dict(document.extra)
    record: dict[str, Any] = {} if document.id is None else {"id": document.id}
    record["text"] = text
    if document.turns:
        spans = [(turn.start, turn.end) for turn in document.turns]
        texts = [text[start:end] for start, end in spans]
        others = extra.pop("turns", None)
        others = (
            others if check.is_list(others) and len(others) == len(spans) else [{}] * len(spans)
        )
        record["turns"] = [
            {"speaker": turn.speaker, "text": said, **fields}
            for turn, said, fields in zip(document.turns, texts, others, strict=True)
        ]
        if _place(texts, text) != tuple(spans):
            record["turn_offsets"] = list(map(list, spans))
    if document.tokens is not None:
        record |= sentence_fields(document)
        if _place([text[start:end] for start, end in document.tokens], text) != document.tokens:
            record["token_offsets"] = list(map(list, document.tokens))
    if document.empty_nodes:
        record["empty_nodes"] = [
            {
                "node": list(empty.node),
                "sentence": empty.sentence,
                "label": empty.label,
                "dependencies": list(map(list, empty.dependencies)),
            }
            for empty in document.empty_nodes
        ]
    record |= {key: value for key, value in extra.items() if key not in record}
    record["entities"] = entity_records(document)
    return record


def sentence_fields(document: Document) -> dict[str, Any]:
    """`sentences`, and `speakers` if there are any, as lists of lists."""
    tokens = document.tokens or ()
    ranges = sentence_ranges(document.sentence_starts, len(tokens))
    words = [document.text[start:end] for start, end in tokens]
    fields = {"sentences": [words[first:stop] for first, stop in ranges]}
    if document.speakers:
        speakers = [speaker or "-" for speaker in document.speakers]
        fields["speakers"] = [speakers[first:stop] for first, stop in ranges]
    return fields


def from_record(record: Mapping[str, Any]) -> Document:
    """The document of a record with `text`, `turns` or `sentences`, and perhaps `entities`."""
    if not isinstance(record, Mapping):
        raise InputError(f'a record is an object like {{"text": "…"}}, not {record!r:.60}. Wrap it')
    fields = dict(record)
    name = fields.get("id")
    name = fields.pop("id") if isinstance(name, str) or check.is_whole(name) else None
    document = _with_text(fields)
    if document.tokens is not None and "empty_nodes" in fields:
        empty_nodes = _empty_nodes(fields.pop("empty_nodes"), document)
        document = replace(document, empty_nodes=empty_nodes)
    entities = entities_from_records(fields.pop("entities", None), document)
    return replace(document, id=name, entities=entities, extra=fields)


def _with_text(fields: dict[str, Any]) -> Document:
    """Beside a `text`, a `turns` or `sentences` of another shape is the user's own field."""
    text = check.optional_string("text", fields.pop("text", None))
    turns, sentences = fields.get("turns"), fields.get("sentences")
    if text is None and turns is None and sentences is None:
        has = ", ".join(f'"{key}"' for key in list(fields)[:8]) or "no other field"
        raise InputError(
            f'the record has no "text", "turns" or "sentences" (it has {has}). '
            'Put its text in "text"'
        )
    document = Document(text or "")
    if turns is not None and (_is_list_of(turns, Mapping) or (text, sentences) == (None, None)):
        document = _with_turns(fields, text)
        text = document.text
    if sentences is not None and (text is None or _is_tokenised(sentences, text)):
        document = replace(_with_tokens(fields, text), turns=document.turns)
    return document


def _is_list_of(value: Any, kind: Any) -> bool:
    return check.is_list(value) and bool(value) and all(isinstance(one, kind) for one in value)


def _is_tokenised(sentences: Any, text: str) -> bool:
    if not _is_list_of(sentences, list | tuple):
        return sentences == [] and not text.strip()
    return all(isinstance(word, str) for words in sentences for word in words)


def _with_turns(fields: dict[str, Any], text: str | None) -> Document:
    turns = check.objects("turns", fields.pop("turns"), '{"speaker": "Ada", "text": "…"}')
    texts = [turn.pop("text", None) for turn in turns]
    for said in texts:
        if not isinstance(said, str):
            raise check.wrong("text", said, "a string in every turn")
    speakers = [_speaker(turn.pop("speaker", None)) for turn in turns]
    if any(turns):
        fields["turns"] = turns  # what else each turn had, such as a time
    text = "\n".join(texts) if text is None else text
    spans = _offsets(fields, "turn", texts, text)
    return Document(
        text, turns=tuple(Turn(who, *span) for who, span in zip(speakers, spans, strict=True))
    )


def _with_tokens(fields: dict[str, Any], text: str | None) -> Document:
    sentences = fields.pop("sentences")
    if not _is_tokenised(sentences, ""):
        raise check.wrong("sentences", sentences, 'lists of words, like [["Ada", "left", "."]]')
    words = [word for sentence in sentences for word in sentence]
    lengths = [len(sentence) for sentence in sentences]
    starts = tuple(accumulate(filter(None, lengths), initial=0))[:-1]
    if text is None:
        text, tokens = join_tokens(words, starts)
    else:
        tokens = _offsets(fields, "token", words, text)
    speakers = _speakers(fields.pop("speakers", None), lengths)
    return Document(text, tokens=tokens, sentence_starts=starts, speakers=speakers)


def _speakers(given: Any, lengths: list[int]) -> tuple[str | None, ...]:
    if given is None or given == []:
        return ()
    if not _is_list_of(given, list | tuple) or list(map(len, given)) != lengths:
        raise check.wrong("speakers", given, 'lists as long as those of "sentences", "-" for none')
    return tuple(_speaker(speaker) for sentence in given for speaker in sentence)


def _speaker(given: Any) -> str | None:
    if given in _NO_SPEAKER:
        return None
    return str(given) if check.is_whole(given) else check.optional_string("speaker", given)


def _offsets(fields: dict[str, Any], unit: str, parts: list[str], text: str) -> tuple[Span, ...]:
    key = f"{unit}_offsets"
    if key in fields:
        spans = check.ordered_spans(key, fields.pop(key), len(text))
        if [text[start:end] for start, end in spans] != parts:
            raise InputError(f'"{key}" don\'t pick out the {unit}s in "text". Mend or remove them')
        return spans
    spans = _place(parts, text)
    if len(spans) < len(parts):
        raise InputError(
            f'{unit} {len(spans)}, {parts[len(spans)]!r:.40}, is not in "text" after the one '
            f'before it. Make them agree, or leave "text" out'
        )
    return spans


def _place(parts: Sequence[str], text: str) -> tuple[Span, ...]:
    """Each part's first place after the part before it, as far as they can be found."""
    spans: list[Span] = []
    position = 0
    for part in parts:
        # Stepping over one separator first places empty and blank parts where joining put them.
        after_gap = position + bool(spans and text[position : position + 1].isspace())
        start = after_gap if text.startswith(part, after_gap) else text.find(part, position)
        if start < 0:
            break
        position = start + len(part)
        spans.append((start, position))
    return tuple(spans)


def _empty_nodes(given: Any, document: Document) -> tuple[EmptyNode, ...]:
    example = '{"node": [4, 1], "sentence": 0, "label": "5.1", "dependencies": [["2", "nsubj"]]}'
    ranges = sentence_ranges(document.sentence_starts, len(document.tokens or ()))
    found = []
    for item in check.objects("empty_nodes", given, example):
        node, sentence, edges = item.get("node"), item.get("sentence"), item.get("dependencies", [])
        if not (
            check.is_pair(node)
            and check.is_whole(sentence)
            and 0 <= item["sentence"] < len(ranges)
            and ranges[item["sentence"]][0] <= item["node"][0] + 1 <= ranges[item["sentence"]][1]
            and item["node"][1] > 0
            and isinstance(item.get("label"), str)
            and check.is_list(edges)
            and all(_is_list_of(edge, str) and len(edge) == 2 for edge in edges)
        ):
            raise check.wrong("empty_nodes", item, f"like {example}, within its sentence")
        dependencies = tuple((parent, relation) for parent, relation in edges)
        found.append(EmptyNode(Node(*item["node"]), item["sentence"], item["label"], dependencies))
    return tuple(sorted(found))
