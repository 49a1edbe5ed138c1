from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import pytest
from scoring_samples import conllu, marked, saved

from corefkit import Document, Entity, Mention
from corefkit.errors import CorefkitWarning, InputError
from corefkit.formats import read
from corefkit.scoring import score

WORDS, FINE = r"\S+", r"\w+|'s|\S"


@pytest.fixture
def corefud(tmp_path):
    def load(rows, **options):
        [path] = saved(tmp_path, ".conllu", file=conllu(rows, **options))
        return list(read(path))

    return load


def found(scores):
    return scores.metrics["mentions"].counts.recall_numerator


def changed(document, text, **fields):
    """The document with new fields on the mention of this text."""

    def mentions(entity):
        return tuple(replace(m, **fields) if m.text == text else m for m in entity.mentions)

    return replace(document, entities=tuple(Entity(e.id, mentions(e)) for e in document.entities))


@pytest.mark.parametrize("tokenizer", [WORDS, None])
@pytest.mark.parametrize(
    ("response", "matched_by"),
    [
        ("see [1 the old *dog] there", {"exact", "head", "partial"}),
        ("see the [1 old *dog] there", {"head", "partial"}),
        ("see [1 the old *dog there]", {"head"}),
        ("see the [1 *old dog] there", {"partial"}),
        ("see [1 the *old dog] there", {"exact", "partial"}),
        ("see [1 the *old] dog there", set()),
    ],
)
def test_what_each_matching_forgives(response, matched_by, tokenizer):
    key = marked("see [1 the old *dog] there", tokenizer=tokenizer)
    response = marked(response, tokenizer=tokenizer)
    for match in ("exact", "head", "partial"):
        assert found(score(key, response, match=match)) == (match in matched_by), match


def test_of_two_mentions_with_one_head_the_fuller_one_matches():
    key = marked("[1 the big old *dog] saw [1 *itself]")
    response = marked("the [1 big old [2 *dog]] saw [1 *itself]")
    response = changed(response, "big old dog", head=(12, 15))
    assert score(key, response, match="head").metrics["muc"].f1 == 100


def test_partial_matching_needs_all_of_the_minimal_span():
    key = changed(marked("[1 the White House lawn]"), "the White House lawn", minimal=(4, 15))
    assert found(score(key, marked("the [1 White House] lawn"), match="partial")) == 1
    assert found(score(key, marked("the White [1 House lawn]"), match="partial")) == 0


def test_an_optional_mention_counts_only_if_it_is_found():
    key = changed(marked("[1 Ada] , [1 boss] , says [1 she]"), "boss", extra={"optional": True})
    assert score(key, marked("[1 Ada] , boss , says [1 she]")).conll == 100
    assert score(key, marked("[1 Ada] , [1 boss] , says [1 she]")).conll == 100
    assert score(key, marked("[1 Ada] , [2 boss] , says [1 she]")).conll < 100


def test_missing_heads_are_inferred_and_the_signature_says_so():
    key = marked("[1 the dog in the yard] hurt [1 itself]", tokenizer=WORDS)
    response = marked("[1 the dog] in the yard hurt [1 itself]", tokenizer=WORDS)
    scores = score(key, response, match="head")
    assert scores.conll == 100
    assert "|heads:tree|" in scores.signature


def test_a_response_without_heads_gets_the_keys_on_equal_spans():
    key = marked("[1 *the dog] hurt [1 *itself]")
    assert score(key, marked("[1 the dog]  hurt\n[1 itself]"), match="head").conll == 100


def tree(the, dog, it):
    return [f"1 the 2 _ {the}", f"2 dog 3 _ {dog}", "3 hurt 0 _ _", f"4 itself 3 _ {it}"]


def test_corefud_files_without_heads_score_as_officially_unless_the_tree_is_asked_for(corefud):
    key = corefud(tree("(e1", "e1)", "(e1)"), fields="eid")
    response = corefud(tree("_", "(e1)", "(e1)"), fields="eid")
    with pytest.warns(CorefkitWarning, match="--heads tree"):
        official = score(key, response)
    assert official.signature.startswith("match:head|singletons:drop|rules:corefud|heads:first|")
    assert found(official) == 1
    assert score(key, response, heads="tree").conll == 100


def test_heads_are_never_compared_with_first_words_unless_that_is_asked_for(corefud):
    key = corefud(tree("(e1", "e1)", "(e1)"), fields="eid")
    response = corefud(tree("_", "(e1-x-1)", "(e1-x-1)"))
    with pytest.warns(CorefkitWarning, match="the key gives no heads"):
        assert score(key, response).conll == 100
    assert found(score(key, response, heads="first")) == 1


def test_zeros_match_by_their_dependencies_or_by_position(corefud):
    start = ["1 Ada 2 _ (e1-x-1)", "2 came 0 _ _", "3 and 4 _ _"]
    key = corefud([*start, "3.1 _ _ 4:nsubj (e1-x-1)", "4 left 2 _ _"])
    response = corefud([*start, "4 left 2 _ _", "4.1 _ _ 4:nsubj (e1-x-1)"])
    scores = score(key, response)
    assert (scores.conll, scores.metrics["zero"].f1) == (100, 100)
    assert scores.metrics["mor"].counts == (1, 2, 1, 2)
    assert score(key, response, zeros="position").metrics["zero"].counts == (0, 1, 0, 1)
    assert score(key, response, per_kind=True).kinds["zero"]["anaphors"].f1 == 100


