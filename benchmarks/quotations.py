"""Quotations and their speakers against LitBank's (Sims and Bamman 2020), on given tokens.

    python benchmarks/quotations.py [--split dev] [--model NAME]

Detection is exact match of ranges; LitBank marks only speech, so titles and scare quotes count
against precision unless they are dropped for having no speaker. Speakers are chosen among the
gold mentions of people, for the gold quotations. With --model, the measure is the share of
first-person singular pronouns in gold quotations that the model puts in one entity with the gold
speaker's nearest mention outside quotations.
"""

import argparse
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import corefkit
from corefkit.corpora import Quotation, litbank_quotations, load_corpus
from corefkit.document import Document, Span
from corefkit.text.attribution import attribute_quotations
from corefkit.text.quotations import find_quotations

FIRST_PERSON = {"i", "me", "my", "mine", "myself"}


def count_rules(document: Document, gold: Sequence[Quotation]) -> Counter[str]:
    tokens, sentences = document.tokens or (), document.sentence_starts
    forms = [document.text[start:end] for start, end in tokens]
    starts = [start for start, _ in tokens]

    def words(start: int, end: int) -> Span:
        return bisect_left(starts, start), bisect_left(starts, end)

    people = (entity for entity in document.entities if entity.type == "person")
    entity_at = {words(m.start, m.end): entity.id for entity in people for m in entity.mentions}
    mentions = sorted(entity_at)
    key = [words(quotation.start, quotation.end) for quotation in gold]
    found = find_quotations(forms, sentences)
    attributions = attribute_quotations(forms, sentences, found, mentions)
    spoken = {q for q, a in zip(found, attributions, strict=True) if a.speaker is not None}
    counts = Counter(gold=len(key))
    for name, response in (("all marked", set(found)), ("with a speaker", spoken)):
        counts[name] = len(response)
        counts[f"{name} right"] = len(response & set(key))
    attributions = attribute_quotations(forms, sentences, key, mentions)
    for quotation, (speaker, _, explicit) in zip(gold, attributions, strict=True):
        kind = "explicit" if explicit else "other"
        counts[kind] += 1
        if speaker is not None:
            counts[f"{kind} right"] += entity_at[mentions[speaker]] == quotation.speaker
    return counts


def count_pronouns(key: Document, response: Document, gold: Sequence[Quotation]) -> Counter[str]:
    entity_at = {(m.start, m.end): e.id for e in response.entities for m in e.mentions}
    outside = {
        entity.id: [
            (m.start, m.end)
            for m in entity.mentions
            if not any(q.start <= m.start < q.end for q in gold)
        ]
        for entity in key.entities
    }
    counts: Counter[str] = Counter()
    for start, end, speaker in gold:
        if speaker is None or not outside[speaker]:
            continue
        nearest = min(outside[speaker], key=lambda span: max(start - span[1], span[0] - end))
        # The gold entity leaves out the "I" of someone whom the speaker quotes in turn.
        for mention in next(e for e in key.entities if e.id == speaker).mentions:
            if start <= mention.start < end and mention.text.lower() in FIRST_PERSON:
                entity = entity_at.get((mention.start, mention.end))
                counts["pronouns"] += 1
                counts["pronouns right"] += entity is not None and entity == entity_at.get(nearest)
    return counts


def share(part: int, whole: int) -> str:
    return f"{100 * part / max(whole, 1):.1f}% ({part}/{whole})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="dev")
    parser.add_argument("--model")
    options = parser.parse_args()
    documents = load_corpus("litbank", options.split)
    gold = litbank_quotations(options.split)
    counts: Counter[str] = Counter()
    if options.model:
        resolver = corefkit.load(options.model, scheme="litbank", singletons="keep")
        responses = resolver.pipe(replace(document, entities=()) for document in documents)
        for key, response in zip(documents, responses, strict=True):
            counts += count_pronouns(key, response, gold[str(key.id)])
        print("'I' with its speaker:", share(counts["pronouns right"], counts["pronouns"]))
        return
    for document in documents:
        counts += count_rules(document, gold[str(document.id)])
    for name in ("all marked", "with a speaker"):
        right = counts[f"{name} right"]
        print(
            f"detection, {name}: precision {share(right, counts[name])}, "
            f"recall {share(right, counts['gold'])}, "
            f"F1 {200 * right / (counts[name] + counts['gold']):.1f}"
        )
    print("speaker, all:", share(counts["explicit right"] + counts["other right"], counts["gold"]))
    for kind in ("explicit", "other"):
        print(f"speaker, {kind}:", share(counts[f"{kind} right"], counts[kind]))


if __name__ == "__main__":
    main()
