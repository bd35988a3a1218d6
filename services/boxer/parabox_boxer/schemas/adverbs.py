"""Adverbs and adjunct prepositions: the words that add a dependent to a frame."""

from parabox_boxer.discourse import NOW, Box, Referent
from parabox_boxer.meanings import Dependent, Frame, Noun, NounPhrase, Statement, known
from parabox_boxer.schemas.auxiliaries import argument, inner_clause, with_dependent
from parabox_boxer.schemas.dependents import as_dependent, by_role, embed, preposition
from parabox_boxer.schemas.determiners import NEGATION, counted, indefinite, own_phrase
from parabox_boxer.schemas.nouns import DATE_ROLES
from parabox_boxer.schemas.predicates import compare, to_degree
from parabox_boxer.shapes import kind
from parabox_boxer.tense import TIME
from parabox_boxer.words import Arguments, Word, saturate

_COMPARISONS = {"MOR": "more.r.01", "LES": "less.r.01", "EQU": "as.r.01"}
_SUPERLATIVES = {"TOP": "most.r.01", "BOT": "least.r.01"}


def adjunct(word: Word, given: Arguments) -> Statement:
    return with_dependent(inner_clause(word, given), preposition(word, given))


def nominal(word: Word, given: Arguments) -> Statement:
    """A noun, pronoun or date with its preposition built in, or as the verb's argument."""
    if word.token.sem in DATE_ROLES and None not in word.shape.fills:
        dependent = by_role(word, word.role("Time"), own_phrase(word))
        return with_dependent(word.core(given), dependent)
    return argument(word, given, own_phrase(word))


def manner(word: Word, given: Arguments) -> Statement:
    own = [as_dependent(word, "Theme", *it) for it in word.own(given)]
    if word.role() == "Topic":
        return _hearsay(word, inner_clause(word, given), own)
    role = word.role("Manner") if len(word.token.rol) == 1 else "Manner"

    def link(box: Box, event: Referent, _: Referent) -> None:
        state = word.instance(box, word.sense("r"), "s")
        word.relate(box, role, event, state)
        for dependent in own:
            dependent.attach(box, state)

    return with_dependent(inner_clause(word, given), Dependent(link))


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

    def link(box: Box, state: Referent, _: Referent) -> None:
        if semtag in _COMPARISONS:
            compare(word, box, state, state.subject or state, _COMPARISONS[semtag])
        else:
            sense = _SUPERLATIVES.get(semtag) or word.sense("r")
            word.relate(box, "Degree", state, word.instance(box, sense, "s"))

    return Dependent(link)


def grading(word: Word, given: Arguments) -> Statement:
    statement = inner_clause(word, given)
    for slot, meaning in word.own(given):
        if kind(slot) == "s":
            return with_dependent(statement, _consequence(word, slot.text != "s", slot, meaning))
    grade = degree(word)
    standards = [to_degree(as_dependent(word, "Co-Theme", *it)) for it in word.own(given)]
    for standard in standards:
        link = standard.link

        def graded(box: Box, state: Referent, referent: Referent) -> None:
            grade.link(box, state, referent)
            link(box, state, referent)

        return with_dependent(statement, standard._replace(link=graded))
    return with_dependent(statement, grade)


def _consequence(word: Word, _: bool, slot, meaning) -> Dependent:  # type: ignore
    """`so hard that ...` has a result; `too hard to ...` rules one out."""

    def link(box: Box, state: Referent, _: Referent) -> None:
        if hasattr(slot, "slash"):
            box = word.open(word.open(box, NEGATION), "POSSIBILITY")
        else:
            box = word.open(box, "RESULT")
        saturate(slot, meaning, known(state.subject or state))(box, Frame())

    return Dependent(link)


def frequency(word: Word, given: Arguments) -> Statement:
    """`twice`, `often`, `three times`."""
    times = word.own_of_kind(given, "n") or Noun(
        lambda box, it: word.classify(box, it, "time.n.01")
    )
    phrase = word.own_of_kind(given, "np") or indefinite(word, counted(word, times))
    return with_dependent(inner_clause(word, given), by_role(word, word.role("Frequency"), phrase))


def _timing(word: Word, phrase: NounPhrase, describe) -> Dependent:  # type: ignore
    def link(box: Box, event: Referent, referent: Referent) -> None:
        if not event.time:
            event.time = word.instance(box, TIME, "t")
            word.relate(box, "Time", event, event.time)
        describe(box, event.time, referent)

    return Dependent(link, phrase, "Time~")


def deictic_day(word: Word, given: Arguments) -> Statement:
    """`yesterday`, `today` and `tomorrow`."""
    sense = word.token.sns or "day.n.03"

    def describe(box: Box, time: Referent, _: Referent) -> None:
        day = today = word.instance(box, sense, "t")
        word.relate(box, "TIN", NOW, today)
        if word.token.sem != "NOW":
            day = word.instance(box, sense)
            word.relate(box, "TAB", *((day, today) if word.token.sem == "PST" else (today, day)))
        word.relate(box, "TIN", time, day)

    return with_dependent(inner_clause(word, given), _timing(word, known(NOW), describe))


def ago(word: Word, given: Arguments) -> Statement:
    slot, meaning = next(word.own(given))

    def describe(box: Box, time: Referent, stretch: Referent) -> None:
        first, last = (time, NOW) if word.token.sem == "PST" else (NOW, time)
        word.relate(box, "TAB", first, stretch)
        word.relate(box, "TAB", stretch, last)

    phrase = as_dependent(word, "", slot, meaning).phrase
    return with_dependent(inner_clause(word, given), _timing(word, phrase, describe))
