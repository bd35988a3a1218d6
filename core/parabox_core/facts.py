"""The normal form in which DRSs are compared. It is Counter's (van Noord et al. 2018).

A `REF` clause is dropped where its box says more about the referent, a role that ends in `Of` is
its inverse with the arguments swapped, and a symmetric operator has its constant second.
"""

from functools import lru_cache
from typing import TypeAlias

from parabox_core.drs import Clause, Drs, is_constant
from parabox_core.signature import SYMMETRIC, without_inverse

Fact: TypeAlias = tuple[str, tuple[str, ...]]
"""A clause as its shape, which no renaming changes, and its variables, the box first."""


def facts(drs: Drs) -> dict[Fact, Clause]:
    """The facts of a DRS in order, each with the clause that states it."""
    stated: dict[Fact, Clause] = {}
    described: list[Fact] = []
    for clause in drs.clauses:
        fact, declarations = _analyse(clause[:3])
        stated[fact] = clause
        described += declarations
    for declaration in described:
        stated.pop(declaration, None)
    return stated


@lru_cache(maxsize=2**13)
def _analyse(clause: tuple[str, str, tuple[str, ...]]) -> tuple[Fact, tuple[Fact, ...]]:
    """The clause's fact, and the `REF` facts that it makes redundant."""
    box, operator, terms = clause
    if operator == "REF":
        return _fact(box, operator, terms), ()
    operator, terms = without_inverse(operator, terms)
    if operator in SYMMETRIC and terms and is_constant(terms[0]):
        terms = terms[::-1]
    return _fact(box, operator, terms), tuple([_fact(box, "REF", (term,)) for term in terms])


def _fact(box: str, operator: str, terms: tuple[str, ...]) -> Fact:
    shape, variables = operator, [box]
    for term in terms:
        if is_constant(term):
            shape += "\t" + term
        else:
            shape += "\t"
            variables.append(term)
    return shape, tuple(variables)
