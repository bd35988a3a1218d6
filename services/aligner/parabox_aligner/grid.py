"""The candidate links of one pair of sentences, and how likely each is among its rivals."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from parabox_aligner.lexicon import Term
from parabox_core.alignment import Evidence

Cell: TypeAlias = tuple[int, int]

_ROUNDS = 3
_LEAST_UNLINKED = 0.03
_LEAST_SCORE = 0.01
_NEIGHBOURS = (
    (1, 1, 6.0),
    (1, -1, 2.0),
    (1, 2, 2.0),
    (2, 1, 2.0),
    (2, 2, 2.0),
)
_AROUND = (*_NEIGHBOURS, *((-di, -dj, weight) for di, dj, weight in _NEIGHBOURS))


class Grid:
    def __init__(self, source: Sequence[Term], target: Sequence[Term]) -> None:
        self.source = source
        self.target = target
        self.strengths: dict[Cell, float] = {}
        """How well two tokens fit, wherever they stand, from 0 to 1."""
        self.evidence: dict[Cell, Evidence] = {}
        self._source_unlinked = [term.head.unlinked + _LEAST_UNLINKED for term in source]
        self._target_unlinked = [term.head.unlinked + _LEAST_UNLINKED for term in target]

    def propose(self, cell: Cell, strength: float) -> None:
        if strength > self.strengths.get(cell, 0.0):
            self.strengths[cell] = strength

    def pairing(self, context: dict[Cell, float] | None = None) -> dict[Cell, float]:
        """Each link's chance if no token may have two, by belief propagation over matchings."""
        weights = self._weights(context)
        rows, columns = self._source_unlinked, self._target_unlinked
        odds = [(i, j, weight / (rows[i] * columns[j])) for (i, j), weight in weights.items()]
        return dict(zip(weights, _marginals(odds, len(rows), len(columns)), strict=True))

    def scores(self, first_pairing: dict[Cell, float]) -> Iterator[tuple[Cell, float]]:
        """The plausible links in order. A token left over may share another's partner."""
        chances = self.pairing(first_pairing)
        source_free, target_free = [1.0] * len(self.source), [1.0] * len(self.target)
        source_total = [0.1 + unlinked / 2 for unlinked in self._source_unlinked]
        target_total = [0.1 + unlinked / 2 for unlinked in self._target_unlinked]
        for (i, j), strength in self.strengths.items():
            source_free[i] -= chances[i, j]
            target_free[j] -= chances[i, j]
            source_total[i] += strength
            target_total[j] += strength
        for (i, j), strength in sorted(self.strengths.items()):
            shared = max(source_free[i] / source_total[i], target_free[j] / target_total[j], 0.05)
            score = min(1.0, chances[i, j] + strength * shared)
            if score >= _LEAST_SCORE or ((i, j) in self.evidence and strength > 0.05):
                yield (i, j), round(score, 3)

    def _weights(self, context: dict[Cell, float] | None) -> dict[Cell, float]:
        rows, columns = len(self.source), len(self.target)
        weights = {
            (i, j): strength / (1 + 6 * abs((i + 0.5) / rows - (j + 0.5) / columns))
            for (i, j), strength in self.strengths.items()
        }
        if context:
            pull = dict.fromkeys(weights, 0.3)
            for (i, j), chance in [*context.items(), ((-1, -1), 1.0), ((rows, columns), 1.0)]:
                if chance > 0.1:
                    for di, dj, weight in _AROUND:
                        if (i + di, j + dj) in pull:
                            pull[i + di, j + dj] += weight * chance / 3
            weights = {cell: weight * pull[cell] for cell, weight in weights.items()}
        return weights


def _marginals(odds: list[tuple[int, int, float]], rows: int, columns: int) -> list[float]:
    """Williams and Lau's messages: a link's odds, less what its rivals want of its two ends."""
    offers = [weight for _, _, weight in odds]
    for _ in range(_ROUNDS):
        row_sums = [1.0] * rows
        for (i, _, _), offer in zip(odds, offers, strict=True):
            row_sums[i] += offer
        bids = [w / (row_sums[i] - offer) for (i, _, w), offer in zip(odds, offers, strict=True)]
        column_sums = [1.0] * columns
        for (_, j, _), bid in zip(odds, bids, strict=True):
            column_sums[j] += bid
        offers = [w / (column_sums[j] - bid) for (_, j, w), bid in zip(odds, bids, strict=True)]
    return [bid / column_sums[j] for (_, j, _), bid in zip(odds, bids, strict=True)]
