"""A DRS as the variable-free graph that SBN and Penman write: boxes of concepts, with edges.

As in the PMB's SBN, a presupposition, and the time of a tense, stand in the box that uses them.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from parabox_core.document import Document, Token
from parabox_core.drs import Clause, Drs, is_constant
from parabox_core.formats.scopes import TOP, Scopes
from parabox_core.signature import KINDS, SYMMETRIC, Kind, synset

CONVERSES = {"ESU": "TPR", "TSU": "TPR", "MOR": "LES", "BOT": "LEQ", "SZN": "SZP"}
"""Operators that only the graph has, and the clause operators with the arguments swapped."""
PADDED = frozenset({"DayOfMonth", "MonthOfYear"})
"""Roles whose values have two digits in a clause."""

_CONVERSE_OF = {operator: converse for converse, operator in CONVERSES.items()}
_ANYTHING = "entity.n.01"
_TIME = "time.n.08"


@dataclass(eq=False, slots=True)
class Concept:
    synset: str
    tokens: tuple[int, ...]
    edges: list[tuple[str, Concept | Box | str]] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Box:
    operator: str = ""
    outer: Box | None = None
    tokens: tuple[int, ...] = ()
    concepts: list[Concept] = field(default_factory=list)


def boxes_of(drs: Drs, document: Document) -> list[Box]:
    """The boxes, each before those that it embeds."""
    return _Builder(drs, document.tokens).build()


def positions(boxes: list[Box]) -> dict[Box | Concept, int]:
    """Each box's number among the boxes, and each concept's among the concepts."""
    concepts = [concept for box in boxes for concept in box.concepts]
    numbered: list[tuple[int, Box | Concept]] = [*enumerate(boxes), *enumerate(concepts)]
    return {item: number for number, item in numbered}


class _Builder:
    def __init__(self, drs: Drs, tokens: tuple[Token, ...]) -> None:
        self.tokens = tokens
        self.scopes = Scopes(drs)
        for box in list(self.scopes.presupposers):
            self.scopes.accommodate(box)
        self.boxes = {TOP: Box()}
        for outer, operator, inner, sources in self.scopes.in_order():
            self.boxes[inner] = Box(operator, self.boxes[outer], sources)
        self.conditions = self._placed_conditions()
        self.homes = {c.arguments[0]: c.box for kind, c in self.conditions if kind is Kind.REFERENT}
        self.concepts: dict[tuple[str, str], Concept] = {}
        self.originals: dict[str, Concept] = {}

    def _placed_conditions(self) -> list[tuple[Kind, Clause]]:
        """The conditions with the box in which the graph has them."""
        host = self.scopes.host
        placed = [(kind, c._replace(box=host(c.box))) for kind, c in self.scopes.conditions]
        times = {
            c.arguments[1] for kind, c in placed if kind is Kind.CONCEPT and synset(c) == _TIME
        }
        mentions = defaultdict(list)
        for index, (_, clause) in enumerate(placed):
            for time in times.intersection(clause.arguments):
                mentions[time].append(index)
        for time, indices in mentions.items():
            homes = [placed[i][1].box for i in indices if placed[i][0] is Kind.REFERENT]
            own = [
                i for i in indices if placed[i][1].box in homes and _is_about(placed[i][1], time)
            ]
            if users := [placed[i][1].box for i in set(indices).difference(own)]:
                box = host(self.scopes.common(sorted(users)))
                for index in own:
                    placed[index] = placed[index][0], placed[index][1]._replace(box=box)
        return placed

    def build(self) -> list[Box]:
        concepts = [clause for kind, clause in self.conditions if kind is Kind.CONCEPT]
        for clause in sorted(concepts, key=lambda c: c.box != self.homes.get(c.arguments[1])):
            key = clause.box, clause.arguments[1]
            if key not in self.concepts or self.concepts[key].synset != synset(clause):
                self._add(*key, synset(clause), clause.tokens)
        for kind, clause in self.conditions:
            if kind is Kind.REFERENT:
                self._concept(clause.box, clause.arguments[0], clause.tokens)
            elif kind is Kind.PROPOSITION:
                owner = self._concept(clause.box, clause.arguments[0], clause.tokens)
                inner = self.boxes[self.scopes.host(clause.arguments[-1])]
                owner.edges.append(("Proposition", inner))
            elif kind is not Kind.CONCEPT:
                self._add_edge(clause)
        for box in self.boxes.values():
            box.concepts.sort(key=lambda concept: min(concept.tokens, default=-1))
        return list(self.boxes.values())

    def _add(self, box: str, term: str, name: str, tokens: tuple[int, ...]) -> Concept:
        """A new concept for a term. One that already has a concept is tied to it by `EQU`."""
        concept = Concept(name, tokens)
        if is_constant(term):
            concept.edges.append(("EQU", term[1:-1]))
        elif (original := self.originals.setdefault(term, concept)) is not concept:
            concept.edges.append(("EQU", original))
        self.concepts.setdefault((box, term), concept)
        self.boxes[box].concepts.append(concept)
        return concept

    def _original(self, referent: str, tokens: tuple[int, ...]) -> Concept:
        home = self.homes.get(referent, TOP)
        return self.originals.get(referent) or self._add(home, referent, _ANYTHING, tokens)

    def _concept(self, box: str, term: str, tokens: tuple[int, ...]) -> Concept:
        """The term's concept in this box, where an edge must start if it is to have its scope."""
        name = _ANYTHING if is_constant(term) else self._original(term, tokens).synset
        return self.concepts.get((box, term)) or self._add(box, term, name, tokens)

    def _add_edge(self, clause: Clause) -> None:
        box, operator, (start, *_), tokens = clause
        end = clause.arguments[-1]
        only_end_is_here = (box, start) not in self.concepts and (box, end) in self.concepts
        if is_constant(start) and not is_constant(end):
            role = f"{operator}Of" if KINDS.get(operator) is Kind.ROLE else None
            if converse := _converse(operator) or role:
                operator, start, end = converse, end, start
        elif only_end_is_here and not is_constant(end) and (converse := _converse(operator)):
            operator, start, end = converse, end, start
        target = (
            self._value(operator, end, tokens) if is_constant(end) else self._original(end, tokens)
        )
        self._concept(box, start, tokens).edges.append((operator, target))

    def _value(self, operator: str, constant: str, sources: tuple[int, ...]) -> str:
        value = constant[1:-1]
        if operator in PADDED and len(value) == 2:
            return value.removeprefix("0")
        forms = (self.tokens[index].form for index in sources if operator == "Name")
        return next((form for form in forms if form.lower() == value), value)


def _is_about(clause: Clause, referent: str) -> bool:
    return all(term == referent or is_constant(term) for term in clause.arguments)


def _converse(operator: str) -> str | None:
    if operator in SYMMETRIC:
        return operator
    if operator.endswith("Of") and operator not in ("Of", "MadeOf"):
        return operator.removesuffix("Of")
    return _CONVERSE_OF.get(operator)
