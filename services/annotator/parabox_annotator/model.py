"""One language's model: its parts, its file, and how it annotates a sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor

from parabox_annotator import storage
from parabox_annotator.decoding import Fragment, decode
from parabox_annotator.dictionary import Dictionary
from parabox_annotator.examples import OWN_NAME, Word
from parabox_annotator.labels import Labels
from parabox_annotator.numerals import Numerals
from parabox_annotator.optimising import load_weights, weights_of
from parabox_annotator.places import find_places
from parabox_annotator.prototypes import Prototypes
from parabox_annotator.ranker import Ranker
from parabox_annotator.readings import Readings
from parabox_annotator.roles import Roles
from parabox_annotator.tagger import Tagger, spelling
from parabox_annotator.tally import Tally
from parabox_annotator.wordnet import WordNet
from parabox_core.document import Sentence, Token
from parabox_core.encoder import Vectors
from parabox_core.folding import fold

_Candidate = TypeVar("_Candidate")

_KIND_WEIGHT = 0.8
_ROLES_WEIGHT = 1.2
"""The tagger's say beside a ranker's."""


@dataclass(frozen=True)
class Model:
    language: str
    encoder: str
    labels: Labels
    tagger: Tagger
    readings: Readings
    reading_ranker: Ranker
    roles: Roles
    role_ranker: Ranker

    def annotate(self, tokens: Sequence[Token], vectors: Vectors) -> Iterator[Sentence]:
        """One sentence, unless it is so long that only its pieces have derivations."""
        words = [Word.of(token) for token in tokens]
        with torch.inference_mode():
            spellings = torch.tensor([[spelling(word) for word in words]])
            states = self.tagger.read(torch.tensor(vectors)[None], spellings)[0]
            scores = self.tagger.score_syntax(states, self._label_vectors)
            sentences, start = [], 0
            for fragment in decode(self.labels, scores["supertag"].numpy(), scores["gap"].numpy()):
                span = slice(start, start := start + len(fragment.taggings))
                rows = self._rows(tokens[span], vectors[span], states[span], fragment)
                sentences.append(Sentence(_with_gaps(rows, fragment.gaps), fragment.derivation))
        return iter(sentences)

    @cached_property
    def _label_vectors(self) -> dict[str, Tensor]:
        return {name: rows.detach() for name, rows in self.tagger.label_vectors().items()}

    def _rows(
        self, tokens: Sequence[Token], vectors: Vectors, states: Tensor, fragment: Fragment
    ) -> list[Token]:
        tags = [tagging.tag for tagging in fragment.taggings]
        indices = torch.tensor([self.labels.supertag_index(tag) or 0 for tag in tags])
        scores = self.tagger.score_meaning(states, indices, self._label_vectors)
        places = find_places(self.language, [Word.of(token) for token in tokens], tags)
        kind_of = partial(self.labels.kind_index, wordnet=self.readings.wordnet)
        chosen = [
            _choose(
                self.readings.candidates(place, point),
                self.reading_ranker,
                _KIND_WEIGHT * row,
                kind_of,
            )
            for place, point, row in zip(
                places, self.readings.prototypes.locate(vectors), scores["kind"], strict=True
            )
        ]
        readings = [reading for reading, _ in chosen]
        rows = []
        for index, (token, ((sym, sns), of_reading)) in enumerate(zip(tokens, chosen, strict=True)):
            candidates = self.roles.candidates(self.roles.contexts(places, readings, index))
            opinion = _ROLES_WEIGHT * scores["roles"][index]
            roles, of_roles = _choose(
                candidates, self.role_ranker, opinion, self.labels.roles_index
            )
            (sem, cat), of_tag = fragment.taggings[index]
            symbol = fold(token.form) if sym == OWN_NAME else sym
            confidence = round(of_tag * of_reading * of_roles, 3)
            row = Token(token.form, token.start, token.end, symbol, sem, cat, sns, roles)
            rows.append(row._replace(confidence=confidence))
        return rows

    def write(self, path: Path) -> None:
        content = {
            "encoder": self.encoder,
            "labels": asdict(self.labels),
            "dictionary": self.readings.dictionary.entries,
            "readings": dict(sorted(self.readings.tally.counts.items())),
            "senses": self.readings.prototypes.senses,
            "roles": dict(sorted(self.roles.tally.counts.items())),
        }
        arrays = (
            storage.nested("tagger", weights_of(self.tagger))
            | storage.nested("prototypes", self.readings.prototypes.to_arrays())
            | storage.nested("reading_ranker", weights_of(self.reading_ranker))
            | storage.nested("role_ranker", weights_of(self.role_ranker))
        )
        storage.write(path, content, arrays)

    @staticmethod
    def read(path: Path, wordnet: WordNet, numerals: Numerals) -> Model:
        with storage.reading(path) as (content, arrays):
            labels = Labels(**content["labels"])
            tagger = Tagger(labels, len(arrays["tagger.centre"]))
            load_weights(tagger, storage.part("tagger", arrays))
            readings = Readings(
                wordnet,
                Dictionary(content["dictionary"], wordnet),
                numerals,
                Tally(content["readings"]),
                Prototypes.of(content["senses"], storage.part("prototypes", arrays)),
            )
            return Model(
                numerals.language,
                content["encoder"],
                labels,
                tagger,
                readings,
                Ranker.of(storage.part("reading_ranker", arrays)),
                Roles(wordnet, Tally(content["roles"])),
                Ranker.of(storage.part("role_ranker", arrays)),
            )


def _choose(
    candidates: Mapping[_Candidate, list[float]],
    ranker: Ranker,
    opinion: Tensor,
    label_of: Callable[[_Candidate], int | None],
) -> tuple[_Candidate, float]:
    """The best candidate by the ranker and the tagger's `opinion` together, and its probability."""
    if len(candidates) == 1:
        return next(iter(candidates)), 1.0
    unheard_of = opinion.median()
    labels = map(label_of, candidates)
    scores = torch.stack([unheard_of if label is None else opinion[label] for label in labels])
    scores += ranker(torch.tensor(list(candidates.values())))
    probability, best = scores.softmax(0).max(0)
    return list(candidates)[best], float(probability)


def _with_gaps(rows: Sequence[Token], gaps: Sequence[Sequence[Token]]) -> tuple[Token, ...]:
    tokens: list[Token] = []
    for row, gap in zip(rows, gaps, strict=True):
        tokens += [empty._replace(start=row.start, end=row.start) for empty in gap]
        tokens.append(row)
    return tuple(tokens)