def test_zeros_that_moved_along_are_still_matched_one_to_one(corefud):
    start = ["1 Ada 3 _ (e1-x-1)", "2 Bo 3 _ (e2-x-1)", "3 saw 0 _ _"]
    key = corefud([*start, "3.1 _ _ 3:nsubj (e1-x-1)", "3.2 _ _ 3:obj (e2-x-1)"])
    moved = ["3.1 _ _ 3:obl _", "3.2 _ _ 3:nsubj (e1-x-1)", "3.3 _ _ 3:obj (e2-x-1)"]
    assert score(key, corefud([*start, *moved])).conll == 100


def test_a_mention_with_a_gap_is_not_its_whole_range(corefud):
    key = corefud(["1 a 0 _ (e1[1/2]-x-1)", "2 b 1 _ _", "3 c 1 _ (e1[2/2]-x-1)"])
    response = corefud(["1 a 0 _ (e1-x-1", "2 b 1 _ _", "3 c 1 _ e1)"])
    scores = score(key, response, match="exact", singletons="keep")
    assert (found(scores), scores.metrics["mor"].counts) == (0, (2, 2, 2, 3))


def test_a_format_without_empty_nodes_can_match_a_phrase_that_holds_one(corefud):
    key = corefud(["1 two 0 _ (e1-x-1", "1.1 _ _ 1:dep _", "2 more 1 _ e1)", "3 it 1 _ (e1-x-1)"])
    for tokenizer in WORDS, None:
        response = marked("[1 two more] [1 it]", tokenizer=tokenizer)
        assert score(key, response, match="exact").conll == 100


@pytest.mark.parametrize("tokenizer", [WORDS, None])
@pytest.mark.parametrize("match", ["exact", "head", "partial"])
def test_other_tokens_over_the_same_text_are_scored_by_character(tokenizer, match):
    key = marked("[1 Ada's dog] , [1 it] isn't here", tokenizer=FINE)
    response = marked("[1 Ada's\ndog] ,  [1 it] isn't here", tokenizer=tokenizer)
    assert score(key, response, match=match).conll == 100


def test_bare_tokens_must_be_equally_many():
    key, response = marked("it is n't", tokenizer=WORDS), marked("it isn't", tokenizer=WORDS)
    with pytest.raises(InputError, match="document d has 2 tokens in the response and 3"):
        score(key, response)


@pytest.mark.parametrize("tokenizer", [WORDS, None])
def test_other_word_forms_only_warn(tokenizer):
    key = marked("[1 Ada] said [1 she]", tokenizer=tokenizer)
    with pytest.warns(CorefkitWarning, match="differs? from the key's"):
        assert score(key, marked("[1 ADA] said [1 she]", tokenizer=tokenizer)).conll == 100


def test_another_text_is_refused():
    with pytest.raises(InputError, match="differs from the key's at character 4"):
        score(marked("[1 Ada] left"), marked("[1 Ada] went home"))


@pytest.mark.parametrize(
    ("minimal", "phrase", "answer", "matches"),
    [
        ('MIN="dog"', "the old dog", "dog", True),
        ("", "the old dog", "dog", False),
        ("", "The old dog", "old dog", True),
        ("", "another dog", "dog", False),
        ('MIN="Rex|dog"', "Rex the dog", "Rex", True),
        ('MIN="Rex|dog"', "Rex the dog", "the dog", True),
        ('MIN="Rex|dog"', "Rex the dog", "the", False),
    ],
)
def test_what_a_response_must_cover_of_a_muc_mention(tmp_path, minimal, phrase, answer, matches):
    frame = "<DOC><DOCNO>d</DOCNO><TEXT>{} bit.</TEXT></DOC>"
    whole = frame.format(f'<COREF ID="1" {minimal}>{phrase}</COREF>')
    part = frame.format(phrase.replace(answer, f'<COREF ID="1">{answer}</COREF>'))
    key, response = map(read, saved(tmp_path, ".sgml", key=whole, response=part))
    assert [found(score(key, response, match=way)) for way in ("exact", "partial")] == [0, matches]


def test_a_first_part_pairs_with_its_e2e_name_whatever_the_name_ends_in():
    assert found(score(marked("[1 Ada]", id="tale_0"), marked("[1 Ada]", id="tale_0_0"))) == 1


@pytest.mark.parametrize("seed", range(20))
def test_mor_is_the_best_of_all_pairings(seed):
    random, text = Random(seed), "abcde"
    sides = [random.sample(list(combinations(range(len(text) + 1), 2)), 5) for _ in range(2)]
    best = max(
        sum(len({*range(*a)} & {*range(*b)}) for a, b in zip(sides[0], order, strict=True))
        for order in permutations(sides[1])
    )
    key, response = (
        Document(text, (Entity(0, tuple(Mention(a, b, text[a:b]) for a, b in sorted(spans))),))
        for spans in sides
    )
    assert score(key, response, rules="corefud").metrics["mor"].counts.recall_numerator == best


@pytest.mark.parametrize(
    ("response", "matches"),
    [
        ("[1 the Supreme *Court] of Peru", 1),
        ("the [1 *Supreme Court] of Peru", 1),
        ("[1 the Supreme Court] of Peru", 1),
        ("[1 the Supreme Court of *Peru]", 0),
    ],
)
def test_any_word_of_a_long_head_stands_for_it(response, matches):
    text = "the Supreme Court of Peru"
    key = Document(text, (Entity(0, (Mention(0, len(text), text, head=(4, 17)),)),), "d")
    assert found(score(key, marked(response), match="head")) == matches
