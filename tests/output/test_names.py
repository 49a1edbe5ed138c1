from dataclasses import replace

import pytest
from marked_text import marked

from corefkit.document import Turn


@pytest.mark.parametrize(
    ("markup", "name"),
    [
        ("{1 She} met {2 him}. {1 Ada} smiled.", "Ada"),
        ("{1 She} lost {1 her} keys.", None),
        ("{1 Somebody} lost {1 their} keys.", None),
        ("{1 The roof ^fell/VBD in}. {1 It} was loud.", None),
        ("{1 Ada's} keys are {1 hers}.", "Ada"),
        ("{1 Ada Byron, a welder from Leeds,} said {1 she} won.", "Ada Byron"),
        ("{1 The mayor of Leeds, Ada Byron,} said {1 she} won.", "Ada Byron"),
        ("{1 The mayor, Ada Byron,} said {1 she} won.", "Ada Byron"),
        ("{1 Ada Byron (born 1961} in Leeds) said {1 she} won.", "Ada Byron"),
        ("({1 Ada Byron)} said {1 she} won.", "Ada Byron"),
        ("{1 Ada Byron of Orlo Ltd} said {1 she} won.", "Ada Byron"),
        ("{1 Anne-\r\nMarie Reed} said {1 she} won.", "Anne-Marie Reed"),
        ("{1 Joan of Arc} said {1 she} won.", "Joan of Arc"),
        ("{1 Ludwig van Beethoven} said {1 he} won.", "Ludwig van Beethoven"),
        ("{1 Dr. Ada Byron} said {1 she} won.", "Dr. Ada Byron"),
        ("{1 My ^sister Ada} said {1 she} won.", "Ada"),
        ("{1 Harbour pilot Tom Reed} said {1 he} won.", "Tom Reed"),
        ("{1 The poet/NN Byron} said {1 he} won.", "Byron"),
        ("{1 The tall/JJ Dane} said {1 he} won.", "The tall Dane"),
        ("{1 Poor Tom} said {1 he} lost.", "Tom"),
        ("We met {1 a plumber called Tom}. {1 He} waved.", "Tom"),
        ("{1 The Bank of England in London} said {1 it} won.", "The Bank of England"),
        ("{1 Marks and Spencer} said {1 it} won.", "Marks and Spencer"),
        ("{1 Orlo, Inc.} said {1 it} won.", "Orlo, Inc."),
        ("We saw {1 Paris, France}. {1 It} is big.", "Paris"),
        ("We saw {1 the river Thames}. {1 It} is wide.", "the river Thames"),
        ('We sang {1 "Blue Moon"}. {1 It} is short.', "Blue Moon"),
        ("{1 Ada, Bo and Tom} said {1 they} won.", "Ada, Bo and Tom"),
        ("{1 Ada, who sings, and Tom} said {1 they} won.", "Ada and Tom"),
        ("{1 Ada, founder and owner,} won.", "Ada"),
        ("{1 Mr. and Mrs. Reed} said {1 they} won.", "Mr. and Mrs. Reed"),
        ("{1 The boys who sang and danced} said {1 they} won.", "The boys"),
        ("{1 The mayor of Leeds} said {1 she} won.", "The mayor of Leeds"),
        ("{1 A tall, thin man holding a box} said {1 he} won.", "A tall, thin man"),
        ("{1 She} is {1 a welder}. We like {1 the woman}.", "the woman"),
        ("{1 She} is {1 a welder}.", "a welder"),
        ("{1 Reed} left. {1 Mr. Reed} ran. {1 Tom Reed} sat. {1 He} slept.", "Tom Reed"),
        (
            "{1 The RSU} met. {1 The Rail Staff Union} voted. {1 The RSU} won.",
            "The Rail Staff Union",
        ),
        ("{1 ADA}: Hello.\nBo: Hello, {1 Ada}.", "Ada"),
        ("{1 Ada} is {1 the Prime Minister}. {1 She} won.", "Ada"),
    ],
)
def test_best_name(markup, name):
    assert marked(markup).entities[0].name == name


def test_one_bad_link_does_not_rename_a_character():
    document = marked("{1 Mrs. Reed} sat. " * 30 + "{1 Eliza Reed} stood.")
    assert document.entities[0].name == "Mrs. Reed"


@pytest.mark.parametrize(
    ("markup", "speaker", "name"),
    [
        ("{1 I} am {1 a welder}.", "Ada", "Ada"),
        ("{1 I} am {1 Ada}.", "user", "Ada"),
        ("{1 I} am {1 Ada}.", "Ada Byron", "Ada Byron"),
        ('{1 The guard} said "{1 I} know".', "Ada", "The guard"),
        ("{1 We} lost {1 our} way.", "Ada", None),
        ("{1 I} lost {1 my} way.", None, None),
    ],
)
def test_a_speaker_names_the_entity_of_their_i(markup, speaker, name):
    turns = (Turn(speaker, 0, len(marked(markup).text)),)
    assert marked(markup, turns=turns).entities[0].name == name


def test_speakers_of_given_tokens_name_entities_too():
    document = marked("{1 I} left", tokens=((0, 1), (2, 6)), speakers=("Ada", "Ada"))
    assert document.entities[0].name == "Ada"


def test_aliases_and_pronouns():
    [entity] = marked(
        "{1 Ada Byron} is {1 a welder}. {1 She} lost {1 Ada's} hat, said {1 Ms Byron, who ran}. "
        '"{1 I} am {1 Ada}," {1 she} told {1 herself}. {1 ADA BYRON} won.'
    ).entities
    assert (entity.name, entity.aliases) == ("Ada Byron", ("Ada", "Ms Byron"))
    assert entity.pronouns == ("she", "I", "herself")
    assert replace(entity, name="Ada").aliases == ("Ada Byron", "Ms Byron")


def test_a_colour_code_is_no_part_of_a_name():
    assert marked("{1 \x1b[1;32mAda\x1b[0m} said {1 she} won.").entities[0].name == "Ada"
