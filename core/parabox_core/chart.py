"""The chart parser: the cheapest derivation over one or several categories for each token.

It is a best-first search (Knuth 1977). Costs are in nats, like a tagger's -log p; those of the
rules are small and mostly decide between derivations over the same categories.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple, TypeAlias

from parabox_core.category import CONJ, NP, Atom, Category, arguments, head
from parabox_core.derivation import Derivation, Rule
from parabox_core.rules import Combination, combinations, type_changes

Candidates: TypeAlias = Sequence[Sequence[tuple[Category, float]]]
"""For each token, the categories that it may have, with their costs."""

MAX_STEPS = 150_000
"""A step is one look at two neighbouring phrases."""

_MAX_ARGUMENTS = 5
_HASTE = (0.0, 0.3, 3.0)
"""What each attempt forgives a phrase per token. Haste finds a derivation, if not the cheapest."""

_RULE_COSTS = {
    Rule.FORWARD_APPLICATION: 0.0,
    Rule.BACKWARD_APPLICATION: 0.0,
    Rule.RIGHT_PUNCTUATION: 0.0,
    Rule.LEFT_PUNCTUATION: 0.05,
    Rule.CONJUNCTION: 0.0,
    Rule.FORWARD_COMPOSITION: 0.3,
    Rule.BACKWARD_COMPOSITION: 0.4,
    Rule.BACKWARD_CROSSED_COMPOSITION: 0.2,
    Rule.FORWARD_CROSSED_COMPOSITION: 0.6,
    Rule.GENERALISED_FORWARD_COMPOSITION: 0.8,
    Rule.GENERALISED_BACKWARD_COMPOSITION: 0.8,
    Rule.GENERALISED_BACKWARD_CROSSED_COMPOSITION: 0.5,
    Rule.GENERALISED_FORWARD_CROSSED_COMPOSITION: 0.9,
}
_RAISING_COST = 0.5
_COMMA_CONJUNCTION_COST = 1.0
_BARE_NOUN_COST = 0.01
_TYPE_CHANGE_COST = 1.2


class Parse(NamedTuple):
    derivation: Derivation
    cost: float
    """Of its rules, its root, and its leaves above each token's cheapest."""


@lru_cache(maxsize=4096)
def root_cost(category: Category) -> float | None:
    """What it costs to end in this category, or None if that is no utterance."""
    kind, missing = head(category).name, arguments(category)
    if not missing:
        return {"s": 0.0, "np": 1.0, "pp": 3.0}.get(kind)
    if kind == "s" and len(missing) == 1 and head(missing[0]).name == "np":
        return 0.5 if head(category).feature == "b" else 1.0
    return None


def parse(categories: Sequence[Category]) -> Derivation | None:
    """The best derivation of a sentence whose categories are known."""
    best = next(parses([((category, 0.0),) for category in categories]), None)
    return best.derivation if best else None


def parses(
    candidates: Candidates,
    max_steps: int = MAX_STEPS,
    root: Callable[[Category], float | None] = root_cost,
) -> Iterator[Parse]:
    """The best derivation for each root category, cheapest first. Its leaves are the choices made.

    A search that runs out of steps with nothing found starts again, twice, in more haste.
    """
    for haste in _HASTE:
        search = _Search(candidates, root, haste)
        found = False
        for result in search.run(max_steps):
            found = True
            yield result
        if found or not search.agenda:
            return


@lru_cache(maxsize=2**16)
def _joins(left: Category, right: Category) -> tuple[tuple[float, Category, Combination], ...]:
    return tuple(
        (_cost(combination, left), combination.category, combination)
        for combination in combinations(left, right)
        if len(arguments(combination.category)) <= _MAX_ARGUMENTS
    )


def _cost(combination: Combination, left: Category) -> float:
    if combination.rule is Rule.CONJUNCTION and left is not CONJ:
        return _COMMA_CONJUNCTION_COST
    raised = combination.raised_left or combination.raised_right
    return _RULE_COSTS[combination.rule] + (_RAISING_COST if raised else 0.0)


@lru_cache(maxsize=4096)
def _changes(category: Category) -> tuple[tuple[float, Category], ...]:
    bare_noun = isinstance(category, Atom)
    return tuple(
        (_BARE_NOUN_COST if bare_noun else _TYPE_CHANGE_COST + 0.1 * rank, changed)
        for rank, changed in enumerate(type_changes(category))
    )


# Priority, serial number, cost, start, end, category, how it was made, and from which items.
# Plain tuples, as making them is most of the parser's work.
_Item: TypeAlias = tuple[
    float, int, float, int, int, Category, Combination | None, "_Item | None", "_Item | None"
]
_ROOT = -1
"""The start of an item that stands for a finished parse."""


class _Search:
    def __init__(
        self, candidates: Candidates, root: Callable[[Category], float | None], haste: float
    ) -> None:
        self.length, self.root, self.haste = len(candidates), root, haste
        self.agenda: list[_Item] = []
        for start, options in enumerate(candidates):
            least = min([cost for _, cost in options], default=0.0)
            for category, cost in options:
                cost -= least
                serial = len(self.agenda)
                self.agenda.append(
                    (cost - haste, serial, cost, start, start + 1, category, None, None, None)
                )
        heapify(self.agenda)

    def run(self, steps: int) -> Iterator[Parse]:
        agenda, haste, length = self.agenda, self.haste, self.length
        serial = len(agenda)
        done: set[tuple[int, int, Category]] = set()
        starting: list[list[_Item]] = [[] for _ in range(length + 1)]
        ending: list[list[_Item]] = [[] for _ in range(length + 1)]
        while agenda and steps > 0:
            item = heappop(agenda)
            priority, _, cost, start, end, category, _, _, _ = item
            if start == _ROOT:
                yield Parse(_derivation(item).children[0], cost)
                continue
            if (start, end, category) in done:
                continue
            done.add((start, end, category))
            starting[start].append(item)
            ending[end].append(item)
            if end - start == length and (extra := self.root(category)) is not None:
                serial += 1
                heappush(
                    agenda,
                    (priority + extra, serial, cost + extra, _ROOT, end, NP, None, item, None),
                )
            for extra, made in _changes(category):
                serial += 1
                heappush(
                    agenda,
                    (priority + extra, serial, cost + extra, start, end, made, None, item, None),
                )
            pairs = [(left, item) for left in ending[start]]
            pairs += [(item, right) for right in starting[end]]
            steps -= len(pairs)
            for left, right in pairs:
                for extra, made, how in _joins(left[5], right[5]):
                    first, last = left[3], right[4]
                    if (first, last, made) not in done:
                        serial += 1
                        total = left[2] + right[2] + extra
                        rank = total - haste * (last - first)
                        heappush(agenda, (rank, serial, total, first, last, made, how, left, right))


def _derivation(item: _Item) -> Derivation:
    category, how, left, right = item[5:]
    if left is None:
        return Derivation(Rule.LEXICAL, category)
    if how is None or right is None:
        return Derivation(Rule.TYPE_CHANGE, category, (_derivation(left),))
    return how.join(_derivation(left), _derivation(right))
