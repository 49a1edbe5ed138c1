"""The "it" that refers to nothing, by patterns like those of Lappin and Leass (1994)."""

from corefkit.classic.markables.words import BE, COPULAS, SUBJECTS
from corefkit.classic.parsing import Parse
from corefkit.text.abbreviations import word_set

_WEATHER = word_set("""
    rain rains rained raining snow snows snowed snowing hailed hailing drizzled drizzling sunny
    cloudy foggy windy rainy o'clock noon midnight
""")
_RAISING = word_set("""
    seem seems seemed appear appears appeared turn turns turned happen happens happened follows
    take takes took matter matters help helps
""")
_MAKING = word_set("make makes made making find finds found consider considers considered")


def is_pleonastic(parse: Parse, word: int) -> bool:
    if parse.lower[word] != "it" or parse.relations[word] not in SUBJECTS:
        return False
    verb = parse.parents[word]
    form, predicates = parse.lower[verb], parse.dependents(verb, "acomp", "attr")
    if form in _WEATHER or (form in BE and any(parse.lower[p] in _WEATHER for p in predicates)):
        return True
    if parse.tags[verb].startswith("JJ"):  # "makes it hard to leave"
        return parse.lower[parse.parents[verb]] in _MAKING and _has_clause(parse, verb)
    if form in _RAISING:  # "it seems that", but not "it seems to work"
        return _has_clause(parse, verb, infinitive=form.startswith(("take", "took")))
    if parse.relations[word] == "nsubjpass":  # "it is said that"
        return _has_clause(parse, verb, infinitive=False)
    if form in COPULAS and predicates:  # "it is hard to say", "it is time to go"
        adjectives = [p for p in predicates if parse.relations[p] == "acomp"]
        timely = any(parse.lower[p] == "time" and p == verb + 1 for p in predicates)
        return timely or any(_has_clause(parse, head) for head in (verb, *adjectives))
    return False


def _has_clause(parse: Parse, head: int, *, infinitive: bool = True) -> bool:
    clauses = [c for c in parse.dependents(head, "ccomp", "xcomp", "advcl") if c > head]
    return any(
        parse.relations[clause] == "ccomp"
        or (infinitive and any(parse.tags[child] == "TO" for child in parse.children[clause]))
        for clause in clauses
    )
