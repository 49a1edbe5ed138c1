"""The corpora that corefkit trains and evaluates on: what they are, and their splits."""

from corefkit.corpora.catalogue import CORPORA, Corpus
from corefkit.corpora.fetching import fetch_corpus
from corefkit.corpora.litbank import Quotation, litbank_quotations
from corefkit.corpora.loading import load_corpus

__all__ = ["CORPORA", "Corpus", "Quotation", "fetch_corpus", "litbank_quotations", "load_corpus"]
