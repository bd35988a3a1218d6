"""Count a model's readings and roles, and train the rankers that weigh those counts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from parabox_annotator.dictionary import Dictionary
from parabox_annotator.examples import Example, Reading
from parabox_annotator.labels import Supertag
from parabox_annotator.numerals import Numerals
from parabox_annotator.places import Place, find_places
from parabox_annotator.prototypes import Prototypes
from parabox_annotator.ranker import Candidate, Choice, Ranker, matrix
from parabox_annotator.readings import Readings
from parabox_annotator.roles import RoleContexts, Roles
from parabox_annotator.tally import Tally
from parabox_annotator.wordnet import WordNet
from parabox_core.encoder import Vectors

_RANKER_WORDS = 24_000
"""The rankers have few weights, and learn no more from more words."""


class Counted(NamedTuple):
    readings: Readings
    reading_ranker: Ranker
    roles: Roles
    role_ranker: Ranker


class _Case(NamedTuple):
    """One word of an example, with its right answers."""

    place: Place
    point: Vectors
    reading: Reading
    contexts: RoleContexts
    roles: tuple[str, ...]
    weight: float


@dataclass
class _Lessons:
    """The choices that one ranker learns from."""

    choices: list[Choice] = field(default_factory=list)
    features: int = 0

    def add(self, candidates: Mapping[Candidate, list[float]], right: Candidate) -> None:
        self.features = len(next(iter(candidates.values())))
        if len(candidates) > 1:
            self.choices.append(Choice(matrix(candidates), [*candidates, right].index(right)))

    def ranker(self) -> Ranker:
        ranker = Ranker(self.features)
        ranker.fit(self.choices)
        return ranker


def count(
    examples: Sequence[Example],
    vectors: Sequence[Vectors],
    wordnet: WordNet,
    dictionary: Dictionary,
    numerals: Numerals,
) -> Counted:
    """Count examples of any language, and fit the rankers to the first ones in that of `numerals`.

    A ranker must see the counts as they will be for a new sentence. So each document is taken out
    of the counts, with its translations, while its own words are described.
    """
    rows = [row for example in examples for row in example.rows]
    sample = np.concatenate(vectors)[[bool(row.sns) for row in rows]][:_RANKER_WORDS]
    prototypes = Prototypes.empty((row.sns for row in rows if row.sns), sample)
    readings = Readings(wordnet, dictionary, numerals, Tally({}), prototypes)
    roles = Roles(wordnet, Tally({}))
    origins: dict[str, list[_Case]] = defaultdict(list)
    for example, its_vectors in zip(examples, vectors, strict=True):
        cases = _cases(example, prototypes.locate(its_vectors), roles)
        origins[example.origin] += cases
        _add(cases, 1, readings, roles)
    as_if_new = replace(readings, dictionary=dictionary.without_rare_words())
    of_readings, of_roles, words = _Lessons(), _Lessons(), 0
    for origin in dict.fromkeys(it.origin for it in examples if it.language == numerals.language):
        _add(origins[origin], -1, readings, roles)
        for case in origins[origin]:
            if case.place.language == numerals.language:
                of_readings.add(as_if_new.candidates(case.place, case.point), case.reading)
                of_roles.add(roles.candidates(case.contexts), case.roles)
                words += 1
        _add(origins[origin], 1, readings, roles)
        if words > _RANKER_WORDS:
            break
    return Counted(readings, of_readings.ranker(), roles, of_roles.ranker())


def _cases(example: Example, points: Vectors, roles: Roles) -> list[_Case]:
    places = find_places(example.language, example.words, [*map(Supertag.of, example.rows)])
    readings = list(example.readings())
    return [
        _Case(
            places[i],
            points[i],
            readings[i],
            roles.contexts(places, readings, i),
            row.rol,
            example.weight,
        )
        for i, row in enumerate(example.rows)
    ]


def _add(cases: Iterable[_Case], sign: int, readings: Readings, roles: Roles) -> None:
    for case in cases:
        weight = sign * case.weight
        readings.tally.add(readings.clues(case.place, case.reading), weight)
        readings.prototypes.add(case.reading.sns, case.point, weight)
        roles.tally.add(case.contexts.clues(case.roles), weight)
