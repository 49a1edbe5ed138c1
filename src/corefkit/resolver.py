"""What every model has in common: inputs of any shape in, finished documents out."""

import operator
import warnings
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from operator import attrgetter, itemgetter
from os import PathLike
from typing import Any, NamedTuple

from corefkit.document import SCHEMES, Document, Entity, Mention, Span, TaggedWords
from corefkit.errors import CorefkitWarning, InputError, OptionError
from corefkit.explanation import Explanation
from corefkit.formats.record import from_record
from corefkit.output.names import best_name
from corefkit.text.language import plainly_not_english

Input = str | Mapping[str, Any] | Document
Progress = Callable[[int, int], None]
MAX_CHARACTERS = 20_000_000


@dataclass(frozen=True)
class Options:
    """How a resolver behaves. `corefkit.load` takes the same names."""

    scheme: str
    singletons: str = "drop"
    min_confidence: float = 0.0
    max_characters: int = MAX_CHARACTERS
    threads: int | None = None
    device: str = "cpu"
    commonsense: bool | str | PathLike[str] = False
    knowledge: str | PathLike[str] | None = None

    def __post_init__(self) -> None:
        choices = {"scheme": SCHEMES, "singletons": ("keep", "drop"), "device": ("cpu", "cuda")}
        for name, offered in choices.items():
            if getattr(self, name) not in offered:
                raise OptionError(
                    f"{name} cannot be {getattr(self, name)!r}. Choose from: {', '.join(offered)}"
                )
        if not (isinstance(self.min_confidence, Real) and 0 <= self.min_confidence <= 1):
            raise OptionError(f"min_confidence must be from 0 to 1, not {self.min_confidence}")
        threads = 1 if self.threads is None else self.threads
        for name, count in (("threads", threads), ("max_characters", self.max_characters)):
            if not (isinstance(count, Integral) and count >= 1):
                raise OptionError(f"{name} must be a whole number from 1 up, not {count!r}")
        for name in ("commonsense", "knowledge"):
            value = getattr(self, name)
            if value is not None and not isinstance(value, str | PathLike | bool):
                raise OptionError(f"{name} must be a name or a path, not {value!r:.60}")


@dataclass(frozen=True)
class Task:
    """One document for a model, without its gold entities and syntax."""

    document: Document
    mentions: Sequence[Mention] | None = None  # if given, link these and find no others
    same: Sequence[Sequence[str]] = ()  # groups of names that must share an entity
    different: Sequence[Sequence[str]] = ()  # groups of names of which no two may
    progress: Progress | None = None  # takes the words done and the words in all


class Prediction(NamedTuple):
    """A model's answer: its entities in any order and unnamed. Unwanted singletons may be there."""

    entities: Sequence[Entity]
    words: TaggedWords


