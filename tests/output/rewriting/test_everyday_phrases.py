"""Antecedents as news, mail and manuals word them: the text with its links, and how it ends."""

import pytest
from marked_text import marked


@pytest.mark.parametrize(
    ("markup", "ending"),
    [
        ("{1 More than 60 nurses} struck. {1 They} won.", ". The nurses won."),
        ("{1 ^Up to nine boats} sank. We found {1 them}.", "found the boats."),
        ("{1 Hundreds of hens} fled. We fed {1 them}.", "fed the hens."),
        ("{1 Even the vicar} lost {1 his} temper.", "lost the vicar's temper."),
        ("{1 Pilots/NNS at the port} struck. {1 They} won.", ". The pilots won."),
        ("Melt {1 some butter} and pour {1 it} in.", "pour the butter in."),
        ("{1 Orlo CEO Ines Vale} spoke. {1 She} left.", ". Ines Vale left."),
        ("{1 Minister of Health Ines Vale} spoke. {1 She} left.", ". Ines Vale left."),
        ("{1 Governor Vale} spoke. {1 She} left.", ". Governor Vale left."),
        ("{1 The Home Secretary} spoke. {1 Vale} said {1 she} won.", "said Vale won."),
        ("{1 Bo, Ada's ^uncle,} spoke. {1 He} left.", ". Bo left."),
        ("{1 Orlo's} raised the prices. {1 It} is cheap.", ". Orlo's is cheap."),
        ('We saw {1 "Down in the Valley"}. {1 It} is long.', ". Down in the Valley is long."),
        ("We read {1 A Year in Oslo}. {1 It} is long.", ". A Year in Oslo is long."),
        ("Call {1 `open_all()`}. {1 It} fails.", ". `open_all()` fails."),
        ("Call `{1 open_all}`. {1 It} fails.", ". `open_all` fails."),
        ("`{1 Ada}!' he said. `Come.' {1 She} came.", "' Ada came."),
        ("Edit {1 the setup.cfg file}. {1 It} is short.", ". The setup.cfg file is short."),
        ("Edit {1 setup.cfg}. {1 It} is short.", ". setup.cfg is short."),
        ("{1 Ada} rang. {1 She}'s/VBZ:be agreed to come.", "Ada has agreed to come."),
        ("{1 The van} is old. {1 It}'s/VBZ:be used a lot.", "The van is used a lot."),
        ("{1 Ada} rang. {1 She}'d no money.", "Ada had no money."),
        ("{1 Ada} rang. {1 She}'d no longer wait.", "Ada would no longer wait."),
        ("{1 Ada} tried {1 her/PRP} best.", "tried Ada's best."),
        ("{1 Ada} left against {1 her/PRP} will.", "against Ada's will."),
        ("{1 The van} lay on {1 it}'s side/NN.", "on the van's side."),
        ("{1 Sam/NNP} rang. {1 They} are late, are {1 they}?", "Sam is late, are they?"),
        ("{1 Sam/NNP} rang. {1 They} sort of like it.", "Sam sort of likes it."),
        ("{1 Sam/NNP} rang. {1 They}'ve got a van and love/VB it.", "a van and loves it."),
    ],
)
def test_the_name_fits_its_place(markup, ending):
    assert marked(markup).rewrite().text.endswith(ending)


@pytest.mark.parametrize(
    "markup",
    [
        "{1 Half of the class} said {1 they} were ill.",
        "{1 30% of drivers} said {1 they} were ill.",
        "{1 Ada or Ines} will bring {1 her} van.",
        "{1 Nobody's van} lost {1 its} way.",
        "{1 Baking a loaf} is hard. {1 It} takes hours.",
        "{1 Ada and Bo} came. One of {1 them} sang.",
        "{1 The boys} came. The three of {1 them} sang. We saw {1 them} both.",
        "{1 She and Bo} came. {1 They} sang.",
        "{1 Her} name is {1 Ada}.",
        "{1 The firm} says {1 they} are the pioneers/NNS.",
        "{1 The girl who sang} met {2 the girl who danced}. {1 She} thanked {2 her}.",
    ],
)
def test_a_pronoun_stays_where_no_name_fits(markup):
    assert marked(markup).rewrite().edits == ()


@pytest.mark.parametrize(
    ("markup", "ending"),
    [
        ("{1 Ada and Bo} wed. {1 The couple} was glad.", "The couple was glad."),
        ("{1 Ada and Bo} wed. We met {1 the couple}.", "We met Ada and Bo."),
        ("{1 Orlo} won. {1 The team} are glad.", "The team are glad."),
        ("{1 Ada}: Oh {1 my}! Excuse {1 me}.", "Oh my! Excuse me."),
        ("{1 Orlo} wrote: {1 We} at Orlo care.", "We at Orlo care."),
        ("{1 Ada}, we hope {1 you} like it.", "we hope Ada likes it."),
    ],
)
def test_the_wider_options_keep_sentences_grammatical(markup, ending):
    rewritten = marked(markup).rewrite(descriptions=True, first_and_second_person=True)
    assert rewritten.text.endswith(ending)
