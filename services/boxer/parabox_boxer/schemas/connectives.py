"""Coordination and subordination."""

from parabox_boxer.discourse import Box, Referent
from parabox_boxer.meanings import (
    UNSAID,
    Dependent,
    Frame,
    Meaning,
    Noun,
    NounPhrase,
    Statement,
    known,
)
from parabox_boxer.schemas.auxiliaries import inner_clause, with_dependent
from parabox_boxer.schemas.dependents import as_dependent, identify
from parabox_boxer.schemas.determiners import NEGATION, bare
from parabox_boxer.schemas.nouns import ENTITY
from parabox_boxer.schemas.predicates import enter, occurrence
from parabox_boxer.shapes import alike, kind
from parabox_boxer.words import Arguments, Word, curry, saturate
from parabox_core.category import NP, Category, Functor, arguments

_RELATIONS = {"BUT": "CONTRAST", "DIS": "ALTERNATION", "NOT": NEGATION}


def coordinate(word: Word, category: Category, left: Meaning, right: Meaning) -> Meaning:
    """Join two meanings of any one category."""
    if isinstance(category, Functor) and alike(category.result, category.argument):
        return lambda core: left(right(core))
    slots = arguments(category)

    def applied(meaning: Meaning, given: Arguments) -> Meaning:
        for argument in given:
            meaning = meaning(argument)
        return meaning

    def statement(given: Arguments) -> Statement:
        def joined(box: Box, frame: Frame) -> Referent:
            shared = list(given)
            indices = [index for index, slot in enumerate(slots) if alike(slot, NP)]
            subject = shared[indices[-1]] if indices else known(UNSAID)
            box, referent = enter(box, frame, subject)
            for index in reversed(indices):
                if index != indices[-1]:
                    box, referent = shared[index].introduce(box)
                shared[index] = known(referent)
            return _clauses(word, box, frame, applied(left, shared), applied(right, shared))

        return joined

    if kind(category) == "s":
        return curry(len(slots), statement)
    join = {"np": _phrases, "n": _nouns, "pp": _dependents}.get(kind(category))
    return curry(
        len(slots),
        lambda given: join and join(word, applied(left, given), applied(right, given)),
    )


def _clauses(word: Word, box: Box, frame: Frame, left: Statement, right: Statement) -> Referent:
    relation = _RELATIONS.get(word.token.sem, "CONTINUATION")
    symmetric = word.token.sem in ("DIS", "NOT")
    event = left(word.open(box, relation) if symmetric else box, frame.inherited())
    right(word.open(box, relation), frame.inherited())
    return event


def _phrases(word: Word, left: NounPhrase, right: NounPhrase) -> NounPhrase:
    semtag = word.token.sem
    if semtag in ("EQU", "APP"):
        return apposition(word, left, right)
    members = (*(left.members or (left,)), *(right.members or (right,)))

    def group(box: Box) -> tuple[Box, Referent]:
        whole = word.instance(box, ENTITY)
        for member in members:
            box, part = member.introduce(box)
            word.relate(box, "Sub", whole, part)
        return box, whole

    def choice(box: Box) -> tuple[Box, Referent]:
        if semtag == "NOT":
            box = word.open(box, NEGATION)
        chosen = word.instance(box, ENTITY)
        neither = word.open(box, NEGATION)
        for member in (left, right):
            option, referent = member.introduce(word.open(neither, NEGATION))
            word.relate(option, "EQU", chosen, referent)
        return box, chosen

    if semtag in ("DIS", "NOT"):
        return NounPhrase(choice, scopal=semtag == "NOT")
    return NounPhrase(group, any(member.scopal for member in members), members)


def apposition(word: Word, left: NounPhrase, right: NounPhrase) -> NounPhrase:
    def introduce(box: Box) -> tuple[Box, Referent]:
        box, referent = left.introduce(box)
        inner, same = right.introduce(box)
        identify(word, inner, referent, same)
        return box, referent

    return NounPhrase(introduce, left.scopal)


def _nouns(word: Word, left: Noun, right: Noun) -> Noun:
    phrase = _phrases(word, bare(word, left), bare(word, right))

    def describe(box: Box, referent: Referent) -> None:
        inner, whole = phrase.introduce(box)
        identify(word, inner, referent, whole)

    return Noun(describe)


def _dependents(word: Word, left: Dependent, right: Dependent) -> Dependent:
    def link(box: Box, head: Referent, _: Referent) -> None:
        relation = _RELATIONS.get(word.token.sem) if word.token.sem != "BUT" else None
        for dependent in (left, right):
            dependent.attach(word.open(box, relation) if relation else box, head)

    return Dependent(link, role=left.role)


def conjunction(word: Word, given: Arguments) -> Meaning:
    r"""A conjunction with the category `(X\X)/X`."""
    meaning = coordinate(word, word.shape.slots[0], given[1], given[0])
    for argument in given[2:]:
        meaning = meaning(argument)
    return meaning


def _side_clause(word: Word, given: Arguments, subject: Referent | None) -> Statement:
    slot, meaning = next(word.own(given))
    if kind(slot) == "s":
        statement: Statement = saturate(slot, meaning, known(subject or UNSAID))
        return statement
    return occurrence(word, as_dependent(word, "Participant", slot, meaning))


def subordinator(word: Word, given: Arguments) -> Statement:
    """`because`, `although`, `if`, and the `to` of purpose."""
    main = inner_clause(word, given)
    semtag = word.token.sem
    relation = {"SUB": "EXPLANATION", "BUT": "CONTRAST"}.get(semtag, "CONTINUATION")

    def subordinated(box: Box, frame: Frame) -> Referent:
        event = main(box, frame)
        _side_clause(word, given, event.subject)(word.open(box, relation), Frame())
        return event

    def conditional(box: Box, frame: Frame) -> Referent:
        if semtag == "IMP":
            box = word.open(box, "CONDITION")
        _side_clause(word, given, None)(box, Frame())
        return main(word.open(box, "CONSEQUENCE"), frame)

    return conditional if semtag == "IMP" or word.token.sym == "if" else subordinated


def circumstance(word: Word, given: Arguments) -> Statement:
    """`when it rains`, `without paying`: another event, which includes this one in time."""

    def link(box: Box, event: Referent, _: Referent) -> None:
        box = word.open(box, NEGATION) if word.token.sem == "NOT" else box
        slot, meaning = next(word.own(given))
        if kind(slot) != "s":
            as_dependent(word, word.role("Theme"), slot, meaning).attach(box, event)
            return
        role = "TIN" if word.role("Time") == "Time" else word.role()

        def tie(inner: Box, other: Referent, _: Referent) -> None:
            word.relate(inner, role, *((other, event) if role == "TIN" else (event, other)))

        _side_clause(word, given, event.subject)(box, Frame(dependents=[Dependent(tie)]))

    return with_dependent(inner_clause(word, given), Dependent(link, role="~"))
