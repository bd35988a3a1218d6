"""The shape of a category: all that its meaning depends on. Slashes count for nothing."""

from dataclasses import dataclass
from functools import lru_cache

from parabox_core.category import PP, Atom, Category, Functor, arguments, head, parse_category

ATTRIBUTIVE = parse_category("n/n")
PREDICATIVE = parse_category(r"s\np")


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    r"""How a category's arguments divide.

    In `((s\np)\(s\np))/np` the first `np` is the word's own, the `s\np` is its core, and the
    last `np` fills that core's subject.
    """

    result: Atom
    slots: tuple[Category, ...]
    kinds: tuple[str, ...]
    """The basic category that each slot ends in."""
    core: int | None
    """The slot that the word modifies, or is the auxiliary or specifier of."""
    wanted: tuple[Category, ...]
    """The core's own arguments."""
    fills: tuple[int | None, ...]
    """For each of those, the slot that fills it. None is a gap for the word itself to fill."""
    own: tuple[int, ...]
    modifies: bool
    """The word gives back just what its core is."""

    @property
    def gap(self) -> Category | None:
        return self.wanted[self.fills.index(None)] if None in self.fills else None

    @property
    def own_kind(self) -> str:
        return self.kinds[self.own[0]] if self.own else ""


@lru_cache(maxsize=8192)
def shape_of(category: Category) -> Shape:
    slots = arguments(category)
    core, modifies = _core(category)
    wanted = () if core is None else arguments(slots[core])
    free = [index for index in range(len(slots)) if index != core]
    fills: list[int | None] = []
    for needed in reversed(wanted):
        # A `pp` that comes before the core is the word's own, as in `where in Italy`.
        eligible = [index for index in free if slots[index] is not PP or index > (core or 0)]
        fill = next((index for index in eligible[::-1] if alike(slots[index], needed)), None)
        fills.insert(0, fill)
        free = [index for index in free if index != fill]
    kinds = tuple(map(kind, slots))
    return Shape(head(category), slots, kinds, core, wanted, tuple(fills), tuple(free), modifies)


def _core(category: Category) -> tuple[int | None, bool]:
    result, slots = head(category), arguments(category)
    kin = [index for index, slot in enumerate(slots) if kind(slot) == result.name]
    same = [index for index in kin if head(slots[index]) is result]
    parallel = [index for index in kin if alike(slots[index], _after(category, index))]
    if modified := [index for index in parallel if index in same]:
        return modified[0], True
    graded = same if result.feature == "adj" else []  # `too old to work` is about being old
    return next(iter(graded or parallel or kin[::-1]), None), False


def _after(category: Category, index: int) -> Category:
    """What is left of a category once it has taken the argument at `index`."""
    while index >= 0 and isinstance(category, Functor):
        category, index = category.result, index - 1
    return category


@lru_cache(maxsize=8192)
def alike(first: Category, second: Category) -> bool:
    """Whether two categories have meanings of one type."""
    if isinstance(first, Functor) and isinstance(second, Functor):
        return alike(first.result, second.result) and alike(first.argument, second.argument)
    return isinstance(first, Atom) and isinstance(second, Atom) and first.name == second.name


@lru_cache(maxsize=8192)
def kind(category: Category) -> str:
    """The name of the basic category that is left once every argument is taken."""
    return head(category).name
