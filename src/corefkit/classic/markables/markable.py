"""One markable, with everything that the features read."""

from dataclasses import dataclass

from corefkit.classic.knowledge.lexicon import singular
from corefkit.classic.markables.aliases import Aliases, date_aliases, name_aliases
from corefkit.classic.markables.attributes import OF_PRONOUN, Attributes, of_name, of_noun
from corefkit.classic.markables.grammar import position_of
from corefkit.classic.markables.phrases import PRENOMINAL, Phrase
from corefkit.classic.markables.words import ARTICLES, CONTENT_TAGS, DEMONSTRATIVES, QUANTIFIERS
from corefkit.classic.parsing import Parse
from corefkit.document import Kind
from corefkit.text.pronouns import TITLE_PRONOUN

FORMS = (
    "name", "definite", "demonstrative", "possessed", "indefinite", "quantified", "bare singular",
    "bare plural", "coordination", "other", *OF_PRONOUN,
)  # fmt: skip
_DEMONSTRATIVE_FAMILY = {"this": "this", "that": "this", "these": "these", "those": "these"}


@dataclass
class Markable:
    """Positions are word indices, ends exclusive, and strings are in lower case.

    The base of a phrase is what the papers took for the markable: its words up to the head.
    """

    first: int
    end: int
    head: int
    coordinated: bool
    universal_head: int  # as in Universal Dependencies, where a person's name is headed first
    kind: Kind
    form: str  # one of FORMS
    family: str  # a pronoun's subject form
    label: str  # the type of named entity
    # Words
    text: str
    string: str  # without articles, demonstratives and a closing possessive
    base: str  # likewise
    head_word: str
    lemma: str
    first_word: str
    word_before: str
    word_after: str
    tag_before: str
    tag_after: str
    content: frozenset[str]  # the base's content words
    modifiers: frozenset[str]  # those before the head
    postmodifiers: frozenset[str]
    proper_words: frozenset[str]
    written: frozenset[str]
    variants: frozenset[str]
    # Agreement
    number: str
    gender: str
    animacy: str
    type: str
    semantic_class: str
    # Syntax, as in grammar.Position
    role: str
    root: int
    maximal: int
    governor: int
    commands_until: int
    attached_to: int
    apposed_to: int
    predicated_of: int
    # Its place in the discourse, which discourse.py fills in
    sentence: int = 0
    paragraph: int = 0
    quoted: bool = False
    voice: str = ""  # who says it
    participant: str = ""  # whom "I", "we" or "you" stands for
    spoken_by: int = -1  # the markable that names the speaker

    @property
    def pronoun(self) -> bool:
        return self.kind == "pronoun"

    @property
    def proper(self) -> bool:
        return self.kind == "name"

    @property
    def reflexive(self) -> bool:
        return self.pronoun and self.head_word.endswith(("self", "selves"))

    @property
    def subject(self) -> bool:
        return self.role == "subject"

    @property
    def embedded(self) -> bool:
        return self.root != self.head

    @property
    def definite(self) -> bool:
        return self.first_word == "the"

    @property
    def demonstrative(self) -> bool:
        return self.first_word in DEMONSTRATIVES

    @property
    def title(self) -> bool:
        """A bare word for a person's office, as in "chairman Ada Byron"."""
        bare = self.form == "bare singular" and self.type == "person"
        return bare or self.text.rstrip(".") in TITLE_PRONOUN

    @property
    def length(self) -> int:
        return self.end - self.first


