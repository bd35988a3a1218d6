"""Whether two DRSs are the same up to variable names and the order of clauses.

This is hypergraph isomorphism, decided exactly: by pairing the clauses in order where that
works, and otherwise by colour refinement, with a search only among variables that stay alike.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import itemgetter

from parabox_core.drs import Drs
from parabox_core.facts import Fact, facts

_shape = itemgetter(0)
_without_tokens = itemgetter(0, 1, 2)


def same_drs(a: Drs, b: Drs) -> bool:
    """Whether a one-to-one renaming of variables turns the one's normal form into the other's."""
    if set(map(_without_tokens, a.clauses)) == set(map(_without_tokens, b.clauses)):
        return True
    left, right = sorted(facts(a), key=_shape), sorted(facts(b), key=_shape)
    if list(map(_shape, left)) != list(map(_shape, right)):
        return False
    ours = [variable for _, variables in left for variable in variables]
    theirs = [variable for _, variables in right for variable in variables]
    count = len(set(ours))
    if count != len(set(theirs)):
        return False
    if count == len(set(zip(ours, theirs, strict=True))) or _unique_shapes_decide(left, right):
        return True
    colouring = _Colouring(left, right, count)
    return colouring.refine(range(2 * count)) and colouring.pair_off(range(count))


def _unique_shapes_decide(left: list[Fact], right: list[Fact]) -> bool:
    """Whether the facts that are alone in their shape give a renaming that suits all the rest."""
    shapes = ["", *map(_shape, left), ""]
    renaming: dict[str, str] = {}
    for index, (shape, variables) in enumerate(left):
        if shapes[index] != shape != shapes[index + 2]:
            renaming.update(zip(variables, right[index][1], strict=True))
    renamed = {(shape, tuple(map(renaming.get, variables))) for shape, variables in left}
    # The sides have equally many variables, so a renaming that reaches them all is one-to-one.
    return renamed == set(right)


class _Colouring:
    """The variables of both DRSs, numbered, in cells of those that nothing has told apart.

    The left DRS has the numbers below `count`. A cell always holds as many from either side.
    """

    def __init__(self, left: list[Fact], right: list[Fact], count: int) -> None:
        self.count = count
        self.facts_of: list[list[tuple[str, tuple[int, ...]]]] = [[] for _ in range(2 * count)]
        for first, side in ((0, left), (count, right)):
            numbers: dict[str, int] = {}
            for shape, names in side:
                variables = tuple([numbers.setdefault(n, first + len(numbers)) for n in names])
                for variable in variables:
                    self.facts_of[variable].append((shape, variables))
        self.colours = [0] * (2 * count)
        self.cells = [set(range(2 * count))]
        self.parents = [0]

    def refine(self, changed: Iterable[int]) -> bool:
        """Tell apart the neighbours of recoloured variables until nothing changes."""
        colours = self.colours
        while changed:
            seen = defaultdict(list)
            for shape, variables in {fact for v in changed for fact in self.facts_of[v]}:
                look = [colours[variable] for variable in variables]
                for position, variable in enumerate(variables):
                    seen[variable].append((shape, position, *look))
            splits: dict[int, dict[object, list[int]]] = defaultdict(lambda: defaultdict(list))
            for variable, looks in seen.items():
                splits[colours[variable]][tuple(sorted(looks))].append(variable)
            changed = []
            for colour, groups in splits.items():
                if not all(map(self._is_balanced, groups.values())):
                    return False
                changed += self._split(colour, list(groups.values()))
        return True

    def pair_off(self, variables: Iterable[int]) -> bool:
        """Find each of these left variables a partner.

        Parts that share no unpaired variable are independent, so a paired part is never undone.
        """
        return all(map(self._pair_part, self._unpaired_parts(variables)))

    def _pair_part(self, part: list[int]) -> bool:
        variable = min(part, key=self._cell_size)
        colour, mark = self.colours[variable], len(self.cells)
        for partner in self._partners(colour):
            self._recolour(colour, [variable, partner])
            if self.refine([variable, partner]) and self.pair_off(part):
                return True
            self._undo(mark)
        return False

    def _partners(self, colour: int) -> Iterator[int]:
        """The cell's right variables. The first nearly always fits, so the rest are listed late."""
        first = next(v for v in self.cells[colour] if v >= self.count)
        yield first
        yield from [v for v in self.cells[colour] if v >= self.count and v != first]

    def _unpaired_parts(self, variables: Iterable[int]) -> Iterator[list[int]]:
        for start in variables:
            if self._cell_size(start) == 2:
                continue
            part, reached = [start], {start}
            for variable in part:
                for _, neighbours in self.facts_of[variable]:
                    new = {v for v in neighbours if self._cell_size(v) > 2} - reached
                    reached |= new
                    part += new
            yield part

    def _cell_size(self, variable: int) -> int:
        return len(self.cells[self.colours[variable]])

    def _is_balanced(self, group: list[int]) -> bool:
        return 2 * len([v for v in group if v < self.count]) == len(group)

    def _split(self, colour: int, groups: list[list[int]]) -> list[int]:
        """The largest part keeps the colour, so a variable is recoloured at most log n times."""
        cell = self.cells[colour]
        untouched = len(cell) - sum(map(len, groups))
        groups.sort(key=len)
        if len(groups[-1]) > untouched:
            rest = list(cell.difference(*groups))
            groups[-1:] = [rest] if rest else []
        for group in groups:
            self._recolour(colour, group)
        return [variable for group in groups for variable in group]

    def _recolour(self, colour: int, group: list[int]) -> None:
        self.cells[colour].difference_update(group)
        for variable in group:
            self.colours[variable] = len(self.cells)
        self.cells.append(set(group))
        self.parents.append(colour)

    def _undo(self, mark: int) -> None:
        while len(self.cells) > mark:
            cell, parent = self.cells.pop(), self.parents.pop()
            self.cells[parent] |= cell
            for variable in cell:
                self.colours[variable] = parent
