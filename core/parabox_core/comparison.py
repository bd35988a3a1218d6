"""Counter's clause F-score (van Noord et al. 2018), with an exact and repeatable search."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from parabox_core import wordnet
from parabox_core.drs import Clause, Drs
from parabox_core.errors import LimitError
from parabox_core.facts import Fact, facts
from parabox_core.limits import MAX_COMPARED_CLAUSES
from parabox_core.matching import best_matching
from parabox_core.signature import Kind, kind_of, synset

PARTS = ("operators", "roles", "concepts")


class Score(NamedTuple):
    """Counts of clauses. The first DRS is the prediction, and the second the reference."""

    matched: int = 0
    first: int = 0
    second: int = 0

    @property
    def precision(self) -> float:
        return self.matched / max(self.first, 1)

    @property
    def recall(self) -> float:
        return self.matched / max(self.second, 1)

    @property
    def f(self) -> float:
        return 2 * self.matched / max(self.first + self.second, 1)


@dataclass(frozen=True, slots=True)
class Comparison:
    """The clauses of two DRSs under the best renaming, without their redundant `REF` clauses."""

    matches: tuple[tuple[Clause, Clause], ...]
    only_first: tuple[Clause, ...]
    only_second: tuple[Clause, ...]
    exact: bool = True
    """False if the search ran out of steps, so that a better renaming may exist."""

    @property
    def score(self) -> Score:
        matched = len(self.matches)
        return Score(matched, matched + len(self.only_first), matched + len(self.only_second))

    @property
    def breakdown(self) -> dict[str, Score]:
        """The score of each of `PARTS`, under the same renaming."""
        matched = Counter(_part(clause) for clause, _ in self.matches)
        first, second = Counter(map(_part, self.only_first)), Counter(map(_part, self.only_second))
        return {
            name: Score(matched[part], matched[part] + first[part], matched[part] + second[part])
            for part, name in enumerate(PARTS)
        }


def compare(first: Drs, second: Drs, synonyms: bool = False) -> Comparison:
    """Match as many clauses as one renaming can. With `synonyms`, a synset's senses are equal."""
    if max(len(first.clauses), len(second.clauses)) > MAX_COMPARED_CLAUSES:
        raise LimitError(f"a DRS to compare may have {MAX_COMPARED_CLAUSES:,} clauses at most")
    ours, theirs = facts(first), facts(second)
    if synonyms:
        ours, theirs = _with_one_name_per_synset(ours), _with_one_name_per_synset(theirs)
    # Among equally good renamings, concepts and then roles decide, so the breakdown is unique.
    unit = len(ours) + 1
    weights = (unit * unit, unit * unit + 1, unit * unit + unit)
    weighted = {fact: weights[_part(clause)] for fact, clause in ours.items()}
    partners, exact = best_matching(weighted, theirs)
    taken = set(partners.values())
    return Comparison(
        tuple([(clause, theirs[partners[f]]) for f, clause in ours.items() if f in partners]),
        tuple([clause for fact, clause in ours.items() if fact not in partners]),
        tuple([clause for fact, clause in theirs.items() if fact not in taken]),
        exact,
    )


def combine(comparisons: Iterable[Comparison]) -> Comparison:
    """Many comparisons as one, whose score is their micro-average."""
    parts = list(comparisons)
    return Comparison(
        tuple(match for part in parts for match in part.matches),
        tuple(clause for part in parts for clause in part.only_first),
        tuple(clause for part in parts for clause in part.only_second),
        all(part.exact for part in parts),
    )


def _part(clause: Clause) -> int:
    """The clause's index in `PARTS`. As in Counter, spelling decides: EQU, Agent, dog."""
    if kind_of(clause) is Kind.CONCEPT:
        return 2
    return 0 if clause.operator.isupper() else 1


def _with_one_name_per_synset(stated: dict[Fact, Clause]) -> dict[Fact, Clause]:
    renamed = {}
    for (shape, variables), clause in stated.items():
        if len(variables) == 2 and kind_of(clause) is Kind.CONCEPT:
            shape = wordnet.synset_name(synset(clause))
        renamed[shape, variables] = clause
    return renamed
