"""Closed classes of English words."""

from corefkit.text.abbreviations import word_set

ARTICLES = word_set("a an the")
DEMONSTRATIVES = word_set("this that these those")
QUANTIFIERS = word_set(
    "all another any both each either every few many most much neither no other several some such"
)
BE = word_set("be am is are was were been being 's 're 'm")
COPULAS = BE | word_set(
    "become becomes became becoming remain remains remained seem seems seemed appear appears"
)
HAVE = word_set("have has had having 've")
COMPANY_ENDINGS = word_set("inc corp corporation co company ltd limited llc plc group gmbh ag sa")
MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
# Tags of the words that carry a phrase's meaning.
CONTENT_TAGS = ("NN", "JJ", "CD", "VB", "FW")
SUBJECTS = ("nsubj", "nsubjpass")
