r"""Categories whose atoms say what they are about, and how the rules pass that on.

`(s\np)/np` with the indices `(2, 1, 3)` is event 2, and wants entity 3 and then entity 1. An index
is a node of the English graph, or a variable if it is negative. Atoms are counted as written.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from parabox_core import rules
from parabox_core.category import (
    BACKWARD,
    CONJ,
    FORWARD,
    NP,
    PP,
    Atom,
    Category,
    Functor,
    N,
    S,
    Slash,
    atom,
    head,
    is_modifier,
    is_punctuation,
)
from parabox_core.derivation import Derivation, Rule, leaf

Indices: TypeAlias = tuple[int, ...]

VOID = 0
"""The index of what refers to nothing: an expletive or a particle."""

ANYTHING = -1
"""The set of all nodes."""

COORDINATORS = (CONJ, atom(","), atom(";"))

_HEADS = ("np", "n", "pp", "pr", "dcl", "b", "pt", "pss", "adj", "ng", "q", "em")
_KINDS = {name: 1 << at for at, name in enumerate(_HEADS)}
_CLAUSES = (1 << len(_KINDS)) - _KINDS["dcl"]
_NODES = 15
_EVERY_NODE = sum(1 << len(_KINDS) * node for node in range(_NODES))
_MOST_ATOMS = 24
"""Composition could make a category grow for ever."""
_APART = 1000
_COMPOSITION_COST = 0.3
_RAISING_COST = 1.5
_APPLICATIONS = (Rule.FORWARD_APPLICATION, Rule.BACKWARD_APPLICATION)
_DIRECTIONS: dict[Rule, Slash] = {
    **dict.fromkeys(rules.FORWARD_RULES, FORWARD),
    **dict.fromkeys(rules.BACKWARD_RULES, BACKWARD),
}
_BACKWARD_CROSSED = (
    Rule.BACKWARD_CROSSED_COMPOSITION,
    Rule.GENERALISED_BACKWARD_CROSSED_COMPOSITION,
)
_PUNCTUATION_RULES = (Rule.LEFT_PUNCTUATION, Rule.RIGHT_PUNCTUATION)


@lru_cache(maxsize=8192)
def atoms(category: Category) -> tuple[Atom, ...]:
    """A conjunction counts twice: it is about its second conjunct, and about its first."""
    if isinstance(category, Atom):
        return (category, category) if category in COORDINATORS else (category,)
    return atoms(category.result) + atoms(category.argument)


class Unifier:
    """Finds which atoms of a derivation's leaves are about the same thing."""

    def __init__(self) -> None:
        self._parents: list[int] = []
        self.coordinators: set[int] = set()
        """The first variable of each token that joined two conjuncts."""
        self.changes: list[tuple[str, int]] = []
        """The name and the variable of the head of each phrase that changed its type."""

    def fresh(self, count: int) -> Indices:
        made = range(len(self._parents), len(self._parents) + count)
        self._parents += made
        return tuple(made)

    def find(self, variable: int) -> int:
        parents = self._parents
        while parents[variable] != variable:
            variable = parents[variable]
        return variable

    def equate(self, first: int, second: int) -> None:
        self._parents[self.find(first)] = self.find(second)

    def classes(self) -> list[int]:
        """For each variable, the one that stands for all that are equal to it."""
        return list(map(self.find, range(len(self._parents))))

    def walk(self, node: Derivation, leaves: Iterator[Indices]) -> Indices:
        """The variables of the root's atoms, given those of the leaves."""
        rule, category, children = node
        if not children:
            return next(leaves)
        left = self.walk(children[0], leaves)
        if len(children) == 1:
            if rule is Rule.TYPE_CHANGE:
                self.changes.append((head(children[0].category).name, left[0]))
            return self._changed(children[0].category, left, category)
        right = self.walk(children[1], leaves)
        if rule in rules.FORWARD_RULES:
            return self._composed(children[0].category, left, right)
        if rule in rules.BACKWARD_RULES:
            return self._composed(children[1].category, right, left)
        if rule is Rule.CONJUNCTION:
            # A coordination is known by its first conjunct.
            self.coordinators.add(left[0])
            self.equate(left[0], right[0])
            return (left[1:] + right[1:]) * 2
        return right if rule is Rule.LEFT_PUNCTUATION else left

    def _composed(self, category: Category, function: Indices, other: Indices) -> Indices:
        assert isinstance(category, Functor)
        cut = len(atoms(category.result))
        for wanted, given in zip(function[cut:], other, strict=False):
            self.equate(wanted, given)
        return function[:cut] + other[len(function) - cut :]

    def _changed(self, child: Category, variables: Indices, category: Category) -> Indices:
        if isinstance(category, Functor) and rules.is_type_raising(child, category):
            return self.fresh(len(atoms(category.result))) * 2 + variables
        if isinstance(category, Atom) or head(child).name != "s":
            return variables[: len(atoms(category))]
        if head(category).name == "s":
            return self.fresh(len(atoms(category.result))) * 2
        # A reduced relative clause is about its gap.
        return variables[-1:] * 2


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """One way to build a phrase from one or two others, and its effect on their indices."""

    tree: Derivation
    """Its leaves stand for the phrases."""
    category: Category
    cost: float
    composes: Slash | None
    """Which way it composes, if it does."""
    redundant_after: Slash | None
    """If its function was composed this way, plain application gives the same (Eisner 1996)."""
    pairs: tuple[tuple[int, int], ...]
    """The atoms that must agree, counted through the phrases."""
    result: Indices
    """The atom whose index each of the result's takes, or a new variable."""

    def build(self, parts: Sequence[Derivation]) -> Derivation:
        """A child of the tree that is no leaf is a type raising."""
        children = [
            Derivation(child.rule, child.category, (part,)) if child.children else part
            for child, part in zip(self.tree.children, parts, strict=True)
        ]
        return Derivation(self.tree.rule, self.category, tuple(children))


