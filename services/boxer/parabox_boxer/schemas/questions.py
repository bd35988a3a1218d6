"""Question words."""

from parabox_boxer.discourse import Box, Referent
from parabox_boxer.meanings import NO_DEPENDENT, Dependent, Frame, Noun, Statement, known
from parabox_boxer.schemas.dependents import by_role
from parabox_boxer.schemas.determiners import determine, indefinite
from parabox_boxer.schemas.nouns import ask, own_noun, pronoun_sense
from parabox_boxer.schemas.predicates import predicate
from parabox_boxer.shapes import kind
from parabox_boxer.tense import TIME
from parabox_boxer.words import Arguments, Word
from parabox_core.category import Functor, arguments

_ADJUNCT_ROLES = {"location": "Location", "time": "Time", "manner": "Manner"}
_ASKING_ROLES = frozenset({"Name", "Equal", "Quantity", "Unit", "ClockTime", "YearOfCentury"})


def asked_noun(word: Word, noun: Noun | None) -> Noun:
    """What is asked for: `who`, `which dog`, or `whose dog`."""
    roles = word.token.rol
    asking = roles[-1] if roles and roles[-1] in _ASKING_ROLES else "Equal"
    sense = TIME if word.token.sym == "time" else pronoun_sense(word)

    def describe(box: Box, referent: Referent) -> None:
        if word.token.sem == "HAS":
            owner = word.instance(box, sense)
            word.relate(box, word.role("Of"), referent, owner)
            ask(word, box, owner, "Name")
        else:
            ask(word, box, referent, asking)
        if noun:
            noun.describe(box, referent)
        else:
            word.classify(box, referent, "entity.n.01" if word.token.sem == "HAS" else sense)

    return Noun(describe)


def question(word: Word, given: Arguments) -> Statement:
    shape = word.shape
    assert shape.core is not None
    wanted = arguments(shape.slots[shape.core])
    gaps = [slot for slot, fill in zip(wanted, shape.fills, strict=True) if fill is None]
    if gaps and kind(gaps[0]) == "s":
        return _degree_question(word, given)
    noun = word.own_of_kind(given, "n")
    roles = [role for role in word.token.rol if role not in _ASKING_ROLES]
    role = roles[0] if roles else _ADJUNCT_ROLES.get(word.token.sym, "Time")
    if noun and role == "Time" and not (gaps and kind(gaps[0]) == "np"):
        asking = "ClockTime" if "ClockTime" in word.token.rol else "YearOfCentury"

        def describe(box: Box, time: Referent) -> None:
            ask(word, box, time, asking)
            word.classify(box, time, TIME)

        phrase = indefinite(word, Noun(describe, sort="t"))
    else:
        phrase = indefinite(word, asked_noun(word, noun))
    extra = word.own_of_kind(given, "pp") or NO_DEPENDENT

    def statement(box: Box, frame: Frame) -> Referent:
        box, referent = phrase.introduce(box)
        extra.attach(box, referent)
        dependent = by_role(word, role, known(referent))
        if not gaps:
            frame.dependents.append(dependent)
        event: Referent = word.core(given, known(referent), dependent)(box, frame)
        return event

    return statement


def _state(word: Word, subject) -> Statement:  # type: ignore
    def head(box: Box, bearer: Referent) -> Referent:
        state = word.instance(box, "state.a.01", "s")
        word.relate(box, "Attribute", bearer, state)
        ask(word, box, state, "Equal")
        return state

    return lambda box, frame: predicate(word, box, frame, subject, head)


def _degree_question(word: Word, given: Arguments) -> Statement:
    """`How tall is she?`, and `How is she?` with no adjective."""
    statement = fronted(word, given)
    if not word.shape.own:
        return statement

    def asked(box: Box, frame: Frame) -> Referent:
        frame.dependents.append(Dependent(lambda box, state, _: ask(word, box, state, "Value")))
        return statement(box, frame)

    return asked


def fronted(word: Word, given: Arguments) -> Statement:
    """The word's own argument, put back in the gap that it came from: `how slow you are`."""
    shape = word.shape
    assert shape.core is not None
    core = shape.slots[shape.core]
    meaning = given[shape.core]
    noun = word.own_of_kind(given, "n")
    for slot, fill in zip(arguments(core), shape.fills, strict=True):
        if fill is not None:
            meaning = meaning(given[fill])
        elif isinstance(slot, Functor) and slot.text.count("np") == 1 and kind(slot) == "s":
            meaning = meaning(lambda subject: _state(word, subject))
        else:
            from parabox_boxer.words import filler

            meaning = meaning(filler(slot, determine(word, noun or own_noun(word))))
    statement: Statement = meaning
    return statement


def pied_piping(word: Word, given: Arguments) -> Statement:
    """`With whom ...?`: the preposition goes into the gap, with the question word's referent."""
    shape = word.shape
    assert shape.core is not None
    slot, asker = next(word.own(given))

    def body(phrase):  # type: ignore
        return word.core(given, phrase, by_role(word, word.role(), phrase))

    statement: Statement = asker(body)
    return statement


def how_about(word: Word, given: Arguments) -> Statement:
    return _state(word, word.own_of_kind(given, "np") or indefinite(word, own_noun(word)))
