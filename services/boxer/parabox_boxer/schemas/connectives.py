"""Coordination and subordination."""

from collections.abc import Callable
from functools import partial

from parabox_boxer.discourse import CONTINUATION, NEGATION, UNSAID, Box, Referent
from parabox_boxer.meanings import (
    EXPLETIVE,
    Arguments,
    Coordination,
    Dependent,
    Frame,
    Meaning,
    Noun,
    NounPhrase,
    Statement,
    applied,
    curry,
    known,
    saturate,
)
from parabox_boxer.schemas.auxiliaries import auxiliary, inner_clause
from parabox_boxer.schemas.clauses import (
    conjoin,
    denied,
    enter,
    occurrence,
    relation_of,
    with_dependent,
)
from parabox_boxer.schemas.dependents import as_dependent, by_role, identify, negated, together
from parabox_boxer.schemas.determiners import bare, negative
from parabox_boxer.schemas.nouns import ENTITY
from parabox_boxer.shapes import alike, kind, shape_of
from parabox_boxer.words import Word
from parabox_core.category import NP, Category, Functor, head, is_punctuation

_APPOSITIVE = frozenset({"EQU", "APP"})
_SUBORDINATIONS = {"SUB": "EXPLANATION", "BUT": "CONTRAST"}


def coordinate(word: Word, category: Category, left: Meaning, right: Meaning) -> Meaning:
    """Join two meanings of any one category."""
    shape = shape_of(category)
    if shape.core == 0 and shape.modifies and word.token.sem not in ("DIS", "NOT"):
        return lambda core: left(right(core))
    if shape.result.name == "s":
        return curry(len(shape.slots), partial(_statements, word, category, left, right))
    join = _JOINS.get(shape.result.name)
    if not join:
        return left
    return curry(len(shape.slots), lambda it: join(word, applied(left, it), applied(right, it)))


def conjunction(word: Word, given: Arguments) -> Meaning:
    r"""A conjunction with the category `(X\X)/X`."""
    return applied(coordinate(word, word.shape.slots[0], given[1], given[0]), given[2:])


def _statements(
    word: Word, category: Category, left: Meaning, right: Meaning, given: Arguments
) -> Statement:
    """The conjuncts share their noun phrases, and whatever operators stand over them."""
    phrases = [index for index, slot in enumerate(shape_of(category).slots) if alike(slot, NP)]
    relation = relation_of(word.token.sem)
    if head(category).feature == "adj" and relation == CONTINUATION:
        relation = ""  # Adjectives stand side by side in one box.

    def joined(box: Box, frame: Frame) -> Referent:
        shared = list(given)
        box, subject = enter(word, box, frame, given[phrases[-1]] if phrases else EXPLETIVE)
        for index in phrases:
            box, referent = (box, subject) if index == phrases[-1] else given[index].introduce(box)
            shared[index] = known(referent)
        first, second = applied(left, shared), applied(right, shared)
        second = denied(word, second) if word.token.sem == "NOT" else second
        parts = [partial(_conjunct, statement, frame) for statement in (first, second)]
        return conjoin(word, relation, word.tokens, box, parts)

    return joined


def _conjunct(statement: Statement, frame: Frame, box: Box) -> Referent:
    return statement(box, frame.inherited())


def _phrases(word: Word, left: NounPhrase, right: NounPhrase) -> NounPhrase:
    semtag = word.token.sem
    if semtag in _APPOSITIVE:
        return _apposition(word, left, right)
    if is_punctuation(word.shape.result) and right.coordination:
        semtag = right.coordination.semtag  # A list's commas mean what its conjunction does.
    members = (*_members(left, semtag), *_members(right, semtag))
    if word.token.sem == "NOT":
        members = (*members[:-1], negative(word, members[-1]))

    def group(box: Box) -> tuple[Box, Referent]:
        whole = word.instance(box, ENTITY)
        for member in members:
            box, part = member.introduce(box)
            word.relate(box, "Sub", whole, part)
        return box, whole

    def choice(box: Box) -> tuple[Box, Referent]:
        chosen = word.instance(box, ENTITY)
        none = word.open(box, NEGATION)
        for member in members:
            option, referent = member.introduce(word.open(none, NEGATION))
            word.relate(option, "EQU", referent, chosen)
        return box, chosen

    scopal = semtag != "DIS" and any(member.scopal for member in members)
    anchored = any(member.anchored for member in members)
    coordination = Coordination(members, semtag, word.tokens)
    return NounPhrase(choice if semtag == "DIS" else group, scopal, anchored, coordination)


