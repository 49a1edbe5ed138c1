"""Made-up responses for the scorer's benchmarks: a key with every sort of mistake in it."""

from bisect import bisect_left
from dataclasses import replace
from random import Random

from corefkit.document import Document, Entity, Mention


def with_mistakes(document: Document, random: Random, repeats: int = 0) -> Document:
    """A tenth of the mentions each are lost, moved, split off or shortened; some are invented.

    `repeats` mentions are also copied into a random entity.
    """
    tokens, count = document.tokens or (), len(document.entities)
    starts = [start for start, _ in tokens]

    def over(first: int, stop: int, head: int | None) -> Mention:
        start, end = tokens[first][0], tokens[stop - 1][1]
        span = None if head is None else tokens[head if first <= head < stop else first]
        text = document.text[start:end]
        return Mention(start, end, text, span, token_start=first, token_end=stop)

    chosen: dict[tuple[int, int], tuple[int, Mention]] = {}
    for number, entity in enumerate(document.entities):
        for mention in entity.mentions:
            first, stop = mention.token_start or 0, mention.token_end or 0
            head = mention.head and bisect_left(starts, mention.head[0])
            luck, home = random.randrange(10), number
            if luck == 0:
                continue
            if luck in (1, 2):
                home = random.randrange(count) if luck == 1 else count + number
            elif luck == 3 and stop - first > 1 and not mention.nodes:
                mention = over(*random.choice([(first + 1, stop), (first, stop - 1)]), head)
            elif luck == 4:
                word = random.randrange(len(tokens))
                invented = random.randrange(3 * count), over(word, word + 1, head and word)
                chosen.setdefault(tokens[word], invented)
            chosen.setdefault((mention.start, mention.end), (home, mention))

    copied = random.sample(list(chosen.values()), min(repeats, len(chosen)))
    entities: dict[int, list[Mention]] = {}
    for home, mention in [*chosen.values(), *((random.randrange(count), m) for _, m in copied)]:
        # Brackets cannot say that two mentions of one entity cross.
        if not any(_cross(mention, other) for other in entities.get(home, ())):
            entities.setdefault(home, []).append(replace(mention, extra={}))
    ordered = (sorted(each, key=lambda m: (m.start, -m.end)) for each in entities.values())
    return replace(document, entities=tuple(Entity(n, tuple(m)) for n, m in enumerate(ordered, 1)))


def _cross(a: Mention, b: Mention) -> bool:
    return a.start < b.start < a.end < b.end or b.start < a.start < b.end < a.end
