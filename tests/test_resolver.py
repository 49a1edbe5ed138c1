"""What any resolver promises, tried on the quickest transformer."""

import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefkit

ADA = "Ada lost her keys. She found them later."
STORY = (
    "Marta Quill opened a bakery in Dover. Her brother Tom painted it, and he charged her nothing. "
    "The neighbours liked the bread, and they told their friends about it. "
)


@pytest.fixture(scope="module")
def resolver():
    return corefkit.load("fast", singletons="keep", threads=1)


def chains(document):
    return [[m.text for m in e.mentions] for e in document.entities if len(e.mentions) > 1]


def assert_well_formed(document, text):
    assert document.text == text
    mentions = document.mentions
    assert len({(m.start, m.end) for m in mentions}) == len(mentions)
    for m in mentions:
        assert m.text == text[m.start : m.end] == m.text.strip() != ""
        assert m.start <= m.head[0] < m.head[1] <= m.end
        assert m.kind in ("name", "nominal", "pronoun")
        assert 0 <= m.confidence <= 1
    for outer, inner in itertools.combinations(mentions, 2):
        assert inner.start >= outer.end or inner.end <= outer.end


def test_the_first_example():
    document = corefkit.resolve(ADA)
    assert chains(document) == [["Ada", "her", "She"], ["her keys", "them"]]
    assert (document.entities[0].name, document.entities[0].type) == ("Ada", "person")
    assert document.rewrite().text == "Ada lost Ada's keys. Ada found Ada's keys later."


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n\t",
        "Ada",
        "👩‍👩‍👧 Zoë 🎉 said she\u0301 would come 🇳🇱",
        "tom has no full stops and he does not care",
        "He wrote " + "a" * 20_000 + " and he stopped.",
        "# Notes\n\n- **Ada** wrote [it](https://example.org/a_(b)).\n- `She` left.",
        "Ada typed [SEP] and </s> and <mask>. She \ud800 left\x00.",
        "Ada (the pilot left. She) came back.\r\n\r\nShe waved.",
        "the cat and " * 400,
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_any_string_gives_exact_offsets(resolver, text):
    assert_well_formed(resolver.resolve(text), text)


PIECES = ["Ada", "she", "I", "you", "said", '"', "“", "(", ")", ".", ",", ":", "'s", " ", "\n", "é"]


@pytest.mark.filterwarnings("ignore::corefkit.CorefkitWarning")
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30), st.booleans())
def test_random_strings_give_exact_offsets(resolver, pieces, spaced):
    text = (" " if spaced else "").join(pieces)
    assert_well_formed(resolver.resolve(text), text)


def test_a_name_is_carried_across_many_windows(resolver):
    filler = "Rain fell on the hills. The river rose, and the roads closed for a week. " * 120
    text = f"Ottoline Brack built the dam. {filler}Ottoline Brack was proud, and she said so."
    document = resolver.resolve(text)
    assert [m.text for m in document.entities[0].mentions][:3] == ["Ottoline Brack"] * 2 + ["she"]
    assert document.words.ends[-1] == len(text)


def test_a_result_depends_on_neither_batch_nor_threads(resolver):
    texts = [STORY * 9, "", ADA, STORY]
    alone = [resolver.resolve(text) for text in texts]
    threaded = corefkit.load("fast", singletons="keep", threads=3)
    assert list(threaded.pipe(texts)) == alone
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(threaded.resolve, texts)) == alone


def test_pipe_is_lazy():
    first = next(corefkit.load("fast", threads=2).pipe(itertools.repeat(ADA)))
    assert chains(first)[0] == ["Ada", "her", "She"]


def test_pipe_gives_the_results_before_a_bad_input():
    results = corefkit.load("fast", threads=2).pipe([ADA, 7, ADA])
    assert next(results).text == ADA
    with pytest.raises(corefkit.InputError, match="type int"):
        next(results)


def test_pipe_refuses_one_string(resolver):
    with pytest.raises(corefkit.OptionError, match="list"):
        resolver.pipe(ADA)


def test_given_tokens_are_kept(resolver):
    sentences = [["New York", "is", "big", "."], ["It", "never", "sleeps", "."]]
    record = resolver.resolve({"id": "d", "sentences": sentences, "mine": [1]}).to_dict()
    assert (record["id"], record["sentences"], record["mine"]) == ("d", sentences, [1])
    places = [(m["token_start"], m["token_end"]) for m in record["entities"][0]["mentions"]]
    assert places == [(0, 1), (4, 5)]


def test_gold_entities_in_the_input_change_nothing(resolver):
    wrong = [{"mentions": [{"start": 0, "end": 3}, {"start": 29, "end": 33}]}]
    assert resolver.resolve({"text": ADA, "entities": wrong}) == resolver.resolve(ADA)


def test_the_callers_mentions_are_linked_and_no_others(resolver):
    document = resolver.resolve(ADA, mentions=[(19, 22), (0, 3), (13, 28), (0, 3)])
    assert [(m.start, m.end) for m in document.mentions] == [(0, 3), (13, 28), (19, 22)]
    assert chains(document) == [["Ada", "She"]]
    with pytest.raises(corefkit.InputError, match=r"\(30, 99\)"):
        resolver.resolve(ADA, mentions=[(30, 99)])


def test_singletons_are_dropped_by_default(resolver):
    kept = resolver.resolve(STORY)
    dropped = corefkit.resolve(STORY, model="fast")
    assert len(dropped.entities) < len(kept.entities)
    assert chains(dropped) == chains(kept)


def test_schemes_draw_different_mentions():
    text = "Tom Reed, the mayor, bought a cake. He ate it."
    found = {s: chains(corefkit.resolve(text, scheme=s)) for s in ("gum", "ontonotes", "litbank")}
    assert found["gum"] == [["Tom Reed", "the mayor", "He"], ["a cake", "it"]]
    assert found["ontonotes"][0][0].startswith("Tom Reed, the mayor")
    assert ["a cake", "it"] not in found["litbank"]


def test_a_higher_threshold_makes_fewer_links(resolver):
    strict = corefkit.resolve(STORY, model="fast", min_confidence=0.9)
    assert 0 < len(strict.mentions) < sum(map(len, chains(resolver.resolve(STORY))))
    assert all(m.confidence >= 0.9 for e in strict.entities for m in e.mentions[1:])


def test_progress_reaches_the_total(resolver):
    calls = []
    document = resolver.resolve(STORY * 20, progress=lambda *call: calls.append(call))
    assert len(calls) > 1
    assert calls == sorted(calls)
    assert calls[-1] == (len(document.words.starts),) * 2


def test_a_text_past_the_limit_is_refused(resolver):
    with pytest.raises(corefkit.InputError, match=r"20,000,001 characters.*max_characters"):
        resolver.resolve("a" * 20_000_001)


def test_other_languages_get_a_warning(resolver):
    text = "Die Frau hat ihren Schlüssel verloren, aber sie hat ihn später in der Küche gefunden."
    with pytest.warns(corefkit.CorefkitWarning, match="English"):
        assert_well_formed(resolver.resolve(text), text)


def test_a_document_can_be_resolved_again(resolver):
    document = resolver.resolve(STORY)
    assert resolver.resolve(replace(document, id="again")).entities == document.entities


def test_the_library_is_silent_and_light():
    script = (
        "import sys, logging, corefkit; assert 'numpy' not in sys.modules; "
        "corefkit.resolve('Ada left. She ran.', model='fast'); assert not logging.root.handlers; "
        "assert not {'torch', 'transformers', 'spacy', 'scipy', 'pooch'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