def _members(phrase: NounPhrase, semtag: str) -> tuple[NounPhrase, ...]:
    joined = phrase.coordination
    return joined.members if joined and joined.semtag in (semtag, "REL", "NIL") else (phrase,)


def _apposition(word: Word, left: NounPhrase, right: NounPhrase) -> NounPhrase:
    def introduce(box: Box) -> tuple[Box, Referent]:
        box, referent = left.introduce(box)
        by_role(word, "Equal", right).attach(box, referent)
        return box, referent

    return NounPhrase(introduce, left.scopal, left.anchored or right.anchored)


def _nouns(word: Word, left: Noun, right: Noun) -> Noun:
    phrase = _phrases(word, bare(word, left), bare(word, right))

    def describe(box: Box, referent: Referent) -> None:
        box, whole = phrase.introduce(box)
        identify(word, box, referent, whole)

    return Noun(describe)


def _dependents(word: Word, left: Dependent, right: Dependent) -> Dependent:
    if word.token.sem == "DIS":
        return negated(word, together(negated(word, left), negated(word, right)))
    return together(left, negated(word, right) if word.token.sem == "NOT" else right)


_JOINS: dict[str, Callable[[Word, Meaning, Meaning], Meaning]] = {
    "np": _phrases,
    "n": _nouns,
    "pp": _dependents,
}


def _side_clause(word: Word, given: Arguments, subject: Referent | None) -> Statement:
    slot, meaning = word.own(given)[0]
    if kind(slot) != "s":
        return occurrence(word, as_dependent(word, "Participant", slot, meaning))
    statement: Statement = saturate(slot, meaning, known(subject or UNSAID))
    return statement


def subordinator(word: Word, given: Arguments) -> Statement:
    """`because`, `although`, `if`, and the `to` of purpose."""
    main, semtag = inner_clause(word, given), word.token.sem
    if semtag == "SUB" and word.shape.own_kind in ("np", "pp"):
        cause = as_dependent(word, "", *word.own(given)[0]).phrase or EXPLETIVE
        return with_dependent(main, by_role(word, word.role("Causer"), cause))

    def subordinated(box: Box, frame: Frame) -> Referent:
        event = main(box, frame)
        # An infinitive has the main clause's subject, so it must stay in that one's scope.
        if event.box and isinstance(word.own(given)[0][0], Functor):
            box = event.box
        side = word.open(box, _SUBORDINATIONS.get(semtag, CONTINUATION))
        _side_clause(word, given, event.subject)(side, Frame())
        return event

    def conditional(box: Box, frame: Frame) -> Referent:
        box = word.open(box, "CONDITION") if semtag == "IMP" else box
        _side_clause(word, given, None)(box, Frame())
        return main(word.open(box, "CONSEQUENCE"), frame)

    return conditional if semtag == "IMP" or word.token.sym == "if" else subordinated


def purpose_or_tag(word: Word, given: Arguments) -> Statement:
    """An empty word with a clause: the `to` of purpose, or the comma before a question tag."""
    return (subordinator if word.shape.modifies else auxiliary)(word, given)


def circumstance(word: Word, given: Arguments) -> Statement:
    """`when it rains`, `without paying`: another event, which takes in this one's time."""
    role = word.role("Time")
    ordered = role == "Time" and word.token.sym in ("before", "after")

    def link(box: Box, event: Referent, _: Referent) -> None:
        def tie(inner: Box, other: Referent, _: Referent) -> None:
            forward = role != "Time" or word.token.sym == "before"
            relation = "TPR" if ordered else "TIN" if role == "Time" else role
            word.relate(inner, relation, *((event, other) if forward else (other, event)))

        side = _side_clause(word, given, event.subject)
        side = denied(word, side) if word.token.sem == "NOT" else side
        side(box, Frame(None, (Dependent(tie),)))

    return with_dependent(inner_clause(word, given), Dependent(link))
