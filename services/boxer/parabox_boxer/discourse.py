"""The DRS under construction: its boxes, referents and clauses."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

from parabox_core.drs import Clause, Drs
from parabox_core.errors import LimitError

Tokens: TypeAlias = tuple[int, ...]
Clauses: TypeAlias = dict[tuple[str, str, tuple[str, ...]], Tokens]
"""Box, operator and arguments, with the tokens that they come from."""

PRESUPPOSITION = "PRESUPPOSITION"
ATTRIBUTION = "ATTRIBUTION"
CONTINUATION = "CONTINUATION"
NEGATION = "NEGATION"

_VARIABLES_PER_TOKEN = 30
_clause = partial(tuple.__new__, Clause)
"""`Clause._make`, without a Python call for each of a corpus's millions of clauses."""


class Box:
    __slots__ = ("first", "home", "name", "number", "parent", "relation")

    def __init__(self, number: int, parent: Box | None, relation: str) -> None:
        self.number, self.name = number, f"b{number}"
        self.parent = parent
        """The box that embeds, precedes or presupposes this one."""
        self.relation = relation
        outer = parent if relation != PRESUPPOSITION else None
        self.home: Box = outer.home if outer else self
        """The outermost box of the text, or of the presupposition, that this one lies in."""
        self.first: Box = outer.first if outer else self
        """The outermost box of the sentence, or of the presupposition."""

    def is_next_to(self, outer: Box) -> bool:
        """Whether a clause already ties `outer` to this box, or they are one."""
        if self.relation == PRESUPPOSITION:
            return outer is self
        return outer in (self, self.parent) or (self.relation, outer) == (ATTRIBUTION, self.first)

    def sees(self, other: Box) -> bool:
        """Whether the referents of `other`, which is no presupposition, are accessible here."""
        box = self
        while box is not other and box.parent and (box.first is not box or box.home is box):
            box = box.parent
        earlier_sentence = other.first is other and other.home is box.home
        return box is other or (earlier_sentence and other.number < box.number)


@dataclass(slots=True, eq=False)
class Referent:
    """A discourse referent, or a constant: that has a quoted name and no box."""

    name: str
    box: Box | None = None
    concept: str = ""
    token: int = -1
    """The word that gives it its concept."""
    role: Referent | None = None
    """The office that a person holds: a `mother` is a person with a role."""
    degree: Referent | None = None
    """The comparison that a state is part of."""
    subject: Referent | None = None
    controller: Referent | None = None
    """The subject of the event's infinitive, if that is its object: `told him to go`."""
    time: Referent | None = None
    asked: bool = False
    """A question word asks for it, or for its value or quantity."""


def constant(value: str) -> Referent:
    return Referent(f'"{value}"')


NOW = constant("now")
QUESTION = constant("?")
UNSAID = Referent("")
"""What an expletive refers to. No clause is written about it."""


class Mention(NamedTuple):
    """A pronoun or name, waiting in a presupposition of its own for an antecedent."""

    referent: Referent
    token: int
    subject: Referent | None = None
    """The subject of its clause, unless it is that itself."""
    clause: int = 0
    """How many referents there were before its clause."""
    name: str = ""


class Anchor(NamedTuple):
    """A time that a tense has brought in, for the next verb in that tense to take up."""

    time: Referent
    box: Box
    tokens: Tokens


class Discourse:
    def __init__(self, length: int) -> None:
        self.clauses: Clauses = {}
        self.referents: list[Referent] = []
        self.mentions: list[Mention] = []
        self.anchors: dict[str, Anchor] = {}
        self.subject: Referent | None = None
        """The subject of the clause that is being built."""
        self.clause = 0
        """How many referents there were before that clause."""
        self._counts = {"b": 0, "e": 0, "s": 0, "t": 0, "x": 0}
        self._renamed: dict[str, str] = {}
        # Coordination copies what its conjuncts share, so nesting it could multiply without end.
        self._budget = _VARIABLES_PER_TOKEN * (length + 1)

    def _next_number(self, sort: str) -> int:
        self._budget -= 1
        if self._budget < 0:
            raise LimitError("the coordinations nest too deeply")
        self._counts[sort] = number = self._counts[sort] + 1
        return number

    def open(self, outer: Box | None, relation: str, tokens: Tokens) -> Box:
        """A new box that stands in `relation` to `outer`."""
        box = Box(self._next_number("b"), outer, relation)
        if outer:
            first, second = (box, outer) if relation == PRESUPPOSITION else (outer, box)
            self.clauses[first.name, relation, (second.name,)] = tokens
        return box

    def introduce(self, box: Box, sort: str, tokens: Tokens) -> Referent:
        referent = Referent(f"{sort}{self._next_number(sort)}", box)
        self.referents.append(referent)
        self.clauses[box.name, "REF", (referent.name,)] = tokens
        return referent

    def presuppose(self, outer: Box, box: Box, tokens: Tokens) -> None:
        """Record that `box` rests on a referent of `outer`."""
        if not box.is_next_to(outer):
            self.clauses.setdefault((outer.name, PRESUPPOSITION, (box.name,)), tokens)

    def identify(self, old: Box | Referent, new: Box | Referent) -> None:
        """Make two boxes, or two referents, one."""
        old_name, new_name = self._final_name(old.name), self._final_name(new.name)
        if old_name != new_name:
            self._renamed[old_name] = new_name

    def _final_name(self, name: str) -> str:
        while name in self._renamed:
            name = self._renamed[name]
        return name

    def finish(self) -> Drs:
        clauses = self._merged() if self._renamed else self.clauses
        return Drs(tuple([_clause((*parts, tokens)) for parts, tokens in clauses.items()]))

    def _merged(self) -> Clauses:
        final = {name: self._final_name(name) for name in self._renamed}
        merged: Clauses = {}
        for (box, operator, terms), tokens in self.clauses.items():
            if operator == "REF" and terms[0] in final:
                continue
            key = final.get(box, box), operator, tuple([final.get(term, term) for term in terms])
            if key[2] != (key[0],):
                merged[key] = tuple(sorted({*merged[key], *tokens})) if key in merged else tokens
        return merged
