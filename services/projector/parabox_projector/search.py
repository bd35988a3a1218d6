"""Best-first search for derivations that state the English facts, each once.

A phrase's cost is what its tokens' readings cost over their best ones, so the cheapest complete
derivation comes first. Indices keep the chart small: phrases join only as they do in English.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, Protocol

from parabox_core.category import N, NP, Atom, Category, Functor, head
from parabox_projector.binding import UNFAITHFUL, Candidate
from parabox_projector.frames import BARE
from parabox_projector.graph import Graph
from parabox_projector.indices import Indices, Step, joins, type_changes, unify

_GREED = 0.15
"""A head start for each token of a phrase, so that long phrases are finished before small ones."""
_MINOR_DROP = 1.0
_ODD_ROOT = 3.0
_REDUCED_CLAUSE = 6.0
_PHRASES_PER_SPAN = 24
_STEPS = 6_000
_STEPS_PER_TOKEN = 2_500


class Phrase(NamedTuple):
    cost: float
    start: int
    end: int
    category: Category | None
    """None for tokens that are passed over."""
    indices: Indices
    facts: int
    step: Step | None = None
    parts: tuple[Phrase, ...] = ()
    candidate: Candidate | None = None
    mark: int = 0
    """Tells apart phrases that fit the same context but may mean different things."""


class Readings(Protocol):
    """A token's candidates, made only when the search can afford them."""

    def next_cost(self) -> float | None:
        """The least that the candidates still to come can cost."""

    def take(self) -> list[Candidate]: ...


class Parse(NamedTuple):
    cost: float
    phrase: Phrase


