"""Adverbs and adjunct prepositions: the words that add a dependent to a frame."""

from dataclasses import replace

from parabox_boxer.discourse import NEGATION, NOW, Box, Referent
from parabox_boxer.meanings import (
    EXPLETIVE,
    NO_NOUN,
    Arguments,
    Dependent,
    Frame,
    Meaning,
    Statement,
    saturate,
)
from parabox_boxer.schemas.auxiliaries import (
    auxiliary,
    causative,
    inner_clause,
    operator,
    with_tense,
)
from parabox_boxer.schemas.clauses import with_dependent
from parabox_boxer.schemas.dependents import (
    as_dependent,
    by_role,
    controlled_clause,
    describing,
    embed,
    preposition,
    qualifying,
    timing,
)
from parabox_boxer.schemas.determiners import (
    counting,
    determine,
    each_of,
    indefinite,
    own_phrase,
    restricted,
)
from parabox_boxer.schemas.nouns import DATE_ROLES, LOCATION, NOUNS, concept
from parabox_boxer.schemas.predicates import compare, to_degree
from parabox_boxer.shapes import ATTRIBUTIVE, alike
from parabox_boxer.tense import TIME
from parabox_boxer.words import Word
from parabox_core.category import NP, Category, Functor

_COMPARISONS = {"MOR": "more.r.01", "LES": "less.r.01", "EQU": "as.r.01"}
_SUPERLATIVES = {"TOP": "most.r.01", "BOT": "least.r.01"}
_DOMAINS = {"time": (TIME, "Time"), "day": ("day.n.01", "Time"), "location": (LOCATION, "Location")}
"""What an adverb such as `never` or `everywhere` ranges over, by its symbol, and in what role."""


def adjunct(word: Word, given: Arguments) -> Statement:
    return with_dependent(inner_clause(word, given), _habit(word, preposition(word, given)))


def _habit(word: Word, dependent: Dependent) -> Dependent:
    """`always` and `every day` have the subject in their scope; `never` does not."""
    habitual = word.token.sem == "AND" and dependent.role == "Time"
    return replace(dependent, outermost=True) if habitual else dependent


def nominal(word: Word, given: Arguments) -> Statement:
    """A noun, pronoun or date that takes its verb: as its argument, or as a bare adjunct."""
    phrase = own_phrase(word)
    if None in word.shape.fills:
        statement: Statement = word.core(given, phrase, by_role(word, word.role(), phrase))
        return statement
    place = word.token.sym == "location"
    role = word.role("Time" if word.token.sem in DATE_ROLES else "Location" if place else "")
    if not role and word.token.sem not in NOUNS:
        return inner_clause(word, given)
    return with_dependent(word.core(given), by_role(word, role or "Theme", phrase))


def manner(word: Word, given: Arguments) -> Statement:
    statement = inner_clause(word, given)
    own = [
        describing(meaning(NO_NOUN))
        if alike(slot, ATTRIBUTIVE)
        else as_dependent(word, "Theme", slot, meaning)
        for slot, meaning in word.own(given)
    ]
    if word.role() == "Topic" and not word.shape.fills:
        return _hearsay(word, statement, own)
    role = word.role() if len(word.token.rol) == 1 else "Manner"
    return with_dependent(statement, qualifying(word, role, word.sense("r"), own))


def _hearsay(word: Word, statement: Statement, sources: list[Dependent]) -> Statement:
    """`According to the radio, ...`."""

    def reported(box: Box, frame: Frame) -> Referent:
        state = word.instance(box, word.sense("a"), "s")
        for source in sources:
            source.attach(box, state)
        embed(word, box, state, lambda content, _: statement(content, frame))
        return state

    return reported


def degree(word: Word) -> Dependent:
    """What `very`, `more` or `most` says of a state."""
    semtag = word.token.sem
    if semtag not in _COMPARISONS:
        return qualifying(word, "Degree", _SUPERLATIVES.get(semtag) or word.sense("r"), [])

    def link(box: Box, state: Referent, _: Referent) -> None:
        compare(word, box, state, state.subject or state, _COMPARISONS[semtag])

    return Dependent(link)