def _step(tree: Derivation, cost: float, normal: bool = True) -> Step:
    unifier = Unifier()
    parts = [unifier.fresh(len(atoms(part.category))) for part in tree.leaves()]
    result = unifier.walk(tree, iter(parts))
    classes = unifier.classes()
    first: dict[int, int] = {}
    given = enumerate(classes[: parts[-1][-1] + 1])
    pairs = [(earlier, at) for at, it in given if (earlier := first.setdefault(it, at)) < at]
    picks = [first.get(classes[it], -1 - classes[it]) for it in result]
    way = _DIRECTIONS.get(tree.rule)
    composes = None if tree.rule in _APPLICATIONS else way
    return Step(
        tree, tree.category, cost, composes, way if normal else None, tuple(pairs), tuple(picks)
    )


@lru_cache(maxsize=2**16)
def joins(left: Category, right: Category) -> tuple[Step, ...]:
    """The ways to join two neighbours. Punctuation that means nothing never enters the chart."""
    steps, largest = [], max(_MOST_ATOMS, len(atoms(left)), len(atoms(right)))
    for way in rules.combinations(left, right):
        if len(atoms(way.category)) > largest:
            continue
        if way.rule in _BACKWARD_CROSSED and head(left).name in ("n", "np"):
            continue  # A determiner would skip its own noun, for one further on.
        if way.rule not in _PUNCTUATION_RULES and not is_punctuation(right):
            composes = way.rule not in (*_APPLICATIONS, Rule.CONJUNCTION)
            raises = bool(way.raised_left or way.raised_right)
            cost = _COMPOSITION_COST * composes + _RAISING_COST * raises
            gathers = bool(way.raised_right) and way.rule in rules.FORWARD_RULES
            steps.append(_step(way.join(leaf(left), leaf(right)), cost, normal=not gathers))
    return tuple(steps)


def _is_auxiliary(category: Category) -> bool:
    if not isinstance(category, Functor) or category.slash != FORWARD or is_modifier(category):
        return False
    verb = category.argument
    return isinstance(verb, Functor) and head(verb).feature in ("b", "pt", "pss", "ng")


@lru_cache(maxsize=8192)
def type_changes(category: Category) -> tuple[Step, ...]:
    return tuple(
        _step(Derivation(Rule.TYPE_CHANGE, changed, (leaf(category),)), 0.0)
        for changed in rules.type_changes(category)
    )


@lru_cache(maxsize=2**16)
def unify(step: Step, left: Indices, right: Indices = ()) -> Indices | None:
    """The indices of the phrase that `step` makes, or None if its parts are about other things."""
    given = [*left, *[index - _APART if index < 0 else index for index in right]]
    for first, second in step.pairs:
        low, high = given[first], given[second]
        if low != high:
            if low > high:
                low, high = high, low
            if low >= 0:
                return None
            given = [high if index == low else index for index in given]
    found = [given[pick] if pick >= 0 else pick - 2 * _APART for pick in step.result]
    return tuple([index if index >= 0 else -1 - found.index(index) for index in found])


@lru_cache(maxsize=2**15)
def reach(category: Category, indices: Indices) -> tuple[int, int, int]:
    """What a phrase is about, and what it wants to its left and right, as hashed sets of nodes.

    Neighbours whose sets do not meet cannot join, which is much quicker to see than by trying.
    """
    if category in COORDINATORS:
        return 0, 0, sum(_bits(it, indices[0]) for it in (S, NP, N, PP))
    offers, wants = _bits(category, indices[0]), {BACKWARD: 0, FORWARD: 0}
    if _is_auxiliary(category):
        # It may gather the objects of a verb that is yet to come.
        wants[FORWARD] = _bits(NP, -1) | _bits(PP, -1)
    while isinstance(category, Functor):
        wants[category.slash] |= _bits(category.argument, indices[len(atoms(category.result))])
        category = category.result
    return offers, wants[BACKWARD], wants[FORWARD]


def _bits(category: Category, index: int) -> int:
    """A bit for each kind of head that the category may have, at each node that it may be."""
    top = head(category)
    if top.name != "s":
        kinds = _KINDS.get(top.name, _KINDS["pr"])
    else:
        kinds = _CLAUSES if top.feature in ("", "x") else _KINDS.get(top.feature, _KINDS["em"])
    return kinds * _EVERY_NODE if index < 0 else kinds << len(_KINDS) * (index % _NODES)
