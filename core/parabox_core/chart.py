"""The chart parser: the cheapest derivation over one or several categories for each token.

It is a best-first search (Knuth 1977). Costs are in nats, like a tagger's -log p; those of the
rules are small and mostly decide between derivations over the same categories.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple, TypeAlias

from parabox_core.category import CONJ, NP, Atom, Category, N, arguments, atom, head, is_modifier
from parabox_core.derivation import Derivation, Rule, leaf
from parabox_core.rules import Combination, combinations, type_changes

Candidates: TypeAlias = Sequence[Sequence[tuple[Category, float]]]
"""For each token, the categories that it may have, with their costs."""

RootCost: TypeAlias = Callable[[Category], float | None]

MAX_STEPS = 100_000
"""A step is one look at two neighbouring phrases."""

_STOP = atom(".")
_MAX_ARGUMENTS = 5
_LONGEST_REMEMBERED = 10
"""Short sentences often share their categories, and so their derivation."""
_SWEEP_RANK = 1e4
"""A rank for each token that outweighs any cost, so that the search goes from left to right."""
_SWEEP_STEPS_PER_TOKEN = 1_500
_BEAM = 24
"""How many phrases that end at one place a sweep keeps."""
_PHRASE_COST = 2.0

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
_RAISING_INTO_MODIFIER_COST = 2.0
_NOUN_CONJUNCTION_COST = 0.3
_ADJECTIVE_MODIFIED_COST = 0.02
_COST_PER_TOKEN_MODIFIED = 0.001
"""All else being equal, a modifier belongs to the nearest phrase that it can."""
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
    is_short = len(categories) <= _LONGEST_REMEMBERED
    return _remembered_parse(tuple(categories)) if is_short else _parse(categories)


def _parse(categories: Sequence[Category]) -> Derivation | None:
    # A final stop joins anything, so leaving it till last halves the chart.
    stopped = len(categories) > 1 and categories[-1] is _STOP
    words = categories[:-1] if stopped else categories
    for body, _ in parses([((category, 0.0),) for category in words]):
        if stopped:
            return Derivation(Rule.RIGHT_PUNCTUATION, body.category, (body, leaf(_STOP)))
        return body
    return None


_remembered_parse = lru_cache(maxsize=2**13)(_parse)


def parses(
    candidates: Candidates,
    max_steps: int = MAX_STEPS,
    root: RootCost = root_cost,
) -> Iterator[Parse]:
    """The best derivation for each root category, cheapest first. Its leaves are the choices made.

    If `max_steps` run out with nothing found, a sweep from left to right with a narrow beam looks
    for any derivation at all, in steps that grow in line with the sentence.
    """
    length = len(candidates)
    for sweep, steps in (False, max_steps), (True, _SWEEP_STEPS_PER_TOKEN * length):
        agenda, found = _lexical_items(candidates, sweep), False
        for item in _search(agenda, length, root, sweep, steps):
            found = True
            yield Parse(_derivation(item).children[0], item[2])
        if found or not agenda:
            return


class _Join(NamedTuple):
    cost: float
    per_left_token: float
    per_right_token: float
    category: Category
    combination: Combination


@lru_cache(maxsize=2**16)
def _joins(left: Category, right: Category) -> tuple[_Join, ...]:
    return tuple(
        _Join(_cost(it, left, right), *_slopes(it, left), it.category, it)
        for it in combinations(left, right)
        if len(arguments(it.category)) <= _MAX_ARGUMENTS
    )


def _cost(combination: Combination, left: Category, right: Category) -> float:
    cost = _RULE_COSTS[combination.rule]
    if combination.rule is Rule.CONJUNCTION:
        cost += _COMMA_CONJUNCTION_COST * (left is not CONJ) + _NOUN_CONJUNCTION_COST * (right is N)
    if combination.raised_left or combination.raised_right:
        neighbour = right if combination.raised_left else left
        cost += _RAISING_INTO_MODIFIER_COST if is_modifier(neighbour) else _RAISING_COST
    if combination.rule is Rule.BACKWARD_APPLICATION and is_modifier(right):
        cost += _ADJECTIVE_MODIFIED_COST * (head(left).feature == "adj")
    return cost


def _slopes(combination: Combination, left: Category) -> tuple[float, float]:
    if combination.rule is Rule.BACKWARD_APPLICATION:
        return _COST_PER_TOKEN_MODIFIED, 0.0
    # So `two year old boy` counts the years and not the boy.
    return 0.0, 2 * _COST_PER_TOKEN_MODIFIED * (combination.category is N and is_modifier(left))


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


def _lexical_items(candidates: Candidates, sweep: bool) -> list[_Item]:
    agenda: list[_Item] = []
    for start, options in enumerate(candidates):
        least = options[0][1] if len(options) == 1 else min((it[1] for it in options), default=0.0)
        for category, cost in options:
            cost -= least
            rank = cost + _SWEEP_RANK * (start + 1) if sweep else cost
            agenda.append((rank, len(agenda), cost, start, start + 1, category, None, None, None))
    heapify(agenda)
    return agenda


def _search(
    agenda: list[_Item], length: int, root: RootCost, sweep: bool, steps: int
) -> Iterator[_Item]:
    """Take the best item, put it in the chart, and add all that it makes to the agenda."""
    serial = len(agenda)
    done: set[tuple[int, int, Category]] = set()
    starting: list[tuple[_Item, ...]] = [()] * (length + 1)
    ending = starting.copy()
    # A sweep ranks an item with the cheapest run of phrases that covers the tokens before it.
    covering = [0.0] + [_SWEEP_RANK] * length
    while agenda and steps > 0:
        item = heappop(agenda)
        rank, _, cost, start, end, category, _, _, _ = item
        if start == _ROOT:
            yield item
            continue
        if (key := (start, end, category)) in done:
            continue
        if sweep:
            if len(ending[end]) >= _BEAM and start + 1 < end < length:
                continue
            covering[end] = min(covering[end], covering[start] + cost + _PHRASE_COST)
        done.add(key)
        starting[start] += (item,)
        ending[end] += (item,)
        if end - start == length and (extra := root(category)) is not None:
            serial += 1
            heappush(agenda, (rank + extra, serial, cost + extra, _ROOT, 0, NP, None, item, None))
        for extra, made in _changes(category):
            serial += 1
            changed = rank + extra, serial, cost + extra, start, end, made, None, item, None
            heappush(agenda, changed)
        for other in ending[start] + starting[end]:
            left, right = (other, item) if other[4] == start else (item, other)
            steps -= 1
            for extra, per_left, per_right, made, how in _joins(left[5], right[5]):
                first, middle, last = left[3], left[4], right[4]
                if (first, last, made) not in done:
                    serial += 1
                    total = left[2] + right[2] + extra
                    total += per_left * (middle - first) + per_right * (last - middle)
                    rank = total + _SWEEP_RANK * last + covering[first] if sweep else total
                    heappush(agenda, (rank, serial, total, first, last, made, how, left, right))


def _derivation(item: _Item) -> Derivation:
    _, _, _, _, _, category, how, left, right = item
    if left is None:
        return leaf(category)
    if how is None or right is None:
        return Derivation(Rule.TYPE_CHANGE, category, (_derivation(left),))
    return how.join(_derivation(left), _derivation(right))
