"""The candidate links of one pair of sentences, and how likely each is among its rivals."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import TypeAlias

from parabox_aligner.terms import EnglishTerm, TargetTerm
from parabox_core.alignment import Evidence, Link

Cell: TypeAlias = tuple[int, int]

_ROUNDS = 3
_LEAST_UNLINKED = 0.03
_MOST_LINKS = 12
"""For one English token. A word repeated all through a sentence would have hundreds."""
_LEAST_SCORE = 0.02
_LEAST_TELLING = 0.05
"""A vouched link this strong is listed whatever its score, since it is evidence all the same."""
_OFF_DIAGONAL = 2.0
"""A link's odds are divided by 1 plus this times its distance from the diagonal."""
_ALONE = 0.3
"""The weight of a link that no neighbour draws."""
_FARTHER = ((1, -1), (1, 2), (2, 1), (2, 2))
_PULLS = (
    *((-1, -1, 3.0), (1, 1, 1.5)),
    *((step * down, step * across, 0.7) for step in (1, -1) for down, across in _FARTHER),
)
"""How much a link draws one that lies so many tokens on. Most of all: an article, by its noun."""
_ENDS = 0.4
_APART = 0.5
_ADJOINING = 4.0
"""A token's claim on a shared partner: in any case, and where its neighbour has that partner."""
_RELUCTANCE = 0.05


class Grid:
    """English tokens are the rows, and the translation's are the columns."""

    def __init__(
        self, source: Sequence[EnglishTerm], target: Sequence[TargetTerm], has_veto: bool
    ) -> None:
        self.source = source
        self.target = target
        self.has_veto = has_veto
        self.glosses = [term.gloss for term in target]
        self.strengths: dict[Cell, float] = {}
        """How well two tokens fit, wherever they stand, from 0 to 1."""
        self.evidence: dict[Cell, Evidence] = {}
        self.source_left: list[int] = []
        self.target_left: list[int] = []
        """The tokens that no evidence holds to a partner."""
        self._chances: dict[Cell, float] = {}
        self._source_unlinked = [term.head.unlinked + _LEAST_UNLINKED for term in source]
        self._target_unlinked = [term.head.unlinked + _LEAST_UNLINKED for term in target]

    def propose(self, cell: Cell, strength: float) -> None:
        if strength > self.strengths.get(cell, 0.0):
            self.strengths[cell] = strength

    def pair_off(self) -> None:
        """Make a first pairing, by strength and rough position, and see what is left over."""
        self._chances = self._pairing(self.strengths)
        source_held, target_held = [0.0] * len(self.source), [0.0] * len(self.target)
        for cell, chance in self._chances.items():
            if self.evidence.get(cell) is Evidence.FOR:
                held = chance + 0.4 * self.strengths[cell]
                source_held[cell[0]] += held
                target_held[cell[1]] += held
        self.source_left = [i for i, held in enumerate(source_held) if held < 0.5]
        self.target_left = [j for j, held in enumerate(target_held) if held < 0.5]

    def links(self, source_indices: Sequence[int], target_indices: Sequence[int]) -> Iterator[Link]:
        """The plausible links in order, after a second pairing in the light of the first."""
        chances = self._pairing(self._in_context())
        rows: list[list[tuple[float, int, Evidence]]] = [[] for _ in self.source]
        for (i, j), score in self._with_shares(chances):
            evidence = self.evidence.get((i, j), Evidence.UNKNOWN)
            telling = evidence is Evidence.FOR and self.strengths[i, j] > _LEAST_TELLING
            if score >= _LEAST_SCORE or telling:
                rows[i].append((score, j, evidence))
        for index, row in zip(source_indices, rows, strict=True):
            for score, j, evidence in sorted(sorted(row)[-_MOST_LINKS:], key=itemgetter(1)):
                rounded = min(1.0, max(_LEAST_SCORE, round(score, 3)))
                yield Link(index, target_indices[j], rounded, evidence)

    def _in_context(self) -> dict[Cell, float]:
        """Links come in runs, and the ends of the sentences are links too."""
        pulls = dict.fromkeys(self.strengths, _ALONE)
        ends = ((-1, -1), _ENDS), ((len(self.source), len(self.target)), _ENDS)
        for (i, j), chance in (*self._chances.items(), *ends):
            if chance > 0.1:
                for down, across, pull in _PULLS:
                    if (cell := (i + down, j + across)) in pulls:
                        pulls[cell] += pull * chance
        return {cell: strength * pulls[cell] for cell, strength in self.strengths.items()}

    def _pairing(self, weights: dict[Cell, float]) -> dict[Cell, float]:
        """Each link's chance if no token may have two."""
        if not weights:
            return {}
        rows, columns = self._source_unlinked, self._target_unlinked
        down, across = _OFF_DIAGONAL / len(rows), _OFF_DIAGONAL / len(columns)
        odds = [
            weight / (rows[i] * columns[j] * (1 + abs((i + 0.5) * down - (j + 0.5) * across)))
            for (i, j), weight in weights.items()
        ]
        chances = _marginals(list(weights), odds, len(rows), len(columns))
        return dict(zip(weights, chances, strict=True))

    def _with_shares(self, chances: dict[Cell, float]) -> Iterator[tuple[Cell, float]]:
        """A token with no partner of its own may share one, above all its neighbour's: `im`."""
        source_free, target_free = [1.0] * len(self.source), [1.0] * len(self.target)
        source_total = [_RELUCTANCE + unlinked / 3 for unlinked in self._source_unlinked]
        target_total = [_RELUCTANCE + unlinked / 3 for unlinked in self._target_unlinked]
        near = chances.get
        claims = []
        for (i, j), chance in chances.items():
            strength = self.strengths[i, j]
            down = strength * (_APART + _ADJOINING * (near((i - 1, j), 0) + near((i + 1, j), 0)))
            across = strength * (_APART + _ADJOINING * (near((i, j - 1), 0) + near((i, j + 1), 0)))
            source_free[i] -= chance
            target_free[j] -= chance
            source_total[i] += down
            target_total[j] += across
            claims.append((i, j, chance, down, across))
        for i, j, chance, down, across in claims:
            source_share = source_free[i] * down / source_total[i]
            target_share = target_free[j] * across / target_total[j]
            yield (i, j), chance + max(source_share, target_share)


def _marginals(cells: list[Cell], odds: list[float], rows: int, columns: int) -> list[float]:
    """Belief propagation over matchings: a link's odds, less what rivals want of its two ends."""
    links = [(index, i, j, odds[index]) for index, (i, j) in enumerate(cells)]
    messages = list(odds)
    row_sums = [1.0] * rows
    for _, i, _, weight in links:
        row_sums[i] += weight
    for _ in range(_ROUNDS):
        column_sums = [1.0] * columns
        for index, i, j, weight in links:
            messages[index] = message = weight / (row_sums[i] - messages[index])
            column_sums[j] += message
        row_sums = [1.0] * rows
        for index, i, j, weight in links:
            messages[index] = message = weight / (column_sums[j] - messages[index])
            row_sums[i] += message
    return [messages[index] / row_sums[i] for index, i, _, _ in links]