@dataclass(slots=True)
class Search:
    graph: Graph
    readings: Sequence[Readings]
    empties: Readings
    required: int
    varied: bool = False
    """Keep phrases that differ only in their tokens' tags, for more parses than the first."""
    _agenda: list[tuple[float, int, Phrase | Parse | int]] = field(default_factory=list)
    _order: Iterator[int] = field(default_factory=count)
    _seen: set[tuple[object, ...]] = field(default_factory=set)
    _crowding: dict[tuple[int, int], int] = field(default_factory=dict)
    _starting: list[list[Phrase]] = field(default_factory=list)
    _ending: list[list[Phrase]] = field(default_factory=list)
    _unsaid: list[Phrase] = field(default_factory=list)
    steps: int = 0

    def parses(self) -> Iterator[Parse]:
        """The derivations, cheapest first, until the steps run out."""
        length, agenda = len(self.readings), self._agenda
        self._starting = [[] for _ in range(length + 1)]
        self._ending = [[] for _ in range(length + 1)]
        for position in range(-1, length):
            self._await(position)
        budget = _STEPS + _STEPS_PER_TOKEN * length
        while agenda and self.steps < budget:
            entry = heappop(agenda)[2]
            if isinstance(entry, Phrase):
                self._add(entry)
            elif isinstance(entry, Parse):
                yield entry
            else:
                self._read(entry)
        finished = [entry for _, _, entry in sorted(agenda) if isinstance(entry, Parse)]
        yield from finished

    def _await(self, position: int) -> None:
        """Note when a token's next readings are due. Position -1 is for empty elements."""
        cost = (self.readings[position] if position >= 0 else self.empties).next_cost()
        if cost is not None:
            heappush(self._agenda, (cost - _GREED, next(self._order), position))

    def _read(self, position: int) -> None:
        self.steps += 30
        start, end = (position, position + 1) if position >= 0 else (0, 0)
        for it in (self.readings[position] if position >= 0 else self.empties).take():
            mark = hash((position, it.tag.sem, it.roles, it.sources)) if self.varied else 0
            self._push(
                Phrase(it.cost, start, end, it.tag.cat, it.indices, it.facts, None, (), it, mark)
            )
        self._await(position)

    def _push(self, phrase: Phrase) -> None:
        priority = phrase.cost - _GREED * (phrase.end - phrase.start)
        heappush(self._agenda, (priority, next(self._order), phrase))

    def _add(self, phrase: Phrase) -> None:
        _, start, end, category, indices, facts = phrase[:6]
        key = start, end, category, indices, facts, phrase.mark
        crowd = self._crowding.get((start, end), 0)
        self.steps += 3
        if key in self._seen or (
            crowd >= _PHRASES_PER_SPAN and 0 < end - start < len(self.readings)
        ):
            return
        self._seen.add(key)
        if start == end:
            self._unsaid.append(phrase)
            for phrases in self._starting:
                for other in phrases:
                    self._fill(other, phrase)
            return
        self._crowding[start, end] = crowd + 1
        self._starting[start].append(phrase)
        self._ending[end].append(phrase)
        before, after = self._ending[start], self._starting[end]
        self.steps += len(before) + len(after)
        for other in before:
            if not other.facts & facts:
                self._join(other, phrase)
        for other in after:
            if not other.facts & facts:
                self._join(phrase, other)
        for empty in self._unsaid:
            self._fill(phrase, empty)
        if category is not None:
            for step in type_changes(category):
                self._change(phrase, step)
            if end - start == len(self.readings):
                self._finish(phrase, category)

    def _join(self, left: Phrase, right: Phrase) -> None:
        cost, facts = left.cost + right.cost, left.facts | right.facts
        if left.category is None or right.category is None:
            # A token that is passed over leans to the left, unless it opens the sentence.
            if right.category is None or left.start == 0:
                kept = right if left.category is None else left
                self._push(
                    Phrase(
                        cost,
                        left.start,
                        right.end,
                        kept.category,
                        kept.indices,
                        facts,
                        None,
                        (left, right),
                        None,
                        kept.mark,
                    )
                )
            return
        for step in joins(left.category, right.category):
            self.steps += 2
            indices = unify(step, left.indices, right.indices)
            if indices is not None:
                mark = left.mark + right.mark
                self._push(
                    Phrase(
                        cost + step.cost,
                        left.start,
                        right.end,
                        step.tree.category,
                        indices,
                        facts,
                        step,
                        (left, right),
                        None,
                        mark,
                    )
                )

    def _fill(self, phrase: Phrase, empty: Phrase) -> None:
        """Put an empty element on either side of a phrase that is about the same thing."""
        self.steps += 1
        if phrase.facts & empty.facts or phrase.category is None:
            return
        wanted = isinstance(phrase.category, Functor) and phrase.indices[-1] < 0
        if empty.indices[0] in phrase.indices or (wanted and isinstance(empty.category, Atom)):
            self._join(empty._replace(start=phrase.start, end=phrase.start), phrase)
            self._join(phrase, empty._replace(start=phrase.end, end=phrase.end))

    def _change(self, phrase: Phrase, step: Step) -> None:
        graph, node = self.graph, phrase.indices[0]
        cost, facts = phrase.cost, phrase.facts
        if head(step.tree.children[0].category).name == "s":
            cost += 0.2 if node in graph.reduced_clauses else _REDUCED_CLAUSE
        elif fact := graph.determiners.get(node):
            if fact.value == graph.bare_determiner(node):
                facts |= fact.bit
            else:
                cost += UNFAITHFUL
        indices = unify(step, phrase.indices)
        assert indices is not None
        self._push(
            Phrase(
                cost,
                phrase.start,
                phrase.end,
                step.tree.category,
                indices,
                facts,
                step,
                (phrase,),
                None,
                phrase.mark,
            )
        )

    def _finish(self, phrase: Phrase, category: Category) -> None:
        cost = _root_cost(self.graph, category, phrase.indices)
        if cost is not None:
            missing = self.required & ~phrase.facts
            cost += phrase.cost + UNFAITHFUL * (missing & ~self.graph.minor).bit_count()
            cost += _MINOR_DROP * (missing & self.graph.minor).bit_count()
            priority = cost - _GREED * len(self.readings)
            heappush(self._agenda, (priority, next(self._order), Parse(cost, phrase)))


def _root_cost(graph: Graph, category: Category, indices: Indices) -> float | None:
    """What it costs for a sentence to have this category, or None if it cannot."""
    top = head(category)
    for english, node in graph.roots:
        same = english is category or (
            isinstance(english, Atom) and english.name == top.name == "s" and category is top
        )
        if same and indices[0] == node:
            return 0.0
    if category is top:
        return _ODD_ROOT if top.name in ("s", "np") else None
    imperative = (
        isinstance(category, Functor) and category.result is top and category.argument is NP
    )
    return _ODD_ROOT if imperative and top.name == "s" else None
