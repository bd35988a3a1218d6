r"""The shape of a category: all that its meaning depends on. Slashes count for nothing."""

from functools import lru_cache
from typing import NamedTuple

from parabox_core.category import Atom, Category, Functor, arguments, head
from parabox_core.category import without_features as bare


class Shape(NamedTuple):
    r"""How a category's arguments divide. In `((s\np)\(s\np))/np`, the first `np` is the word's
    own, the `s\np` is its core, and the last `np` is handed on to that."""

    result: Atom
    slots: tuple[Category, ...]
    core: int | None
    """The argument that the word modifies, or is the auxiliary or specifier of."""
    fills: tuple[int | None, ...]
    """For each argument of the core, the slot that fills it. None is for the word to fill."""
    own: tuple[int, ...]
    modifies: bool
    """The category gives back just what its core is."""


@lru_cache(maxsize=8192)
def shape_of(category: Category) -> Shape:
    slots = arguments(category)
    core, modifies = _core(category)
    free = [index for index in range(len(slots)) if index != core]
    fills: list[int | None] = []
    for needed in () if core is None else reversed(arguments(slots[core])):
        fill = next((index for index in free[::-1] if alike(slots[index], needed)), None)
        fills.insert(0, fill)
        free = [index for index in free if index != fill]
    return Shape(head(category), slots, core, tuple(fills), tuple(free), modifies)


def _core(category: Category) -> tuple[int | None, bool]:
    rest, index = category, 0
    while isinstance(rest, Functor):
        if alike(rest.result, rest.argument):
            return index, kind_of_clause(rest.result) == kind_of_clause(rest.argument)
        rest, index = rest.result, index + 1
    kin = [index for index, slot in enumerate(arguments(category)) if kind(slot) == rest.name]
    return (kin[-1] if kin else None), False


@lru_cache(maxsize=8192)
def alike(first: Category, second: Category) -> bool:
    """Whether two categories have meanings of one type."""
    if isinstance(first, Functor) and isinstance(second, Functor):
        return alike(first.result, second.result) and alike(first.argument, second.argument)
    return bare(first) is bare(second)


@lru_cache(maxsize=8192)
def kind(category: Category) -> str:
    """The name of the basic category that is left once every argument is taken."""
    return head(category).name


def kind_of_clause(category: Category) -> str:
    return head(category).feature
