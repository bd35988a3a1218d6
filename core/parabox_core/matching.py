"""The heaviest set of facts that one renaming of variables makes equal in two DRSs.

The problem is NP-hard. Branch and bound solves it for sentences and short texts. Its work is
counted in steps, never in time; past them, the best matching found so far stands.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from parabox_core.facts import Fact

MAX_STEPS = 300_000
MAX_CANDIDATES = 4_000
"""Pairs of facts with one shape. With more, only the greedy matching is tried."""

_SMALL = 100
_ROUNDS = 4
_RIVALS = 8
_SIFTINGS = 8

_Partners: TypeAlias = dict[Fact, Fact]
_Group: TypeAlias = tuple[int, int]
"""The candidates for one fact, as bits, and that fact's weight."""


class Matching(NamedTuple):
    partners: _Partners
    exact: bool


def best_matching(weights: Mapping[Fact, int], theirs: Collection[Fact]) -> Matching:
    """A partner in `theirs` for some of the facts in `weights`. One shape has one weight."""
    left, right = _by_shape(weights), _by_shape(theirs)
    shared = [(facts, right[shape]) for shape, facts in left.items() if shape in right]
    candidates = sum(len(ours) * len(others) for ours, others in shared)
    guess = _Greedy(weights, theirs).partners() if candidates > _SMALL else {}
    if len(guess) == sum(min(len(ours), len(others)) for ours, others in shared):
        return Matching(guess, exact=True)
    if candidates > MAX_CANDIDATES:
        return Matching(guess, exact=False)
    search = _Search(shared, weights, sum(weights[fact] for fact in guess))
    return Matching(search.partners() or guess, exact=search.steps <= MAX_STEPS)


def _by_shape(facts: Iterable[Fact]) -> dict[str, list[Fact]]:
    groups: dict[str, list[Fact]] = {}
    for fact in facts:
        groups.setdefault(fact[0], []).append(fact)
    return groups


class _Search:
    """Each candidate, a pair of facts, is a bit. Choosing one clears those it contradicts."""

    def __init__(
        self, shared: list[tuple[list[Fact], list[Fact]]], weights: Mapping[Fact, int], floor: int
    ) -> None:
        self.candidates: list[tuple[Fact, Fact]] = []
        self.groups: list[_Group] = []
        self.tops: dict[int, int] = defaultdict(int)
        """For each weight, the highest bit of each group that has it."""
        for ours, theirs in shared:
            # Grouping by the side with fewer facts gives the tighter bound.
            if len(ours) <= len(theirs):
                rows = [[(a, b) for b in theirs] for a in ours]
            else:
                rows = [[(a, b) for a in ours] for b in theirs]
            for row in rows:
                bits = ((1 << len(row)) - 1) << len(self.candidates)
                self.groups.append((bits, weights[ours[0]]))
                self.candidates += row
                self.tops[weights[ours[0]]] |= 1 << len(self.candidates) - 1
        self.below_tops = (1 << len(self.candidates)) - 1 - sum(self.tops.values())
        self.conflicts = self._conflicts()
        self.best, self.chosen, self.steps = floor, 0, 0

    def _conflicts(self) -> list[int]:
        left: dict[str, int] = defaultdict(int)
        right: dict[str, int] = defaultdict(int)
        both: dict[tuple[str, str], int] = defaultdict(int)
        renamings = [list(zip(a[1], b[1], strict=True)) for a, b in self.candidates]
        for number, renaming in enumerate(renamings):
            for pair in renaming:
                both[pair] |= 1 << number
        for (ours, theirs), bits in both.items():
            left[ours] |= bits
            right[theirs] |= bits
        conflicts = []
        for renaming in renamings:
            bits = 0
            for pair in renaming:
                bits |= (left[pair[0]] | right[pair[1]]) & ~both[pair]
            conflicts.append(bits)
        return conflicts

    def partners(self) -> _Partners:
        """The best matching that beats the floor, or none."""
        pending = [(self._promising(self._possible()), self.groups, 0, 0)]
        while pending and self.steps <= MAX_STEPS:
            pending += self._branch(*pending.pop())
        return dict(self.candidates[number] for number in _members(self.chosen))

    def _possible(self) -> int:
        """All candidates but those like `EQU x1 x1` with `EQU x1 x2`, which no renaming gives."""
        bits = 0
        for number, ((_, ours), (_, theirs)) in enumerate(self.candidates):
            size = len(set(ours))
            if size == len(set(theirs)) and (
                size == len(ours) or size == len(set(zip(ours, theirs, strict=True)))
            ):
                bits |= 1 << number
        return bits

    def _promising(self, live: int) -> int:
        """Without the candidates that contradict too many others to beat the floor."""
        for _ in range(_SIFTINGS if self.best else 0):
            before = live
            for number in _members(live):
                if self._obtainable(live & ~self.conflicts[number]) <= self.best:
                    live ^= 1 << number
            if live == before:
                break
        return live

    def _obtainable(self, live: int) -> int:
        """The weight of the groups with a live candidate: one addition carries each to its top."""
        carried = ((live & self.below_tops) + self.below_tops) | live
        return sum([weight * (carried & tops).bit_count() for weight, tops in self.tops.items()])

    def _branch(
        self, live: int, groups: list[_Group], chosen: int, weight: int
    ) -> list[tuple[int, list[_Group], int, int]]:
        """The ways to go on, the most promising last."""
        self.steps += len(groups)
        bound = weight + self._obtainable(live)
        if bound <= self.best:
            return []
        open_groups, widths = [], []
        for group in groups:
            if options := group[0] & live:
                number = options.bit_length() - 1
                if self.conflicts[number] & live & ~options:
                    open_groups.append(group)
                    widths.append(options.bit_count())
                else:
                    # This choice rules out nothing else, so it is never worse than another.
                    live &= ~options
                    chosen |= 1 << number
                    weight += group[1]
        if weight > self.best:
            self.best, self.chosen = weight, chosen
        if bound <= self.best:
            return []
        narrowest = open_groups.pop(widths.index(min(widths)))
        options, gain = narrowest[0] & live, narrowest[1]
        live &= ~options
        branches = [
            (live & ~self.conflicts[number], open_groups, chosen | 1 << number, weight + gain)
            for number in _members(options)
        ]
        branches.sort(key=lambda branch: branch[0].bit_count())
        return [(live, open_groups, chosen, weight), *branches]


