import re

from corefkit.corpora.everyday import read_everyday


def test_no_markup_is_left_and_the_splits_are_apart():
    train, dev = list(read_everyday("train")), list(read_everyday("dev"))
    assert len(train) > len(dev) > 50
    assert not {d.id.split("-")[0] for d in train} & {d.id.split("-")[0] for d in dev}
    for document in train + dev:
        assert not re.search(r"[{}\\]|\$[A-Z]\d|\w\|\w", document.text), document.text
        assert all(m.text == m.text.strip() != "" for m in document.mentions), document.text
