"""Speakers, names and the caller's constraints."""

import pytest

import corefkit


def entity_at(document, word, occurrence=0):
    """The entity of the mention that is exactly `word`."""
    owners = sorted(
        (m.start, e.id) for e in document.entities for m in e.mentions if m.text == word
    )
    return owners[occurrence][1]


def resolve(text, **options):
    return corefkit.resolve(text, singletons="keep", **options)


def test_turns_link_i_and_you_to_the_right_people():
    turns = [
        {"speaker": "Ines", "text": "I have sent you the plan."},
        {"speaker": "Kofi", "text": "Thanks, Ines. My team likes your ideas."},
    ]
    document = resolve({"turns": turns})
    ines, kofi = entity_at(document, "I"), entity_at(document, "you")
    assert ines == entity_at(document, "your") == entity_at(document, "Ines") != kofi
    assert kofi == entity_at(document, "My")
    assert document.entities[kofi].name == "Kofi"
    assert [m.turn for m in document.entities[ines].mentions] == [0, 1, 1]


def test_a_transcripts_labels_are_its_speakers():
    document = resolve("Wren: I am late.\nOsei: I am early.\nYara: So am I.\nWren: My bus broke.")
    speakers = [entity_at(document, name) for name in ("Wren", "Osei", "Yara")]
    assert [entity_at(document, "I", n) for n in range(3)] == speakers
    assert len(set(speakers)) == 3
    assert entity_at(document, "My") == speakers[0]


@pytest.mark.parametrize(
    "text",
    [
        'Paul knocked. "I cannot help you," Greta said.',
        'Greta told Paul, "I cannot help you."',
        "Paul knocked. “Sorry,” said Greta, “but I cannot help you.”",
    ],
)
def test_i_in_a_quotation_is_its_speaker(text):
    document = resolve(text)
    assert entity_at(document, "I") == entity_at(document, "Greta") != entity_at(document, "you")


def test_relatives_stay_apart():
    document = resolve(
        "Nora Hale and Edith Hale lived with Mr. Hale. Nora kept bees, while Edith read all day."
    )
    nora, edith = entity_at(document, "Nora Hale"), entity_at(document, "Edith Hale")
    assert len({nora, edith, entity_at(document, "Mr. Hale")}) == 3
    assert (entity_at(document, "Nora"), entity_at(document, "Edith")) == (nora, edith)


def test_an_entity_is_not_both_he_and_she():
    document = resolve("Mr. Platt arrived. Platt sat down, and he ate. Then she spoke.")
    assert entity_at(document, "he") == entity_at(document, "Mr. Platt")
    assert entity_at(document, "she") != entity_at(document, "he")


def test_names_that_must_share_an_entity():
    text = "Norvik Steel cut jobs in May. Unions in Oslo were angry with Old\nRusty."
    document = resolve(text, same=[["Norvik Steel", "Old Rusty"]])
    assert entity_at(document, "Norvik Steel") == entity_at(document, "Old\nRusty")


def test_names_that_must_not_share_an_entity():
    text = "Lena Ford wrote the report. Ford then went home."
    assert entity_at(resolve(text), "Ford") == entity_at(resolve(text), "Lena Ford")
    document = resolve(text, different=[["Lena Ford", "Ford"]])
    assert entity_at(document, "Ford") != entity_at(document, "Lena Ford")


@pytest.mark.parametrize(
    "options",
    [{"same": ["Ada", "Byron"]}, {"same": [["A", "B"], ["B", "C"]], "different": [["A", "C"]]}],
)
def test_impossible_constraints_are_refused(options):
    with pytest.raises(corefkit.OptionError):
        resolve("A, B and C left.", **options)


def test_a_name_that_is_not_in_the_text_gets_a_warning():
    with pytest.warns(corefkit.CorefkitWarning, match="'ada'"):
        resolve("Ada met Tom.", different=[["ada", "Tom"]])


def test_two_brothers_who_share_a_title_stay_apart():
    text = (
        "Mr. Hale owned the mill. Mr. Hale was rich, and Mr. Tom Hale envied him. "
        "The two Mr. Hales seldom met. Mr. Tom Hale lived in town."
    )
    document = resolve(text)
    assert entity_at(document, "Mr. Hale") == entity_at(document, "Mr. Hale", 1)
    assert entity_at(document, "Mr. Hale") != entity_at(document, "Mr. Tom Hale")


def test_a_speaker_is_not_the_he_of_their_own_turn():
    document = resolve("Bram: Has the courier come?\nOlu: Why?\nBram: He has my parcel.")
    assert entity_at(document, "He") != entity_at(document, "Bram") == entity_at(document, "my")


def test_a_pair_is_not_one_of_its_members():
    text = "Ms. Orme chairs the board. Ms. Orme and Mr. Petit are old friends."
    # In the gum scheme a pair is a mention only if it is referred to, so here it is given.
    given = corefkit.load(singletons="keep").resolve(text, mentions=[(0, 8), (27, 49)])
    for document in (given, resolve(f"{text} They met in Lyon.")):
        assert entity_at(document, "Ms. Orme and Mr. Petit") != entity_at(document, "Ms. Orme")