def grading(word: Word, given: Arguments) -> Statement:
    statement, own = inner_clause(word, given), word.own(given)
    if word.token.sem == "EQU" and word.shape.result.feature != "adj" and not own:
        return statement
    if word.shape.own_kind == "s":
        return with_dependent(statement, _consequence(word, *own[0]))
    standards = [to_degree(as_dependent(word, "Co-Theme", *argument)) for argument in own]

    def link(box: Box, state: Referent, _: Referent) -> None:
        for dependent in (degree(word), *standards):
            dependent.attach(box, state)

    return with_dependent(statement, Dependent(link))


def _consequence(word: Word, slot: Category, meaning: Meaning) -> Dependent:
    """`So hard that ...` has a result, and `too hard to ...` rules one out."""

    def link(box: Box, state: Referent, _: Referent) -> None:
        if not isinstance(slot, Functor):
            box = word.open(box, "RESULT")
        elif word.token.sym == "enough":
            box = word.open(box, "POSSIBILITY")
        else:
            box = word.open(word.open(box, NEGATION), "POSSIBILITY")
        controlled_clause(word, slot, meaning, state)(box, Frame())

    return Dependent(link)


def frequency(word: Word, given: Arguments) -> Statement:
    """`twice`, `often`, `three times`."""
    times = word.own_of_kind(given, "n") or concept(word, "time.n.01")
    phrase = word.own_of_kind(given, "np") or indefinite(word, times)
    dependent = by_role(word, word.role("Frequency"), restricted(phrase, counting(word)))
    return with_dependent(inner_clause(word, given), dependent)


def quantifying(word: Word, given: Arguments) -> Statement:
    """`never` and `everywhere` have a domain of their own; `not` and `all` have none."""
    if word.token.sym not in _DOMAINS:
        return (operator if word.token.sem == "NOT" else _floating)(word, given)
    sense, role = _DOMAINS[word.token.sym]
    phrase = determine(word, concept(word, sense, "t" if role == "Time" else "x"))
    return with_dependent(inner_clause(word, given), _habit(word, by_role(word, role, phrase)))


def _floating(word: Word, given: Arguments) -> Statement:
    """`The cups are all broken` says it of each."""
    fill = word.shape.fills[-1] if word.shape.fills else None
    if fill is None or word.shape.slots[fill] is not NP:
        return nominal(word, given)
    return inner_clause(word, [*given[:fill], each_of(word, given[fill]), *given[fill + 1 :]])


def temporal(word: Word, given: Arguments) -> Statement:
    """A word with a tense: an auxiliary, or `now`, `tomorrow`, `next Friday`, `a year ago`."""
    shape = word.shape
    if word.token.sym == "day":
        return with_dependent(inner_clause(word, given), deictic_day(word))
    if not shape.own:
        return auxiliary(word, given)
    if not shape.modifies:
        return (causative if shape.own_kind == "np" else _extraposed)(word, given)
    if shape.own_kind == "np":
        return with_dependent(inner_clause(word, given), _ago(word, *word.own(given)[0]))
    dependent = as_dependent(word, "Time", *word.own(given)[0])
    return with_tense(word, with_dependent(inner_clause(word, given), dependent))


def _extraposed(word: Word, given: Arguments) -> Statement:
    """`It is easy for a cat to climb`."""
    dependent = as_dependent(word, word.role("Stimulus"), *word.own(given)[0])
    return with_dependent(auxiliary(word, given), dependent)


def deictic_day(word: Word) -> Dependent:
    """`yesterday`, `today` and `tomorrow`."""
    sense, semtag = word.token.sns or "day.n.03", word.token.sem

    def describe(box: Box, time: Referent, _: Referent) -> None:
        day = today = word.instance(box, sense, "t")
        word.relate(box, "TIN", NOW, today)
        if semtag != "NOW":
            day = word.instance(box, sense, "t")
            word.relate(box, "TAB", *((day, today) if semtag == "PST" else (today, day)))
        word.relate(box, "TIN", time, day)

    return timing(word, EXPLETIVE, describe)


def _ago(word: Word, slot: Category, meaning: Meaning) -> Dependent:
    def describe(box: Box, time: Referent, stretch: Referent) -> None:
        first, last = (time, NOW) if word.token.sem == "PST" else (NOW, time)
        word.relate(box, "TAB", first, stretch)
        word.relate(box, "TAB", stretch, last)

    return timing(word, saturate(slot, meaning), describe)
