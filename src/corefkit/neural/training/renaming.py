"""Swapping people's names for invented ones, so that a model doesn't lean on familiar names."""

from dataclasses import replace
from random import Random

from corefkit.neural.training.examples import Example
from corefkit.text.invented_names import invent_name
from corefkit.text.pronouns import PRONOUN_FAMILY, TITLE_PRONOUN


def rename_people(example: Example, random: Random) -> Example:
    forms = example.layout.forms
    ordinary = {form for form in forms if form.islower()} | {"the"}
    ordinary |= TITLE_PRONOUN.keys() | PRONOUN_FAMILY.keys()
    names = {
        form
        for label in example.annotations[0].labels
        if label.kind == "name" and label.type == "person" and label.last - label.first < 3
        for form in forms[label.first : label.last + 1]
        if len(form) > 2 and form.isalpha() and form.istitle() and form.lower() not in ordinary
    }
    new_names = {name: invent_name(random) for name in sorted(names) if random.random() < 0.7}
    renamed = [new_names.get(form, form) for form in forms]
    return replace(example, layout=replace(example.layout, forms=renamed))