def describe(parse: Parse, phrase: Phrase) -> Markable:
    first, end, head, coordinated = phrase
    lower, tags = parse.lower, parse.tags
    family = "" if coordinated else _family(parse, phrase)
    name = _name_range(parse, phrase)
    proper = not family and tags[head].startswith("NNP") and not coordinated
    label = "" if family or coordinated else parse.label(head)
    plural = tags[head] in ("NNS", "NNPS")
    lemma = singular(lower[head]) if plural else lower[head]
    aliases = date_aliases(parse.forms[name.start : name.stop]) if label == "DATE" else Aliases()
    if family:
        attributes = OF_PRONOUN[family]
    elif proper:
        titled = range(max(first, name.start - 2), name.stop)
        words = [lower[w] for w in titled if w in name or lower[w].rstrip(".") in TITLE_PRONOUN]
        attributes = of_name(words, lemma, label, plural=plural)
        if label != "DATE":
            person = "PERSON" if attributes.type == "person" else label
            aliases = name_aliases(parse.forms[name.start : name.stop], person)
    else:
        several = tags[head] == "CD" and label == "CARDINAL" and lower[head] not in ("one", "1")
        attributes = of_noun(lemma, label, plural=plural or several)
    if coordinated:
        attributes = Attributes("plural", "unknown", attributes.type)
    base = range(first, end if coordinated else max(head + 1, name.stop))
    words_end = end - (tags[end - 1] == "POS")
    content = [w for w in range(first, end) if tags[w].startswith(CONTENT_TAGS) and not family]
    return Markable(
        **phrase._asdict(),
        universal_head=name.start if proper and attributes.type == "person" else head,
        kind="pronoun" if family else "name" if proper else "nominal",
        form=family or ("name" if proper else _form(parse, phrase)),
        family=family,
        label=label,
        text=" ".join(lower[first:end]),
        string=_stripped(lower[first:words_end]) or lower[head],
        base=_stripped(lower[first : base.stop]) or lower[head],
        head_word=_stripped(lower[first:end]) if coordinated else lower[head],
        lemma="" if family else lemma,
        first_word=lower[first],
        word_before=lower[first - 1] if first else "",
        word_after=lower[end] if end < len(parse) else "",
        tag_before=tags[first - 1] if first else "",
        tag_after=tags[end] if end < len(parse) else "",
        content=frozenset(lower[w] for w in content if w in base),
        modifiers=frozenset(lower[w] for w in content if w < head),
        postmodifiers=frozenset(lower[w] for w in content if w not in base),
        proper_words=frozenset(lower[w] for w in content if tags[w].startswith("NNP")),
        **aliases._asdict(),
        **attributes._asdict(),
        animacy=attributes.animacy,
        semantic_class=attributes.semantic_class(label),
        **position_of(parse, phrase)._asdict(),
    )


def _stripped(words: list[str]) -> str:
    return " ".join(word for word in words if word not in ARTICLES and word not in DEMONSTRATIVES)


def _family(parse: Parse, phrase: Phrase) -> str:
    word = parse.lower[phrase.head]
    if word == "'s" and parse.tags[phrase.head] == "PRP":  # "let's"
        return "we"
    alone = phrase.end - phrase.first == 1
    return parse.family(phrase.head) or (_DEMONSTRATIVE_FAMILY.get(word, "") if alone else "")


def _name_range(parse: Parse, phrase: Phrase) -> range:
    """The named entity around the head, or else the run of proper nouns that the head ends."""
    head = phrase.head
    if entity := parse.entity_at.get(head):
        first, end = max(entity[0], phrase.first), min(entity[1], phrase.end)
        return range(first, end - (end - 1 > head and parse.tags[end - 1] == "POS"))
    first = head
    while (
        first > phrase.first
        and parse.tags[first - 1].startswith("NNP")
        and parse.relations[first - 1] in PRENOMINAL
    ):
        first -= 1
    return range(first, head + 1)


def _form(parse: Parse, phrase: Phrase) -> str:
    opening, tag = parse.lower[phrase.first], parse.tags[phrase.head]
    if phrase.coordinated:
        return "coordination"
    if opening in ARTICLES:
        return "definite" if opening == "the" else "indefinite"
    if opening in DEMONSTRATIVES:
        return "demonstrative"
    if parse.dependents(phrase.head, "poss"):
        return "possessed"
    if opening in QUANTIFIERS or (parse.tags[phrase.first] == "CD" and phrase.first < phrase.head):
        return "quantified"
    return {"NN": "bare singular", "NNS": "bare plural"}.get(tag, "other")