def _members(bits: int) -> list[int]:
    numbers = []
    while bits:
        numbers.append(bits.bit_length() - 1)
        bits ^= 1 << numbers[-1]
    return numbers


class _Greedy:
    """A good matching in linear time. Facts whose surroundings agree furthest are paired first."""

    def __init__(self, ours: Collection[Fact], theirs: Collection[Fact]) -> None:
        self.ours, self.theirs = list(ours), list(theirs)
        self.renaming: dict[str, str] = {}
        self.inverse: dict[str, str] = {}
        self.found: _Partners = {}
        self.our_facts: dict[str, list[Fact]] = defaultdict(list)
        self.their_facts: dict[tuple[str, str], list[Fact]] = defaultdict(list)
        for fact in ours:
            for variable in fact[1]:
                self.our_facts[variable].append(fact)
        for fact in theirs:
            for variable in fact[1]:
                self.their_facts[fact[0], variable].append(fact)

    def partners(self) -> _Partners:
        for ours, theirs in zip(_looks(self.ours), _looks(self.theirs), strict=True):
            waiting = defaultdict(list)
            taken = set(self.found.values())
            for fact, look in zip(self.theirs[::-1], theirs[::-1], strict=True):
                if fact not in taken:
                    waiting[look].append(fact)
            seeds = [(f, waiting[look]) for f, look in zip(self.ours, ours, strict=True)]
            for fact, rivals in sorted(seeds, key=lambda seed: len(seed[1])):
                while rivals and all(variable in self.inverse for variable in rivals[-1][1]):
                    rivals.pop()
                if fact not in self.found and (fitting := self._fitting(fact, rivals[-_RIVALS:])):
                    self._spread(fact, fitting[-1])
        return self.found

    def _spread(self, seed: Fact, partner: Fact) -> None:
        """Pair two facts, and then each neighbour that is left with only one possible partner."""
        reached = self._pair(seed, partner)
        for variable in reached:
            for fact in self.our_facts[variable]:
                if fact in self.found:
                    continue
                images = [self.renaming[v] for v in fact[1] if v in self.renaming]
                rivals = min((self.their_facts[fact[0], image] for image in images), key=len)
                if len(rivals) <= _RIVALS and len(fitting := self._fitting(fact, rivals)) == 1:
                    reached += self._pair(fact, fitting[0])

    def _fitting(self, fact: Fact, rivals: list[Fact]) -> list[Fact]:
        ours = fact[1]
        return [
            rival
            for rival in rivals
            if all(
                self.renaming.get(a, b) == b
                and self.inverse.get(b, a) == a
                and ours.index(a) == rival[1].index(b)
                for a, b in zip(ours, rival[1], strict=True)
            )
        ]

    def _pair(self, fact: Fact, partner: Fact) -> list[str]:
        """Record the match, and give the variables that it is the first to rename."""
        self.found[fact] = partner
        new = {a: b for a, b in zip(fact[1], partner[1], strict=True) if a not in self.renaming}
        self.renaming |= new
        self.inverse |= {b: a for a, b in new.items()}
        return list(new)


def _looks(facts: list[Fact]) -> list[list[tuple[str, int]]]:
    """Each fact's shape and a digest of its surroundings, from the widest view to none."""
    views = [[(shape, 0) for shape, _ in facts]]
    for _ in range(_ROUNDS):
        colours: dict[str, int] = defaultdict(int)
        for (_, variables), look in zip(facts, views[-1], strict=True):
            for position, variable in enumerate(variables):
                colours[variable] += hash((look, position)) ** 2
        views.append([(shape, hash(tuple([colours[v] for v in names]))) for shape, names in facts])
    return views[::-1]