class Resolver(ABC):
    """A loaded model. Get one from `corefkit.load`. It can be shared between threads."""

    def __init__(self, name: str, options: Options, *, english: bool = True) -> None:
        self.name, self.scheme = name, options.scheme
        self._options, self._english = options, english

    def __repr__(self) -> str:
        return f"<Resolver {self.name!r}, scheme {self.scheme!r}>"

    def resolve(
        self,
        text: Input,
        *,
        mentions: Iterable[Span] | None = None,
        same: Iterable[Iterable[str]] = (),
        different: Iterable[Iterable[str]] = (),
        progress: Progress | None = None,
    ) -> Document:
        """Resolve a string, a JSON Lines record or a Document.

        `mentions` are (start, end) offsets to link instead of those that the model would find.
        Each group in `same` holds names of one entity, and each group in `different` names of
        which no two share an entity. `progress` is called with the words done and the total.
        """
        document = self._admit(text)
        given = None if mentions is None else [_mention_at(document, span) for span in mentions]
        task = replace(
            make_task(document, given),
            same=_name_groups(same, "same"),
            different=_name_groups(different, "different"),
            progress=progress,
        )
        names = [name for group in [*task.same, *task.different] for name in group]
        flowing = " ".join(document.text.split()) if names else ""
        if absent := [name for name in names if " ".join(name.split()) not in flowing]:
            message = f"the text doesn't have {absent}. Names must match in case too"
            warnings.warn(message, CorefkitWarning, stacklevel=2)
        [prediction] = self._predict(iter([task]))
        return self._finish(document, prediction)

    __call__ = resolve

    def pipe(
        self,
        texts: Iterable[Input],
        *,
        gold_mentions: bool = False,
        progress: Progress | None = None,
    ) -> Iterator[Document]:
        """Resolve lazily and in order. `gold_mentions` links the mentions that the input has."""
        if isinstance(texts, str | Mapping | Document):
            raise OptionError("pipe takes many texts. Put this one in a list, or call resolve")
        waiting: deque[Document] = deque()
        failures: list[Exception] = []

        def tasks() -> Iterator[Task]:
            # A model reads ahead. The results before a bad input are still handed out first.
            try:
                for document in map(self._admit, texts):
                    waiting.append(document)
                    task = make_task(document, document.mentions if gold_mentions else None)
                    yield replace(task, progress=progress)
            except Exception as error:
                failures.append(error)

        def results() -> Iterator[Document]:
            for prediction in self._predict(tasks()):
                yield self._finish(waiting.popleft(), prediction)
            if failures:
                raise failures[0]

        return results()

    def explain(
        self,
        text: Input,
        wanted: Callable[[Mention], bool] = lambda mention: True,
        *,
        gold_mentions: bool = False,
    ) -> Iterator[Explanation]:
        """For each wanted mention in text order, the candidates weighed and the decision."""
        document = self._admit(text)
        task = make_task(document, document.mentions if gold_mentions else None)
        return self._explain(task, wanted)

    def _explain(self, task: Task, wanted: Callable[[Mention], bool]) -> Iterator[Explanation]:
        raise OptionError(f"{self.name} cannot explain its decisions")

    @abstractmethod
    def _predict(self, tasks: Iterator[Task]) -> Iterator[Prediction]:
        """One prediction for each task, in order."""

    def _admit(self, item: Input) -> Document:
        if isinstance(item, str):
            item = Document(item)
        elif isinstance(item, Mapping):
            item = from_record(item)
        elif not isinstance(item, Document):
            raise InputError(
                f"cannot resolve a value of type {type(item).__name__}. "
                "Give a string, a record or a Document, or use pipe for many"
            )
        called = "the text" if item.id is None else f"document {item.id}"
        if len(item.text) > self._options.max_characters:
            raise InputError(
                f"{called} has {len(item.text):,} characters, and the limit is "
                f"{self._options.max_characters:,}. Raise max_characters (--max-characters)"
            )
        if self._english and plainly_not_english(item.text):
            message = f"{called} does not look like English, and '{self.name}' knows only English"
            warnings.warn(message, CorefkitWarning, stacklevel=3)
        return item

    def _finish(self, document: Document, prediction: Prediction) -> Document:
        fewest = 1 if self._options.singletons == "keep" else 2
        kept = [
            replace(entity, mentions=_placed(document, entity.mentions))
            for entity in prediction.entities
            if len(entity.mentions) >= fewest
        ]
        kept.sort(key=lambda entity: _text_order(entity.mentions[0]))
        resolved = replace(document, words=prediction.words)
        named = (
            replace(entity, id=number, name=best_name(entity, resolved))
            for number, entity in enumerate(kept)
        )
        return replace(resolved, entities=tuple(named))


def make_task(document: Document, mentions: Sequence[Mention] | None) -> Task:
    if mentions is not None:
        # A file's own fields could tell a mention's entity. Its head is kept for the output.
        distinct = {(m.start, m.end, m.nodes): replace(m, extra={}) for m in mentions}
        mentions = sorted(distinct.values(), key=_text_order)
        if any(mention.start == mention.end for mention in mentions):
            message = "given mentions without words (zeros) are not linked, and stay singletons"
            warnings.warn(message, CorefkitWarning, stacklevel=3)
    return Task(replace(document, entities=(), syntax=(), words=None, source=None), mentions)


def _text_order(mention: Mention) -> Span:
    return mention.start, -mention.end


def _mention_at(document: Document, span: Span) -> Mention:
    try:
        start, end = map(operator.index, span)
    except (TypeError, ValueError):
        raise OptionError(f"a mention is two offsets, such as (0, 3), not {span!r:.60}") from None
    if not 0 <= start < end <= len(document.text) or document.text[start:end].isspace():
        raise InputError(
            f"the mention ({start}, {end}) covers no word of a text of "
            f"{len(document.text)} characters"
        )
    return Mention(start, end, document.text[start:end])


def _name_groups(groups: Iterable[Iterable[str]], option: str) -> list[list[str]]:
    listed = [[] if isinstance(group, str) else list(group) for group in groups]
    if not all(group and all(isinstance(n, str) and n.strip() for n in group) for group in listed):
        raise OptionError(f'{option} takes groups of names, such as [["Ada", "Ms Byron"]]')
    return listed


def _placed(document: Document, mentions: Sequence[Mention]) -> tuple[Mention, ...]:
    """In text order, each with its tokens and its turn where the document has those."""
    placed = sorted(mentions, key=_text_order)
    for index, mention in enumerate(placed):
        if document.tokens is not None and mention.token_start is None and not mention.nodes:
            first = bisect_right(document.tokens, mention.start, key=itemgetter(1))
            end = bisect_left(document.tokens, mention.end, key=itemgetter(0))
            placed[index] = mention = replace(mention, token_start=first, token_end=end)
        if document.turns:
            turn = bisect_right(document.turns, mention.start, key=attrgetter("start")) - 1
            placed[index] = replace(mention, turn=max(turn, 0))
    return tuple(placed)
