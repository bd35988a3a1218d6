"""A DRS's boxes as one tree, for the notations that have no presuppositions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from parabox_core.drs import Clause, Drs
from parabox_core.signature import KINDS, Kind, kind_of

TOP = ""
"""The root, which holds the main box and whatever nothing embeds."""

_RELEASE_4 = {"NOT": "NEGATION", "POS": "POSSIBILITY", "NEC": "NECESSITY"}


class Embedding(NamedTuple):
    outer: str
    operator: str
    inner: str
    tokens: tuple[int, ...] = ()


class Scopes:
    def __init__(self, drs: Drs) -> None:
        self.conditions: list[tuple[Kind, Clause]] = []
        """The clauses about referents. An unknown operator counts as a role."""
        self.presupposers: dict[str, list[str]] = defaultdict(list)
        embeddings: list[Embedding] = []
        for clause in drs.clauses:
            kind = kind_of(clause) or Kind.ROLE
            if kind is Kind.PRESUPPOSITION:
                self.presupposers[clause.box].append(clause.arguments[0])
            elif kind in (Kind.SCOPE, Kind.RELATION, Kind.CONNECTIVE):
                embeddings += _embeddings(clause)
            else:
                self.conditions.append((kind, clause))
        # A proposition belongs to the box of its attitude, wherever `ATTRIBUTION` stands.
        embeddings[:0] = [
            Embedding(clause.box, "ATTRIBUTION", clause.arguments[-1], clause.tokens)
            for kind, clause in self.conditions
            if kind is Kind.PROPOSITION
        ]
        self.entry: dict[str, Embedding] = {}
        """What embeds each box. Presuppositions and main boxes have no entry."""
        self._parents: dict[str, str] = {}
        for embedding in embeddings:
            if embedding.inner not in self.entry and self.attach(embedding.inner, embedding.outer):
                self.entry[embedding.inner] = embedding

    def attach(self, box: str, parent: str) -> bool:
        """Put a box under another, unless that makes a loop."""
        if box in self.ancestors(parent):
            return False
        self._parents[box] = parent
        return True

    def ancestors(self, box: str) -> Iterator[str]:
        """The box itself, and then each one above it."""
        while box != TOP:
            yield box
            box = self._parents.get(box, TOP)
        yield TOP

    def common(self, boxes: Iterable[str]) -> str:
        """The lowest box that is or holds all of these."""

        def meet(ours: str, theirs: str) -> str:
            above = set(self.ancestors(ours))
            return next(box for box in self.ancestors(theirs) if box in above)

        return reduce(meet, dict.fromkeys(boxes))

    def accommodate(self, box: str) -> None:
        """Put a presupposition where it is presupposed, once the boxes there have their place."""
        pending, seen = [box], {box}
        for presupposed in pending:
            targets = [t for t in self.presupposers.get(presupposed, ()) if t not in seen]
            seen.update(targets)
            pending += targets
        for presupposed in reversed(pending):
            if presupposed in self.presupposers and presupposed not in self._parents:
                self.attach(presupposed, self.common(self.presupposers[presupposed]))

    def host(self, box: str) -> str:
        """The embedded box, or the root, that a box's content belongs to."""
        return next(above for above in self.ancestors(box) if above in self.entry or above == TOP)

    def in_order(self) -> list[Embedding]:
        """Every embedding between hosts, each before those inside it."""
        inside = defaultdict(list)
        for embedding in sorted(self.entry.values(), key=_reading_order):
            outer = self.host(embedding.outer)
            inside[outer].append(embedding._replace(outer=outer))
        ordered, pending = [], inside[TOP][::-1]
        while pending:
            ordered.append(pending.pop())
            pending += inside[ordered[-1].inner][::-1]
        return ordered


def _reading_order(embedding: Embedding) -> bool:
    """A box's own negations and modals come before the discourse goes on."""
    return KINDS.get(embedding.operator) is Kind.RELATION and embedding.operator != "ATTRIBUTION"


def _embeddings(clause: Clause) -> list[Embedding]:
    """The clause in the terms of PMB release 4, where each operator embeds one box."""
    box, operator, inner, tokens = clause
    if operator in ("IMP", "DUP"):
        consequence = Embedding(inner[0], "CONSEQUENCE", inner[-1], tokens)
        return [Embedding(box, "CONDITION", inner[0], tokens), consequence]
    name = "ALTERNATION" if operator == "DIS" else _RELEASE_4.get(operator, operator)
    return [Embedding(box, name, label, tokens) for label in inner]
