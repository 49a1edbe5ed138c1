import pytest

from corefkit.document import Document, Entity, Mention
from corefkit.errors import InputError
from corefkit.scoring.pronouns import score_gap, score_wsc


def labelled(text, *chains):
    def mention(phrase):
        start = text.index(phrase)
        kind = "pronoun" if phrase in ("She", "He") else None
        return Mention(start, start + len(phrase), phrase, kind=kind)

    return Document(text, tuple(Entity(i, tuple(map(mention, c))) for i, c in enumerate(chains)))


@pytest.mark.parametrize(
    ("phrase", "name", "counts"),
    [
        ("Ada Quill", "Ada Quill", True),
        ("Ada Quill", "Quill", True),
        ("Captain Ada van Quill", "Quill", True),
        ("the young Ada Quill", "Ada", True),
        ("my aunt, Ada Quill", "Quill", True),
        ("Ada's aunt", "Ada", False),
        ("Ada's Aunt", "Ada", False),
        ("the aunt of Ada", "Ada", False),
        ("Ruth and Ada", "Ada", False),
    ],
)
def test_a_mention_names_a_candidate_by_its_head(phrase, name, counts):
    text = f"I met {phrase} today. She waved."
    scores = score_gap([labelled(text, [name, "She"])], [labelled(text, [phrase, "She"])])
    assert scores.headline["f1"] == (100 if counts else 0)


def test_gap_counts_pairs_by_gender():
    women, men = "Ada met Ruth. She left.", "Tom met Ivo. He left."
    key = [
        labelled(women, ["Ada", "She"], ["Ruth"]),
        labelled(men, ["Tom", "He"], ["Ivo"]),
        labelled(men, ["He"], ["Tom"], ["Ivo"]),
    ]
    response = [labelled(women, ["Ada", "She"]), labelled(men, ["Tom", "Ivo", "He"]), labelled(men)]
    scores = score_gap(key, response)
    assert scores.metrics["masculine"] == pytest.approx(
        {"questions": 2, "recall": 100, "precision": 50, "f1": 200 / 3}
    )
    assert scores.headline == pytest.approx({"f1": 80, "bias": 1.5})
    assert score_gap(key[:1], response[:1]).headline["bias"] is None


def test_linking_both_candidates_or_neither_is_undecided():
    text = "Ada met Ruth. She left."
    answers = [["Ada", "She"], ["Ruth", "She"], ["Ada", "Ruth", "She"], ["Ada", "Ruth"]]
    key = [labelled(text, ["Ada", "She"], ["Ruth"])] * 4
    scores = score_wsc(key, [labelled(text, answer) for answer in answers])
    expected = {"questions": 4, "accuracy": 25, "undecided": 50, "forced_choice": 50}
    assert scores.metrics["overall"] == expected


def test_a_response_to_other_texts_is_refused():
    with pytest.raises(InputError, match="the key's texts"):
        score_wsc([labelled("She left.", ["She"])], [labelled("He left.")])
