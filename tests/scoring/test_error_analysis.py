import pytest
from scoring_samples import marked

from corefkit.scoring import analyse_errors

TEXT = "{Ada} met {the man from Rome} ; {she} told {him} {it} was {her} turn"


def document(**entities):
    """TEXT with the given entity for each phrase, named by its last word; 0 for none."""
    entities = {"Ada": 1, "Rome": 2, "she": 1, "him": 2, "it": 0, "her": 1} | entities
    markup = TEXT
    for phrase in "Ada", "the man from Rome", "she", "him", "it", "her":
        entity = entities[phrase.split()[-1]]
        markup = markup.replace(f"{{{phrase}}}", f"[{entity} {phrase}]" if entity else phrase)
    return markup


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (document(), []),
        (
            document().replace("man from Rome]", "man] from Rome"),
            [("span", "nominal", "the man", "the man from Rome")],
        ),
        (document(Rome=1, him=1), [("conflated", "nominal", "the man from Rome", "Ada")]),
        (document(she=3, her=3), [("divided", "pronoun", "she", "Ada")]),
        (document(her=0), [("missing_mention", "pronoun", "her", "she")]),
        (document(it=2), [("extra_mention", "pronoun", "it", "him")]),
        (document(Ada=0, she=0, her=0), [("missing_entity", "name", "Ada", "she")]),
        (document(it=3), [("extra_entity", "pronoun", "it", None)]),
        (
            document(her=2),
            [("conflated", "pronoun", "her", "him"), ("divided", "pronoun", "her", "she")],
        ),
    ],
)
def test_each_fault_is_one_error_of_its_type(response, expected):
    analysis = analyse_errors(marked(document()), marked(response))
    found = [(m.type, m.kind, m.mention.text, m.other and m.other.text) for m in analysis.mistakes]
    assert found == expected
    assert all(analysis.counts[type][kind] == 1 for type, kind, _, _ in expected)
    assert sum(sum(kinds.values()) for kinds in analysis.counts.values()) == len(expected)


def test_examples_are_limited_for_each_type_and_kind_and_show_their_context():
    analysis = analyse_errors(
        marked("[1 Ada] , [2 Bo] , [3 Cy] , [4 we]"), marked("Ada , Bo , Cy , we")
    )
    assert [mistake.kind for mistake in analysis.examples(2)] == ["name", "name", "pronoun"]
    assert analysis.examples(2)[-1].mention.before == "Ada , Bo , Cy , "
