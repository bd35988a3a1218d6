"""Discourse Representation Structures, in the PMB's clausal form."""

from dataclasses import dataclass
from typing import NamedTuple


class Clause(NamedTuple):
    """One line of a DRS, such as `b1 Agent e1 x1` or `b1 dog "n.01" x1`.

    A constant keeps its double quotes; any other argument is a variable. A presupposition is a
    box of its own, tied to the box that presupposes it by a `PRESUPPOSITION` clause.
    """

    box: str
    operator: str
    arguments: tuple[str, ...]
    tokens: tuple[int, ...] = ()
    """The tokens that the clause comes from."""

    def __str__(self) -> str:
        return " ".join((self.box, self.operator, *self.arguments))


@dataclass(frozen=True, slots=True)
class Drs:
    clauses: tuple[Clause, ...]


def is_constant(term: str) -> bool:
    return term.startswith('"')
