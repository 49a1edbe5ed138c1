import pytest

from corefkit.classic.knowledge import lexicon
from corefkit.classic.markables.aliases import date_aliases, name_aliases


def texts(markables):
    return [markables.parse.text_of(row.first, row.end) for row in markables.rows]


def test_phrases_are_whole_and_nested_ones_are_found(markables_of):
    found = texts(markables_of("The union accepted his offer of wage increases."))
    assert found == ["The union", "his offer of wage increases", "his", "wage increases", "wage"]


def test_a_coordination_and_its_members_are_markables(markables_of):
    markables = markables_of("The cat and the dog slept.")
    assert texts(markables) == ["The cat and the dog", "The cat", "the dog"]
    assert [row.number for row in markables.rows] == ["plural", "singular", "singular"]


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("gum", ["We", "Mary Baker", "a doctor", "the noise"]),
        ("ontonotes", ["We", "Mary Baker, a doctor", "the noise"]),
        ("litbank", ["We", "Mary Baker", "a doctor"]),
    ],
)
def test_each_scheme_draws_its_own_spans(markables_of, scheme, expected):
    assert texts(markables_of("We told Mary Baker, a doctor, about the noise.", scheme)) == expected


@pytest.mark.parametrize(
    ("text", "refers"),
    [
        ("It is raining.", False),
        ("It is hard to say.", False),
        ("It seems that she left.", False),
        ("The noise makes it hard to sleep.", False),
        ("It is red.", True),
        ("It seems to work.", True),
    ],
)
def test_pleonastic_it_is_no_markable(markables_of, text, refers):
    assert ("it" in [row.text for row in markables_of(text).rows]) == refers


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("Mrs. Okafor", ("singular", "female", "animate", "person")),
        ("Peter Okafor", ("singular", "male", "animate", "person")),
        ("the actresses", ("plural", "female", "animate", "person")),
        ("the children", ("plural", "unknown", "animate", "person")),
        ("the company", ("singular", "neuter", "inanimate", "organization")),
        ("the city", ("singular", "neuter", "inanimate", "location")),
        ("the US", ("singular", "neuter", "inanimate", "location")),
        ("the hammer", ("singular", "neuter", "inanimate", "object")),
    ],
)
def test_attributes(markables_of, phrase, expected):
    [row] = [
        r for r in markables_of(f"They wrote about {phrase}.").rows if r.text == phrase.lower()
    ]
    assert (row.number, row.gender, row.animacy, row.semantic_class) == expected


def aliases(one, other):
    return bool(one.written & other.variants or one.variants & other.written)


@pytest.mark.parametrize(
    ("label", "one", "other", "expected"),
    [
        ("PERSON", "Mr. Simpson", "Bent Simpson", True),
        ("PERSON", "Ada Byron", "George Byron", False),
        ("ORG", "International Business Machines Corp.", "I.B.M.", True),
        ("ORG", "Acme Widgets Inc.", "Acme Widgets", True),
        ("ORG", "Acme Widgets", "Apex Widgets", False),
    ],
)
def test_name_aliases(label, one, other, expected):
    assert aliases(name_aliases(one.split(), label), name_aliases(other.split(), label)) == expected


@pytest.mark.parametrize(
    ("other", "expected"),
    [("01 - 08", True), ("2006-01-08", True), ("8th January", True), ("January 8 , 2007", False)],
)
def test_date_aliases(other, expected):
    assert aliases(date_aliases(["Jan.", "8", "2006"]), date_aliases(other.split())) == expected


def test_plurals_have_their_lemmas():
    plurals = ["cities", "boxes", "women", "mice", "horses", "blorks"]
    assert list(map(lexicon.singular, plurals)) == [
        "city",
        "box",
        "woman",
        "mouse",
        "horse",
        "blork",
    ]
