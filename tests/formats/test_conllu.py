import re
from dataclasses import replace

import pytest
from format_samples import chains, entities, parse, sample, spans, written

from corefkit import Document, Entity, Mention, formats
from corefkit.document import Node, TaggedWords
from corefkit.errors import InputError

KEYS = sample("keys.conllu")


def sentence(*miscs, fields="eid-etype-head-other"):
    rows = (f"{n}\tw{n}\t_\t_\t_\t_\t0\t_\t_\t{misc}\n" for n, misc in enumerate(miscs, 1))
    return f"# newdoc id = d\n# global.Entity = {fields}\n{''.join(rows)}\n"


def test_text_syntax_and_speakers():
    keys, sigh = parse(KEYS)
    assert keys.text == "Zoë's keys fell, old ones.\nSaw a dog there with spots, both wet"
    assert [keys.text[start:end] for start, end in keys.tokens[:3]] == ["Zoë", "'s", "keys"]
    assert keys.speakers == ("Ben",) * 8 + (None,) * 9
    assert (keys.syntax[10].lemma, keys.syntax[10].parent, keys.syntax[8].parent) == ("dog", 8, -1)
    assert (sigh.id, sigh.source.line) == ("sigh", 30)


def test_heads_gaps_zeros_and_links():
    keys = parse(KEYS)[0]
    by_id = {entity.id: entity for entity in keys.entities}
    assert (by_id["e2"].type, by_id["e2"].mentions[0].head) == ("object", (6, 10))
    zero = by_id["e1"].mentions[1]
    assert (zero.text, zero.nodes, zero.head_node) == ("", (Node(7, 1),), Node(7, 1))
    assert keys.empty_nodes == ((Node(7, 1), 1, "0.1", (("1", "nsubj"),)),)
    assert by_id["e4"].mentions[0].nodes == (Node(9), Node(10), Node(12), Node(13))
    assert by_id["e3"].mentions[0].extra == {"infstat": "new", "Bridge": ["e1:part"]}
    assert by_id["e5"].extra == {"SplitAnte": ["e1", "e4"]}


def test_a_field_order_holds_for_later_documents():
    first = sentence("Entity=(new-place-4)", fields="infstat-etype-GRP")
    second = re.sub("# global.*\n", "", first)
    for document in parse(first + second):
        [entity] = document.entities
        assert (entity.id, entity.type, entity.mentions[0].head) == (4, "place", None)


def test_words_that_do_not_spell_their_token_stay_apart():
    rows = ["1-2\tdel", "1\tde", "2\tel", "3\tmar"]
    assert parse("".join(row + "\t_" * 8 + "\n" for row in rows))[0].text == "de el mar"


