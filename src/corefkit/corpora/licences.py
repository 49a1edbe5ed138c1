"""What a model's card says of GUM, whose texts are under several licences."""

COMMERCIAL_GUM = """\
GUM's essay, fiction, letter, podcast and wikiHow texts are non-commercial, and were left out. Its
LICENSE.txt is silent on four more genres, so their sources were looked up:

- Textbooks were left out too. Most are OpenStax books, which GUM lists as CC BY, but which
  OpenStax now offers as CC BY-NC-SA.
- Conversations were used. GUM's site says that it has them from the Santa Barbara Corpus under
  CC BY. That corpus itself is reported as CC BY-ND 3.0, which has no non-commercial term.
- Vlogs and speeches were used. GUM's site says that the vlogs are CC BY, and the speeches in the
  public domain. This was not confirmed for each video and speech.

Some of the other texts, such as Wikipedia's, are under share-alike licences."""
ALL_GUM = "**All GUM genres were used, and some are for non-commercial use only.**"
