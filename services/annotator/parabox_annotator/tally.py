"""Counts of what was chosen in which context."""

from collections.abc import Iterable, Mapping
from math import log1p
from typing import TypeAlias

Clue: TypeAlias = tuple[str, str]
"""A context, and what a choice amounts to there."""


class Tally:
    def __init__(self, counts: dict[str, dict[str, float]]) -> None:
        self.counts = counts
        self._totals = {context: sum(outcomes.values()) for context, outcomes in counts.items()}

    def add(self, clues: Iterable[Clue], weight: float) -> None:
        """Count the clues. A negative weight takes them out again."""
        for context, outcome in clues:
            self._totals[context] = self._totals.get(context, 0) + weight
            outcomes = self.counts.setdefault(context, {})
            outcomes[outcome] = outcomes.get(outcome, 0) + weight
            if not outcomes[outcome]:
                del outcomes[outcome]

    def shares(self, context: str) -> Mapping[str, float]:
        total = self._totals.get(context, 0)
        return {outcome: count / total for outcome, count in self.counts.get(context, {}).items()}

    def evidence(self, clues: Iterable[Clue]) -> list[float]:
        """Three numbers for each clue: its count, its share, and its rivals' count."""
        numbers: list[float] = []
        for context, outcome in clues:
            if total := self._totals.get(context):
                count = self.counts[context].get(outcome, 0)
                numbers += (log1p(count) / 2, 2 * count / (total + 0.5), log1p(total - count) / 3)
            else:
                numbers += (0, 0, 0)
        return numbers
