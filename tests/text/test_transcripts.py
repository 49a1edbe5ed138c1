import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.text.transcripts import find_turns


def turns(text):
    return [(turn.speaker, text[slice(*turn.said)]) for turn in find_turns(text)]


@pytest.mark.parametrize("between", ["\n", "\r\n", "\n\n"])
@pytest.mark.parametrize(
    "label",
    [
        "{}:",
        "**{}:**",
        "**{}**:",
        "[00:01:02] {}:",
        "10:15 AM {}:",
        "{} (00:12):",
        "{} [laughing]:",
        "3/4/24, 10:15 - {}:",
    ],
)
def test_styles_of_label(label, between):
    first, second = label.format("Ann"), label.format("Dr. Bo Li")
    text = f"{first} I lost my keys.{between}{second} You left them here.{between}"
    assert turns(text) == [("Ann", "I lost my keys."), ("Dr. Bo Li", "You left them here.")]
    assert [text[slice(*turn.label)] for turn in find_turns(text)] == [first, second]


@pytest.mark.parametrize(
    "names",
    [("User", "Assistant"), ("MR. OKAFOR", "THE COURT"), ("Speaker 1", "Speaker 2"), ("al", "zoë")],
)
def test_kinds_of_name(names):
    text = "{}: Can I go?\n{}: You may.".format(*names)
    assert [speaker for speaker, _ in turns(text)] == list(names)


def test_a_turn_runs_over_lines_and_keeps_its_notes():
    text = "Minutes\n\nAnn:\nI agree.\nNote: it is late.\nBob: So do I.\nAnn: Good.\n\nAll left."
    assert turns(text) == [
        ("Ann", "I agree.\nNote: it is late."),
        ("Bob", "So do I."),
        ("Ann", "Good."),
    ]


def test_the_headings_in_an_assistants_answer_are_not_speakers():
    answer = "Two towns.\n\nLyon: you will eat well.\nNice: you can swim."
    assert turns(f"User: Where to?\nAssistant: {answer}")[1:] == [("Assistant", answer)]


def test_a_dialogue_on_one_line():
    assert turns("Ann: I won. Bob: You did?") == [("Ann", "I won."), ("Bob", "You did?")]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Note: I was away.\nWarning: you may slip.",
        "Confession: I ate it.",
        "Name: Ann Lee\nRole: Chair\nTown: Leeds\n\nName: Bo Li\nRole: Clerk\nTown: York",
        "From: Ann\nTo: Bob\nSubject: Can I come?\n\nI hope so.",
        "Apple: A round fruit.\nLeek: A long vegetable.\nRye: A grain.",
        "- **Scale:** You can grow.\n- **Safety:** You lose no data.",
        "Step 1: Do I need it?\nStep 2: Can I pay?",
        "He said this: I am tired.\nShe said that: I am too.",
        "Ann\nsaid: I go.\n\nIt was late.\n\nIt rained.\n\nAll\nslept.\n\nBob\ncried: I too!",
        "host: localhost\nport: 80\nuser: ann\nmodel: large",
    ],
)
def test_other_colons_make_no_transcript(text):
    assert find_turns(text) == []


@given(st.lists(st.sampled_from(["Ann:", "Bo:", "\n", "\n", " ", "I do?", "**"])).map("".join))
def test_turns_are_in_order_and_apart(text):
    found = find_turns(text)
    edges = [0, *(edge for turn in found for edge in (*turn.label, *turn.said)), len(text)]
    assert edges == sorted(edges)
    assert all(text[slice(*turn.name)] == turn.speaker for turn in found)
