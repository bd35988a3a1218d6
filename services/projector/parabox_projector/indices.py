r"""Categories whose atoms say what they are about, and how the rules pass that on.

`(s\np)/np` with the indices `(2, 1, 3)` is event 2, and wants entity 3 and then entity 1. An index
is a node of the English graph, or a variable if it is negative. Atoms are counted as written.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from parabox_core import rules
from parabox_core.category import (
    BACKWARD,
    FORWARD,
    NP,
    PP,
    Atom,
    Category,
    Functor,
    head,
    is_punctuation,
)
from parabox_core.derivation import Derivation, Rule, leaf

Indices: TypeAlias = tuple[int, ...]

VOID = 0
"""The index of what refers to nothing: an expletive or a particle."""

_COMPOSITION_COST = 0.1
_RAISING_COST = 0.3
_APPLICATIONS = (Rule.FORWARD_APPLICATION, Rule.BACKWARD_APPLICATION)
_PUNCTUATION_RULES = (Rule.LEFT_PUNCTUATION, Rule.RIGHT_PUNCTUATION)


@lru_cache(maxsize=8192)
def atoms(category: Category) -> tuple[Atom, ...]:
    if isinstance(category, Atom):
        return (category,)
    return atoms(category.result) + atoms(category.argument)


class Unifier:
    """Finds which atoms of a derivation's leaves are about the same thing."""

    def __init__(self) -> None:
        self._parents: list[int] = []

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

    def walk(
        self,
        node: Derivation,
        leaves: Iterator[Indices],
        watch: Callable[[Derivation, Indices], None] | None = None,
    ) -> Indices:
        """The root's variables. `watch` sees each type change and coordination with its head."""
        rule, category, children = node
        if not children:
            return next(leaves)
        left = self.walk(children[0], leaves, watch)
        if len(children) == 1:
            if watch:
                watch(node, left)
            return self._changed(children[0].category, left, category)
        right = self.walk(children[1], leaves, watch)
        if rule in rules.FORWARD_RULES:
            return self._composed(children[0].category, left, right)
        if rule in rules.BACKWARD_RULES:
            return self._composed(children[1].category, right, left)
        if rule is Rule.CONJUNCTION:
            # A coordination is known by its first conjunct, and the conjunction by the second.
            if watch:
                watch(node, left)
            self.equate(left[0], right[0])
            return (self.fresh(1) + right[1:]) * 2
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
    cost: float
    classes: Indices
    """For each atom of the phrases in turn, the class of atoms that it must agree with."""
    result: Indices

    def build(self, parts: Sequence[Derivation]) -> Derivation:
        def filled(node: Derivation) -> Derivation:
            if not node.children:
                return next(remaining)
            return Derivation(node.rule, node.category, tuple(map(filled, node.children)))

        remaining = iter(parts)
        return filled(self.tree)


def _step(tree: Derivation, cost: float) -> Step:
    unifier = Unifier()
    parts = [unifier.fresh(len(atoms(part.category))) for part in tree.leaves()]
    result = unifier.walk(tree, iter(parts))
    classes = tuple(unifier.find(variable) for part in parts for variable in part)
    return Step(tree, cost, classes, tuple(map(unifier.find, result)))


@lru_cache(maxsize=2**16)
def joins(left: Category, right: Category) -> tuple[Step, ...]:
    """The ways to join two neighbours. Punctuation that means nothing never enters the chart."""
    steps = []
    for way in rules.combinations(left, right):
        if way.rule not in _PUNCTUATION_RULES and not is_punctuation(right):
            composes = way.rule not in (*_APPLICATIONS, Rule.CONJUNCTION)
            raises = bool(way.raised_left or way.raised_right)
            cost = _COMPOSITION_COST * composes + _RAISING_COST * raises
            steps.append(_step(way.join(leaf(left), leaf(right)), cost))
    return (*steps, *_waiting_for_verb(left, right))


def _waiting_for_verb(left: Category, right: Category) -> Iterator[Step]:
    """An auxiliary holds the object of a verb that is yet to come: `kann dich | nicht sehen`."""
    if not (isinstance(left, Functor) and left.slash == FORWARD and right in (NP, PP)):
        return
    if isinstance(left.argument, Functor) and left.argument.slash == BACKWARD:
        raised = rules.type_raising(right, left.argument, FORWARD)
        if head(left).name == head(raised).name == "s" and (made := rules.compose(left, raised, 1)):
            children = leaf(left), Derivation(Rule.FORWARD_TYPE_RAISING, raised, (leaf(right),))
            tree = Derivation(Rule.FORWARD_COMPOSITION, made, children)
            yield _step(tree, _COMPOSITION_COST + _RAISING_COST)


@lru_cache(maxsize=8192)
def type_changes(category: Category) -> tuple[Step, ...]:
    return tuple(
        _step(Derivation(Rule.TYPE_CHANGE, changed, (leaf(category),)), 0.0)
        for changed in rules.type_changes(category)
    )


@lru_cache(maxsize=2**16)
def unify(step: Step, left: Indices, right: Indices = ()) -> Indices | None:
    """The indices of the phrase that `step` makes, or None if its parts are about other things."""
    apart = len(left)
    given = left + tuple(index - apart if index < 0 else index for index in right)
    bound: dict[int, int] = {}

    def resolved(index: int) -> int:
        while index in bound:
            index = bound[index]
        return index

    values: dict[int, int] = {}
    for group, index in zip(step.classes, given, strict=True):
        low, high = sorted((resolved(values.setdefault(group, index)), resolved(index)))
        if low != high:
            if low >= 0:
                return None
            bound[low] = high
    names: dict[int, int] = {}
    found = [resolved(values.get(group, -len(given) - 1 - group)) for group in step.result]
    return tuple(it if it >= 0 else names.setdefault(it, -1 - len(names)) for it in found)
