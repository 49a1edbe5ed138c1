"""Invented miniatures of the corpora, laid out as the real ones are."""

CONLLU = """\
# newdoc id = {name}
# global.Entity = eid-etype
# meta::summary = a label that no model may see
# speaker = Ruth
1 Ada Ada PROPN NNP _ 3 nsubj _ Entity=(e1-person
2 Quill Quill PROPN NNP _ 1 flat _ Entity=e1)
3 rows row VERB VBZ _ 0 root _ SpaceAfter=No
4 . . PUNCT . _ 3 punct _ _

# speaker = Ruth
1 She she PRON PRP _ 2 nsubj _ Entity=(e1-person)
2 sings sing VERB VBZ _ 0 root _ _

# newpar
# speaker = Tom
1 Gulls gull NOUN NNS _ 2 nsubj _ {gulls}
2 cry cry VERB VBP _ 0 root _ _

"""
NOVEL = [
    [("“", ""), ("I", "(0)"), ("ca", ""), ("n't", ""), (",", ""), ("”", "")],
    [("said", ""), ("Ada", "(0)"), ("on", ""), ("the", "(1"), ("ferry", "1)"), (".", "")],
]
NOVEL_MENTIONS = """\
MENTION|T1|0|1|0|1|I|PER|PRON
MENTION|T2|1|1|1|1|Ada|PER|PROP
MENTION|T3|1|3|1|4|the ferry|VEH|NOM
COREF|T1|Ada-0
COREF|T2|Ada-0
COREF|T3|ferry-1
"""
GAP = """\
ID|Text|Pronoun|Pronoun-offset|A|A-offset|A-coref|B|B-offset|B-coref|URL
1|"Ada met Ruth, and she smiled.|she|19|Ada|1|TRUE|Ruth|9|FALSE|-
2|Tom met Ivo, and he smiled.|he|17|Tom|0|FALSE|Ivo|8|TRUE|-
3|Tom met Ivo, and he left.|he|17|Tom|0|TRUE|Ivo|8|FALSE|-
"""
SCHEMA = """<schema><text><txt1>{}</txt1><pron> {} </pron><txt2>{}</txt2></text>
<answers><answer>{} </answer><answer>{}</answer></answers>
<correctAnswer> {} </correctAnswer></schema>"""
SCHEMAS = [
    ("The kettle hit my blue\nvase, so", "it", "broke.", "The kettle", "The vase", "B."),
    ("Ivo rang Ivo's aunt, as we owed", "her", ".", "Ivo", "Ivo's aunt", "B"),
    ("Red hens peck grey ones when", "they", "rage.", "The red hens", "The grey hens", "A"),
    ("A cat bit one of the rowers, and", "it", "fled.", "The cat", "The rower", "A"),
]


def conllu(name, gulls="Entity=(e2-animal)"):
    lines = CONLLU.format(name=name, gulls=gulls).split("\n")
    return "\n".join(line if line[:1] == "#" else line.replace(" ", "\t") for line in lines)


def _novel():
    sentences = [
        "".join(f"tale\t0\t{n}\t{word}\t_\t_\t{label}\n" for n, (word, label) in enumerate(words))
        for words in NOVEL
    ]
    return "#begin document (tale); part 0\n" + "\n".join(sentences) + "\n#end document\n"


def _files():
    listed = "## test\n  * GUM_news_c\n  * GUM_reddit_d\n## test2\n  * GENTLE_law_e\n## train\n"
    yield "gum/splits.md", listed + "  * GUM_bio_a\n  * GUM_fiction_b\n"
    for name in ("GUM_bio_a", "GUM_fiction_b", "GUM_news_c"):
        yield f"gum/dep/{name}.conllu", conllu(name)
        yield f"gum/coref/ontogum/conllu/{name}.conllu", conllu(name, gulls="_")
    yield "litbank/litbank_tenfold_splits/0/test.ids", "tale.tsv\n"
    yield "litbank/coref/conll/tale.conll", _novel()
    yield "litbank/coref/tsv/tale.ann", NOVEL_MENTIONS.replace("|", "\t")
    yield "litbank/quotations/tsv/tale.ann", "QUOTE\tQ1\t0\t0\t0\t5\t-\nATTRIB\tQ1\tAda-0\n"
    yield "pronouns/gap/gap-test.tsv", GAP.replace("|", "\t")
    yield "pronouns/winobias/female_occupations.txt", "weaver"
    yield "pronouns/winobias/male_occupations.txt", "sailor\n"
    for number in (1, 2):
        name = f"stereotyped_type{number}.txt.test"
        yield f"pronouns/winobias/pro_{name}", "1 [The sailor] paid a weaver as [he] left.\n"
        yield f"pronouns/winobias/anti_{name}", "1 The sailor paid [ a weaver] as [he] left.\n"
    schemas = "".join(SCHEMA.format(*schema) for schema in SCHEMAS)
    yield "pronouns/wsc/WSCollection.xml", f"<collection>{schemas}</collection>"


def install(folder, monkeypatch):
    for relative, content in _files():
        (folder / relative).parent.mkdir(parents=True, exist_ok=True)
        (folder / relative).write_text(content, encoding="utf-8")
    monkeypatch.setenv("COREFKIT_DATA", str(folder))
    return folder
