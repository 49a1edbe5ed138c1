import runpy
from pathlib import Path

import pytest
from marked_text import marked

splitters = pytest.importorskip("langchain_text_splitters")

EXAMPLE = Path(__file__).parents[3] / "examples" / "langchain_chunks.py"
REPORT = marked(
    "{1 Ada Byron} founded {2 Orlo} in a shed.\n\n"
    "{1 She} sold {1 her} van to pay {2 its} first bills.\n\n"
    "{2 The company} now has ninety staff."
)


def split(**settings):
    splitter = splitters.RecursiveCharacterTextSplitter(add_start_index=True, **settings)
    return runpy.run_path(str(EXAMPLE))["split_resolved"](REPORT, splitter)


def test_each_piece_names_its_entities():
    pieces = split(chunk_size=50, chunk_overlap=0)
    assert [(piece.page_content, piece.metadata["entities"]) for piece in pieces] == [
        ("Ada Byron founded Orlo in a shed.", ["Ada Byron", "Orlo"]),
        ("Ada Byron sold her van to pay Orlo's first bills.", ["Ada Byron", "Orlo"]),
        ("Orlo now has ninety staff.", ["Orlo"]),
    ]


def test_overlapping_pieces_measured_in_words():
    pieces = split(chunk_size=6, chunk_overlap=3, length_function=lambda text: len(text.split()))
    assert [piece.page_content for piece in pieces[2:4]] == [
        "Ada Byron sold her van to pay",
        "van to pay Orlo's first bills.",
    ]
