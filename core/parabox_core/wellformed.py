"""Whether a DRS is well formed: known operators, bound and accessible referents, no loop."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from parabox_core.drs import Clause, Drs, is_constant
from parabox_core.signature import Kind, kind_of

_Edge: TypeAlias = tuple[str, str]
"""A box, and a box that can see its referents."""

# b is a box, x a referent, c a constant, and t a referent or a constant.
_ARGUMENTS = {
    Kind.REFERENT: "x",
    Kind.CONCEPT: "ct",
    Kind.ROLE: "tt",
    Kind.COMPARISON: "tt",
    Kind.SCOPE: "b",
    Kind.RELATION: "b",
    Kind.PRESUPPOSITION: "b",
    Kind.CONNECTIVE: "bb",
    Kind.PROPOSITION: "xb",
}


class Fault(NamedTuple):
    code: str
    """empty, operator, arguments, type, unbound, redeclared, inaccessible or loop."""
    message: str
    clause: Clause | None = None
    """The clause at fault. Its `tokens` name the words."""


class _Reading(NamedTuple):
    """What one clause says about boxes and referents."""

    used: tuple[str, ...] = ()
    edges: tuple[_Edge, ...] = ()
    fault: tuple[str, str] | None = None


def check(drs: Drs) -> list[Fault]:
    """Every fault of a DRS; none if it is well formed."""
    if not drs.clauses:
        return [Fault("empty", "the DRS has no clauses")]
    faults: list[Fault] = []
    homes: dict[str, str] = {}
    uses: list[tuple[str, Clause]] = []
    edges: dict[_Edge, Clause] = {}
    for clause in drs.clauses:
        used, own_edges, fault = _read(clause[:3])
        if fault:
            faults.append(_fault(*fault, clause))
        elif clause.operator == "REF" and len(clause.arguments) == 1:
            if homes.setdefault(used[0], clause.box) != clause.box:
                cause = f"{used[0]} is already introduced in {homes[used[0]]}"
                faults.append(_fault("redeclared", cause, clause))
        else:
            for referent in used:
                uses.append((referent, clause))
            for edge in own_edges:
                edges[edge] = clause
    boxes = {clause.box for clause in drs.clauses}.union(*edges)
    for variable in sorted(boxes.intersection(homes)):
        faults.append(Fault("type", f"{variable} is both a box and a referent"))
    distant = []
    for referent, clause in uses:
        if referent not in homes:
            faults.append(_fault("unbound", f"no box introduces {referent}", clause))
        elif homes[referent] != clause.box:
            distant.append((referent, clause))
    return faults + _access_faults(boxes, edges, homes, distant)


def _fault(code: str, cause: str, clause: Clause) -> Fault:
    return Fault(code, f"{cause} in '{clause}'", clause)


@lru_cache(maxsize=2**13)
def _read(parts: tuple[str, str, tuple[str, ...]]) -> _Reading:
    box, operator, terms = parts
    kind = kind_of(Clause(*parts))
    if kind is None:
        return _Reading(fault=("operator", f"unknown operator {operator}"))
    types = _ARGUMENTS[kind]
    if len(terms) != len(types):
        cause = f"{operator} takes {len(types)} argument{'s' * (len(types) > 1)}"
        return _Reading(fault=("arguments", cause))
    typed = [("b", box), *zip(types, terms, strict=True)]
    for wanted, term in typed:
        if wanted in "bx" and is_constant(term):
            return _Reading(fault=("type", f"the constant {term} stands for a variable"))
    edges = [(box, term) for wanted, term in typed[1:] if wanted == "b"]
    if kind is Kind.CONNECTIVE and operator != "DIS":
        edges.append((terms[0], terms[1]))
    used = [term for wanted, term in typed if wanted != "b" and not is_constant(term)]
    return _Reading(tuple(used), tuple(edges))


def _access_faults(
    boxes: set[str],
    edges: dict[_Edge, Clause],
    homes: dict[str, str],
    distant: list[tuple[str, Clause]],
) -> list[Fault]:
    """Check the uses of referents outside the box that introduces them.

    A box that nothing embeds is a presupposition or the main box. It is accessible from
    everywhere, as long as no two such boxes come to depend on each other.
    """
    if not (edges or distant):
        return []
    embedded = {inner for _, inner in edges}
    order = dict(edges)
    scoped = []
    for referent, clause in distant:
        if homes[referent] in embedded:
            scoped.append((referent, clause))
        else:
            order.setdefault((homes[referent], clause.box), clause)
    bits = {box: 1 << number for number, box in enumerate(boxes)}
    visible = _visible_boxes(bits, order)
    if len(visible) < len(boxes):
        return [_loop(order, boxes - visible.keys())]
    return [
        _fault("inaccessible", f"{referent} of {homes[referent]} is not accessible", clause)
        for referent, clause in scoped
        if not visible[clause.box] & bits[homes[referent]]
    ]


def _visible_boxes(bits: dict[str, int], edges: Iterable[_Edge]) -> dict[str, int]:
    """The set of boxes that each box can see, as bits. Boxes in or below a loop are left out."""
    inner_boxes = defaultdict(list)
    waiting = dict.fromkeys(bits, 0)
    for outer, inner in edges:
        inner_boxes[outer].append(inner)
        waiting[inner] += 1
    visible = dict(bits)
    ready = [box for box, count in waiting.items() if not count]
    for outer in ready:
        for inner in inner_boxes[outer]:
            visible[inner] |= visible[outer]
            waiting[inner] -= 1
            if not waiting[inner]:
                ready.append(inner)
    return {box: visible[box] for box in ready}


def _loop(edges: dict[_Edge, Clause], stuck: set[str]) -> Fault:
    outer_box = {inner: outer for outer, inner in edges if outer in stuck}
    box, passed = min(stuck), set()
    while box not in passed:
        passed.add(box)
        box = outer_box[box]
    return _fault("loop", f"the boxes form a loop through {box}", edges[outer_box[box], box])
