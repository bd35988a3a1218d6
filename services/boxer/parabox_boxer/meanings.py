"""What each basic category denotes. A functor denotes a Python function between these.

A meaning does its work when it is given a box: it writes its clauses there, or in boxes that it
opens. Referents are made at that moment, so no variable is ever captured or renamed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from parabox_boxer.discourse import UNSAID, Box, Referent, Tokens
from parabox_core.category import Category, Functor, arguments

Meaning: TypeAlias = Any
"""The type of a meaning depends on its category, which Python's types cannot say."""

Arguments: TypeAlias = Sequence[Meaning]


@dataclass(slots=True)
class Noun:
    """`n`: it describes a referent."""

    describe: Callable[[Box, Referent], None]
    sort: str = "x"
    """The letter of the referent's name: an entity, an event or a time."""
    named: bool = False
    """It needs no article to be definite."""
    anchored: bool = False
    """It is told apart by something presupposed, as in `top of this hill`."""
    human: bool = False


class Coordination(NamedTuple):
    members: tuple[NounPhrase, ...]
    semtag: str
    tokens: Tokens


@dataclass(slots=True)
class NounPhrase:
    """`np`: it gives the box in which its scope goes on, and a referent."""

    introduce: Callable[[Box], tuple[Box, Referent]]
    scopal: bool = False
    """That box is a new one, as for `every` and `no`."""
    anchored: bool = False
    """It presupposes something."""
    coordination: Coordination | None = None
    human: bool = False
    pronoun: str = ""
    """The semtag of the word, if it is one that stands for a person or thing."""


def known(referent: Referent) -> NounPhrase:
    return NounPhrase(lambda box: (box, referent))


EXPLETIVE = known(UNSAID)

Link: TypeAlias = Callable[[Box, Referent, Referent], object]


@dataclass(slots=True)
class Dependent:
    """`pp`, and any other argument or adjunct: a phrase, and what ties its referent to a head."""

    link: Link
    phrase: NounPhrase | None = None
    role: str = ""
    anchored: bool = False
    outermost: bool = False
    """Its quantifier has even the subject in its scope."""

    def attach(self, box: Box, head: Referent) -> None:
        box, referent = self.phrase.introduce(box) if self.phrase else (box, UNSAID)
        self.link(box, head, referent)


class Tense(NamedTuple):
    semtag: str
    tokens: Tokens


class Operator(NamedTuple):
    """A negation or modal, by the relation that opens its scope."""

    relation: str
    tokens: Tokens


@dataclass(slots=True)
class Frame:
    """What auxiliaries, negation and adjuncts hand down to their verb.

    The verb puts all this in one order, so it makes no difference how high each was attached.
    """

    tense: Tense | None = None
    dependents: tuple[Dependent, ...] = ()
    operators: tuple[Operator, ...] = ()
    """Outermost first."""
    wide: int = 0
    """How many of the operators have the subject in their scope."""

    def inherited(self) -> Frame:
        """The frame for one conjunct, once the operators have been opened for them all."""
        return Frame(self.tense, self.dependents)


Statement: TypeAlias = Callable[[Box, Frame], Referent]
"""`s`: it gives its event or state."""

NO_NOUN = Noun(lambda box, referent: None)
NO_DEPENDENT = Dependent(lambda box, head, referent: None)


def filler(
    category: Category, phrase: NounPhrase = EXPLETIVE, pp: Dependent = NO_DEPENDENT
) -> Meaning:
    """A meaning of the category's type that says nothing, unless through `phrase` or `pp`."""
    if isinstance(category, Functor):
        return lambda _: filler(category.result, phrase, pp)
    if category.name == "s":
        return lambda box, frame: UNSAID
    return phrase if category.name == "np" else pp if category.name == "pp" else NO_NOUN


def saturate(
    category: Category,
    meaning: Meaning,
    phrase: NounPhrase = EXPLETIVE,
    pp: Dependent = NO_DEPENDENT,
) -> Meaning:
    """Apply `meaning` to fillers for all that its category asks for."""
    for slot in arguments(category):
        meaning = meaning(filler(slot, phrase, pp))
    return meaning


def applied(meaning: Meaning, given: Arguments) -> Meaning:
    for argument in given:
        meaning = meaning(argument)
    return meaning


def curry(count: int, finish: Callable[[Arguments], Meaning]) -> Meaning:
    """A function that takes `count` arguments one at a time."""
    if count == 1:
        return lambda only: finish((only,))
    if count == 2:
        return lambda first: lambda second: finish((first, second))
    if count == 0:
        return finish(())
    return lambda first: curry(count - 1, lambda rest: finish((first, *rest)))