@pytest.mark.parametrize(
    ("old", "new"), [("\t", " "), ("\n", "\r\n"), ("\n\n", "\n"), ("\n\n", "\n\n\t\n")]
)
def test_untidy_files_read_the_same(old, new):
    assert parse(KEYS.replace(old, new)) == parse(KEYS)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (sentence("_", "Entity=(e1-x"), 4, "in document d, a mention of e1 is never closed"),
        (sentence("Entity=e1)"), 3, "never opened"),
        (sentence("Entity=e1"), 3, "malformed"),
        (sentence("Entity=(e1-x-2)"), 3, "the head"),
        (sentence("Entity=(e1[1/2]-x)"), 3, "lacks some of its 2 parts"),
        (sentence("Entity=(e1[2/2]-x)"), 3, "follows no part 1"),
        (sentence("_", "_").replace("2\tw2", "3\tw2"), 4, "where word 2 should be"),
        (sentence("_") + "1\tcut\tsh", 5, "ten columns"),
    ],
)
def test_damage_is_an_error_with_its_line(text, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        parse(text)
    assert raised.value.line == line


def test_writing_gives_the_file_back():
    assert written(parse(KEYS), "conllu") == (KEYS, "")


def test_encoding_the_same_entities_anew_gives_the_file_back():
    seen_by_a_model = [replace(one, words=TaggedWords([], [], [], [])) for one in parse(KEYS)]
    assert written(seen_by_a_model, "conllu") == (KEYS, "")


def test_new_entities_change_only_the_coreference():
    keys, sigh = parse(KEYS)
    found = (Entity(0, (Mention(0, 10, "Zoë's keys", head=(6, 10)),), type="thing"),)
    resolved = [
        replace(keys, entities=found),
        replace(sigh, entities=entities(sigh.text, [(0, 3)])),
    ]
    output, warning = written(resolved, "conllu")

    def without_coreference(text):
        return re.sub(
            r"\t_$", "\t", re.sub(r"\|?(Entity|Bridge|SplitAnte)=[^|\n]*\|?", "", text), flags=re.M
        )

    assert without_coreference(output) == without_coreference(KEYS)
    assert re.findall(r"(?:Entity|Bridge|SplitAnte)=[^|\n]*", output) == [
        "Entity=(e0-thing-3",
        "Entity=e0)",
        "Entity=(d2.e0)",
    ]
    assert not warning


def test_a_file_without_a_head_field_gains_one():
    [document] = parse(sentence("Entity=(1", "Entity=1)", fields="GRP"))
    found = (Entity(0, (Mention(0, 5, "w1 w2", head=(3, 5)),)),)
    [again] = parse(written(replace(document, entities=found), "conllu")[0])
    assert again.mentions[0].head == (3, 5)


def test_links_to_a_dropped_entity_are_reported():
    keys = parse(KEYS)[0]
    kept = tuple(entity for entity in keys.entities if entity.id != "e1")
    output, warning = written(replace(keys, entities=kept), "conllu")
    assert "e1<" not in output
    assert "e4<e5" in output
    assert "links to entities that are gone" in warning


def test_json_lines_hold_all_that_scoring_needs():
    originals = [replace(document, syntax=()) for document in parse(KEYS)]
    records, warning = written(parse(KEYS), "jsonl")
    assert parse(records) == originals
    assert warning.endswith("comments; multiword tokens; other columns; syntax")
    again = parse(written(parse(records), "conllu")[0])
    assert [replace(document, syntax=()) for document in again] == originals


def test_raw_text_keeps_its_offsets_and_is_split_at_mentions():
    text = "  An ex-mayor\u00a0left.  Anna\r\n\r\nBolt too.\n"
    document = Document(text, entities(text, [(2, 13), (10, 13)], [(21, 33)]))
    output, warning = written(document, "conllu")
    [again] = parse(output)
    assert (again.text, spans(again), warning) == (text, spans(document), "")


def test_gum_reads_alike_from_both_of_ontogums_formats(corpus_folder):
    folder = corpus_folder("gum") / "coref" / "ontogum"
    for path in sorted((folder / "conllu").iterdir())[:3]:
        pair = [*formats.read(path), *formats.read(folder / "conll" / f"{path.stem}.conll")]
        one, other = (
            sorted([(m.token_start, m.token_end) for m in e.mentions] for e in document.entities)
            for document in pair
        )
        assert one == other
        assert chains(pair[0])


def test_spacing_and_empty_nodes_stay_with_their_words():
    text = sentence(r"SpacesBefore=\t", "SpaceAfter=No", r"SpacesBefore=\s\s|Entity=(e1-x-1)")
    [document] = parse(text.replace("3\tw3", "2.1" + "\t_" * 9 + "\n3\tw3"))
    assert (document.text, document.tokens) == ("\tw1 w2  w3", ((1, 3), (4, 6), (8, 10)))
    assert (document.empty_nodes[0].node, document.mentions[0].head) == (Node(1, 1), (8, 10))


def test_mentions_with_equal_fields_share_no_links():
    [document] = parse(sentence("Entity=(e1-x-1)", "Bridge=e1<e2|Entity=(e2-x-1)"))
    assert [mention.extra for mention in document.mentions] == [{}, {"Bridge": ["e1"]}]


def test_a_comment_about_the_document_starts_no_other():
    text = sentence("_").replace("# global", "# newdoc genre = news\n# global")
    assert [document.id for document in parse(text)] == ["d"]
