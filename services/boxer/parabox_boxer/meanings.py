"""What each basic category denotes. A functor denotes a Python function between these.

A meaning does its work when it is given a box: it writes its clauses there, or in boxes that it
opens. Referents are made at that moment, so no variable is ever captured or renamed.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from parabox_boxer.discourse import Box, Referent, Tokens

Meaning: TypeAlias = Any
"""The type of a meaning depends on its category, which Python's types cannot say."""

Scope: TypeAlias = Callable[[Box], Box]
"""An operator such as negation: it gives the box in which its scope goes on."""


class Noun(NamedTuple):
    """`n`: it describes a referent."""

    describe: Callable[[Box, Referent], None]
    named: bool = False
    """It needs no article to be definite."""
    sort: str = "x"


class NounPhrase(NamedTuple):
    """`np`: it gives a referent, and the box in which its scope goes on."""

    introduce: Callable[[Box], tuple[Box, Referent]]
    scopal: bool = False
    """That box is a new one, as for `every` and `no`."""
    members: tuple[NounPhrase, ...] = ()
    """The conjuncts of a group."""


UNSAID = Referent("")
"""Stands for an expletive: no clause is written about it."""


def known(referent: Referent) -> NounPhrase:
    return NounPhrase(lambda box: (box, referent))


EXPLETIVE = known(UNSAID)


class Dependent(NamedTuple):
    """`pp`, and any other argument or adjunct: a phrase, and what ties its referent to a head."""

    link: Callable[[Box, Referent, Referent], None]
    phrase: NounPhrase = EXPLETIVE
    role: str = ""

    def attach(self, box: Box, head: Referent) -> None:
        box, referent = self.phrase.introduce(box)
        self.link(box, head, referent)


class Tense(NamedTuple):
    semtag: str
    tokens: Tokens


@dataclass(slots=True)
class Frame:
    """What auxiliaries, negation and adjuncts hand down to their verb.

    The verb puts all this in one order, so it makes no difference how high each was attached.
    """

    tense: Tense | None = None
    above: list[Scope] = field(default_factory=list)
    """The operators that have the subject in their scope, outermost first."""
    below: list[Scope] = field(default_factory=list)
    dependents: list[Dependent] = field(default_factory=list)

    def inherited(self) -> Frame:
        """The frame for one conjunct, once the operators have been opened for them all."""
        return Frame(self.tense, [], [], self.dependents.copy())


Statement: TypeAlias = Callable[[Box, Frame], Referent]
"""`s`: it gives its event or state."""

NO_NOUN = Noun(lambda box, referent: None)
NO_DEPENDENT = Dependent(lambda box, head, referent: None)
