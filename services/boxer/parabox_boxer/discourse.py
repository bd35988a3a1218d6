"""The DRS under construction: its boxes, referents and clauses."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from parabox_core.drs import Clause, Drs
from parabox_core.errors import LimitError

Tokens: TypeAlias = tuple[int, ...]

PRESUPPOSITION = "PRESUPPOSITION"
_REFERENTS_PER_TOKEN = 20


@dataclass(slots=True, eq=False)
class Box:
    name: str
    parent: Box | None = None
    """The box that embeds, precedes or presupposes this one."""
    relation: str = ""
    """What ties the two."""
    home: Box | None = None
    """The first box of the text, or of the presupposition, that this one lies in; else itself."""
    clause: Box | None = None
    """The first box of the sentence or presupposition that this one lies in; else itself."""


@dataclass(slots=True, eq=False)
class Referent:
    """A discourse referent, or a constant: that has a quoted name and no box."""

    name: str
    box: Box | None = None
    concept: str = ""
    token: int = -1
    """The word that gives it its concept."""
    role: Referent | None = None
    """The office that a person holds: `mother` is a person with a role."""
    degree: Referent | None = None
    """The comparison that a state is part of."""
    subject: Referent | None = None
    time: Referent | None = None
    measured: bool = False
    """Its value or quantity has been given, or asked for."""


def constant(value: str) -> Referent:
    return Referent(f'"{value}"')


NOW = constant("now")
QUESTION = constant("?")


@dataclass(slots=True)
class Mention:
    """A pronoun or name, waiting in a presupposition of its own to be bound to an antecedent."""

    referent: Referent
    token: int
    name: str = ""
    reflexive: bool = False
    event: Referent | None = None
    """The event that it takes part in, if it is an argument."""


@dataclass(slots=True)
class Discourse:
    budget: int
    """How many more referents there may be: coordination copies, so nesting could multiply."""
    clauses: dict[tuple[str, str, tuple[str, ...]], Tokens] = field(default_factory=dict)
    referents: list[Referent] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    times: dict[tuple[Box, str], Referent] = field(default_factory=dict)
    """The time that each tense last introduced, for the next verb in that tense to take up."""
    renamed: dict[str, str] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys("bexst", 0))

    @staticmethod
    def of_length(tokens: int) -> Discourse:
        return Discourse(_REFERENTS_PER_TOKEN * (tokens + 1))

    def fresh_name(self, sort: str) -> str:
        self.counts[sort] = number = self.counts[sort] + 1
        return f"{sort}{number}"

    def new_box(self, parent: Box | None = None, relation: str = "") -> Box:
        box = Box(self.fresh_name("b"), parent, relation)
        if parent and relation != PRESUPPOSITION:
            box.home, box.clause = parent.home or parent, parent.clause or parent
        return box

    def new_referent(self, box: Box, sort: str, tokens: Tokens) -> Referent:
        if len(self.referents) >= self.budget:
            raise LimitError("its coordinations nest too deeply")
        referent = Referent(self.fresh_name(sort), box)
        self.referents.append(referent)
        self.clauses[box.name, "REF", (referent.name,)] = tokens
        return referent

    def identify(self, old: Box | Referent, new: Box | Referent) -> None:
        """Make two boxes, or two referents, one."""
        old_name, new_name = self.final_name(old.name), self.final_name(new.name)
        if old_name != new_name:
            self.renamed[old_name] = new_name

    def final_name(self, name: str) -> str:
        while name in self.renamed:
            name = self.renamed[name]
        return name

    def finish(self) -> Drs:
        clauses = self._merged() if self.renamed else self.clauses
        return Drs(tuple([Clause(*clause, tokens) for clause, tokens in clauses.items()]))

    def _merged(self) -> dict[tuple[str, str, tuple[str, ...]], Tokens]:
        final = {name: self.final_name(name) for name in self.renamed}
        merged: dict[tuple[str, str, tuple[str, ...]], Tokens] = {}
        for (box, operator, terms), tokens in self.clauses.items():
            if operator == "REF" and terms[0] in final:
                continue
            key = final.get(box, box), operator, tuple([final.get(term, term) for term in terms])
            if key[2] != (key[0],):
                merged[key] = tuple(sorted({*merged[key], *tokens})) if key in merged else tokens
        return merged
