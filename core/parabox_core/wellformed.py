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
    """What a clause says about boxes and referents, in whichever box it stands."""

    used: tuple[str, ...] = ()
    inner: tuple[str, ...] = ()
    """The boxes that it embeds."""
    fault: tuple[str, str] | None = None


def check(drs: Drs) -> list[Fault]:
    """Every fault of a DRS; none if it is well formed."""
    if not drs.clauses:
        return [Fault("empty", "the DRS has no clauses")]
    faults: list[Fault] = []
    homes: dict[str, str] = {}
    doubtful: list[tuple[str, Clause]] = []
    """The uses of referents that their own box has not introduced so far."""
    edges: dict[_Edge, Clause] = {}
    boxes: set[str] = set()
    for clause in drs.clauses:
        box, operator, terms, _ = clause
        boxes.add(box)
        used, inner, fault = _read(operator, terms)
        if fault or is_constant(box):
            faults.append(_fault(*(fault or _constant_fault(box)), clause))
        elif operator == "REF" and len(terms) == 1:
            if homes.setdefault(used[0], box) != box:
                cause = f"{used[0]} is already introduced in {homes[used[0]]}"
                faults.append(_fault("redeclared", cause, clause))
        else:
            for referent in used:
                if homes.get(referent) != box:
                    doubtful.append((referent, clause))
            for embedded in inner:
                edges[box, embedded] = clause
            if len(inner) == 2 and operator != "DIS":
                edges[inner[0], inner[1]] = clause
    boxes.update(*edges)
    for variable in sorted(boxes.intersection(homes)):
        faults.append(Fault("type", f"{variable} is both a box and a referent"))
    distant = []
    for referent, clause in doubtful:
        if referent not in homes:
            faults.append(_fault("unbound", f"no box introduces {referent}", clause))
        elif homes[referent] != clause.box:
            distant.append((referent, clause))
    return faults + _access_faults(boxes, edges, homes, distant)


def _fault(code: str, cause: str, clause: Clause) -> Fault:
    return Fault(code, f"{cause} in '{clause}'", clause)


def _constant_fault(term: str) -> tuple[str, str]:
    return "type", f"the constant {term} stands for a variable"


@lru_cache(maxsize=2**14)
def _read(operator: str, terms: tuple[str, ...]) -> _Reading:
    kind = kind_of(Clause("", operator, terms))
    if kind is None:
        return _Reading(fault=("operator", f"unknown operator {operator}"))
    types = _ARGUMENTS[kind]
    if len(terms) != len(types):
        cause = f"{operator} takes {len(types)} argument{'s' * (len(types) > 1)}"
        return _Reading(fault=("arguments", cause))
    used: list[str] = []
    inner: list[str] = []
    for wanted, term in zip(types, terms, strict=True):
        if not is_constant(term):
            (inner if wanted == "b" else used).append(term)
        elif wanted in "bx":
            return _Reading(fault=_constant_fault(term))
    return _Reading(tuple(used), tuple(inner))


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
