"""Words that bear on whether a full stop ends a sentence."""


def word_set(words: str) -> frozenset[str]:
    """The set of the space-separated `words`."""
    return frozenset(words.split())


# These stand before what they qualify, so their stop never ends a sentence.
LEADING = word_set("""
    Mr Mrs Ms Mx Messrs Mme Mlle Dr Drs Prof Rev Revd Fr Hon Gov Sen Sens Rep Reps Pres Gen Col
    Maj Capt Lt Lieut Sgt Cpl Pvt Adm Cmdr Brig Supt Insp Det Atty Amb Mt Ft Ste Wm Thos Geo Chas
    MR MRS DR vs cf Cf viz approx ca
""")
# These may also come last in a sentence.
TRAILING = word_set("""
    St Jr Sr Esq Inc Ltd Co Corp Bros Dept Univ Assn Ave Blvd Rd Feb Apr Aug Sep Sept Oct Nov
    Dec Tues Thurs Fri Calif Fla Conn Ariz Colo Mich Minn Tenn etc al eds ibid Ibid incl esp dept
    govt Ph.D M.Sc B.Sc D.Phil LL.B LL.D
""")
# Ordinary words too, and abbreviations only before a number.
BEFORE_NUMBER = word_set("""
    No Nos no Art Fig Figs fig Vol vol Ch ch Sec Eq Op pp p Jan Mar Jun Jul Rs est
""")
# When one of these is capitalised after an abbreviation, a new sentence has begun.
OPENERS = word_set("""
    The This That These Those There Then They Their He His She Her It Its We Our You Your My I A An
    In On At As But And So If When While What Why How Who Where However After Before For From With
    Some Many Most Both Each Now Yet Although Because Since Later Meanwhile Today Please
""")
